//! A plan that is killed again and again. `MAILTAG_PLAN_EMAILS` sets its size.

use std::process::Stdio;
use std::time::{Duration, Instant};

use mailtag_model::{Clock, Plan, PlanState};

use super::{Mailbox, advert, days_ago, id};
use crate::support::block_on;
use crate::support::home::{Home, MAILTAG, Served};

#[test]
fn a_plan_killed_while_applying_and_undoing_loses_and_doubles_nothing() {
    let emails = std::env::var("MAILTAG_PLAN_EMAILS").map_or(600, |emails| emails.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(6);
    for (home, mailbox) in Mailbox::of_each_kind() {
        mailbox.deliver((0..emails).map(|number| advert(&format!("sale {number}"))), days_ago(70), false);
        home.sync();
        let (plan, before) = (home.json(&["cleanup", "prepare", "--track", "trash"]), mailbox.held_in("INBOX"));
        assert_eq!((before.len(), plan["count"].as_u64()), (emails, Some(emails as u64)));
        for (verb, end, full, empty) in
            [("approve", PlanState::Applied, "Trash", "INBOX"), ("undo", PlanState::Undone, "INBOX", "Trash")]
        {
            let (kills, plan) = kill_until(&home, &mut random, &["cleanup", verb, id(&plan), "--yes"], end);
            println!("{verb}: killed {kills} times");
            home.sync();
            assert_eq!((mailbox.held_in(full), mailbox.held_in(empty)), (before.clone(), Vec::new()));
            assert_eq!((plan.progress.done as usize, home.emails().len()), (emails, plan.progress.restored as usize));
        }
    }
}

/// Each run is given a little longer than the last, so that the plan ends on a machine of any speed.
fn kill_until(home: &Home, random: &mut fastrand::Rng, command: &[&str], end: PlanState) -> (u64, Plan) {
    let engine = home.engine(&Clock::default());
    let store = engine.store.of(block_on(engine.store.local_owner()).unwrap());
    let plan = || block_on(store.plan(Some(command[2]), None)).unwrap();
    let mut kills = 0;
    while plan().state != end {
        let mut run = Served(home.command(MAILTAG).args(command).stdout(Stdio::null()).spawn().unwrap());
        let until = Instant::now() + Duration::from_millis(random.u64(20..60 + 15 * kills));
        while Instant::now() < until && run.0.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(run.0.try_wait().unwrap().is_none_or(|status| status.success()));
        kills += 1;
    }
    (kills, plan())
}

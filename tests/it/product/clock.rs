//! A wrong clock moves no mail, misdates none for good, and widens no grant.

use jiff::{SignedDuration, Timestamp};
use mailtag_app::owner::agents::CreateKey;
use mailtag_app::owner::mailboxes::SyncMailbox;
use mailtag_app::owner::{Command, Owner};
use mailtag_model::{Clock, GrantSpec};
use serde_json::json;

use super::cleanup::advert;
use crate::support::agent::texts;
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::home::Home;
use crate::support::mail::note;
use crate::support::server_view::{everything, find};
use crate::support::{block_on, hours_ago};

const YEAR: i64 = 365 * 24;
const OFF: i64 = 5 * 24;

fn off_by(hours: i64) -> Clock {
    let clock = Clock::default();
    clock.advance(SignedDuration::from_hours(hours));
    clock
}

fn run_with<C: Command>(home: &Home, clock: &Clock, command: C) -> C::Output {
    let engine = home.engine(clock);
    block_on(async {
        let output = command.run(&Owner::local(&engine).await.unwrap()).await.unwrap();
        engine.close().await;
        output
    })
}

fn sync_with(home: &Home, clock: &Clock) -> String {
    json!(run_with(home, clock, SyncMailbox { name: "ann".into(), progress: None }).mailbox.notices).to_string()
}

/// An installation that last ran `OFF` hours ago, since Dovecot takes no mail from the future.
fn with_rule() -> (Home, Dovecot) {
    let (home, dovecot) = (Home::new(), Dovecot::start(Profile::Modern));
    home.add_imap("ann", &dovecot, &[]);
    home.json(&["cleanup", "rules", "add", "deals@shop.example", "--track", "trash"]);
    home.sql("UPDATE installation SET clock_read = NULL");
    sync_with(&home, &off_by(-OFF));
    (home, dovecot)
}

#[test]
fn a_clock_that_is_ahead_ages_mail_only_as_far_as_new_mail_confirms() {
    let (home, dovecot) = with_rule();
    let mut client = dovecot.client("ann");
    client.append("INBOX", &advert("sale"), hours_ago(OFF + 60), "");
    for hours in [20, YEAR, YEAR + 100, 0] {
        client.append("INBOX", &note(&format!("note {hours}")), hours_ago(OFF), "");
        assert_eq!(sync_with(&home, &off_by(hours - OFF)).contains("No mail has confirmed"), hours > 20);
        assert!(everything(&mut client).iter().all(|held| held.folder == "INBOX" && held.labels().len() == 1));
    }
    client.append("INBOX", &note("five days on"), hours_ago(0), "");
    home.sync();
    assert_eq!(find(&mut client, "sale").folder, "Trash");
}

#[test]
fn mail_that_comes_while_the_clock_is_behind_gets_its_own_date() {
    let (home, dovecot) = with_rule();
    let arrival = hours_ago(1);
    dovecot.deliver("ann", "INBOX", &advert("sale"), arrival, "");
    assert!(sync_with(&home, &off_by(-YEAR)).contains("clock is behind"));
    home.sync();
    let date: Timestamp = home.email("sale")["date"].as_str().unwrap().parse().unwrap();
    assert_eq!(date.as_second(), arrival.as_second());
}

#[test]
fn a_clock_that_is_behind_from_the_start_is_found_out_by_the_servers_times() {
    let (home, dovecot) = (Home::new(), Dovecot::start(Profile::Modern));
    for (subject, hours) in [("old", 4000), ("a", 3), ("b", 2), ("c", 1)] {
        dovecot.deliver("ann", "INBOX", &note(subject), hours_ago(hours), "");
    }
    home.add_imap("ann", &dovecot, &[]);
    let agent = home.agent("week", &["--all-emails", "--window", "7d", "--subject"]);
    home.sql("UPDATE installation SET clock_read = NULL");
    sync_with(&home, &off_by(-YEAR));
    let _served = home.serve_on(&off_by(-YEAR));
    let mut subjects = texts(&agent.ok("list_emails", json!({}))["emails"], "subject");
    subjects.sort();
    assert_eq!(subjects, ["a", "b", "c"]);
}

#[test]
fn no_grant_widens_when_the_clock_goes_back() {
    let (home, clock) = (Home::new(), Clock::default());
    let maildir = home.add_maildir("ann", &[]);
    [("old", 200), ("new", 1)]
        .iter()
        .for_each(|(subject, hours)| drop(maildir.deliver("", &note(subject), hours_ago(*hours), "")));
    home.sync();
    let week = home.agent("week", &["--all-emails", "--window", "7d", "--subject"]);
    let brief = home.agent("brief", &["--all-emails", "--expires", "20m"]);
    let is_admitted = || {
        let key = mailtag_model::Secret::new(&brief.key);
        let admission = block_on(mailtag_app::auth::admit_agent(&home.engine(&clock), &key));
        matches!(admission, Ok(mailtag_app::auth::Admission::Allowed(_)))
    };
    assert!(is_admitted());
    clock.advance(SignedDuration::from_mins(30));
    assert!(!is_admitted());
    let _served = home.serve_on(&clock);
    for hours in [-72, -YEAR] {
        clock.advance(SignedDuration::from_hours(hours));
        assert_eq!(texts(&week.ok("list_emails", json!({}))["emails"], "subject"), ["new"]);
        assert!(!is_admitted());
    }
}

#[test]
fn a_grant_that_was_given_under_a_clock_far_ahead_lasts_as_long_as_was_meant() {
    let home = Home::new();
    home.json(&["agents", "list"]);
    let grant = GrantSpec { all_emails: true, expires: Some("2d".into()), ..GrantSpec::default() };
    run_with(&home, &off_by(YEAR), CreateKey { name: "brief".into(), grant });
    let expires: Timestamp =
        home.json(&["agents", "show", "brief"])["permissions"]["expires"].as_str().unwrap().parse().unwrap();
    assert!((hours_ago(-47)..hours_ago(-49)).contains(&expires), "{expires}");
}

//! Cut connections, SIGKILL and a second mail program, all at once. `MAILTAG_FAULT_ROUNDS` sets how many rounds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use fastrand::Rng;
use serde_json::json;

use crate::support::cutter::Cutter;
use crate::support::dovecot::{Client, Dovecot, Profile};
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::{message_id, note};
use crate::support::server_view::{Held, act_on, everything};

const CATEGORIES: [&str; 4] = ["Work", "Travel", "Finance", "Personal"];

#[derive(Default)]
struct Expected {
    delivered: usize,
    deleted: BTreeSet<String>,
    relabelled: BTreeMap<String, &'static str>,
}

#[test]
fn no_mail_and_no_change_is_lost_or_doubled() {
    let rounds = std::env::var("MAILTAG_FAULT_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let (next, totals) = (AtomicU64::new(0), [(); 3].map(|()| AtomicU64::new(0)));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for seed in std::iter::repeat_with(|| next.fetch_add(1, SeqCst)).take_while(|seed| *seed < rounds) {
                    for (total, more) in totals.iter().zip(round(seed)) {
                        total.fetch_add(more, SeqCst);
                    }
                }
            });
        }
    });
    let [cuts, kills, changes] = totals.map(AtomicU64::into_inner);
    println!("{rounds} rounds: {cuts} cuts, {kills} kills, {changes} changes answered ok");
    assert!(kills > 0 && changes > 0);
}

/// Returns how many cuts, kills and accepted changes there were.
fn round(seed: u64) -> [u64; 3] {
    let (profile, prefix) = [(Profile::Modern, ""), (Profile::Legacy, "INBOX.")][seed as usize % 2];
    let label_with = ["folders", "keywords"][seed as usize / 2 % 2];
    let (home, dovecot) = (Home::new().with("MAILTAG_SYNC_SECONDS", "1"), Dovecot::start(profile));
    let (mut random, mut client, mut expected) = (Rng::with_seed(seed), dovecot.client("ann"), Expected::default());
    client.run(&format!("CREATE {prefix}Projects"));
    (0..24).for_each(|_| deliver(&mut client, &mut expected));
    let cutter = Cutter::before(dovecot.tls_port(), seed);
    home.add_imap_at("ann", cutter.port, &dovecot.ca_file(), &["--label-with", label_with]);
    let agent = home.agent("filer", &["--all-emails", "--change", "labels"]);
    if random.bool() {
        home.sync();
    }

    cutter.set_cutting(true);
    let (mut served, mut kills, mut changes) = (home.serve(), 0, 0);
    let mut step = 0;
    while step < 60 || changes < 8 {
        step += 1;
        let subject = format!("mail {}", random.usize(..expected.delivered));
        match random.u8(..20) {
            0..=1 => {
                drop(served);
                (served, kills) = (home.serve(), kills + 1);
            }
            2..=3 => deliver(&mut client, &mut expected),
            4..=11 => {
                let category = CATEGORIES[random.usize(..CATEGORIES.len())];
                if agent.code("relabel_email", json!({"message_id": message_id(&subject), "category": category}))
                    == "ok"
                {
                    expected.relabelled.insert(subject, category);
                    changes += 1;
                }
            }
            _ => meddle(&mut client, &mut random, prefix, &subject, &mut expected),
        }
        std::thread::sleep(Duration::from_millis(random.u64(..120)));
    }
    drop(served);
    cutter.set_cutting(false);
    home.sync();
    check(&format!("seed {seed}, {profile:?}, {label_with}"), &home, &everything(&mut client), &expected);
    [cutter.cuts() as u64, kills, changes]
}

fn deliver(client: &mut Client, expected: &mut Expected) {
    client.append("INBOX", &note(&format!("mail {}", expected.delivered)), hours_ago(1), "");
    expected.delivered += 1;
}

/// What the owner does in their mail program meanwhile.
fn meddle(client: &mut Client, random: &mut Rng, prefix: &str, subject: &str, expected: &mut Expected) {
    let copies: Vec<Held> = everything(client).into_iter().filter(|held| held.subject == subject).collect();
    let Some(held) = random.choice(&copies) else { return };
    let target = format!("{prefix}{}", ["Archive", "Projects"][random.usize(..2)]);
    match random.u8(..8) {
        0..=1 => act_on(client, held, r"STORE {} +FLAGS (\Seen)"),
        2..=3 => act_on(client, held, r"STORE {} +FLAGS (\Answered \Flagged)"),
        // Two copies that the owner has filed are the owner's two copies.
        4..=6
            if copies.iter().all(|copy| copy == held || copy.folder == "INBOX" || copy.folder.contains("MailTag")) =>
        {
            act_on(client, held, &format!("MOVE {{}} {target}"));
        }
        4..=6 => {}
        _ => {
            act_on(client, held, r"STORE {} +FLAGS (\Deleted)");
            act_on(client, held, "EXPUNGE {}");
            expected.deleted.insert(subject.to_owned());
        }
    }
}

fn check(round: &str, home: &Home, server: &[Held], expected: &Expected) {
    let index = home.emails();
    assert_eq!(index.len(), server.len(), "{round}: {server:#?}");
    for subject in (0..expected.delivered).map(|number| format!("mail {number}")) {
        let copies: Vec<&Held> = server.iter().filter(|held| held.subject == subject).collect();
        let Some(held) = copies.first() else {
            assert!(expected.deleted.contains(&subject), "{round}: {subject} is lost");
            continue;
        };
        assert_eq!(copies.len(), 1, "{round}: {copies:?}");
        let email = index
            .iter()
            .find(|email| email["subject"] == *subject)
            .unwrap_or_else(|| panic!("{round}: {subject} is not indexed"));
        assert_eq!(
            [&email["read"], &email["answered"]],
            [held.has(r"\Seen"), held.has(r"\Answered")],
            "{round}: {held:?}"
        );
        assert_ne!(email["labelled_by"], "owner", "{round}: {held:?} was taken for a correction");
        let category = email["category"].as_str().unwrap();
        assert_eq!(*expected.relabelled.get(&subject).unwrap_or(&category), category, "{round}: {held:?}");
        if round.ends_with("keywords") {
            assert_eq!(held.labels(), [category], "{round}: {held:?}");
        } else {
            assert!(
                [category, "Archive", "Projects"].iter().any(|name| held.folder.ends_with(name)),
                "{round}: {category}, {held:?}"
            );
        }
    }
}

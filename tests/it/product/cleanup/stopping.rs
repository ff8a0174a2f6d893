//! A plan does what was approved, can be stopped, and says how it went.

use std::sync::{Mutex, mpsc};

use serde_json::json;

use super::{Mailbox, advert, advert_with, days_ago, id, trash_plan};
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::eventually;
use crate::support::home::Home;
use crate::support::mail::{email_with, message_id};
use crate::support::quirk_proxy::{QuirkProxy, uids_in};

fn adverts(count: usize) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(|number| advert(&format!("sale {number}")))
}

#[test]
fn stopping_a_plan_or_its_rule_lets_only_the_batch_under_way_through() {
    for stop in ["cleanup stop", "cleanup rules pause", "cleanup rules remove"] {
        let (home, dovecot) = (Home::new(), Dovecot::start(Profile::Modern));
        let ((reach, reached), (go_on, released)) = (mpsc::channel(), mpsc::channel::<()>());
        let released = Mutex::new(released);
        let proxy = QuirkProxy::start(&dovecot, None, move |link, tag, command| {
            if command.starts_with("UID MOVE") && reach.send(()).is_ok() {
                released.lock().unwrap().recv().unwrap_err();
            }
            link.ask(tag, command)
        });
        home.add_imap_at("ann", proxy.port, &proxy.ca_file, &[]);
        let mailbox = Mailbox::Imap(dovecot, Profile::Modern);
        mailbox.deliver(adverts(230), days_ago(70), false);
        home.sync();
        home.json(&["cleanup", "rules", "add", "deals@shop.example", "--track", "trash"]);
        let run = || home.json(&["cleanup", "plans"])[0].clone();
        let plan = run();
        std::thread::scope(|scope| {
            scope.spawn(|| home.sync());
            reached.recv().unwrap();
            let what = if stop == "cleanup stop" { id(&plan) } else { "deals@shop.example" };
            scope.spawn(|| home.json(&Vec::from_iter(stop.split(' ').chain([&*what.to_owned()]))));
            eventually("it is stopped", || run()["state"] == "stopped");
            drop(go_on);
        });
        home.sync();
        assert_eq!((mailbox.subjects_in("Trash").len(), &run()["progress"]["done"]), (200, &json!(200)), "{stop}");
        assert_ne!(home.json(&["cleanup", "rules"])[0]["state"], "active");
        home.fails(&["cleanup", "approve", id(&plan), "--yes"], 1, "stopped");
        assert_eq!(home.json(&["cleanup", "undo", id(&plan)])["progress"]["restored"], 200);
    }
}

#[test]
fn a_refusal_ends_the_plan_with_its_reason_and_one_refused_email_holds_up_no_other() {
    let (home, dovecot) = (Home::new(), Dovecot::start(Profile::Modern));
    let proxy = QuirkProxy::start(&dovecot, None, |link, tag, command| {
        match command.starts_with("UID MOVE") && (command.contains("Archive") || uids_in(command).contains(&3)) {
            true => vec![format!("{tag} NO [OVERQUOTA] There is no room\r\n")],
            false => link.ask(tag, command),
        }
    });
    home.add_imap_at("ann", proxy.port, &proxy.ca_file, &[]);
    let mailbox = Mailbox::Imap(dovecot, Profile::Modern);
    mailbox.deliver(adverts(6), days_ago(70), false);
    mailbox.deliver(
        (0..6).map(|number| advert_with("https://x.example", "news@x.example", &format!("news {number}"))),
        days_ago(70),
        true,
    );
    home.sync();
    let archive = home.json(&["cleanup", "prepare", "--track", "archive"]);
    home.fails(&["cleanup", "approve", id(&archive), "--yes"], 1, "There is no room");
    assert_eq!(home.json(&["cleanup", "plans"])[0]["state"], "failed");

    let ran = home.run(&["cleanup", "approve", &trash_plan(&home), "--yes"]);
    assert!(
        ran.code == 1 && ran.stdout.contains("partly applied. 5 moved, 1 failed") && ran.stderr.contains("no room"),
        "{ran:?}"
    );
    assert_eq!(
        (mailbox.subjects_in("Trash").len(), home.sync()["mailboxes"][0]["state"].clone()),
        (5, json!("connected"))
    );
}

#[test]
fn a_stale_draft_says_so_and_skips_what_was_relabelled() {
    let home = Home::new();
    let mailbox = Mailbox::Files(home.add_maildir("ann", &[]));
    mailbox.deliver(adverts(6), days_ago(70), false);
    home.sync();
    let (plan, second) = (trash_plan(&home), trash_plan(&home));
    home.json(&["emails", "relabel", &message_id("sale 1"), "Newsletters"]);
    assert_eq!(home.json(&["cleanup", "show", &plan])["stale"], 1);
    home.fails(&["cleanup", "approve", &plan], 2, "stale: 1 of its 6 emails");
    let ran = home.run(&["cleanup", "approve", &plan, "--yes"]);
    assert!(ran.code == 0 && ran.stdout.contains("partly applied. 5 moved, 1 skipped"), "{ran:?}");
    assert_eq!(mailbox.subjects_in("INBOX"), ["sale 1"]);
    home.fails(&["cleanup", "approve", &second, "--yes"], 1, "All its mail had changed");
}

#[test]
fn discarding_ones_own_drafts_ends_no_suggestions() {
    let home = Home::new();
    Mailbox::Files(home.add_maildir("ann", &[])).deliver(adverts(6), days_ago(70), false);
    home.sync();
    let before = home.json(&["cleanup", "suggestions"]);
    (0..5).for_each(|_| drop(home.json(&["cleanup", "reject", &trash_plan(&home)])));
    assert_eq!((home.json(&["cleanup", "suggestions"]), before.as_array().unwrap().len()), (before.clone(), 6));
}

#[test]
fn senders_are_protected_however_they_are_pasted() {
    let home = Home::new();
    let mailbox = Mailbox::Files(home.add_maildir("ann", &[]));
    for sender in ["a@x.example", "b@x.example", "c@y.example"] {
        mailbox.deliver(
            (0..4).map(|number| advert_with("https://x.example", sender, &format!("{sender} {number}"))),
            days_ago(70),
            false,
        );
    }
    home.sync();
    home.fails(&["cleanup", "protect", "a@x.example, Bob"], 2, "must be an address");
    assert_eq!(home.json(&["cleanup", "protected"]), json!([]));
    home.json(&["cleanup", "protect", "\"Doe, Ann\" <A@x.example>; b@x.example", "@y.example"]);
    assert_eq!(home.json(&["cleanup", "suggestions"]), json!([]));
    home.json(&["cleanup", "unprotect", "Bob <b@x.example>"]);
    assert_eq!(home.json(&["cleanup", "suggestions"]).as_array().unwrap().len(), 4);
}

#[test]
fn no_rule_is_offered_for_a_correspondent_or_for_mail_that_left_the_trash_unseen() {
    let home = Home::new();
    let maildir = home.add_maildir("ann", &[]);
    maildir.folder("Private");
    for number in 0..4 {
        maildir.deliver("", &advert(&format!("sale {number}")), days_ago(70), "");
        maildir.deliver(
            "",
            &email_with("", "mum@home.example", &format!("Sunday {number}"), "Come for lunch."),
            days_ago(200),
            "S",
        );
    }
    maildir.deliver(
        "Sent",
        b"From: me@example.com\r\nTo: mum@home.example\r\nSubject: Hello\r\n\r\nHi Mum.\r\n",
        days_ago(100),
        "S",
    );
    home.sync();
    home.json(&["mailboxes", "update", "ann", "--skip-folder", "Private"]);
    for track in ["trash", "archive"] {
        let plan = home.json(&["cleanup", "prepare", "--track", track]);
        assert_eq!(home.json(&["cleanup", "approve", id(&plan)])["progress"]["done"], 4);
    }
    let candidates = || crate::support::agent::texts(&home.json(&["cleanup", "rules", "candidates"]), "sender_address");
    assert_eq!(candidates(), ["deals@shop.example"]);
    for file in maildir.files("Trash") {
        std::fs::rename(&file, maildir.folder("Private").join("cur").join(file.file_name().unwrap())).unwrap();
    }
    home.sync();
    assert_eq!(candidates(), [""; 0]);
}

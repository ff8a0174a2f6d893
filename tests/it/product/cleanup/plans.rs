use jiff::SignedDuration;
use mailtag_model::Clock;
use serde_json::json;

use super::{CLEANER, Mailbox, advert, advert_with, days_ago, falls_short, id};
use crate::support::agent::texts;
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::eventually;
use crate::support::home::Home;
use crate::support::mail::{message_id, note};

#[test]
fn exactly_the_approved_emails_move_and_undo_puts_them_back() {
    for (home, mailbox) in Mailbox::of_each_kind() {
        mailbox.deliver((0..9).map(|number| advert(&format!("sale {number}"))), days_ago(70), false);
        mailbox.deliver([note("dinner")], days_ago(1), true);
        home.sync();
        let (agent, served) = (home.agent("tidy", CLEANER), home.serve());
        let plan = agent.ok("prepare_apply_plan", json!({"track": "trash", "older_than_days": 30}))["plan"].clone();
        assert_eq!(json!([plan["state"], plan["action"], plan["count"]]), json!(["draft", "trash", 9]));
        let asked = agent.call("apply_plan", json!({"plan_id": plan["id"]}));
        assert_eq!(
            [&asked["issue"]["code"], &asked["data"]["plan"]["state"]],
            ["APPROVAL_REQUIRED", "awaiting_approval"]
        );
        assert_eq!(asked["issue"]["action_url"], format!("{}/cleanup/plans/{}", home.base_url(), id(&plan)));
        drop(served);
        home.sync();
        home.fails(&["cleanup", "approve", id(&plan)], 2, "--yes");
        assert_eq!(mailbox.subjects_in("INBOX").len(), 10);

        mailbox.deliver([advert("sale that came later")], days_ago(80), false);
        mailbox.meddle("sale 0", "Flagged");
        mailbox.meddle("sale 1", "Archive");
        let (before, emails) = (mailbox.held_in("INBOX"), home.emails());
        let applied = home.json(&["cleanup", "approve", id(&plan)]);
        assert_eq!(
            json!([applied["state"], applied["progress"]["done"], applied["progress"]["skipped"]]),
            json!(["applied", 7, 2])
        );
        assert_eq!(mailbox.subjects_in("INBOX"), ["dinner", "sale 0", "sale that came later"]);
        assert_eq!((mailbox.subjects_in("Trash").len(), home.emails().len()), (7, 4));
        assert_eq!(home.json(&["cleanup", "approve", id(&plan)]), applied, "applying twice does nothing more");

        mailbox.meddle("sale 8", "Deleted");
        let undone = falls_short(&home, "undo", &plan);
        assert_eq!(
            json!([undone["state"], undone["progress"]["restored"], undone["progress"]["purged"]]),
            json!(["undone", 6, 1])
        );
        assert_eq!(
            mailbox.held_in("INBOX"),
            before.into_iter().filter(|(subject, _)| subject != "sale 8").collect::<Vec<_>>()
        );
        assert_eq!(mailbox.subjects_in("Trash"), [""; 0]);
        assert_eq!(home.json(&["cleanup", "show", id(&plan)])["emails"][0]["subject"], "sale 8");
        assert!(emails.contains(&home.email("sale 5")), "it keeps its id, date and category");
        if let Mailbox::Imap(dovecot, Profile::Legacy) = &mailbox {
            let log = dovecot.raw_log();
            assert!(log.contains("COPY") && !["MOVE", "EXPUNGE", "CLOSE"].iter().any(|command| log.contains(command)));
        }
    }
}

#[test]
fn archiving_keeps_flags_and_labels_and_identical_emails_stay_apart() {
    for (home, mailbox) in Mailbox::of_each_kind() {
        mailbox.deliver(["twin", "twin", "single", "answered since"].map(advert), days_ago(25), true);
        home.sync();
        for subject in ["twin", "single", "answered since"] {
            home.json(&["emails", "done", &message_id(subject)]);
        }
        let plan = home.json(&["cleanup", "prepare", "--track", "archive"]);
        assert_eq!(plan["count"], 4);
        mailbox.meddle("answered since", "Answered");
        let before = mailbox.held_in("INBOX");
        assert_eq!(home.json(&["cleanup", "approve", id(&plan)])["progress"]["done"], 3);
        assert_eq!((mailbox.held_in("Archive"), home.emails().len()), (before[1..].to_vec(), 4));
        assert_eq!(home.json(&["cleanup", "undo", id(&plan)])["progress"]["restored"], 3);
        assert_eq!((mailbox.held_in("INBOX"), home.emails().len()), (before, 4));
    }
}

#[test]
fn undo_needs_no_copyuid() {
    let (home, dovecot) = (Home::new(), Dovecot::start(Profile::Legacy));
    let front = crate::support::tls_front::TlsFront::before(dovecot.port(), Some(r"\[COPYUID [^\]]*\] "));
    home.add_imap_at("ann", front.port, &front.ca_file, &[]);
    let mailbox = Mailbox::Imap(dovecot, Profile::Legacy);
    mailbox.deliver(["twin", "twin", "a", "b", "c", "d"].map(advert), days_ago(70), false);
    home.sync();
    let (plan, before, emails) =
        (home.json(&["cleanup", "prepare", "--track", "trash"]), mailbox.held_in("INBOX"), home.emails());
    assert_eq!(home.json(&["cleanup", "approve", id(&plan)])["progress"]["done"], 6);
    assert_eq!((mailbox.held_in("Trash"), home.emails().len()), (before.clone(), 0));
    assert_eq!(home.json(&["cleanup", "undo", id(&plan)])["progress"]["restored"], 6);
    assert_eq!((mailbox.held_in("INBOX"), home.emails()), (before, emails));
    assert!(front.removals() > 0);
}

#[test]
fn a_plan_is_its_own_agents_alone_and_only_the_owner_decides() {
    let (home, clock) = (Home::new(), Clock::default());
    let mailbox = Mailbox::Files(home.add_maildir("ann", &[]));
    mailbox.deliver((0..6).map(|number| advert(&format!("sale {number}"))), days_ago(70), false);
    home.sync();
    let (mine, other) =
        (home.agent("mine", CLEANER), home.agent("other", &["--all-emails", "--cleanup", "--read-state"]));
    let _served = home.serve_on(&clock);
    let prepare = || mine.ok("prepare_apply_plan", json!({"track": "trash"}))["plan"].clone();
    let (plan, owners) = (prepare(), home.json(&["cleanup", "prepare", "--track", "trash"]));
    for tool in ["get_apply_plan", "apply_plan"] {
        let unknown = other.call(tool, json!({"plan_id": "0123456789abcdef"}));
        assert!([&plan, &owners].iter().all(|plan| other.call(tool, json!({"plan_id": plan["id"]})) == unknown));
    }
    assert_eq!(
        (other.code("get_apply_plan", json!({})).as_str(), &other.ok("list_cleanup_history", json!({}))["plans"]),
        ("NOT_FOUND", &json!([]))
    );
    assert_eq!(
        other.code("prepare_apply_plan", json!({"track": "trash", "sender_domain": "shop.example"})),
        "NOT_ALLOWED"
    );
    assert!(
        !texts(&json!(other.tools()), "name")
            .iter()
            .any(|name| name.contains("senders") || name.contains("automation"))
    );
    for arguments in [json!({"track": "attention"}), json!({"track": "trash", "emails": ["x"]})] {
        assert_eq!(mine.code("prepare_apply_plan", arguments), "INVALID_ARGUMENT");
    }

    home.sql("UPDATE owners SET entitled = 0");
    assert_eq!(mine.code("apply_plan", json!({"plan_id": plan["id"]})), "NOT_ENTITLED");
    home.fails(&["cleanup", "approve", id(&plan), "--yes"], 1, "not enabled");
    home.sql("UPDATE owners SET entitled = 1");
    clock.advance(SignedDuration::from_hours(25));
    assert_eq!(mine.code("apply_plan", json!({"plan_id": plan["id"]})), "PLAN_EXPIRED");
    assert_eq!(mailbox.subjects_in("INBOX").len(), 6);

    home.json(&["cleanup", "reject", id(&owners)]);
    home.fails(&["cleanup", "approve", id(&owners), "--yes"], 1, "rejected");
}

#[test]
fn a_sender_protected_after_the_plan_was_made_is_skipped_and_the_daemon_runs_the_rest() {
    let home = Home::new();
    let mailbox = Mailbox::Files(home.add_maildir("ann", &[]));
    for sender in ["deals@shop.example", "news@mail.club.example"] {
        mailbox.deliver(
            (0..6).map(|number| advert_with("https://shop.example/x", sender, &format!("{sender} {number}"))),
            days_ago(70),
            false,
        );
    }
    home.sync();
    let plan = home.json(&["cleanup", "prepare", "--track", "trash"]);
    home.json(&["cleanup", "protect", "@Club.example"]);
    assert_eq!(
        (plan["count"].as_u64(), home.json(&["cleanup", "suggestions"]).as_array().unwrap().len()),
        (Some(12), 6)
    );

    let _served = home.serve();
    let engine = home.engine(&Clock::default());
    crate::support::block_on(async {
        use mailtag_app::owner::cleanup::plans::{Decide, Decision};
        let approve = Decide { plan: id(&plan).into(), decision: Decision::Approve };
        mailtag_app::owner::Command::run(approve, &mailtag_app::owner::Owner::local(&engine).await?).await
    })
    .unwrap();
    eventually("the daemon applies it", || home.json(&["cleanup", "plans"])[0]["state"] == "applied");
    assert!(
        mailbox.subjects_in("INBOX").len() == 6
            && mailbox.subjects_in("Trash").iter().filter(|subject| subject.starts_with("deals")).count() == 6
    );
}

#[test]
fn the_owner_is_asked_which_folder_is_the_trash() {
    let home = Home::new();
    let dovecot = Dovecot::start_with(Profile::Legacy, "namespace inbox {\n mailbox Trash {\n auto = no\n }\n}\n");
    dovecot.client("ann").run("CREATE INBOX.Weg");
    assert_eq!(home.add_imap("ann", &dovecot, &[])["trash_is_known"], false);
    let mailbox = Mailbox::Imap(dovecot, Profile::Legacy);
    mailbox.deliver((0..6).map(|number| advert(&format!("sale {number}"))), days_ago(70), false);
    home.sync();
    let plan = home.json(&["cleanup", "prepare", "--track", "trash"]);
    home.fails(&["cleanup", "approve", id(&plan), "--yes"], 1, "--trash-folder");
    home.json(&["mailboxes", "update", "ann", "--trash-folder", "Weg"]);
    home.json(&["cleanup", "approve", id(&plan)]);
    assert_eq!((mailbox.subjects_in("INBOX.Weg").len(), home.emails().len()), (6, 0));
}

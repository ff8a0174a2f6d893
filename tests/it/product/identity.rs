//! An email stays itself, and a key that names other mail is not trusted.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::dovecot::{Dovecot, Profile};
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::{email_with, message_id, note};
use crate::support::quirk_proxy::{EXCHANGE, QuirkProxy, Reply, rewrite, uids_in};
use crate::support::server_view::{everything, find};

#[test]
fn local_headers_change_nothing_about_an_email_of_any_size() {
    for body in ["Dinner?".to_owned(), "A line of a long letter.\n".repeat(20_000)] {
        let home = Home::new();
        let (path, maildir) = (home.path("Inbox"), home.add_maildir("files", &[]));
        let email = |subject: &str, headers: &str| email_with(headers, "sam@example.org", subject, &body);
        let write = |headers| {
            fs::write(&path, [b"From sam Mon Jan  5 10:00:00 2026\n".to_vec(), email("mbox", headers)].concat())
        };
        write("X-Mozilla-Status: 0000\n").unwrap();
        maildir.deliver("", &email("file", "X-TUID: first\n"), hours_ago(1), "");
        home.json(&["mailboxes", "add", "mbox", "old", path.to_str().unwrap()]);
        home.sync();
        let before = ["mbox", "file"].map(|subject| home.json(&["emails", "relabel", &message_id(subject), "Work"]));

        write("X-Mozilla-Status: 0001\nX-Mozilla-Keys: a\n b\nStatus: RO\nContent-Length: 8\n").unwrap();
        fs::remove_file(&maildir.files("")[0]).unwrap();
        maildir.deliver("Keep", &email("file", "X-TUID: another\n"), hours_ago(1), "S");
        home.sync();
        assert_eq!(home.emails().len(), 2);
        for before in before {
            let now = home.email(before["subject"].as_str().unwrap());
            assert!(now["id"] == before["id"] && now["labelled_by"] == "owner" && now["read"] == true, "{now}");
        }
    }
}

#[test]
fn a_folder_that_is_renumbered_in_silence_gets_no_label_on_the_wrong_email() {
    let (home, dovecot) = (Home::new(), Dovecot::start(Profile::Modern));
    let proxy = QuirkProxy::start(&dovecot, Some(EXCHANGE), rewrite(r"UIDVALIDITY \d+", "UIDVALIDITY 7"));
    let mut client = dovecot.client("ann");
    let fill = |client: &mut crate::support::dovecot::Client, subjects: [&str; 2]| {
        client.run("CREATE Keep");
        subjects.iter().for_each(|subject| client.append("Keep", &note(subject), hours_ago(2000), ""));
    };
    client.run("CREATE Other");
    fill(&mut client, ["one", "two"]);
    home.add_imap_at("ann", proxy.port, &proxy.ca_file, &[]);
    home.sync();
    let ids = [home.email("one")["id"].clone(), home.email("two")["id"].clone()];
    home.sql("UPDATE emails SET marks = 'mailtag-personal'");

    client.run("DELETE Keep");
    fill(&mut client, ["two", "one"]);
    home.json(&["emails", "relabel", &message_id("one"), "Work"]);
    home.sync();
    assert_eq!(find(&mut client, "one").labels(), ["Work"]);
    assert_eq!(find(&mut client, "two").labels(), [""; 0]);
    assert_eq!([home.email("one")["id"].clone(), home.email("two")["id"].clone()], ids);
}

#[test]
fn a_replaced_file_is_not_labelled_as_the_one_before() {
    let home = Home::new();
    let maildir = home.add_maildir("files", &[]);
    maildir.deliver("", &note("first"), hours_ago(1), "");
    home.sync();
    fs::write(&maildir.files("")[0], note("other")).unwrap();
    home.json(&["emails", "relabel", &message_id("first"), "Work"]);
    home.sync();
    assert_eq!(home.emails().len(), 1);
    assert_eq!(home.email("other")["category"], "Personal");
}

#[test]
fn an_email_that_cannot_be_read_is_set_aside_counted_and_read_later() {
    let faults: [fn(&str) -> Reply; 3] = [
        |tag| vec![format!("{tag} NO Server error - Please try again later\r\n")],
        |_| Vec::new(),
        |tag| vec!["* 2 FETCH (UID 2 RFC822.SIZE 200 BODY[]<0> NIL)\r\n".into(), format!("{tag} OK done\r\n")],
    ];
    for (fault, capabilities) in faults.into_iter().zip([None, Some(EXCHANGE), None]) {
        let (home, dovecot, is_sick) = (Home::new(), Dovecot::start(Profile::Modern), Arc::new(AtomicBool::new(true)));
        let sick = is_sick.clone();
        let proxy = QuirkProxy::start(&dovecot, capabilities, move |link, tag, command| {
            let is_hit = sick.load(Ordering::SeqCst) && command.contains("BODY") && uids_in(command).contains(&2);
            if is_hit { fault(tag) } else { link.ask(tag, command) }
        });
        ["one", "two", "three"]
            .iter()
            .for_each(|subject| dovecot.deliver("ann", "INBOX", &note(subject), hours_ago(1), ""));
        home.add_imap_at("ann", proxy.port, &proxy.ca_file, &[]);
        for _ in 0..2 {
            let mailbox = home.sync()["mailboxes"][0].clone();
            assert!(
                mailbox["emails"] == 2 && mailbox["set_aside"] == 1 && mailbox["scan_complete"] == true,
                "{mailbox}"
            );
        }
        assert!(home.run(&["mailboxes", "list"]).stdout.contains("2, 1 set aside"));
        is_sick.store(false, Ordering::SeqCst);
        assert_eq!(home.sync()["mailboxes"][0]["set_aside"], 0);
        assert_eq!(home.email("two")["safety"]["level"], "safe");
        assert!(everything(&mut dovecot.client("ann")).iter().all(|held| held.labels() == ["Personal"]));
    }
}

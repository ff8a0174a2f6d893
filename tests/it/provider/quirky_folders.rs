//! Folders on IMAP servers with odd UIDVALIDITY, with calendars among them, or with a fixed tree.

use mailtag_model::{Code, FolderRole};

use super::fixture::{Mailbox, Mirror, Quirky, USER, day, email, names_and_roles, open};
use crate::support::quirk_proxy::{EXCHANGE, Link, rewrite};

#[tokio::test]
async fn any_uidvalidity_will_do() {
    let cases = [
        (r"UIDVALIDITY \d+", "UIDVALIDITY 4294967295", "4294967295"),
        (r"UIDVALIDITY \d+", "UIDVALIDITY 1700000000380", "1700000000380"),
        (r"UIDVALIDITY \d+", "UIDVALIDITY 0", "0"),
        (r"\[UIDVALIDITY \d+\] | UIDVALIDITY \d+", "", "0"),
    ];
    for (pattern, replacement, epoch) in cases {
        let mailbox = Quirky::start("IMAP4rev1 MOVE CONDSTORE", rewrite(pattern, replacement));
        let (mut provider, mut inbox) = mailbox.with_inbox(2).await;
        let status = provider.status("INBOX").await.unwrap();
        assert_eq!((&inbox.epoch[..], status.identity.as_deref()), (epoch, Some(epoch).filter(|epoch| *epoch != "0")));
        assert!(status.stamp.is_some());
        provider.move_to(inbox.at(), &["1".into()], "Archive").await.unwrap();
        inbox.sync(&mut *provider).await;
        assert_eq!(inbox.contents(&mut *provider).await, [email("2")]);
    }
}

#[tokio::test]
async fn the_status_is_one_command_and_outlasts_a_rename() {
    let mailbox = Quirky::start(EXCHANGE, Link::ask);
    let (mut provider, _) = mailbox.with_inbox(0).await;
    mailbox.server.client(USER).run("CREATE Private");
    let before = provider.status("Private").await.unwrap();
    assert_eq!(mailbox.proxy.take_commands(), ["STATUS Private (UIDVALIDITY UIDNEXT MESSAGES)"]);
    mailbox.server.client(USER).run("RENAME Private Renamed");
    assert_eq!(provider.status("Renamed").await.unwrap(), before);

    let without_next = Quirky::start(EXCHANGE, rewrite(r" ?UIDNEXT \d+", ""));
    assert_eq!(open(&without_next).await.status("INBOX").await.unwrap().stamp, None);
}

#[tokio::test]
async fn calendars_and_contacts_hold_no_mail_but_folders_of_those_names_may() {
    let mailbox = Quirky::start(EXCHANGE, Link::ask);
    let stand_in = "From: Microsoft Exchange Server\r\nSubject: Fehler beim Abrufen mit dem IMAP4-Protokoll\r\n\r\nx";
    let task = "From: owner@example.com\r\nContent-Class: urn:content-classes:task\r\n\r\nx";
    let event = "From: owner@example.com\r\nContent-Type: text/calendar\r\n\r\nx";
    let (invitation, real) = (format!("Received: by mx\r\n{event}"), String::from_utf8(email("real")).unwrap());
    let folders = [
        ("Calendar", vec![stand_in, event], 0),
        ("Kalender/Feiertage", vec![stand_in], 0),
        ("T&AOI-ches", vec![task], 0),
        ("Notes", vec![&real, "Subject: a sticky note\r\n\r\nx"], 1),
        ("Contacts", vec![&real, &invitation], 2),
        ("Projects/Tasks", vec![task], 1),
    ];
    let mut provider = open(&mailbox).await;
    for (folder, items, mail) in folders {
        mailbox.server.client(USER).run(&format!("CREATE {folder}"));
        items.iter().for_each(|item| mailbox.add(folder, item.as_bytes(), day(0)));
        assert_eq!(Mirror::of(&mut *provider, folder).await.entries.len(), mail, "{folder}");
    }
    let mut calendar = Mirror::of(&mut *provider, "Calendar").await;
    mailbox.proxy.take_commands();
    calendar.sync(&mut *provider).await;
    assert_eq!(mailbox.proxy.take_commands(), ["EXAMINE Calendar"]);
    mailbox.add("Calendar", &email("filed here"), day(1));
    calendar.sync(&mut *provider).await;
    assert_eq!(calendar.contents(&mut *provider).await, [email("filed here")]);
}

#[tokio::test]
async fn proton_bridge_gets_its_folders_under_its_root() {
    let mailbox = Quirky::start("IMAP4rev1 UIDPLUS MOVE", |link, tag, command| {
        if command.starts_with("CREATE") && !command.contains("Folders/") {
            return vec![format!("{tag} NO invalid mailbox name: operation not allowed\r\n")];
        }
        rewrite(r"PERMANENTFLAGS \([^)]+\)", r"PERMANENTFLAGS (\Seen \Flagged \Deleted)")(link, tag, command)
    });
    let (mut provider, inbox) = mailbox.with_inbox(1).await;
    // Before the roots show, only the refusal tells where a folder may go.
    assert_eq!(provider.ensure_folder(&["MailTag", "Travel"]).await.unwrap().key, "Folders/MailTag/Travel");
    for folder in ["Folders/Home", "Labels/Blue", "Starred", "\"All Mail\""] {
        mailbox.server.client(USER).run(&format!("CREATE {folder}"));
    }
    let made = provider.ensure_folder(&["MailTag", "Work"]).await.unwrap();
    assert_eq!((&made.key[..], &made.name[..], made.role), ("Folders/MailTag/Work", "MailTag/Work", FolderRole::Other));
    let listed = names_and_roles(&mut *provider).await;
    for expected in ["Folders/Home Other", "MailTag/Travel Other", "Labels/Blue All", "Starred All", "All Mail All"] {
        assert!(listed.contains(&expected.into()), "{listed:?}");
    }
    let refusal = provider.relabel(inbox.at(), &inbox.keys(), Some("MailTag-Work"), &[]).await.unwrap_err();
    assert_eq!(refusal.code, Code::NotAllowed);

    // With a top folder of the owner's it is no Bridge, and its labels are ordinary folders.
    mailbox.server.client(USER).run("CREATE Projects");
    assert!(names_and_roles(&mut *provider).await.contains(&"Labels/Blue Other".into()));
}

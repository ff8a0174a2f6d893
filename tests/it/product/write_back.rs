//! Categories show in the mailbox, and the owner's changes there come back.

use serde_json::json;

use crate::support::dovecot::{Dovecot, Profile};
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::{message_id, note};
use crate::support::server_view::{act, everything, find, folders};

const ODD_NAME: &str = r#"R&D "Büro" / 2027.x"#;

#[track_caller]
fn assert_label(home: &Home, subject: &str, category: &str, by: &str) {
    let email = home.email(subject);
    assert_eq!([&email["category"], &email["labelled_by"]], [category, by], "{subject}");
}

fn assert_no_extension_was_used(dovecot: &Dovecot) {
    let log = dovecot.raw_log().to_uppercase();
    assert!(
        log.contains(" STORE ") && !["MOVE", "EXPUNGE", "CLOSE"].iter().any(|command| log.contains(command)),
        "{log}"
    );
}

#[test]
fn keywords_show_categories_and_only_the_owners_changes_are_corrections() {
    for profile in [Profile::Modern, Profile::Legacy] {
        let (home, dovecot) = (Home::new(), Dovecot::start(profile));
        let mut client = dovecot.client("ann");
        for (subject, hours) in [("ours", 1), ("agents", 2), ("owners", 3), ("old", 800)] {
            client.append("INBOX", &note(subject), hours_ago(hours), r"\Flagged $Theirs MailTag-Unknown");
        }
        home.add_imap("ann", &dovecot, &[]);
        home.sync();
        assert_eq!(find(&mut client, "ours").flags, ["$Theirs", "MailTag-Personal", "MailTag-Unknown", r"\Flagged"]);
        assert_eq!(find(&mut client, "old").labels(), ["Unknown"]);

        let (agent, served) = (home.agent("filer", &["--all-emails", "--change", "labels"]), home.serve());
        agent.ok("relabel_email", json!({"message_id": message_id("agents"), "category": "Work"}));
        drop(served);
        act(&mut client, "owners", "STORE {} +FLAGS (MailTag-Travel)");
        home.sync();
        home.sync();
        assert_label(&home, "ours", "Personal", "sorter");
        assert_label(&home, "agents", "Work", "agent");
        assert_label(&home, "owners", "Travel", "owner");
        assert_eq!(find(&mut client, "owners").labels(), ["Travel", "Unknown"]);

        act(&mut client, "agents", "STORE {} FLAGS (MailTag-Personal)");
        home.json(&["categories", "update", "Travel", "--new-name", ODD_NAME]);
        home.sync();
        assert_label(&home, "agents", "Personal", "owner");
        assert_eq!(find(&mut client, "owners").labels(), ["R-D-Buro-2027-x", "Unknown"]);
        home.json(&["categories", "delete", ODD_NAME]);
        home.sync();
        assert_eq!(find(&mut client, "owners").flags, ["$Theirs", "MailTag-Unknown", r"\Flagged"]);
        assert!(everything(&mut client).iter().all(|held| held.folder == "INBOX"));
        assert_no_extension_was_used(&dovecot);
    }
}

#[test]
fn folders_show_categories_and_a_move_between_them_is_a_correction() {
    for (profile, prefix, separator) in [(Profile::Modern, "", "/"), (Profile::Legacy, "INBOX.", ".")] {
        let (home, dovecot) = (Home::new(), Dovecot::start(profile));
        let ours = |name: &str| format!("{prefix}MailTag{separator}{name}");
        let (mut client, archive) = (dovecot.client("ann"), format!("{prefix}Archive"));
        for (subject, folder, hours) in
            [("one", "INBOX", 1), ("two", "INBOX", 2), ("old", "INBOX", 800), ("filed", &archive, 3)]
        {
            client.append(folder, &note(subject), hours_ago(hours), r"\Flagged");
        }
        client.append("INBOX", &note("theirs to expunge"), hours_ago(4), r"\Deleted");
        home.add_imap("ann", &dovecot, &["--label-with", "folders"]);
        home.sync();
        let ids = crate::support::agent::texts(&json!(home.emails()), "id");
        let places = |client: &mut _| everything(client).into_iter().map(|held| held.folder).collect::<Vec<_>>();
        assert_eq!(places(&mut client), [archive.clone(), "INBOX".into(), ours("Personal"), ours("Personal")]);
        assert_eq!(find(&mut client, "one").flags, [r"\Flagged"]);

        home.json(&["emails", "relabel", &message_id("one"), "Work"]);
        home.sync();
        assert_eq!(find(&mut client, "one").folder, ours("Work"));
        assert_label(&home, "two", "Personal", "sorter");
        act(&mut client, "two", &format!("MOVE {{}} {}", ours("Work")));
        act(&mut client, "one", &format!("MOVE {{}} {}", ours("Personal")));
        home.sync();
        assert_label(&home, "two", "Work", "owner");
        assert_label(&home, "one", "Personal", "owner");

        let before = folders(&mut client).len();
        home.json(&["categories", "update", "Work", "--new-name", ODD_NAME]);
        home.sync();
        assert!(find(&mut client, "two").folder.starts_with(&ours("R&-D \"B&APw-ro\"")));
        assert_eq!(folders(&mut client).len(), before + 1, "the name adds no level");
        home.json(&["categories", "delete", ODD_NAME]);
        home.sync();
        assert_eq!(find(&mut client, "two").folder, "INBOX");
        assert_eq!(crate::support::agent::texts(&json!(home.emails()), "id"), ids);
        client.run("EXAMINE INBOX");
        assert!(client.run("UID SEARCH SUBJECT expunge").contains("* SEARCH 4"));
        if profile == Profile::Legacy {
            assert_no_extension_was_used(&dovecot);
        }
    }
}

#[test]
fn a_maildir_takes_keywords_folders_or_nothing() {
    let home = Home::new();
    let maildirs = ["keywords", "folders", "none"].map(|how| home.add_maildir(how, &["--label-with", how]));
    let files = [0, 1, 2].map(|index| maildirs[index].deliver("", &note(&format!("note {index}")), hours_ago(1), "S"));
    home.sync();
    assert_eq!(std::fs::read_to_string(maildirs[0].path.join("dovecot-keywords")).unwrap(), "0 MailTag-Personal\n");
    assert!(maildirs[0].files("")[0].to_str().unwrap().ends_with(":2,Sa"));
    assert_eq!((maildirs[1].files("").len(), maildirs[1].files("MailTag.Personal").len()), (0, 1));
    assert!(files[2].exists() && !maildirs[2].path.join("dovecot-keywords").exists());

    std::fs::write(maildirs[0].path.join("dovecot-keywords"), "0 MailTag-Personal\n1 MailTag-Work\n").unwrap();
    std::fs::rename(&maildirs[0].files("")[0], format!("{}b", files[0].display())).unwrap();
    let moved = maildirs[1].folder("MailTag.Travel").join("cur").join(files[1].file_name().unwrap());
    std::fs::rename(&maildirs[1].files("MailTag.Personal")[0], moved).unwrap();
    home.sync();
    assert_label(&home, "note 0", "Work", "owner");
    assert_label(&home, "note 1", "Travel", "owner");
}

#[test]
fn a_rebuilt_index_keeps_the_labels_that_it_finds() {
    let (home, dovecot) = (Home::new(), Dovecot::start(Profile::Modern));
    dovecot.deliver("ann", "INBOX", &note("labelled"), hours_ago(1), "MailTag-Finance");
    home.add_imap("ann", &dovecot, &[]);
    assert_eq!(home.sync()["mailboxes"][0]["labels_written"], 0);
    assert_label(&home, "labelled", "Finance", "mailbox");
    assert_eq!(home.json(&["emails", "resort"])["changed"], 0);
    assert_eq!(home.json(&["emails", "resort", "--mailbox-labels"])["changed"], 1);
    home.fails(&["categories", "create", "Two\r\nA1 DELETE INBOX"], 2, "line break");
}

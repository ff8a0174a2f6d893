//! A folder keeps its role and stays skipped through a rename, and no role hides the inbox or shows the trash.

use std::fs;
use std::sync::{Mutex, mpsc};

use serde_json::json;

use crate::support::agent::texts;
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::note;
use crate::support::quirk_proxy::{EXCHANGE, QuirkProxy, rewrite};
use crate::support::server_view::find;

fn subjects(home: &Home) -> Vec<String> {
    let mut subjects = texts(&json!(home.emails()), "subject");
    subjects.sort();
    subjects
}

/// Each folder holds one email, whose subject is its name.
fn server_with(folders: &[&str]) -> Dovecot {
    let dovecot = Dovecot::start(Profile::Modern);
    let mut client = dovecot.client("ann");
    for folder in folders {
        client.run(&format!("CREATE {folder}"));
        client.append(folder, &note(folder), hours_ago(1), "");
    }
    dovecot
}

#[test]
fn skipped_and_hidden_folders_are_followed_through_renames() {
    let (home, dovecot) =
        (Home::new(), server_with(&["Private", "Family/Doctor", "Law/Will", "Unwanted", "Spam", "Swap", "Open"]));
    home.add_imap(
        "ann",
        &dovecot,
        &["--junk-folder", "Unwanted", "--skip-folder", "Private", "Family/Doctor", "Law", "Swap"],
    );
    home.sync();
    let mut client = dovecot.client("ann");
    for rename in
        ["Private Mine", "Family Home", "Law Papers", "Unwanted Unasked", "Spam Heap", "Swap Earlier", "Open Ajar"]
    {
        client.run(&format!("RENAME {rename}"));
    }
    for (folder, subject) in
        [("Swap", "new under the old name"), ("Papers/Deed", "new in a skipped parent"), ("Fresh", "Fresh")]
    {
        client.run(&format!("CREATE {folder}"));
        client.append(folder, &note(subject), hours_ago(1), "");
    }
    assert_eq!(home.sync()["mailboxes"][0]["held_folders"], json!([]));
    assert_eq!(subjects(&home), ["Fresh", "Open"]);
    assert_eq!(find(&mut client, "Private").labels(), [""; 0]);
    home.json(&["mailboxes", "update", "ann", "--include-folder", "Mine"]);
    home.sync();
    assert_eq!(subjects(&home), ["Fresh", "Open", "Private"]);
}

#[test]
fn a_renamed_maildir_folder_stays_skipped_even_after_a_time_away() {
    let home = Home::new();
    let maildir = crate::support::mail::Maildir::create(home.path("files"));
    maildir.deliver("Private", &note("private"), hours_ago(1), "");
    home.add_maildir("files", &["--skip-folder", "Private"]);
    home.sync();
    fs::rename(maildir.path.join(".Private"), home.path("away")).unwrap();
    home.sync();
    fs::rename(home.path("away"), maildir.path.join(".Back")).unwrap();
    assert_eq!(home.sync()["mailboxes"][0]["skip_folders"], json!(["Private", "Back"]));
    assert_eq!(subjects(&home), [""; 0]);
}

#[test]
fn where_a_rename_cannot_be_told_the_new_folders_are_held_and_the_owner_is_asked() {
    let (home, dovecot) = (Home::new(), server_with(&["Private"]));
    let proxy = QuirkProxy::start(&dovecot, Some(EXCHANGE), rewrite(r"UIDVALIDITY \d+", "UIDVALIDITY 1"));
    home.add_imap_at("ann", proxy.port, &proxy.ca_file, &["--skip-folder", "Private"]);
    home.sync();
    let mut client = dovecot.client("ann");
    let mut make = |folder: &str| {
        client.run(&format!("CREATE {folder}"));
        client.append(folder, &note(folder), hours_ago(1), "");
    };
    make("Recipes");
    dovecot.client("ann").run("RENAME Private Mine");
    let said = home.run(&["sync"]).stderr;
    assert!(said.contains("\"Mine\"") && said.contains("--include-folder"), "{said}");
    assert_eq!(subjects(&home), [""; 0]);

    home.json(&["mailboxes", "update", "ann", "--include-folder", "recipes", "--skip-folder", "Mine"]);
    make("Later");
    assert_eq!(home.sync()["mailboxes"][0]["notices"], json!([]));
    assert_eq!(subjects(&home), ["Later", "Recipes"]);
}

#[test]
fn a_folder_that_is_skipped_during_a_sync_is_not_read() {
    let (home, dovecot) = (Home::new(), server_with(&["Private", "Zoo"]));
    let ((reach, reached), (skip, skipped)) = (mpsc::channel(), mpsc::channel::<()>());
    let skipped = Mutex::new(skipped);
    let proxy = QuirkProxy::start(&dovecot, None, move |link, tag, command| {
        if command.starts_with("EXAMINE") && command.contains("Archive") && reach.send(()).is_ok() {
            skipped.lock().unwrap().recv().unwrap_err();
        }
        link.ask(tag, command)
    });
    home.add_imap_at("ann", proxy.port, &proxy.ca_file, &[]);
    std::thread::scope(|scope| {
        scope.spawn(|| home.sync());
        reached.recv().unwrap();
        home.json(&["mailboxes", "update", "ann", "--skip-folder", "Private"]);
        drop(skip);
    });
    assert_eq!(subjects(&home), ["Zoo"]);
    assert!(!proxy.take_commands().iter().any(|command| command.starts_with("EXAMINE") && command.contains("Private")));
}

#[test]
fn a_role_that_would_hide_the_inbox_or_show_hidden_mail_is_refused() {
    let (home, dovecot) = (Home::new(), server_with(&["Trash/Old", "Keep"]));
    home.add_imap("ann", &dovecot, &[]);
    let refused = [
        ("--trash-folder INBOX", "the inbox"),
        ("--junk-folder inbox", "the inbox"),
        ("--archive-folder INBOX", "the inbox"),
        ("--archive-folder Trash", "the trash"),
        ("--archive-folder Trash/Old", "the trash"),
        ("--sent-folder Junk", "the junk folder"),
        ("--trash-folder Keep --archive-folder Keep", "the trash"),
    ];
    for (flags, cause) in refused {
        home.fails(&Vec::from_iter("mailboxes update ann".split(' ').chain(flags.split(' '))), 2, cause);
    }
    home.sync();
    assert_eq!(subjects(&home), ["Keep"]);
}

#[test]
fn a_stray_directory_is_no_failure_and_an_unmounted_folder_holds_up_no_other() {
    let home = Home::new().with("MAILTAG_SYNC_SECONDS", "600");
    let maildir = home.add_maildir("files", &[]);
    fs::create_dir(maildir.path.join(".Stray")).unwrap();
    maildir.deliver("Keep", &note("kept"), hours_ago(1), "");
    assert_eq!(home.sync()["mailboxes"][0]["scan_complete"], true);

    fs::rename(maildir.path.join(".Keep"), home.path("disk")).unwrap();
    fs::create_dir(maildir.path.join(".Keep")).unwrap();
    home.fails(&["sync"], 1, "Keep");
    let _served = home.serve();
    for subject in ["one", "two"] {
        maildir.deliver("", &note(subject), hours_ago(1), "");
        crate::support::eventually("new mail shows", || subjects(&home).contains(&subject.into()));
    }
    assert_eq!(subjects(&home), ["kept", "one", "two"]);
}

use std::os::unix::fs::PermissionsExt;

use mailtag_app::auth::password;
use mailtag_model::{Clock, Secret};

use super::desktop;
use super::terminal::Terminal;
use crate::support::dovecot::{Dovecot, PASSWORD, Profile};
use crate::support::home::Home;
use crate::support::keyring::Keyring;
use crate::support::mail::note;
use crate::support::{block_on, free_port, hours_ago};

#[test]
fn each_stumble_is_asked_about_again() {
    let (keyring, dovecot) = (Keyring::start(), Dovecot::start(Profile::Modern));
    let home = desktop(&keyring);
    dovecot.deliver("ann", "INBOX", &note("Dinner"), hours_ago(1), "");
    dovecot.client("ann").run("CREATE Choir");
    (0..5).for_each(|week| dovecot.deliver("ann", "Choir", &note(&format!("Rehearsal {week}")), hours_ago(9), ""));
    let mut terminal = Terminal::run(&home, &["init"]);
    terminal.answer("Email address:", " ann ");
    terminal.answer("IMAP server", &format!("127.0.0.1:{}", free_port()));
    terminal.answer("Your choice", "");
    terminal.answer_unseen("Mailbox password:", "not it");
    terminal.answer("Your choice", "9");
    terminal.answer("Your choice", "none");

    terminal.expect("Could not connect");
    terminal.answer("[ann]:", "");
    terminal.answer("IMAP server", &format!("127.0.0.1:{}", dovecot.tls_port()));
    terminal.answer("Your choice", "1");
    terminal.answer("Trust this one certificate?", "Y");
    terminal.answer("[ann]:", "");
    terminal.answer_unseen("Mailbox password:", PASSWORD);

    terminal.expect("language model");
    terminal.answer("Your choice", "not now");
    terminal.answer("Which?", "2");
    terminal.answer("Which?", " 1, ");
    terminal.expect("Personal");
    for (first, second) in [("short", "short"), ("long enough", "long enuogh"), ("long enough", "long enough")] {
        terminal.answer_unseen("or more):", first);
        terminal.answer_unseen("The same again:", second);
    }
    terminal.answer("Your choice", "cursor");
    terminal.answer("Your choice", "2");
    terminal.expect("Restart Cursor");
    terminal.expect("exit 0");
    assert!(!terminal.screen().contains("long enough") && !terminal.screen().contains("not it"));

    let mailbox = &home.json(&["mailboxes", "list"])[0];
    assert!(mailbox["emails"] == 6 && mailbox["label_with"] == "none", "{mailbox}");
    assert_eq!(home.json(&["categories", "list"])[10]["name"], "Choir");
    assert_eq!(home.json(&["agents", "show", "cursor"])["permissions"]["subject"], true);
    assert_eq!(home.run(&["doctor"]).code, 0);
    assert_eq!(home.json(&["connect", "cursor", "--all-emails", "--subject", "--sender", "domain"])["changed"], false);
    home.fails(&["connect", "cursor", "--all-emails", "--sender", "full", "--yes"], 4, "password");
    home.fails(&["connect", "codex", "--all-emails", "--yes"], 4, "password");
    assert!(!home.path(".codex").exists());
    let engine = home.engine(&Clock::default());
    block_on(async { password::check(&engine, engine.store.local_owner().await?, &Secret::new("long enough")).await })
        .unwrap();
}

#[test]
fn without_a_keyring_it_offers_a_key_file() {
    let home = Home::new().without("MAILTAG_SECRET_KEY_FILE");
    let mut terminal = Terminal::run(&home, &["init"]);
    terminal.answer("Your choice", "");
    terminal.answer("Key file", "~/my.key");
    terminal.answer("Email address:", "\u{4}");
    terminal.expect("exit 1");
    assert_eq!(home.path("my.key").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    home.add_maildir("mail", &[]);
}

#[test]
fn without_a_terminal_it_says_what_to_run() {
    let home = Home::new().without("MAILTAG_SECRET_KEY_FILE");
    home.fails(&["init"], 2, "mailtag mailboxes add imap");
    assert!(!home.path("mailtag").exists());
    home.json(&["init", "--key-file", "my.key"]);
    home.add_maildir("mail", &[]);
}

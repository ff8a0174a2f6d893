//! The owner's password, as a lock on commands.

use serde_json::json;

use super::{Acting, text};
use crate::setup::terminal::Terminal;
use crate::support::dovecot::{self, Dovecot, Profile};
use crate::support::home::{Home, MAILTAG};

const PASSWORD: &str = "correct horse\n";
const FLAG: &str = "--owner-password-stdin";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn what_shows_mail_or_gives_access_takes_the_password_and_what_narrows_does_not() {
    let home = Home::new();
    Acting(&home, None).furnish_simply();
    home.json(&words(
        "keys create narrow --view Mine --window 7d --mailbox Mine --expires 2d --no-message-id --new-senders hold",
    ));
    home.json(&words("keys create sorted --category Personal"));
    let (email, plan) = (home.emails()[0]["id"].clone(), home.json(&["cleanup", "plans"])[0]["id"].clone());
    home.json_with_input(&["password", "set"], PASSWORD);
    let widenings = "--all-emails|--category Mine|--all-mailboxes|--window 30d|--window from-now|--flagged show|\
                     --sender domain|--subject|--message-id|--read-state|--change labels|--expires 3d|--expires never|\
                     --private health|--new-senders show";
    let locked = format!(
        "open --print|emails list|emails explain {email}|emails done {email}|emails relabel {email} Mine|emails resort|\
         agents preview Mine|keys create new --all-emails|keys rotate Mine|cleanup suggestions|cleanup senders|\
         cleanup approve {plan}|cleanup rules add a@b.example --track trash|cleanup rules approve other@shop.example|\
         views update Mine --replace|settings set Safety_Check OFF|categories update Personal --description sale|\
         categories create Out --webhook https://hooks.example/|mailboxes add maildir Again local|backup copy.db|\
         emails private {email} --off|emails trust {email}|senders list|senders set a.example --clear|agents seen Mine|\
         senders set a.example --trust|senders set a.example --category Mine|senders unset a.example|\
         categories update Mine --no-private|agents update Mine --message-id|\
         users add ann@example.org|rotate-secret-key --key-file new.key|agents update narrow {}",
        widenings.replace('|', "|agents update narrow "),
        email = text(&email),
        plan = text(&plan),
    );
    for line in locked.split('|') {
        home.fails(&[&words(line)[..], &["--yes"]].concat(), 4, FLAG);
    }
    let open = "agents list|sync|activity|cleanup rules pause other@shop.example|settings set safety-check on|\
                senders set a.example --private|categories update Travel --private|agents update sorted --new-senders hold|\
                agents update narrow --window today --flagged hide-doubtful --expires 1d|\
                agents update Mine --category Personal --change none --no-subject --sender hidden|agents revoke sorted";
    open.split('|').for_each(|line| drop(home.json(&words(line))));

    // It runs several locked commands, and asks once.
    let mut terminal = Terminal::run(&home, &["cleanup", "approve", text(&plan), "--yes"]);
    terminal.answer_unseen("MailTag password:", PASSWORD.trim());
    terminal.expect("exit 0");
    assert!(terminal.screen().contains("applied") && !terminal.screen().contains("horse"));
    assert_eq!(home.json(&["cleanup", "undo", text(&plan)])["state"], "undone");
    let dovecot = Dovecot::start(Profile::Modern);
    let (port, ca_file) = (dovecot.tls_port(), dovecot.ca_file());
    let add =
        format!("mailboxes add imap Work --user ann --host 127.0.0.1 --port {port} --ca-file {}", ca_file.display());
    home.json_with_input(
        &[&words(&add)[..], &[FLAG, "--password-stdin"]].concat(),
        &format!("{PASSWORD}{}", dovecot::PASSWORD),
    );
}

#[test]
fn guesses_are_throttled_and_a_reset_leaves_nothing_to_read() {
    let home = Home::new();
    Acting(&home, None).furnish_simply();
    home.json_with_input(&["password", "set"], PASSWORD);
    assert_eq!(home.run_program(MAILTAG, &["password", "set"], "an intruder's").code, 4);
    let attempt = |password| home.run_program(MAILTAG, &["emails", "list", FLAG], password);
    assert_eq!(attempt("\u{FEFF}correct horse\r\n").code, 0);
    assert_eq!(["guess"; 5].map(|guess| attempt(guess).code), [4; 5]);
    assert!(attempt(PASSWORD).stderr.contains("too many wrong passwords"));

    home.fails(&["password", "reset"], 2, "--yes");
    home.json(&["password", "reset"]);
    for list in ["emails list", "agents list", "mailboxes list", "cleanup rules", "cleanup plans"] {
        assert_eq!(home.json(&words(list)), json!([]), "{list}");
    }
    assert_eq!(home.json(&["views", "list"])[0]["name"], "Mine");
}

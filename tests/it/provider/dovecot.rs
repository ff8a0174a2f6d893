//! IMAP on a real server: signing in, and what is and isn't sent.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::Duration;

use mailtag_model::{Code, Error, FolderRole, ImapAccount, Source, Tls, Trust};
use mailtag_platform::net::Net;
use mailtag_provider::imap::{parse_pin, well_known};
use mailtag_provider::{Provider, Removed};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::fixture::{
    Mailbox, Mirror, USER, client_in, connect, day, email, folder_with, hasty, names_and_roles, try_connect,
};
use crate::support::dovecot::{Dovecot, PASSWORD, Profile};

async fn refusal(account: ImapAccount, password: &str) -> Error {
    try_connect(&Source::Imap(account), password).await.err().unwrap()
}

fn offering(capabilities: &str) -> Dovecot {
    Dovecot::start_with(Profile::Modern, &format!("imap_capability = IMAP4rev1 {capabilities}\n"))
}

#[tokio::test]
async fn a_wrong_password_disconnects_with_advice() {
    let server = Dovecot::start(Profile::Modern);
    for (user, password, advice) in
        [("a@gmail.com", "wrong", "apppasswords"), ("a@Hotmail.co.uk", "fälsch\r\n", "OAuth")]
    {
        let error = refusal(server.account(user), password).await;
        assert_eq!(error.code, Code::MailboxDisconnected);
        assert!(error.remedy.unwrap().contains(advice));
    }
    connect(&server.source("a.b@example.com")).await;
}

#[tokio::test]
async fn an_untrusted_certificate_shows_the_fingerprint_to_pin() {
    let server = Dovecot::start(Profile::Modern);
    let mut openssl = Command::new("openssl");
    let printed =
        openssl.args(["x509", "-noout", "-fingerprint", "-sha256", "-in"]).arg(server.dir().join("server.pem"));
    let pin = parse_pin(&String::from_utf8(printed.output().unwrap().stdout).unwrap()).unwrap();
    for trust in [Trust::System, Trust::Pin("0".repeat(64))] {
        let error = refusal(ImapAccount { trust, ..server.account(USER) }, PASSWORD).await;
        assert!(error.detail.contains(&pin) && error.remedy.unwrap().contains(&format!("--pin {pin}")));
    }
    assert!(!fs::read_to_string(server.dir().join("dovecot.log")).unwrap().contains(USER));
    connect(&Source::Imap(ImapAccount { trust: Trust::Pin(pin.clone()), ..server.account(USER) })).await;
    assert!(parse_pin(&pin[1..]).is_err() && parse_pin(&"g".repeat(64)).is_err());
    let no_pem = ImapAccount { trust: Trust::Authority("text".into()), ..server.account(USER) };
    assert_eq!(refusal(no_pem, PASSWORD).await.code, Code::InvalidArgument);
}

#[tokio::test]
async fn starttls_works_and_the_wrong_mode_is_named() {
    let server = Dovecot::start(Profile::Modern);
    let plain_port = ImapAccount { port: server.port(), ..server.account(USER) };
    connect(&Source::Imap(ImapAccount { tls: Tls::Starttls, ..plain_port.clone() })).await.folders().await.unwrap();
    assert!(refusal(plain_port, PASSWORD).await.remedy.unwrap().contains("--tls starttls"));
    let error = hasty(&ImapAccount { tls: Tls::Starttls, ..server.account(USER) }).await.err().unwrap();
    assert!(error.remedy.unwrap().contains("--tls implicit"));
}

#[tokio::test]
async fn a_hosted_mailtag_reaches_a_private_server_only_as_an_exception() {
    let server = Dovecot::start(Profile::Modern);
    let (source, password) = (server.source(USER), mailtag_model::Secret::new(PASSWORD));
    let refused = mailtag_provider::connect(&source, Some(&password), &Net::public_only(Vec::new())).await;
    assert_eq!(refused.err().unwrap().code, Code::NotAllowed);
    mailtag_provider::connect(&source, Some(&password), &Net::public_only(vec!["127.0.0.0/8".into()])).await.unwrap();
}

#[test]
fn well_known_hosts_go_by_the_whole_domain() {
    assert_eq!(well_known(" A@GMail.com "), Some(("imap.gmail.com", 993, Tls::Implicit)));
    assert_eq!(well_known("a@yahoo.co.uk").unwrap().0, "imap.mail.yahoo.com");
    for other in ["a@example.com", "a@yahoo.example.com", "a@notgmail.com", "a@live.io", "gmail.com"] {
        assert_eq!(well_known(other), None);
    }
}

#[tokio::test]
async fn folders_are_shown_decoded_and_addressed_as_listed() {
    for (profile, prefix, separator) in [(Profile::Modern, "", "/"), (Profile::Legacy, "INBOX.", ".")] {
        let server = Dovecot::start(profile);
        let cases = [
            ("R&-D \"x\" \\y", "R&D \"x\" \\y Other"),
            ("&AMk-l&AOk-ments supprim&AOk-s", "Éléments supprimés Trash"),
            ("Junk|Old", "Junk/Old Junk"),
            ("Projects|Drafts", "Projects/Drafts Other"),
        ];
        let mut provider = connect(&server.source(USER)).await;
        for (name, shown) in cases {
            let key = format!("{prefix}{}", name.replace('|', separator));
            server.client(USER).run(&format!("CREATE {key:?}"));
            server.add(&key, &email("one"), day(0));
            assert!(names_and_roles(&mut *provider).await.contains(&shown.to_owned()), "{shown}");
            assert!(provider.folders().await.unwrap().iter().any(|folder| folder.key == key));
            assert_eq!(Mirror::of(&mut *provider, &key).await.contents(&mut *provider).await, [email("one")]);
        }
        assert_eq!(folder_with(&mut *provider, FolderRole::Trash).await, format!("{prefix}Trash"));
        let made = provider.ensure_folder(&["MailTag", "Büro"]).await.unwrap();
        assert_eq!(made.key, format!("{prefix}MailTag{separator}B&APw-ro"));
        assert!(server.client(USER).run("LSUB \"\" *").contains(&made.key));
    }
}

#[tokio::test]
async fn a_move_erases_nothing_that_another_program_marked() {
    for (capabilities, sent, left) in [("", "", 2), ("UIDPLUS", "UID EXPUNGE 2", 1), ("MOVE", "UID MOVE 2", 1)] {
        let server = if capabilities.is_empty() { Dovecot::start(Profile::Legacy) } else { offering(capabilities) };
        server.deliver(USER, "INBOX", &email("marked"), day(0), "\\Deleted");
        server.add("INBOX", &email("goes"), day(1));
        let mut provider = connect(&server.source(USER)).await;
        let mut inbox = Mirror::of(&mut *provider, "INBOX").await;
        let archive = folder_with(&mut *provider, FolderRole::Archive).await;
        provider.move_to(inbox.at(), &inbox.keys(), &archive).await.unwrap();
        assert_eq!(Mirror::of(&mut *provider, &archive).await.contents(&mut *provider).await, [email("goes")]);
        inbox.sync(&mut *provider).await;
        assert_eq!((inbox.keys().len(), inbox.entries.len(), &inbox.entries[left - 1].key[..]), (0, left, "1"));

        let log = server.raw_log();
        let risky: Vec<_> =
            log.lines().filter(|line| ["MOVE", "EXPUNGE", "CLOSE"].iter().any(|word| line.contains(word))).collect();
        assert!(risky.len() == usize::from(!sent.is_empty()) && risky.iter().all(|line| line.contains(sent)), "{log}");
        assert_eq!(log.contains("UID COPY 2"), capabilities != "MOVE");
    }
}

#[tokio::test]
async fn a_big_email_is_compared_to_its_last_byte() {
    let server = Dovecot::start(Profile::Modern);
    let big = |last: &str| [email("big"), format!("{}\r\n", "x".repeat(998)).repeat(4300).into(), last.into()].concat();
    for (folder, last) in [("INBOX", "a"), ("Archive", "b"), ("Archive", "a")] {
        server.add(folder, &big(last), day(0));
    }
    let mut provider = connect(&server.source(USER)).await;
    let (inbox, archive) = (Mirror::of(&mut *provider, "INBOX").await, Mirror::of(&mut *provider, "Archive").await);
    for (copy, retired) in [("1", 0), ("2", 1)] {
        let pairs = [("1".into(), copy.into())];
        assert_eq!(provider.finish_move(inbox.at(), archive.at(), &pairs).await.unwrap().len(), retired);
    }
}

#[tokio::test]
async fn a_reused_uid_gets_no_write() {
    let server = Dovecot::start(Profile::Modern);
    let mut other = server.client(USER);
    other.run("CREATE Work");
    server.add("Work", &email("old"), day(0));
    let mut provider = connect(&server.source(USER)).await;
    let mut work = Mirror::of(&mut *provider, "Work").await;
    other.run("DELETE Work");
    other.run("CREATE Work");
    server.add("Work", &email("new"), day(1));
    assert!(provider.relabel(work.at(), &work.keys(), Some("MailTag-Work"), &[]).await.is_err());
    provider = connect(&server.source(USER)).await;
    assert!(provider.move_to(work.at(), &work.keys(), "Trash").await.is_err());
    let (old_epoch, changes) = (work.epoch.clone(), work.sync(&mut *provider).await);
    assert!(changes.epoch != old_epoch && changes.removed == Removed::AllUnlisted);
    assert_eq!((work.keys(), work.entries[0].labels.len()), (vec!["1".into()], 0));
}

#[tokio::test]
async fn only_news_is_fetched_and_reading_never_selects() {
    for (capabilities, exact_removals) in [("ENABLE CONDSTORE QRESYNC", true), ("CONDSTORE", false)] {
        let server = offering(capabilities);
        (0..3).for_each(|number| server.add("INBOX", &email("one"), day(number)));
        let mut provider = connect(&server.source(USER)).await;
        let mut inbox = Mirror::of(&mut *provider, "INBOX").await;
        inbox.contents(&mut *provider).await;
        assert!(inbox.sync(&mut *provider).await.entries.is_empty());
        let log = server.raw_log();
        assert!(
            log.matches("FETCH").count() == 2 && log.contains("BODY.PEEK[]<0.") && !log.contains("SELECT"),
            "{log}"
        );

        server.mark_read("INBOX", "2");
        assert_eq!(inbox.sync(&mut *provider).await.entries.len(), 1);
        server.erase("INBOX", "1");
        server.add("INBOX", &email("new"), day(4));
        let removed = inbox.sync(&mut *provider).await.removed;
        assert_eq!(removed, if exact_removals { Removed::Keys(vec!["1".into()]) } else { Removed::AllUnlisted });
        assert_eq!(BTreeSet::from_iter(inbox.keys()), ["2", "3", "4"].map(String::from).into());
    }
}

#[tokio::test]
async fn scattered_uids_fit_a_short_command_limit() {
    let server = Dovecot::start_with(Profile::Modern, "imap_max_line_length = 1000\n");
    server.add("INBOX", &email("one"), day(0));
    let mut other = client_in(&server, "INBOX");
    (0..10).for_each(|_| drop(other.run("COPY 1:* INBOX")));
    let mut provider = connect(&server.source(USER)).await;
    let inbox = Mirror::of(&mut *provider, "INBOX").await;
    let keys: Vec<_> = inbox.keys().into_iter().step_by(2).collect();
    assert_eq!(provider.read(inbox.at(), &keys, 100).await.unwrap().len(), 512);
    provider.relabel(inbox.at(), &keys, Some("MailTag-Work"), &[]).await.unwrap();
    assert_eq!(provider.move_to(inbox.at(), &keys, "Archive").await.unwrap().len(), 512);
    let archived = Mirror::of(&mut *provider, "Archive").await.entries;
    assert!(!archived.is_empty() && archived.iter().all(|entry| entry.labels == ["MailTag-Work"]));
}

#[tokio::test]
async fn new_mail_ends_the_wait_by_idle_or_by_polling() {
    for profile in [Profile::Modern, Profile::Legacy] {
        let server = Dovecot::start(profile);
        let mut provider = hasty(&server.account(USER)).await.unwrap();
        let mut inbox = Mirror::of(&mut provider, "INBOX").await;
        let stop = CancellationToken::new();
        let mut waiting = provider.wait_for_news(&stop);
        while server.raw_log().matches("EXAMINE").count() < 4 {
            assert!(timeout(Duration::from_millis(100), &mut waiting).await.is_err());
        }
        server.add("INBOX", &email("new"), day(0));
        timeout(Duration::from_secs(30), waiting).await.unwrap().unwrap();
        assert_eq!(inbox.sync(&mut provider).await.entries.len(), 1);
        assert_eq!(server.raw_log().matches("IDLE").count() >= 2, profile == Profile::Modern);
    }
}

#[tokio::test]
async fn an_email_that_the_server_cannot_read_stops_nothing() {
    let server = Dovecot::start(Profile::Modern);
    for (number, subject) in (0..).zip(["one", "damaged", "six"]) {
        server.deliver(USER, "INBOX", &email(subject), day(number), "\\Seen");
    }
    for file in fs::read_dir(server.dir().join("mail").join(USER).join("cur")).unwrap().map(|file| file.unwrap().path())
    {
        if fs::read_to_string(&file).unwrap().contains("damaged") {
            fs::set_permissions(file, fs::Permissions::from_mode(0o000)).unwrap();
        }
    }
    let mut provider = connect(&server.source(USER)).await;
    let inbox = Mirror::of(&mut *provider, "INBOX").await;
    assert_eq!(inbox.contents(&mut *provider).await, [email("six"), Vec::new(), email("one")]);
    assert!(fs::read_to_string(server.dir().join("dovecot.log")).unwrap().contains("FETCH failed"));
}

//! IMAP servers that bend the rules, refuse, or break down.

use mailtag_model::{Code, FolderRole, Tls};
use mailtag_provider::{Arrival, At, Provider, Removed};
use tokio_util::sync::CancellationToken;

use super::fixture::{Mirror, folder_with, hasty, names_and_roles};
use super::scripted::{HANG_UP, Scripted};
use crate::support::dovecot::PASSWORD;

const INBOX: At<'static> = At { folder: "INBOX", epoch: "7" };

fn both() -> Vec<String> {
    vec!["122".into(), "123".into()]
}

#[tokio::test]
async fn only_a_lasting_refusal_disconnects() {
    let server = Scripted::start(Tls::Implicit).await;
    let long = format!("@ NO \x1b[2J{}\n", "x".repeat(5000));
    let cases = [
        ("@ NO [AUTHENTICATIONFAILED] Try again\n", Code::MailboxDisconnected),
        ("@ NO Wrong password, please try again\n", Code::MailboxDisconnected),
        ("@ BAD Ungültig: LOGIN owner secret\n", Code::MailboxDisconnected),
        (&long, Code::MailboxDisconnected),
        ("@ NO [UNAVAILABLE] Password database is down\n", Code::ProviderUnavailable),
        ("@ NO [ALERT] Too many simultaneous connections\n", Code::ProviderUnavailable),
        ("* BYE Shutting down\n", Code::ProviderUnavailable),
        (HANG_UP, Code::ProviderUnavailable),
    ];
    for (reply, code) in cases {
        server.on("LOGIN", reply);
        let error = hasty(&server.account).await.err().unwrap();
        assert_eq!(error.code, code, "{error:?}");
        assert!(error.detail.len() < 300 && !error.detail.contains(PASSWORD) && !error.detail.contains('\x1b'));
    }
    assert_eq!(server.heard().matches("LOGIN").count(), cases.len());
}

#[tokio::test]
async fn no_password_goes_to_a_server_without_tls_or_without_passwords() {
    let cases = [
        (Tls::Starttls, "STARTTLS", "@ BAD Unknown\n", "never signs in without TLS"),
        (Tls::Starttls, "GREETING", "* PREAUTH come in\n", "never signs in without TLS"),
        (Tls::Starttls, "STARTTLS", "@ OK begin\n* OK still plain\n<hang up>", "TLS"),
        (Tls::Implicit, "GREETING", "220 mail.example.com ESMTP\n", "not an IMAP server"),
        (Tls::Implicit, "GREETING", "* BYE Too many connections\n", "Too many connections"),
        (Tls::Implicit, "CAPABILITY", "* CAPABILITY IMAP4rev1 LOGINDISABLED AUTH=XOAUTH2\n@ OK done\n", "OAuth"),
    ];
    for (tls, part, reply, cause) in cases {
        let server = Scripted::start(tls).await;
        server.on(part, reply);
        let error = hasty(&server.account).await.err().unwrap();
        assert!(error.detail.contains(cause) && !server.heard().contains(PASSWORD), "{error:?}");
    }
}

#[tokio::test]
async fn id_is_sent_before_any_folder_is_opened_if_offered() {
    for (capability, sent) in [("ID", true), ("IDLE", false)] {
        let (server, mut provider) = Scripted::offering(capability).await;
        provider.changes("INBOX", None).await.unwrap();
        assert_eq!(server.heard().split("EXAMINE").next().unwrap().contains(" ID (\"name\" \"MailTag\""), sent);
    }
}

#[tokio::test]
async fn special_use_outranks_names_and_shared_folders_are_left_out() {
    let (server, mut provider) = Scripted::offering("NAMESPACE SPECIAL-USE LIST-EXTENDED").await;
    server.on("NAMESPACE", "* NAMESPACE ((\"\" \"/\")) ((\"Users/\" \"/\")) ((\"Team/\" \"/\"))\n@ OK done\n");
    let rows = [
        ("", "Inbox"),
        ("", "Trash"),
        ("\\Trash", "Weg"),
        ("", "Weg/Alt"),
        ("\\Archive", "Sent"),
        ("\\Noselect", "[Gmail]"),
        ("\\Flagged", "[Gmail]/Destacados"),
        ("\\HasNoChildren \\All", "[Gmail]/Todos"),
        ("", "Users/other/INBOX"),
        ("", "Team"),
        ("", "Teamwork"),
    ];
    let list: String = rows.map(|(attributes, name)| format!("* LIST ({attributes}) \"/\" \"{name}\"\n")).concat();
    server.on("LIST", &(list + "@ OK done\n"));
    server.on("RETURN (SPECIAL-USE)", "@ BAD Unknown option\n");
    let expected = "INBOX Inbox,Sent Archive,Teamwork Other,Trash Trash,Weg Trash,Weg/Alt Trash,\
        [Gmail]/Destacados All,[Gmail]/Todos All";
    assert_eq!(names_and_roles(&mut provider).await.join(","), expected);
    assert_eq!(folder_with(&mut provider, FolderRole::Trash).await, "Weg");
    assert_eq!(folder_with(&mut provider, FolderRole::All).await, "[Gmail]/Todos");
    assert_eq!(provider.ensure_folder(&["Team", "New"]).await.unwrap_err().code, Code::NotAllowed);
}

#[tokio::test]
async fn misspelled_folder_names_are_addressed_as_listed() {
    let (server, mut provider) = Scripted::offering("").await;
    let cases = [
        ("\"R&D - old\"", "R&D - old", "\"R&D - old\""),
        ("{3}\na\"b", "a\"b", "\"a\\\"b\""),
        ("\"C:\\dir\"", "C:\\dir", "\"C:\\\\dir\""),
        ("two words ", "two words", "\"two words\""),
        ("\"Old\" (\"OLDNAME\" (\"x\"))", "Old", "Old"),
        ("\"Entwürfe\"", "Entwürfe", "{8}\nEntwürfe"),
        ("\"BÃ¼ro\"", "Büro", "{5}\nBÃ¼ro"),
    ];
    server.on("ro", "* 0 EXISTS\n* OK [UIDVALIDITY 7] ok\n@ OK done\n");
    server.on("rfe", "* 0 EXISTS\n* OK [UIDVALIDITY 7] ok\n@ OK done\n");
    server.on("}", "+ go on\n");
    for (listed, name, sent) in cases {
        server.on("LIST", &format!("* LIST (\\Marked) \"/\" {listed}\n@ OK done\n"));
        let folder = provider.folders().await.unwrap().remove(1);
        assert_eq!(folder.name, name);
        provider.changes(&folder.key, None).await.unwrap();
        assert!(server.heard().contains(&format!("EXAMINE {sent}")), "{}", server.heard());
    }
}

#[tokio::test]
async fn a_failed_or_partial_reply_is_never_an_empty_folder() {
    let first = "* 1 FETCH (UID 122 FLAGS ())\n";
    let endless = format!("* OK {}\n", "x".repeat(9 << 20));
    let cases = [
        ("FETCH", format!("{first}@ OK done\n")),
        ("FETCH", format!("{first}{first}@ OK done\n")),
        ("FETCH", format!("{first}* 2 FETCH (UID 123 FLAGS ())\n@ NO Some failed\n")),
        ("FETCH", format!("{first}* 2 FETCH (UID 1{HANG_UP}")),
        ("FETCH", format!("{first}* BYE Restarting\n")),
        ("FETCH", first.into()),
        ("FETCH", endless),
        ("EXAMINE", "@ NO Busy\n".into()),
        ("EXAMINE", "* OK [UIDVALIDITY 7] ok\n@ OK done\n".into()),
    ];
    for (part, reply) in cases {
        let (server, mut provider) = Scripted::offering("").await;
        server.on(part, &reply);
        assert_eq!(provider.changes("INBOX", None).await.unwrap_err().code, Code::ProviderUnavailable);
    }
    let (server, mut provider) = Scripted::offering("").await;
    for reply in ["@ OK done\n", "* LIST () \"/\" INBOX\n@ NO Failed\n", "* LIST () \"/\" INBOX\n* LIST ?\n@ OK done\n"]
    {
        server.on("LIST", reply);
        assert!(provider.folders().await.is_err());
    }
}

#[tokio::test]
async fn an_empty_or_shrinking_folder_is_read_correctly() {
    let (server, mut provider) = Scripted::offering("").await;
    server.on("FETCH", "* 2 FETCH (UID 123 FLAGS ())\n* 1 EXPUNGE\n@ OK done\n");
    assert_eq!(Mirror::of(&mut provider, "INBOX").await.keys(), ["123"]);
    // This server would answer a SEARCH with a bare OK.
    server.on("EXAMINE", "* 0 EXISTS\n* OK [UIDVALIDITY 7] ok\n@ OK done\n");
    server.on("FETCH", "@ BAD Invalid messageset\n");
    let changes = provider.changes("INBOX", None).await.unwrap();
    assert_eq!((changes.entries, changes.removed), (vec![], Removed::AllUnlisted));
}

#[tokio::test]
async fn an_answer_about_another_uid_is_not_taken() {
    let (server, mut provider) = Scripted::offering("").await;
    server.on("BODY.PEEK", "* 2 FETCH (UID 123 BODY[]<0> {3}\nold)\n@ OK done\n");
    assert_eq!(provider.read(INBOX, &["124".into()], 100).await.unwrap(), []);
    assert_eq!(provider.entries(INBOX, &["124".into()]).await.unwrap(), []);
}

#[tokio::test]
async fn changes_that_do_not_add_up_fall_back_to_a_listing() {
    let (server, mut provider) = Scripted::offering("CONDSTORE").await;
    let opened = |exists, modseq| {
        format!(
            "* {exists} EXISTS\n* OK [UIDVALIDITY 7] .\n* OK [UIDNEXT 124] .\n* OK [HIGHESTMODSEQ {modseq}] .\n@ OK .\n"
        )
    };
    server.on("EXAMINE", &opened(2, 5));
    let mut inbox = Mirror::of(&mut provider, "INBOX").await;
    server.on("EXAMINE", &opened(1, 6));
    server.on("FETCH", "* 1 FETCH (UID 123 FLAGS ())\n@ OK done\n");
    server.on("CHANGEDSINCE 5", "@ OK done\n");
    inbox.sync(&mut provider).await;
    assert_eq!(inbox.keys(), ["123"]);
}

#[tokio::test]
async fn a_broken_detail_costs_only_that_detail() {
    let (server, mut provider) = Scripted::offering("").await;
    let date = "INTERNALDATE \" 1-Jan-2024 01:00:00 +0100\"";
    let dated = Arrival::Recorded("2024-01-01T00:00:00Z".parse().unwrap());
    let cases = [
        (format!("BODY[]<0> {{3}}\nabc {date} UID 122"), &b"abc"[..], dated),
        ("UID 122 INTERNALDATE \"00-Jan-0000 00:00:00 +0000\" BODY[]<0> {3}\nabc".into(), b"abc", Arrival::Unknown),
        (format!("ENVELOPE (\"Grüße\" NIL) BODYSTRUCTURE (NIL 5) {date} BODY[] \"abc\" UID 122"), b"abc", dated),
        (format!("UID 122 {date} RFC822.SIZE -1 BODY[]<0> {{3}}\na\0c"), b"a\x80c", dated),
        (format!("UID 122 {date})\n* 1 FETCH (UID 122 RFC822.SIZE 2 BODY[]<0> {{3}}\nabc"), b"abc", dated),
        (format!("UID 122 {date} BODY[]<0> NIL"), b"", dated),
        ("UID 122 BODY[]<0> \"unclosed".into(), b"", Arrival::Unknown),
    ];
    for (items, bytes, arrival) in cases {
        let rest = "* OK Grüße\n* X-NEW (?)\n* 2 FETCH (UID 123 BODY[]<0> {2}\nok)\n@ OK Fertig für heute\n";
        server.on("BODY.PEEK", &format!("* 1 FETCH ({items})\n{rest}"));
        let read = provider.read(INBOX, &both(), 100).await.unwrap();
        assert_eq!(
            (&read[0].bytes[..], read[0].size, read[0].arrival),
            (bytes, bytes.len() as u64, arrival),
            "{items}"
        );
        assert_eq!(read[1].bytes, b"ok");
    }
    server.on("FETCH", "* 1 FETCH (FLAGS (\\Seen Büro [x] mailtag-work $Other) UID 122)\n@ OK done\n");
    let entry = provider.entries(INBOX, &both()).await.unwrap().remove(0);
    assert_eq!((entry.flags.read, entry.labels), (true, vec!["mailtag-work".into()]));
}

#[tokio::test]
async fn a_write_that_would_not_last_is_not_allowed() {
    for ending in ["* OK [PERMANENTFLAGS (\\Seen)] ok\n@ OK done\n", "@ OK [READ-ONLY] done\n"] {
        let (server, mut provider) = Scripted::offering("").await;
        server.on("SELECT", &format!("* 2 EXISTS\n* OK [UIDVALIDITY 7] ok\n{ending}"));
        assert_eq!(provider.relabel(INBOX, &both(), Some("MailTag-A"), &[]).await.unwrap_err().code, Code::NotAllowed);
        assert_eq!(provider.move_to(INBOX, &both(), "Archive").await.unwrap_err().code, Code::NotAllowed);
        assert!(!server.heard().contains("STORE") && !server.heard().contains("COPY"));
    }
}

#[tokio::test]
async fn an_idle_that_died_silently_is_noticed() {
    let (server, mut provider) = Scripted::offering("IDLE").await;
    server.on("IDLE", "+ idling\n* OK Still here\n* 2 EXISTS\n");
    server.on("DONE", "");
    provider.changes("INBOX", None).await.unwrap();
    let error = provider.wait_for_news(&CancellationToken::new()).await.unwrap_err();
    assert!(error.code == Code::ProviderUnavailable && server.heard().ends_with("DONE"));
    assert!(provider.changes("INBOX", None).await.is_err());
}

//! Moving mail on IMAP servers that refuse it, or that misreport where it went.

use mailtag_model::Code;

use super::fixture::{Mirror, Quirky, email};
use crate::support::quirk_proxy::{EXCHANGE, rewrite};

const COPYING: &str = "IMAP4rev1 UIDPLUS";

#[tokio::test]
async fn no_copyuid_fails_a_move_or_loses_mail() {
    let codes = ["", " ", " $1  ", " $1 1:3 7", " $1 2 1", " $1 7:9 1:3", " x y z", " $1 1:4294967295 1:*", " 0 0 0"];
    let mut quirks = Vec::from(codes.map(|code| (r"\[COPYUID (\d+)[^\]]*\]", format!("[COPYUID{code}]"))));
    quirks.push((r"(\[COPYUID \d+)[^\r]*", "$1".into()));
    quirks.push((r"^\* OK (\[COPYUID[^\]]*\])[^\r]*", "$1".into()));
    for capabilities in [EXCHANGE, COPYING] {
        for (pattern, replacement) in &quirks {
            let mailbox = Quirky::start(capabilities, rewrite(pattern, replacement));
            let (mut provider, mut inbox) = mailbox.with_inbox(4).await;
            assert_eq!(provider.moves_by_copying(), capabilities == COPYING);
            let moved = provider.move_to(inbox.at(), &inbox.keys()[1..], "Archive").await.unwrap();
            assert_eq!(Vec::from_iter(moved.iter().map(|moved| &moved.from)), ["1", "2", "3"], "{replacement}");
            inbox.sync(&mut *provider).await;
            assert_eq!(inbox.contents(&mut *provider).await, [email("4")]);
            let archive = Mirror::of(&mut *provider, "Archive").await;
            assert_eq!(archive.contents(&mut *provider).await, ["3", "2", "1"].map(email));
        }
    }
}

#[tokio::test]
async fn an_email_that_the_server_left_behind_stays_and_is_not_reported() {
    for capabilities in [EXCHANGE, COPYING] {
        let mailbox = Quirky::start(capabilities, |link, tag, command| {
            link.ask(tag, &command.replace("COPY 1:3", "COPY 1,3").replace("MOVE 1:3", "MOVE 1,3"))
        });
        let (mut provider, mut inbox) = mailbox.with_inbox(3).await;
        let moved = provider.move_to(inbox.at(), &inbox.keys(), "Archive").await.unwrap();
        let pairs = moved.iter().map(|moved| (&moved.from[..], &moved.to.as_ref().unwrap().1[..]));
        assert_eq!(Vec::from_iter(pairs), [("1", "1"), ("3", "2")]);
        inbox.sync(&mut *provider).await;
        assert_eq!(inbox.contents(&mut *provider).await, [email("2")]);
    }
}

#[tokio::test]
async fn a_refused_move_is_final_unless_its_code_is_temporary() {
    let refusals = [
        ("NO [OVERQUOTA] The reason", Code::NotAllowed),
        ("NO [NOPERM] The reason", Code::NotAllowed),
        ("NO [TRYCREATE] The reason", Code::NotAllowed),
        ("NO The reason: limit exceeded, try again", Code::NotAllowed),
        ("BAD The reason", Code::NotAllowed),
        ("NO [UNAVAILABLE] The reason", Code::ProviderUnavailable),
        ("NO [INUSE] The reason", Code::ProviderUnavailable),
        ("NO [LIMIT] The reason: rate limit hit", Code::ProviderUnavailable),
    ];
    for capabilities in [EXCHANGE, COPYING] {
        // The target's name says which refusal to give.
        let mailbox = Quirky::start(capabilities, move |link, tag, command| match command.split_once(" Refusal") {
            Some((_, number)) => vec![format!("{tag} {}\r\n", refusals[number.parse::<usize>().unwrap()].0)],
            None => link.ask(tag, command),
        });
        let (mut provider, inbox) = mailbox.with_inbox(1).await;
        for (number, (refusal, code)) in refusals.into_iter().enumerate() {
            let error = provider.move_to(inbox.at(), &inbox.keys(), &format!("Refusal{number}")).await.unwrap_err();
            assert!(error.code == code && error.detail.contains("The reason"), "{refusal}: {error:?}");
        }
        assert_eq!(Mirror::of(&mut *provider, "INBOX").await.entries, inbox.entries);
    }
}

#[tokio::test]
async fn a_copy_that_is_never_confirmed_retires_nothing() {
    let mailbox = Quirky::start(
        COPYING,
        |link, tag, command| {
            if command.contains("COPY") { Vec::new() } else { link.ask(tag, command) }
        },
    );
    let (mut provider, inbox) = mailbox.with_inbox(1).await;
    let error = provider.move_to(inbox.at(), &inbox.keys(), "Archive").await.unwrap_err();
    assert_eq!(error.code, Code::ProviderUnavailable);
    assert!(mailbox.proxy.take_commands().last().unwrap().contains("COPY"));
}

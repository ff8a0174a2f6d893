//! Reading from IMAP servers that refuse, blank, cut short or hang up over some emails.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use regex::{Captures, Regex};

use super::fixture::{Mailbox, Mirror, Quirky, day, email, open};
use crate::support::quirk_proxy::{EXCHANGE, Link, Reply, rewrite, uids_in};

fn asks_for(command: &str, is_bad: impl Fn(u32) -> bool) -> bool {
    command.contains("BODY.PEEK") && uids_in(command).into_iter().any(is_bad)
}

/// The inbox, newest first, with nothing for the bad ones.
fn all_but(count: u32, is_bad: impl Fn(u32) -> bool) -> Vec<Vec<u8>> {
    (1..=count).rev().map(|uid| if is_bad(uid) { Vec::new() } else { email(&uid.to_string()) }).collect()
}

/// Dovecot's reply, with what `edit` makes of the bytes from the start of the email with this UID.
fn with_body(reply: Reply, uid: u32, edit: fn(&str) -> Option<&str>) -> Reply {
    let body = Regex::new(&format!(r"(?s)(\(UID {uid} .*BODY\[\]<0>) \{{\d+\}}\r\n(.*)\)\r\n$")).unwrap();
    let respell = |parts: &Captures<'_>| match edit(&parts[2]) {
        Some(bytes) => format!("{} {{{}}}\r\n{bytes})\r\n", &parts[1], bytes.len()),
        None => format!("{} NIL)\r\n", &parts[1]),
    };
    reply.iter().map(|response| body.replace(response, respell).into_owned()).collect()
}

#[tokio::test]
async fn an_email_that_is_refused_in_any_words_is_found_in_few_commands() {
    let refusals = [
        "@ NO UID FETCH Server error - Please try again later\r\n",
        "@ NO [UNAVAILABLE] Server error while fetching messages\r\n",
        "@ BAD [SERVERBUG\r\n",
        "@ OK done\r\n",
        "* BYE Internal error\r\n",
        "* 1 FETCH (UID 21 BODY[]<0> {900}\r\nFrom: a",
        "",
    ];
    for refusal in refusals {
        let mailbox = Quirky::start(EXCHANGE, move |link, tag, command| {
            if asks_for(command, |uid| uid == 21) { vec![refusal.replace('@', tag)] } else { link.ask(tag, command) }
        });
        let (mut provider, inbox) = mailbox.with_inbox(64).await;
        assert_eq!(inbox.contents(&mut *provider).await, all_but(64, |uid| uid == 21), "{refusal}");
        assert!(mailbox.proxy.take_commands().iter().filter(|command| command.contains("BODY")).count() < 17);
    }
}

#[tokio::test]
async fn a_body_that_is_missing_blank_or_cut_short_is_not_taken() {
    let edits: [fn(&str) -> Option<&str>; 6] = [
        |_| None,
        |_| Some(""),
        |_| Some(" \r\n\r\n"),
        |bytes| Some(&bytes[..bytes.len() - 9]),
        |bytes| bytes.split_inclusive("\r\n\r\n").next(),
        |bytes| bytes.split_inclusive("\r\n").next(),
    ];
    let mailbox = Quirky::start(EXCHANGE, move |link, tag, command| {
        (1..).zip(edits).fold(link.ask(tag, command), |reply, (uid, edit)| with_body(reply, uid, edit))
    });
    let (mut provider, inbox) = mailbox.with_inbox(8).await;
    assert_eq!(inbox.contents(&mut *provider).await, all_but(8, |uid| uid <= 6));
}

#[tokio::test]
async fn estimated_sizes_are_told_from_emails_that_end_early() {
    let mailbox = Quirky::start(EXCHANGE, |link, tag, command| {
        let reply = rewrite(r"RFC822\.SIZE \d+", "${0}0")(link, tag, command);
        with_body(reply, 1, |bytes| bytes.split_inclusive("About long.\r\n").next())
    });
    let parts = "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nText\r\n";
    let stand_in = "From: Microsoft Exchange Server\r\nSubject: Retrieval using the IMAP4 protocol failed\r\n\r\nx\r\n";
    let whole = [format!("{parts}--b--\r\n").into_bytes(), email("whole"), b"Subject: no body\r\n\r\n".into()];
    for bytes in [[email("long"), email("more")].concat(), parts.into(), stand_in.into()].iter().chain(&whole) {
        mailbox.add("INBOX", bytes, day(0));
    }
    let mut provider = open(&mailbox).await;
    let mut contents = Mirror::of(&mut *provider, "INBOX").await.contents(&mut *provider).await;
    contents.reverse();
    assert_eq!(contents, [vec![Vec::new(); 3], whole.into()].concat());
}

#[tokio::test]
async fn a_server_that_estimates_every_size_is_soon_believed() {
    let mailbox = Quirky::start(EXCHANGE, rewrite(r"RFC822\.SIZE \d+", "${0}0"));
    let (mut provider, inbox) = mailbox.with_inbox(60).await;
    assert_eq!(inbox.contents(&mut *provider).await, all_but(60, |_| false));
    assert!(mailbox.proxy.take_commands().len() < 25);
}

#[tokio::test]
async fn many_refusals_cost_a_bounded_search_that_follows_the_callers_order() {
    let mailbox = Quirky::start(EXCHANGE, |link, tag, command| {
        if asks_for(command, |uid| uid > 5) { vec![format!("{tag} NO Busy\r\n")] } else { link.ask(tag, command) }
    });
    let (mut provider, mut inbox) = mailbox.with_inbox(200).await;
    assert_eq!(inbox.contents(&mut *provider).await, all_but(200, |_| true));
    assert!(mailbox.proxy.take_commands().len() < 60);
    inbox.entries.reverse();
    assert_eq!(inbox.contents(&mut *provider).await[..5], ["1", "2", "3", "4", "5"].map(email));
}

#[tokio::test]
async fn a_passing_cut_loses_nothing_and_a_server_that_is_down_is_an_error() {
    let (cuts, is_down) = (AtomicUsize::new(0), Arc::new(AtomicBool::new(false)));
    let went_down = is_down.clone();
    let mailbox = Quirky::start(EXCHANGE, move |link: &mut Link, tag, command| {
        let is_cut = command.contains("BODY") && cuts.fetch_add(1, Ordering::SeqCst) < 2;
        if is_cut || went_down.load(Ordering::SeqCst) { Vec::new() } else { link.ask(tag, command) }
    });
    let (mut provider, inbox) = mailbox.with_inbox(1).await;
    assert_eq!(inbox.contents(&mut *provider).await, [email("1")]);
    is_down.store(true, Ordering::SeqCst);
    assert!(provider.read(inbox.at(), &inbox.keys(), 100).await.is_err());
}

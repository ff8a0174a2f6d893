use serde_json::json;

use super::{Mailbox, advert_with, days_ago, falls_short, id};
use crate::support::home::Home;
use crate::support::mail::email_with;
use crate::support::receiver::Receiver;
use crate::support::tls_front::TlsFront;

fn subscribed(receiver: &Receiver, front: &TlsFront, allowed: &str) -> (Home, Mailbox) {
    let home = Home::new()
        .with("SSL_CERT_FILE", front.ca_file.to_str().unwrap())
        .with("MAILTAG_ALLOWED_PRIVATE_HOSTS", allowed);
    let mailbox = Mailbox::Files(home.add_maildir("ann", &[]));
    let secure = format!("https://127.0.0.1:{}", front.port);
    for (sender, site) in [("one", &secure), ("two", &secure), ("plain", &receiver.url)] {
        let advert = |number| {
            advert_with(&format!("{site}/{sender}"), &format!("{sender}@shop.example"), &format!("{sender} {number}"))
        };
        mailbox.deliver((0..6).map(advert), days_ago(70), false);
    }
    let unsigned = |number| {
        String::from_utf8(advert_with(&secure, "unsigned@shop.example", &format!("unsigned {number}"))).unwrap()
    };
    mailbox.deliver(
        (0..6).map(|number| unsigned(number).replace("dkim=pass", "dkim=none").into_bytes()),
        days_ago(70),
        false,
    );
    home.sync();
    (home, mailbox)
}

#[test]
fn one_post_per_signed_sender_after_approval_with_no_redirect() {
    let receiver = Receiver::start(&[307]);
    let front = TlsFront::before(receiver.port, None);
    let (home, mailbox) = subscribed(&receiver, &front, "127.0.0.1");
    let plan = home.json(&["cleanup", "prepare", "--track", "trash", "--unsubscribe"]);
    assert_eq!(json!([plan["action"], plan["count"]]), json!(["unsubscribe", 2]));
    home.fails(&["cleanup", "approve", id(&plan)], 2, "can't be undone");
    assert!(receiver.posted().is_empty());

    let progress = falls_short(&home, "approve", &plan)["progress"].clone();
    assert_eq!([&progress["done"], &progress["failed"]], [1, 1]);
    let mut posted: Vec<_> = receiver.posted().into_iter().map(|posted| posted.path + " " + &posted.body).collect();
    posted.sort();
    assert_eq!(posted, ["/one List-Unsubscribe=One-Click", "/two List-Unsubscribe=One-Click"]);
    assert_eq!(mailbox.subjects_in("INBOX").len(), 24);
    home.fails(&["cleanup", "undo", id(&plan)], 1, "can't be undone");
    assert_eq!(home.json(&["cleanup", "prepare", "--track", "trash", "--unsubscribe"])["count"], 1);
}

#[test]
fn a_private_address_gets_nothing_unless_the_operator_lists_it() {
    let receiver = Receiver::start(&[]);
    let front = TlsFront::before(receiver.port, None);
    let (home, _mailbox) = subscribed(&receiver, &front, "");
    let plan = home.json(&["cleanup", "prepare", "--track", "trash", "--unsubscribe"]);
    assert_eq!(falls_short(&home, "approve", &plan)["progress"]["failed"], 2);
    assert!(receiver.posted().is_empty());
}

#[test]
fn only_unread_bulk_mail_is_left_and_no_sender_is_asked_twice() {
    let receiver = Receiver::start(&[]);
    let front = TlsFront::before(receiver.port, None);
    let (home, mailbox) = subscribed(&receiver, &front, "127.0.0.1");
    let others = [
        ("read", "Sale", "Save 40% on boots.", "", true),
        ("pay", "Your payslip is ready", "Your salary was paid into your bank account. See your statement.", "", false),
        (
            "review",
            "Re: Fix the parser (pull request)",
            "A reviewer commented on your pull request.",
            "In-Reply-To: <1@x>\n",
            false,
        ),
    ];
    for (sender, subject, body, headers, is_read) in others {
        let headers = format!(
            "{}{headers}List-Unsubscribe: <https://127.0.0.1:{}/{sender}>\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\n",
            super::SIGNED,
            front.port
        );
        let email =
            |number| email_with(&headers, &format!("{sender}@shop.example"), &format!("{subject} {number}"), body);
        mailbox.deliver((0..6).map(email), days_ago(200), is_read);
    }
    home.sync();
    let prepare = |track| home.json(&["cleanup", "prepare", "--track", track, "--unsubscribe"]);
    let (archive, first, second) = (prepare("archive"), prepare("trash"), prepare("trash"));
    assert_eq!([&archive["count"], &first["count"]], [0, 2]);
    home.json(&["cleanup", "approve", id(&first)]);
    home.json(&["cleanup", "approve", id(&first)]);
    assert_eq!(falls_short(&home, "approve", &second)["progress"]["skipped"], 2);
    assert_eq!(receiver.posted().len(), 2);
}

use jiff::SignedDuration;
use mailtag_model::Clock;
use serde_json::{Value, json};

use crate::support::home::Home;
use crate::support::mail::{email, note};
use crate::support::receiver::Receiver;
use crate::support::{block_on, eventually, hours_ago, succeed, tool};

const VERIFY: &str =
    "import json, sys, standardwebhooks as s; s.Webhook(sys.argv[1]).verify(sys.argv[2], json.loads(sys.argv[3]))";

#[test]
fn each_new_email_is_posted_once_signed_with_only_the_always_shared_fields() {
    let (home, receiver) = (Home::new(), Receiver::start(&[]));
    let maildir = home.add_maildir("mail", &[]);
    maildir.deliver("", &note("before the webhook"), hours_ago(1), "");
    home.fails(&["categories", "update", "Personal", "--webhook", "http://hooks.example/"], 2, "https");
    let saved = home.json(&["categories", "update", "Personal", "--webhook", &format!("{}/hook", receiver.url)]);
    let _served = home.serve();
    maildir.deliver(
        "",
        &email("no-reply@bank.example", "Reset your password", "Choose a new password."),
        hours_ago(0),
        "",
    );
    maildir.deliver("", &note("Dinner"), hours_ago(0), "");
    eventually("it is posted", || !receiver.posted().is_empty());
    home.sync();

    let [posted] = receiver.posted().try_into().unwrap();
    let data = &serde_json::from_str::<Value>(&posted.body).unwrap()["data"];
    assert_eq!(
        data.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["category", "date", "id", "mailbox", "open_url", "safety"]
    );
    assert_eq!(data["id"], home.email("Dinner")["id"]);
    let headers: Value = posted.headers.iter().map(|(name, value)| (name.as_str(), value.to_str().unwrap())).collect();
    let secret = saved["webhook_secret"].as_str().unwrap();
    succeed(home.command(tool("python/bin/python")).args([
        "-c",
        VERIFY,
        secret,
        &posted.body,
        &json!(headers).to_string(),
    ]));
}

#[test]
fn a_failed_delivery_is_tried_again_under_the_same_id_and_never_redirected() {
    let (home, receiver, clock) = (Home::new(), Receiver::start(&[500, 307]), Clock::default());
    let maildir = home.add_maildir("mail", &[]);
    home.json(&["categories", "update", "Personal", "--webhook", &format!("{}/hook", receiver.url)]);
    maildir.deliver("", &note("Dinner"), hours_ago(0), "");
    home.sync();
    let engine = home.engine(&clock);
    for attempts in [2, 3, 3] {
        clock.advance(SignedDuration::from_hours(1));
        block_on(engine.deliver_webhooks()).unwrap();
        assert_eq!(receiver.posted().len(), attempts);
    }
    let posted = receiver.posted();
    assert!(
        posted
            .iter()
            .all(|again| again.path == "/hook" && again.headers["webhook-id"] == posted[0].headers["webhook-id"])
    );
}

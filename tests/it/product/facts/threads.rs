//! Threads, what needs a reply, and the owner's tick.

use serde_json::json;

use super::{clear_marks, id};
use crate::support::agent::texts;
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::{email_with, message_id};

const ASKING: &str = "Hi Alex,\n\nCould you send me the slides?";

fn in_thread(earlier: &[&str], from: &str, subject: &str, body: &str) -> Vec<u8> {
    let ids: Vec<String> = earlier.iter().map(|subject| message_id(subject)).collect();
    let headers = ids.last().map(|parent| format!("In-Reply-To: {parent}\nReferences: {}\n", ids.join(" ")));
    email_with(&headers.unwrap_or_default(), from, subject, body)
}

#[test]
fn a_request_waits_until_the_owner_writes_in_its_thread() {
    let home = Home::new();
    let (maildir, other) = (home.add_maildir("Mail", &[]), home.add_maildir("Other", &[]));
    let ask = |earlier: &[&str], subject, age| {
        maildir.deliver("", &in_thread(earlier, "Priya <priya@work.example>", subject, ASKING), hours_ago(age), "");
    };
    let write = |earlier: &[&str], subject| in_thread(earlier, "owner@example.com", subject, "Here they are.");
    ask(&[], "first", 50);
    ask(&["first"], "second", 40);
    ask(&[], "apart", 30);
    home.sync();
    clear_marks(&home);
    let grant = ["--all-emails", "--mailbox", "Mail", "--subject", "--read-state", "--cleanup", "--change", "done"];
    let (agent, _served) = (home.agent("desk", &grant), home.serve());
    let waiting = || agent.subjects(json!({"needs_reply": true}));
    assert_eq!(waiting(), ["apart", "second", "first"]);
    assert_eq!(agent.subjects(json!({"thread_id": home.email("first")["thread_id"]})), ["second", "first"]);

    // The reply names only the first, and no flag is set.
    maildir.deliver("Sent", &write(&["first"], "reply"), hours_ago(20), "S");
    other.deliver("Sent", &write(&["apart"], "from elsewhere"), hours_ago(20), "S");
    home.sync();
    assert_eq!(waiting(), ["apart"]);
    assert_eq!(agent.subjects(json!({"answered": true})), ["first"]);

    ask(&["first", "reply"], "third", 10);
    home.sync();
    clear_marks(&home);
    home.sync();
    assert_eq!(waiting(), ["third", "apart"]);
    assert_eq!(agent.subjects(json!({"needs_reply": false})), ["second", "first"]);
    let on_track = home.json(&["cleanup", "suggestions", "--track", "attention"]).to_string();
    assert!(on_track.contains("third") && !on_track.contains("second"), "{on_track}");

    let third = home.email("third");
    assert_eq!(agent.code("mark_done", json!({"ids": [id(&third), "0000000000000001"]})), "NOT_FOUND");
    assert_eq!(agent.subjects(json!({"done": true})), [""; 0]);
    assert_eq!(agent.ok("mark_done", json!({"ids": [id(&third), id(&third)], "done": true}))["count"], 1);
    assert_eq!(agent.subjects(json!({"needs_reply": true, "done": false})), ["apart"]);
    assert_eq!(texts(&home.json(&["emails", "list", "--needs-reply"]), "subject"), ["apart"]);
    agent.ok("mark_done", json!({"ids": id(&third), "done": false}));
    assert_eq!(home.email("third")["done"], false);
}

//! Following the mail by `list_changes`.

use std::fs;

use serde_json::json;

use super::id;
use crate::support::agent::texts;
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::note;

#[test]
fn changes_are_those_that_the_agent_can_see() {
    let home = Home::new();
    let maildir = home.add_maildir("Mail", &[]);
    for (subject, age) in [("old", 24 * 20), ("one", 30), ("two", 20), ("three", 10)] {
        maildir.deliver("", &note(subject), hours_ago(age), "");
    }
    let junk = maildir.deliver("Junk", &note("rescued"), hours_ago(100), "");
    home.sync();
    let (agent, _served) = (home.agent("desk", &["--all-emails", "--subject", "--window", "7d"]), home.serve());
    let mut cursor = json!(null);
    let mut news = || {
        let page = agent.ok("list_changes", json!({"cursor": cursor, "limit": 2}));
        let is_same = std::mem::replace(&mut cursor, page["cursor"].clone()) == page["cursor"];
        let subjects = texts(&page["emails"], "subject");
        assert_eq!(is_same, subjects.is_empty(), "only a change that it sees moves the cursor");
        subjects.join(" ") + if page["has_more"] == true { " …" } else { "" }
    };
    assert_eq!([news(), news(), news()], ["one two …", "three", ""]);

    let [one, old] = ["one", "old"].map(|subject| home.email(subject));
    home.json(&["emails", "done", id(&one)]);
    home.json(&["emails", "relabel", id(&old), "Travel"]);
    assert_eq!(news(), "");
    home.json(&["emails", "relabel", id(&one), "Travel"]);
    assert_eq!(news(), "one");

    fs::rename(&junk, maildir.folder("").join("cur").join(junk.file_name().unwrap())).unwrap();
    home.sync();
    assert_eq!(news(), "rescued");
    home.json(&["agents", "update", "desk", "--window", "30d"]);
    assert_eq!(news(), "old");
    home.json(&["emails", "private", id(&one)]);
    assert_eq!(news(), "");
    home.json(&["emails", "private", "--off", id(&one)]);
    assert_eq!(news(), "one");

    assert_eq!(agent.code("list_changes", json!({"cursor": "yesterday"})), "INVALID_ARGUMENT");
    let from_before_a_restore = agent.ok("list_changes", json!({"cursor": "c999"}));
    assert_eq!(texts(&from_before_a_restore["emails"], "id").len(), 5);
}

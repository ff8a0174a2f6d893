//! How good the suggestions are, on a model-labelled mailbox.

use std::collections::HashMap;

use crate::support::home::Home;
use crate::support::mail::Maildir;
use crate::support::{habits, hours_ago};

#[test]
fn stale_bulk_mail_is_suggested_and_protected_mail_is_never_on_the_trash_track() {
    let home = Home::new();
    let path = Maildir::create(home.path("mail")).path;
    let labelled = habits::write(&path, hours_ago(0), 1);
    home.json(&["mailboxes", "add", "maildir", "mail", path.to_str().unwrap(), "--label-with", "none"]);
    home.sync();
    let suggestions = home.json(&["cleanup", "suggestions", "--limit", "0"]);
    let tracks: HashMap<_, _> = suggestions
        .as_array()
        .unwrap()
        .iter()
        .map(|one| (one["email"]["message_id"].as_str().unwrap(), one["track"].as_str().unwrap()))
        .collect();
    let on = |email: &habits::Labelled, wanted: &[&str]| {
        tracks.get(email.message_id.as_str()).is_some_and(|track| wanted.contains(track))
    };

    let wrong: Vec<_> = labelled
        .iter()
        .filter(|email| email.protected && on(email, &["trash"]))
        .map(|email| (&email.message_id, email.trap))
        .collect();
    let stale: Vec<_> = labelled.iter().filter(|email| email.stale_bulk).collect();
    let [found, trashed] =
        [&["trash", "archive"][..], &["trash"]].map(|wanted| stale.iter().filter(|email| on(email, wanted)).count());
    let protected = labelled.iter().filter(|email| email.protected).count();
    println!(
        "{} emails, {protected} protected; of {} stale, {found} suggested, {trashed} for the trash",
        labelled.len(),
        stale.len()
    );
    assert!(labelled.len() >= 5000 && wrong.is_empty(), "{wrong:?}");
    assert!(trashed * 100 >= stale.len() * 80);

    // A mailbox of this size is counted in two halves.
    let mut counts: HashMap<String, u64> = HashMap::new();
    home.emails()
        .iter()
        .for_each(|email| *counts.entry(email["sender"]["address"].as_str().unwrap().into()).or_default() += 1);
    let mut busiest: Vec<u64> = counts.values().copied().collect();
    busiest.sort_by(|a, b| b.cmp(a));
    for (sender, count) in home.json(&["cleanup", "senders"]).as_array().unwrap().iter().zip(&busiest) {
        assert_eq!(
            [sender["count"].as_u64().unwrap(), counts[sender["sender_address"].as_str().unwrap()]],
            [*count; 2]
        );
    }
}

//! Answers without the text: facts, threads, changes, and what a client is offered.

mod changes;
mod client;
mod hostile;
mod questions;
mod readme;
mod threads;

use jiff::SignedDuration;
use serde_json::Value;

use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::{Maildir, email_with};

/// The day so many days from now, in `format`.
fn day(days: i64, format: &str) -> String {
    (hours_ago(0) + SignedDuration::from_hours(24 * days)).strftime(format).to_string()
}

/// Delivers to the inbox an email whose sender the receiving server vouches for.
fn receive(maildir: &Maildir, age_hours: i64, from: &str, subject: &str, body: &str) {
    let domain = from.rsplit('@').next().unwrap().trim_end_matches('>');
    let headers = format!(
        "Authentication-Results: mx.example.com; spf=pass smtp.mailfrom={domain}; dkim=pass header.d={domain}; \
         dmarc=pass header.from={domain}\n"
    );
    maildir.deliver("", &email_with(&headers, from, subject, body), hours_ago(age_hours), "");
}

/// Gives each email the owner's word that it isn't private, so that these tests don't depend on the detector.
fn clear_marks(home: &Home) {
    let emails = home.emails();
    let ids: Vec<&str> = emails.iter().map(id).collect();
    home.json(&[&["emails", "private", "--off"], ids.as_slice()].concat());
}

#[track_caller]
fn id(record: &Value) -> &str {
    record["id"].as_str().unwrap()
}

//! Clean-up's totals on 200,000 emails, a plan of 10,000, and a correction.

use serde_json::json;

use crate::kit::{self, Http, Times, http_request, report, timed};
use crate::mail::{fill, generate, write_maildir};
use crate::support::agent::tool_call;
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::hours_ago;
use crate::support::mail::{Maildir, email, email_with, message_id};

pub fn run() {
    totals();
    for profile in [Some(Profile::Modern), Some(Profile::Legacy), Some(Profile::German), None] {
        plan(profile);
    }
}

fn totals() {
    let (dovecot, home) = (kit::dovecot("mail_location = mbox:~/../../mail/%u"), kit::home());
    crate::mail::fill_mbox(&dovecot, "ann", generate(200_000, 1200, 3650));
    home.add_imap("ann", &dovecot, &["--label-with", "none"]);
    let other = home.add_maildir("other", &[]);
    home.sync();
    let _served = home.serve();
    let mut http = Http::to(&home);
    let month = hours_ago(24 * 400).strftime("%F").to_string();
    for sender in ["domain", "full"] {
        let agent = home.agent(sender, &["--all-emails", "--cleanup", "--read-state", "--sender", sender]);
        let calls = [
            ("get_suggestion_stats", json!({})),
            ("list_top_senders", json!({})),
            ("list_top_senders", json!({"since": month, "until": month})),
            ("list_subscriptions", json!({})),
        ];
        for (tool, arguments) in calls {
            let what = format!(
                "{tool}{}, --sender {sender}",
                if arguments.get("since").is_some() { " of a month" } else { "" }
            );
            let request = http_request(&agent.key, &tool_call(tool, arguments));
            report(&what, Times::of(30, || http.send(&request).len()));
        }
    }
    report(
        "emails on a track",
        home.agent("stats", &["--all-emails", "--cleanup", "--read-state"]).ok("get_suggestion_stats", json!({})),
    );
    drop(_served);
    correction(&home, &other);
}

/// From the owner's command until the sender's next email is in the index under the new category.
fn correction(home: &crate::support::home::Home, maildir: &Maildir) {
    let minutes = |subject| email("hello@choir.example", subject, "Here are the notes from this week's meeting.");
    maildir.deliver("", &minutes("Notes one"), hours_ago(0), "");
    home.json(&["sync", "other"]);
    maildir.deliver("", &minutes("Notes two"), hours_ago(0), "");
    let time = timed(|| {
        home.json(&["emails", "relabel", &message_id("Notes one"), "Travel"]);
        home.json(&["sync", "other"]);
    });
    assert_eq!(home.json(&["emails", "done", &message_id("Notes two")])["category"], "Travel");
    report("a correction, and a sync that sorts the next email by it", format!("{time:.2?}"));
}

fn plan(profile: Option<Profile>) {
    let home = kit::home();
    let filler = "Save 40% on jackets and boots this week only. Shop the sale now.\n".repeat(150);
    let adverts = (0..10_000).map(|number| crate::mail::Mail {
        bytes: email_with(
            "List-Unsubscribe: <https://shop.example/u>\n",
            &format!("deals{}@shop.example", number % 40),
            &format!("Sale {number}"),
            &filler,
        ),
        arrival: hours_ago(2000 + number),
        is_read: false,
    });
    let adverts = adverts.map(|mut mail| {
        mail.bytes.retain(|byte| *byte != b'\r');
        mail
    });
    let dovecot = profile.map(|profile| Dovecot::start_with(profile, "rawlog_dir =\n"));
    if let Some(dovecot) = &dovecot {
        fill(dovecot, "ann", adverts);
        home.add_imap("ann", dovecot, &[]);
    } else {
        write_maildir(&home.add_maildir("ann", &[]).path, adverts);
    }
    home.sync();
    let id = home.json(&["cleanup", "prepare", "--track", "trash"])["id"].as_str().unwrap().to_owned();
    let [apply, undo] = [("approve", "done"), ("undo", "restored")]
        .map(|(verb, count)| timed(|| assert_eq!(home.json(&["cleanup", verb, &id])["progress"][count], 10_000)));
    let place = profile.map_or("Maildir".into(), |profile| format!("Dovecot, {profile:?}"));
    report(&format!("a plan of 10,000 emails on {place}"), format!("applies in {apply:.2?}, undone in {undo:.2?}"));
}

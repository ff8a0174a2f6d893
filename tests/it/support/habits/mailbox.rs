//! Writes single emails, and labels them.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use base64::Engine;
use fastrand::Rng;
use jiff::{SignedDuration, Timestamp};

use super::Labelled;
use super::language::{Language, Occasion};

const OWNER: &str = "Alex Doe <owner@example.com>";

pub struct Sender {
    pub name: &'static str,
    pub address: String,
    /// On all its mail, receipts included.
    pub headers: String,
}

/// One email to write.
#[derive(Clone, Copy, Default)]
pub struct Letter {
    /// The heading of its text.
    pub text: &'static str,
    pub age_days: i64,
    /// From its arrival to the trip, show or payment.
    pub lead_days: i64,
    pub read: bool,
    pub starred: bool,
    pub answered: bool,
    /// It follows the email before it, in the same thread.
    pub follows: bool,
    /// It is bulk mail that the owner has no use for.
    pub unwanted: bool,
    pub trap: Option<&'static str>,
}

pub struct Mailbox<'a> {
    pub root: &'a Path,
    pub now: Timestamp,
    pub rng: Rng,
    pub language: Language,
    pub labels: Vec<Labelled>,
}

impl Mailbox<'_> {
    pub fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    pub fn receive(&mut self, sender: &Sender, letter: Letter) {
        let days = |count: i64| SignedDuration::from_hours(24 * count);
        // Clear of whole days, so that a label still holds a little after `now`.
        let arrival = self.now - days(letter.age_days) - SignedDuration::from_mins(self.rng.i64(120..1200));
        let occasion = Occasion { sender: sender.name, arrival, when: arrival + days(letter.lead_days) };
        let [text, footer, reply] =
            [letter.text, "footer", "reply"].map(|heading| self.language.text(heading, &occasion, &mut self.rng));
        let (subject, body) = text.split_once(" | ").unwrap();
        let mut body = body.to_owned();
        if !sender.headers.is_empty() {
            let is_mailing = letter.unwanted || matches!(letter.text, "advert" | "article");
            for _ in 0..self.rng.usize(if is_mailing { 2..12 } else { 0..3 }) {
                body = format!("{body}\n\n{}", self.language.text("padding", &occasion, &mut self.rng));
            }
            body = format!("{body}\n\n{footer}");
        }

        let serial = self.labels.len();
        let message_id = format!("<{serial}@habits.example>");
        let from = format!("{} <{}>", sender.name, sender.address);
        let mut headers = format!("{}From: {from}\nTo: {OWNER}\nMessage-ID: {message_id}\n", sender.headers);
        if letter.follows {
            headers += &format!("References: {}\n", self.labels[serial - 1].message_id);
        }
        let flags = [(letter.starred, "F"), (letter.answered, "R"), (letter.read || letter.answered, "S")];
        let flags: String = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
        self.deliver("", arrival, &flags, &headers, subject, &body);
        if letter.answered {
            let headers =
                format!("From: {OWNER}\nTo: {from}\nMessage-ID: <re{serial}@example.com>\nIn-Reply-To: {message_id}\n");
            let sent = arrival + SignedDuration::from_hours(1);
            self.deliver(".Sent", sent, "S", &headers, &format!("Re: {subject}"), &reply);
        }

        let protected = !letter.unwanted || letter.starred || letter.answered || letter.age_days < 3;
        let stale_bulk = !protected && letter.age_days >= 30;
        let trap = letter.trap.or((letter.unwanted && letter.starred).then_some("starred advert"));
        self.labels.push(Labelled { message_id, protected, stale_bulk, trap });
    }

    fn deliver(&self, folder: &str, time: Timestamp, flags: &str, headers: &str, subject: &str, body: &str) {
        let date = time.strftime("%a, %d %b %Y %H:%M:%S +0000");
        let subject = base64::engine::general_purpose::STANDARD.encode(subject);
        let text = format!(
            "Received: from out.habits.example by mx.example.com; {date}\n{headers}Date: {date}\n\
             Subject: =?utf-8?B?{subject}?=\nContent-Type: text/plain; charset=utf-8\n\n{body}\n"
        );
        let name = format!("cur/{}.M{}.habits:2,{flags}", time.as_second(), self.labels.len());
        let mut file = File::create(self.root.join(folder).join(name)).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file.set_modified(time.try_into().unwrap()).unwrap();
    }
}

//! Turns an entry into the text of an email, and of the owner's reply.

use jiff::{SignedDuration, Timestamp};

use super::OWNER_ADDRESS;
use super::script::Entry;

/// One sample email: an entry of the script, arriving at one time.
pub struct Email<'a> {
    entry: &'a Entry,
    serial: usize,
    arrival: Timestamp,
    subject: String,
    body: String,
}

impl<'a> Email<'a> {
    pub fn new(entry: &'a Entry, serial: usize, arrival: Timestamp, rng: &mut fastrand::Rng) -> Self {
        let number = rng.u32(100_000..1_000_000);
        let [subject, body] = [entry.subject, entry.body].map(|text| fill(text, arrival, number));
        Self { entry, serial, arrival, subject, body }
    }

    /// Its Message-ID.
    pub fn id(&self) -> String {
        format!("<{}.{}@{}>", self.arrival.as_second(), self.serial, self.entry.sender_domain())
    }

    /// The Message-ID of the owner's reply.
    pub fn reply_id(&self) -> String {
        format!("<reply.{}@example.com>", self.serial)
    }

    /// The whole email. `thread` holds the ids of the emails before this one, oldest first.
    pub fn text(&self, thread: &[String]) -> String {
        let domain = self.entry.sender_domain();
        let (spf, dkim, dmarc) = match self.entry.value("auth") {
            Some("fail") => ("fail", "none", "fail"),
            Some(_) => ("none", "none", "none"),
            None => ("pass", "pass", "pass"),
        };
        let mut text = received(&format!("mail.{domain}"), self.arrival);
        text += &format!(
            "Authentication-Results: mx.example.com;\n\tspf={spf} smtp.mailfrom={domain};\n\
             \tdkim={dkim} header.d={domain};\n\tdmarc={dmarc} header.from={domain}\n"
        );
        text += &headers(self.entry.sender, &owner(), &self.subject, self.arrival, &self.id(), thread);
        if let Some(address) = self.entry.value("reply-to") {
            text += &format!("Reply-To: {address}\n");
        }
        if self.entry.has("bulk") {
            text += &format!(
                "List-Unsubscribe: <https://{domain}/unsubscribe/alex>\n\
                 List-Unsubscribe-Post: List-Unsubscribe=One-Click\nPrecedence: bulk\n"
            );
        }
        text + &content(&self.body, self.entry.value("attach"))
    }

    /// The owner's reply, as a whole email.
    pub fn reply_text(&self, reply: &str, sent: Timestamp) -> String {
        let subject = format!("Re: {}", self.subject);
        let quote = self.body.replace('\n', "\n> ");
        received("laptop.example.com", sent)
            + &headers(&owner(), self.entry.sender, &subject, sent, &self.reply_id(), &[self.id()])
            + &content(&format!("{reply}\n\nAlex\n\n> {quote}"), None)
    }
}

/// Fills `{number}`, `{amount}`, `{month}`, and `{+N}`: the date N days after arrival.
fn fill(template: &str, arrival: Timestamp, number: u32) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
        text += &match (name, name.parse::<i64>()) {
            (_, Ok(days)) => (arrival + SignedDuration::from_hours(24 * days)).strftime("%-d %B %Y").to_string(),
            ("number", _) => number.to_string(),
            ("amount", _) => format!("{}.{:02}", number / 10_000, number % 100),
            ("month", _) => arrival.strftime("%B").to_string(),
            _ => format!("{{{name}}}"),
        };
        text += rest;
    }
    text.replace('~', "\n\n")
}

fn owner() -> String {
    format!("Alex Marlow <{OWNER_ADDRESS}>")
}

fn mail_date(time: Timestamp) -> String {
    time.strftime("%a, %d %b %Y %H:%M:%S +0000").to_string()
}

fn received(host: &str, time: Timestamp) -> String {
    format!("Received: from {host} by mx.example.com with ESMTPS;\n\t{}\n", mail_date(time))
}

/// Names and subjects stay in UTF-8 (RFC 6532).
fn headers(from: &str, to: &str, subject: &str, time: Timestamp, id: &str, thread: &[String]) -> String {
    let date = mail_date(time);
    let mut text = format!("From: {from}\nTo: {to}\nSubject: {subject}\nDate: {date}\nMessage-ID: {id}\n");
    if let Some(parent) = thread.last() {
        text += &format!("In-Reply-To: {parent}\nReferences: {}\n", thread.join(" "));
    }
    text + "MIME-Version: 1.0\n"
}

fn content(body: &str, attachment: Option<&str>) -> String {
    let subtype = if body.starts_with('<') { "html" } else { "plain" };
    let part = format!("Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n{body}\n");
    let Some(name) = attachment else { return part };
    let media_type = match name.rsplit('.').next() {
        Some("pdf") => "application/pdf",
        Some("ics") => "text/calendar",
        _ => "application/octet-stream",
    };
    format!(
        "Content-Type: multipart/mixed; boundary=part\n\n--part\n{part}--part\nContent-Type: {media_type}\n\
         Content-Disposition: attachment; filename=\"{name}\"\n\nA placeholder.\n--part--\n"
    )
}

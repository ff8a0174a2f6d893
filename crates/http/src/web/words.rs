//! Errors, times and numbers as pages word them.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use mailtag_model::{Error, Sender};

/// An error that a page shows.
pub struct Problem(pub Error);

impl Problem {
    /// The remedy in pieces, each with whether it is a command.
    pub fn remedy(&self) -> Vec<(String, bool)> {
        let remedy = self.0.form_remedy.as_deref().or(self.0.remedy.as_deref()).unwrap_or_default();
        remedy.split('`').enumerate().map(|(index, piece)| (piece.to_owned(), index % 2 == 1)).collect()
    }
}

/// Times in the owner's zone.
pub struct Times {
    pub now: Timestamp,
    pub zone: TimeZone,
}

impl Times {
    pub fn full(&self, time: &Timestamp) -> String {
        self.zone.to_datetime(*time).strftime("%-d %b %Y, %H:%M").to_string()
    }

    pub fn short(&self, time: &Timestamp) -> String {
        let (then, today) = (self.zone.to_datetime(*time), self.zone.to_datetime(self.now).date());
        let format = match then.date() {
            day if day == today => "%H:%M",
            day if day.year() == today.year() => "%-d %b",
            _ => "%-d %b %Y",
        };
        then.strftime(format).to_string()
    }

    pub fn is_past(&self, time: &Timestamp) -> bool {
        *time <= self.now
    }

    pub fn ago(&self, time: &Timestamp) -> String {
        let minutes = u64::try_from(self.now.duration_since(*time).as_mins()).unwrap_or(0);
        match minutes {
            0 => "just now".into(),
            1..60 => count(&minutes, "minute") + " ago",
            60..1440 => count(&(minutes / 60), "hour") + " ago",
            _ => self.full(time),
        }
    }
}

/// "12,345".
pub fn number(value: &u64) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", number(&(value / 1000)), value % 1000),
    }
}

/// "1 email", "2 emails".
pub fn count(value: &u64, noun: &str) -> String {
    format!("{} {noun}{}", number(value), if *value == 1 { "" } else { "s" })
}

/// The address always shows, since anyone can go by any name.
pub fn sender(sender: &Sender) -> String {
    match (&sender.name, &sender.address) {
        (Some(name), Some(address)) => format!("{name} <{address}>"),
        (Some(one), None) | (None, Some(one)) => one.clone(),
        (None, None) => "No sender".into(),
    }
}

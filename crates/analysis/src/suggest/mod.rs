//! From facts and the owner's habits to a clean-up track.
//!
//! While an email's text is at hand, [`Traits`] notes its kind (`kinds`) and the last date that it names (`dates`).
//! From then on `protection` says what may never be cleared, and `tracks` what to suggest.

mod dates;
mod kinds;
mod protection;
#[cfg(test)]
mod tests;
mod tracks;
mod traits;
mod wording;

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Level, Track, TrackReason};
pub use protection::may_clear;
pub use tracks::{habit_class, next_change, suggest};
pub use traits::Traits;

/// What the owner does with one sender address, over all shown mail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    pub emails: u64,
    pub read: u64,
    pub answered: u64,
    pub starred: u64,
    pub written_to: bool,
    pub protected: bool,
    /// Plans with this sender's mail that the owner undid.
    pub undone: u64,
    /// Plans with this sender's mail that the owner rejected.
    pub rejected: u64,
}

/// An email in the inbox.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate<'a> {
    pub date: Timestamp,
    pub read: bool,
    pub answered: bool,
    pub starred: bool,
    pub done: bool,
    /// The owner wrote in its thread.
    pub thread_answered: bool,
    /// The owner's sent mail refers to this very email.
    pub replied_to: bool,
    /// The default category that its category began as. `None` for the owner's own, or unsorted.
    pub starter: Option<&'a str>,
    pub level: Option<Level>,
    pub traits: Traits,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub track: Track,
    /// From 0 to 100. It ranks suggestions, and is no probability.
    pub confidence: u8,
    /// At least one of them is not owner-only.
    pub reasons: Vec<TrackReason>,
}

impl Habits {
    fn is_correspondent(&self) -> bool {
        self.written_to || self.answered > 0
    }
}

impl Candidate<'_> {
    /// When it turns that many days old.
    fn turns(&self, days: i64) -> Timestamp {
        self.date.checked_add(SignedDuration::from_hours(24 * days)).unwrap_or(Timestamp::MAX)
    }

    fn is_ahead(&self, now: Timestamp) -> bool {
        self.traits.ahead_until.is_some_and(|end| now < end)
    }

    fn is_answered(&self) -> bool {
        self.answered || self.replied_to
    }

    fn is_sorted_as(&self, starters: &[&str]) -> bool {
        self.starter.is_some_and(|own| starters.iter().any(|starter| own.eq_ignore_ascii_case(starter)))
    }

    /// Whether its own wording or its category says that it is of one of `kinds`.
    fn is(&self, kinds: u8) -> bool {
        const STARTERS: [(u8, &[&str]); 6] = [
            (Traits::BULK, &["Promotions", "Newsletters"]),
            (Traits::AUTOMATIC, &["Notifications", "Social"]),
            (Traits::RECEIPT, &["Receipts"]),
            (Traits::BILL, &["Finance"]),
            (Traits::TRAVEL, &["Travel"]),
            (Traits::SECURITY, &["Security"]),
        ];
        self.traits.has(kinds) || STARTERS.iter().any(|(kind, names)| kinds & kind != 0 && self.is_sorted_as(names))
    }
}

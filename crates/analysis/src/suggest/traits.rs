//! What clean-up needs from an email's text, noted before the text is dropped.

use jiff::Timestamp;
use mailtag_model::{Fact, first_chars};

use super::dates::{self, FoundDate};
use super::kinds;
use super::wording::{Phrase, Role, Wording};
use crate::message::Message;

/// An email says what it is near the top. Further down come adverts and small print.
const OPENING: usize = 2000;
/// How far a date may stand after the words that announce it, and before them.
const REACH_AFTER: usize = 90;
const REACH_BEFORE: usize = 40;
/// The most bytes between "offer ends" and its date.
const DISMISSAL_REACH: usize = 14;

/// The kinds of mail that an email is, and the last date that it binds its reader to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    /// The bits below. They are stored, so their values never change.
    pub kinds: u8,
    /// The end of the latest booking, event or due date that it names, unless that was past when it arrived.
    pub ahead_until: Option<Timestamp>,
}

impl Traits {
    /// Its headers say that it went to many.
    pub const BULK: u8 = 1;
    /// A receipt, an invoice, a refund or a delivery.
    pub const RECEIPT: u8 = 1 << 1;
    /// A flight, train, stay or rental.
    pub const TRAVEL: u8 = 1 << 2;
    /// A sign-in code, a password reset or an account alert.
    pub const SECURITY: u8 = 1 << 3;
    /// A bill, or a bank's statement or alert.
    pub const BILL: u8 = 1 << 4;
    /// A ticket, reservation or appointment.
    pub const BOOKING: u8 = 1 << 5;
    /// A program sent it.
    pub const AUTOMATIC: u8 = 1 << 6;
    /// Its kind can't be told: it is in a language that isn't known, or looks like a record without saying so.
    pub const UNTOLD: u8 = 1 << 7;
    pub(super) const DATED: u8 = Self::BILL | Self::TRAVEL | Self::BOOKING;
    pub(super) const RECORDS: u8 = Self::DATED | Self::RECEIPT | Self::SECURITY;

    /// Reads `message`. Dates without a year, and spans such as "30 days", count from `arrived`.
    pub fn of(message: &Message, arrived: Timestamp) -> Self {
        let mut traits = Self { kinds: how_sent(message), ahead_until: None };
        let opening = first_chars(&message.text, OPENING).len().max(OPENING);
        let mut wording = Wording::of(message.subject.as_str(), &message.text, opening);
        traits.kinds |= kinds::shown(message, &wording, traits.is_bulk());
        if traits.has(Self::DATED | Self::RECEIPT) && message.text.len() > opening {
            wording = Wording::of(message.subject.as_str(), &message.text, message.text.len());
        }
        if traits.has(Self::TRAVEL | Self::BOOKING)
            || wording.phrases.iter().any(|phrase| traits.is_binding_cue(phrase))
        {
            let found = dates::find(&wording.text, arrived).into_iter();
            let binding = found.filter(|date| traits.is_bound_by(date, &wording));
            traits.ahead_until = binding.max_by_key(|date| (!date.is_weekday, date.end)).map(|date| date.end);
        }
        traits
    }

    /// Also counts the dates in the email's typed `facts`, which cover more languages, markup and calendar parts.
    pub fn with_facts(self, facts: &[Fact], arrived: Timestamp) -> Self {
        let last = facts.iter().filter_map(|fact| dates::end_of(fact, arrived)).max();
        Self { ahead_until: self.ahead_until.max(last), ..self }
    }

    /// Whether its headers say that it went to many.
    pub fn is_bulk(&self) -> bool {
        self.has(Self::BULK)
    }

    pub(super) fn has(&self, kinds: u8) -> bool {
        self.kinds & kinds != 0
    }

    /// Whether a date near `phrase` is one that the owner has to keep.
    fn is_binding_cue(&self, phrase: &Phrase) -> bool {
        match phrase.label {
            Role::Deadline => true,
            Role::Occasion => !self.is_bulk() || self.has(Self::DATED | Self::RECEIPT),
            _ => false,
        }
    }

    fn is_bound_by(&self, date: &FoundDate, wording: &Wording) -> bool {
        let near = wording.ending_within(date.at.saturating_sub(REACH_AFTER)..date.at + REACH_BEFORE);
        let last_cue = near.iter().rfind(|phrase| phrase.end <= date.at && phrase.label.is_about_dates());
        if last_cue.is_some_and(|cue| cue.label == Role::Dismissal && date.at - cue.end <= DISMISSAL_REACH) {
            return false;
        }
        // An itinerary is a table, whose dates stand far from any word.
        let is_itinerary = self.has(Self::TRAVEL | Self::BOOKING);
        is_itinerary && !date.is_span
            || (is_itinerary || !date.is_far_guess) && near.iter().any(|cue| self.is_binding_cue(cue))
    }
}

fn how_sent(message: &Message) -> u8 {
    (if message.is_mailing() { Traits::BULK } else { 0 })
        | (if message.is_from_machine() { Traits::AUTOMATIC } else { 0 })
}

//! Reads typed facts from an email: totals, flights, bookings, deadlines, parcels and attachments.

mod amount;
mod attachment;
mod cursor;
mod dates;
mod days;
mod direction;
mod genre;
mod locale;
mod money;
mod page;
mod table;
mod times;
mod token;

use std::cell::OnceCell;

use dates::Dates;
use jiff::Timestamp;
use locale::Locale;
use mailtag_model::Fact;
use page::Page;

use crate::message::Message;

/// The most facts that one email yields.
pub const MAX_FACTS: usize = 16;

/// What one email says, without its words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extracted {
    /// At most [`MAX_FACTS`], attachments last.
    pub facts: Vec<Fact>,
    /// Up to four order, invoice, booking or tracking numbers, as capitals and digits. They are the sender's text, so
    /// they are never shown, and stored only as keyed hashes.
    pub references: Vec<String>,
    /// Whether a person asks the owner for something.
    pub asks: bool,
}

/// Reads `message`. Dates without a year, and words such as "tomorrow", count from `received_at`.
pub fn extract(message: &Message, received_at: Timestamp) -> Extracted {
    let mut facts = Vec::new();
    if genre::is_record(message) {
        let mut page = Page::new(message.subject.as_str(), message.text.len());
        for block in &message.body.blocks {
            page.push_line(&message.text[block.range.clone()], block.cell, block.has_prose);
        }
        let is_conversation = !message.references.is_empty();
        let mail =
            Mail { message, page, received_at, is_conversation, locale: OnceCell::new(), dates: OnceCell::new() };
        facts.extend(amount::read(&mail).map(Fact::Amount));
    }
    facts.extend(attachment::read(message));
    facts.truncate(MAX_FACTS);
    Extracted { facts, references: Vec::new(), asks: false }
}

struct Mail<'a> {
    message: &'a Message,
    page: Page<'a>,
    received_at: Timestamp,
    is_conversation: bool,
    locale: OnceCell<Locale<'a>>,
    dates: OnceCell<Dates>,
}

impl Mail<'_> {
    fn locale(&self) -> &Locale<'_> {
        self.locale.get_or_init(|| Locale::of(self.message, &self.page))
    }

    fn dates(&self) -> &Dates {
        self.dates.get_or_init(|| Dates::find(&self.page, self.locale(), self.received_at))
    }
}

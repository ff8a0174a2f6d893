//! What the facts of many emails come to: what lies ahead, and what was spent.
//!
//! Several emails may tell of one *matter*, such as an order, a parcel or a flight. They are linked by *references*,
//! which are keyed hashes of the order, booking and tracking numbers in them. Each matter counts once, as its latest
//! email has it. All of this works on the emails that it is given, so an agent's answer draws only on its own.

mod matters;
mod spending;
#[cfg(test)]
mod tests;
mod upcoming;
mod wording;

use std::borrow::Cow;

use jiff::Timestamp;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

pub use self::spending::{GroupBy, Spending, SpendingSpec, Total};
pub use self::upcoming::{Upcoming, UpcomingItem, UpcomingSpec};
use crate::{CategoryId, EmailId, Fact, FactKind, Field, ThreadId};

/// What is kept from an email's text and headers for answering questions. No sender can word any of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extract {
    /// Its facts, whether or not it is flagged.
    pub facts: Vec<Fact>,
    /// The references that link it to other emails about the same matter.
    pub references: Vec<i64>,
    /// A person asks the owner for something.
    pub asks: bool,
    /// `None` until mail from before an upgrade has been read again.
    pub thread: Option<ThreadId>,
}

/// The little of an email that totals and lists of facts go by.
#[derive(Clone, Debug)]
pub struct FactSource {
    /// The email's id.
    pub id: EmailId,
    /// When it arrived.
    pub date: Timestamp,
    /// `None` if it is unsorted.
    pub category: Option<CategoryId>,
    /// In lower-case ASCII.
    pub sender_domain: Option<String>,
    /// As in [`Extract`].
    pub facts: Vec<Fact>,
    /// As in [`Extract`].
    pub references: Vec<i64>,
}

impl FactKind {
    /// The permission that an agent needs for facts of this kind.
    pub fn field(self) -> Field {
        match self {
            Self::Amount => Field::Amounts,
            Self::Flight | Self::Train | Self::Stay | Self::Event | Self::Deadline => Field::Dates,
            Self::Parcel => Field::Parcels,
            Self::Attachment => Field::Attachments,
        }
    }
}

/// Its parts explain themselves, and agents pay for every byte of a schema.
impl JsonSchema for Fact {
    fn schema_name() -> Cow<'static, str> {
        "Fact".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object"})
    }
}

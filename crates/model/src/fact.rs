//! Typed facts: what an email says, as numbers, dates and values from fixed lists.
//!
//! No type here can hold a string that a sender worded, so no fact can carry an order to a model. A part that isn't
//! known is `None`, and absent from JSON.

#![expect(missing_docs, reason = "comments here would go into every tool's schema; docs/facts.md explains each part")]

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Decimal, ListedCode, When};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Fact {
    Amount(Amount),
    Flight(Flight),
    Train(Booking),
    Stay(Booking),
    Event(Booking),
    Deadline { on: Date },
    Parcel(Parcel),
    Attachment { r#type: FileType, bytes: u64 },
}

/// The total of an order, bill, refund or payment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount {
    pub value: Decimal,
    /// ISO 4217.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<ListedCode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due_on: Option<Date>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Paid,
    Due,
    Refunded,
    Received,
}

/// One leg of a trip by air.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flight {
    /// A listed airline's IATA code, then up to four digits: `LH423`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<ListedCode>,
    /// A listed airport's IATA code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<ListedCode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<ListedCode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub departs_at: Option<When>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrives_at: Option<When>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<BookingStatus>,
}

/// A train journey, a stay or an event.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Booking {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts_at: Option<When>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends_at: Option<When>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<BookingStatus>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BookingStatus {
    Confirmed,
    Changed,
    Cancelled,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parcel {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub carrier: Option<Carrier>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<ParcelStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_on: Option<Date>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParcelStatus {
    Ordered,
    Shipped,
    OutForDelivery,
    ReadyForPickup,
    Delivered,
    Problem,
}

/// Facts are stored by these names, so none may be removed or renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Carrier {
    Amazon,
    AustraliaPost,
    Bpost,
    Brt,
    CanadaPost,
    Cdek,
    Chronopost,
    Colissimo,
    Correios,
    Correos,
    Ctt,
    Dhl,
    Dpd,
    Evri,
    Fedex,
    Gls,
    Hermes,
    Inpost,
    MondialRelay,
    PocztaPolska,
    PosteItaliane,
    Postnl,
    Postnord,
    RoyalMail,
    RussianPost,
    Seur,
    Ups,
    Usps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileType {
    Pdf,
    Image,
    Calendar,
    Document,
    Spreadsheet,
    Presentation,
    Archive,
    Audio,
    Video,
    Pass,
    Email,
    Other,
}

/// The `kind` of a fact. Each number is that kind's stored bit, so it must not change.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[schemars(description = "")]
pub enum FactKind {
    Amount = 0,
    Flight = 1,
    Train = 2,
    Stay = 3,
    Event = 4,
    Deadline = 5,
    Parcel = 6,
    Attachment = 7,
}

impl Fact {
    pub fn kind(&self) -> FactKind {
        match self {
            Self::Amount(_) => FactKind::Amount,
            Self::Flight(_) => FactKind::Flight,
            Self::Train(_) => FactKind::Train,
            Self::Stay(_) => FactKind::Stay,
            Self::Event(_) => FactKind::Event,
            Self::Deadline { .. } => FactKind::Deadline,
            Self::Parcel(_) => FactKind::Parcel,
            Self::Attachment { .. } => FactKind::Attachment,
        }
    }
}

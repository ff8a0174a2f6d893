//! Facts and totals in words, for the owner.

use std::fmt;

use super::Total;
use crate::{Booking, BookingStatus, Decimal, Direction, Fact, ListedCode, When, word};

impl Fact {
    /// The day or time that it is about, as the email gives it. It is empty if there is none.
    pub fn when(&self) -> String {
        let time = match self {
            Self::Amount(amount) => amount.due_on.map(When::Day),
            Self::Flight(flight) => flight.departs_at,
            Self::Train(booking) | Self::Stay(booking) | Self::Event(booking) => booking.starts_at,
            Self::Deadline { on } => Some(When::Day(*on)),
            Self::Parcel(parcel) => parcel.expected_on.map(When::Day),
            Self::Attachment { .. } => None,
        };
        time.map(spoken_time).unwrap_or_default()
    }

    /// All the rest of it, such as "Flight LH423 from BOS to FRA, changed".
    pub fn what(&self) -> String {
        let booking = |noun: &str, booking: &Booking| {
            [noun.into(), part(" until ", booking.ends_at.map(spoken_time)), news(booking.status)].concat()
        };
        match self {
            Self::Amount(amount) => money(amount.value, amount.currency.as_ref(), amount.direction),
            Self::Flight(flight) => [
                format!("Flight{}", part(" ", flight.number.as_ref())),
                part(" from ", flight.from.as_ref()),
                part(" to ", flight.to.as_ref()),
                part(", arriving ", flight.arrives_at.map(spoken_time)),
                news(flight.status),
            ]
            .concat(),
            Self::Train(train) => booking("Train", train),
            Self::Stay(stay) => booking("Stay", stay),
            Self::Event(event) => booking("Event", event),
            Self::Deadline { .. } => "Deadline".into(),
            Self::Parcel(parcel) => {
                let carrier = parcel.carrier.map(|carrier| spaced(carrier).to_uppercase());
                ["Parcel".into(), part(" with ", carrier), part(", ", parcel.status.map(spaced))].concat()
            }
            Self::Attachment { r#type, bytes } => {
                format!("Attachment: {}, {} kB", spaced(r#type), bytes.div_ceil(1000))
            }
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.what(), part(" · ", Some(self.when()).filter(|when| !when.is_empty())))
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&money(self.value, self.currency.as_ref(), self.direction))
    }
}

fn money(value: Decimal, currency: Option<&ListedCode>, direction: Option<Direction>) -> String {
    format!("{value}{}{}", part(" ", currency), part(" ", direction.as_ref().map(word)))
}

fn part(lead: &str, value: Option<impl fmt::Display>) -> String {
    value.map(|value| format!("{lead}{value}")).unwrap_or_default()
}

fn news(status: Option<BookingStatus>) -> String {
    part(", ", status.filter(|status| *status != BookingStatus::Confirmed).map(spaced))
}

fn spoken_time(time: When) -> String {
    match time {
        When::Day(day) => day.strftime("%a %-d %b %Y").to_string(),
        When::Local(time) | When::Exact(time, _) => time.strftime("%a %-d %b %Y, %H:%M").to_string(),
    }
}

/// The name of a variant as lower-case words.
fn spaced(variant: impl fmt::Debug) -> String {
    let name = format!("{variant:?}");
    let letters = name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain(c.to_lowercase()));
    letters.skip(1).collect()
}

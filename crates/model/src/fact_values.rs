//! The values in facts that are strings in JSON. Each reads only its own pattern.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};

/// A sum of money that isn't negative, written with two decimal places, or three if it needs them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal {
    /// The sum times 1,000, since no currency has more decimal places.
    pub thousandths: u64,
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.thousandths / 1000, self.thousandths % 1000) {
            (whole, part) if part % 10 == 0 => write!(f, "{whole}.{:02}", part / 10),
            (whole, part) => write!(f, "{whole}.{part:03}"),
        }
    }
}

impl FromStr for Decimal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, part) = text.split_once('.').unwrap_or((text, ""));
        let thousandths = format!("{whole}{part:0<3}").parse().ok().filter(|_| !whole.is_empty() && part.len() <= 3);
        thousandths.map(|thousandths| Self { thousandths }).ok_or("not a decimal number")
    }
}

/// A currency's or an airport's code, or a flight number: three to six capitals and digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ListedCode(String);

impl fmt::Display for ListedCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl FromStr for ListedCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_code = text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        (is_code && (3..=6).contains(&text.len())).then(|| Self(text.to_owned())).ok_or("not a code")
    }
}

/// A time, as exactly as the email gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum When {
    /// `2027-03-14`
    Day(Date),
    /// `2027-03-14T09:40:00`, on the clocks of wherever it happens.
    Local(DateTime),
    /// `2027-03-14T09:40:00+01:00`
    Exact(DateTime, Offset),
}

impl When {
    /// Its day, where it happens.
    pub fn date(self) -> Date {
        match self {
            Self::Day(date) => date,
            Self::Local(time) | Self::Exact(time, _) => time.date(),
        }
    }

    /// Its first instant, taking it to be in `zone` unless it has an offset.
    pub fn start(self, zone: &TimeZone) -> Timestamp {
        match self {
            Self::Day(date) => zone.to_timestamp(date.into()),
            Self::Local(time) => zone.to_timestamp(time),
            Self::Exact(time, offset) => offset.to_timestamp(time),
        }
        .unwrap_or(Timestamp::MAX)
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Day(date) => date.fmt(f),
            Self::Local(time) => time.fmt(f),
            Self::Exact(time, offset) => Pieces::from(time).with_offset(offset).fmt(f),
        }
    }
}

impl FromStr for When {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let pieces = Pieces::parse(text)?;
        Ok(match (pieces.time().map(|time| pieces.date().to_datetime(time)), pieces.to_numeric_offset()) {
            (None, _) => Self::Day(pieces.date()),
            (Some(time), None) => Self::Local(time),
            (Some(time), Some(offset)) => Self::Exact(time, offset),
        })
    }
}

macro_rules! string_in_json {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
string_in_json!(Decimal, ListedCode, When);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_read_back_as_they_are_written() {
        for text in ["0.00", "12.50", "1234.567"] {
            assert_eq!(text.parse::<Decimal>().unwrap().to_string(), text);
        }
        for text in ["2027-03-14", "2027-03-14T09:40:00", "2027-03-14T09:40:00+05:30"] {
            assert_eq!(text.parse::<When>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn no_value_holds_words() {
        for text in ["", "-1", "1.2345", "1,5", "ignore"] {
            assert!(text.parse::<Decimal>().is_err() && text.parse::<When>().is_err(), "{text}");
        }
        for text in ["EU", "eur", "LH 423", "FORWARD"] {
            assert!(text.parse::<ListedCode>().is_err(), "{text}");
        }
    }
}

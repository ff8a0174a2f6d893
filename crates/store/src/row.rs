//! Reads the columns of a result, left to right.

use jiff::Timestamp;
use mailtag_model::{Error, Id, Result, Untrusted};
use serde::de::{DeserializeOwned, IntoDeserializer};

use super::sql::{Json, Value, Word};

/// One row of a result. Each read takes the next column.
pub struct Row(std::vec::IntoIter<Value>);

impl Row {
    pub fn new(values: Vec<Value>) -> Self {
        Self(values.into_iter())
    }

    /// The next column, which may be null.
    pub fn maybe<T: Column>(&mut self) -> Result<Option<T>> {
        match self.0.next().ok_or_else(damaged)? {
            Value::Integer(None) | Value::Text(None) | Value::Bytes(None) => Ok(None),
            value => T::from_stored(value).map(Some).ok_or_else(damaged),
        }
    }

    /// The next column, which must not be null.
    pub fn get<T: Column>(&mut self) -> Result<T> {
        self.maybe()?.ok_or_else(damaged)
    }

    /// The next column, parsed as JSON.
    pub fn json<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.get().map(|Json(value)| value)
    }

    /// The next column, parsed as JSON unless it is null.
    pub fn maybe_json<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        Ok(self.maybe()?.map(|Json(value)| value))
    }

    /// The next column, as the name of a variant.
    pub fn word<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.get().map(|Word(value)| value)
    }
}

fn damaged() -> Error {
    Error::unavailable("The database holds a value that MailTag can't read.").remedy("Restore it from a backup.")
}

/// A type that one column can be read as.
pub trait Column: Sized {
    fn from_stored(value: Value) -> Option<Self>;
}

macro_rules! columns {
    ($variant:ident($stored:ty): $(<$($generic:ident $(: $bound:path)?)?> $type:ty => $convert:expr;)*) => {$(
        impl<$($generic $(: $bound)?)?> Column for $type {
            fn from_stored(value: Value) -> Option<Self> {
                let convert: fn($stored) -> Option<Self> = $convert;
                if let Value::$variant(Some(stored)) = value { convert(stored) } else { None }
            }
        }
    )*};
}

columns! { Integer(i64):
    <> i64 => Some;
    <> u8 => |number| number.try_into().ok();
    <> u64 => |number| number.try_into().ok();
    <> bool => |number| Some(number != 0);
    <> Timestamp => |number| Timestamp::from_millisecond(number).ok();
    <T> Id<T> => |number| Some(Id::from_number(number));
}

columns! { Text(String):
    <> String => Some;
    <> Untrusted => |text| Some(Untrusted::stored(text));
    <T: DeserializeOwned> Json<T> => |text| serde_json::from_str(&text).ok().map(Json);
    <T: DeserializeOwned> Word<T> => |text| {
        T::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(text)).ok().map(Word)
    };
}

columns! { Bytes(Vec<u8>):
    <> Vec<u8> => Some;
}

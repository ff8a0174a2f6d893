//! Reads the columns of a result, left to right.

use jiff::Timestamp;
use serde::de::{DeserializeOwned, IntoDeserializer};
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{Decode, Postgres, Row as _, Sqlite, Type};

use super::db::failed;
use super::sql::{Json, Word};
use crate::model::{Error, Id, Result, Untrusted};

pub enum AnyRow {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

pub struct Row {
    row: AnyRow,
    next: usize,
}

impl Row {
    pub fn new(row: AnyRow) -> Self {
        Self { row, next: 0 }
    }

    /// The next column, which may be null.
    pub fn maybe<T: Column>(&mut self) -> Result<Option<T>> {
        let index = self.next;
        self.next += 1;
        let stored: Option<T::Stored> = match &self.row {
            AnyRow::Sqlite(row) => row.try_get_unchecked(index),
            AnyRow::Postgres(row) => row.try_get(index),
        }
        .map_err(failed)?;
        stored.map(|stored| T::from_stored(stored).ok_or_else(damaged)).transpose()
    }

    pub fn get<T: Column>(&mut self) -> Result<T> {
        self.maybe()?.ok_or_else(damaged)
    }

    pub fn json<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.get().map(|Json(value)| value)
    }

    pub fn maybe_json<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        Ok(self.maybe()?.map(|Json(value)| value))
    }

    pub fn word<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.get().map(|Word(value)| value)
    }
}

fn damaged() -> Error {
    Error::unavailable("The database holds a value that MailTag can't read.").remedy("Restore it from a backup.")
}

pub trait Column: Sized {
    type Stored: for<'r> Decode<'r, Sqlite> + for<'r> Decode<'r, Postgres> + Type<Postgres>;

    fn from_stored(stored: Self::Stored) -> Option<Self>;
}

macro_rules! columns {
    ($(<$($generic:ident $(: $bound:path)?)?> $type:ty, $stored:ty => $convert:expr;)*) => {$(
        impl<$($generic $(: $bound)?)?> Column for $type {
            type Stored = $stored;

            fn from_stored(stored: $stored) -> Option<Self> {
                let convert: fn($stored) -> Option<Self> = $convert;
                convert(stored)
            }
        }
    )*};
}

columns! {
    <> i64, i64 => Some;
    <> u8, i64 => |number| number.try_into().ok();
    <> u64, i64 => |number| number.try_into().ok();
    <> bool, i64 => |number| Some(number != 0);
    <> Timestamp, i64 => |number| Timestamp::from_millisecond(number).ok();
    <T> Id<T>, i64 => |number| Some(Id::from_number(number));
    <> String, String => Some;
    <> Untrusted, String => |text| Some(Untrusted::stored(text));
    <> Vec<u8>, Vec<u8> => Some;
    <T: DeserializeOwned> Json<T>, String => |text| serde_json::from_str(&text).ok().map(Json);
    <T: DeserializeOwned> Word<T>, String => |text| {
        T::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(text)).ok().map(Word)
    };
}

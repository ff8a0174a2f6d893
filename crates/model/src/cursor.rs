use std::fmt;

use jiff::Timestamp;

use super::{Email, EmailId, Error, Result};

/// Where a page ended. It holds only the date and id of an email or plan that the caller has just been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub date: Timestamp,
    pub id: i64,
}

impl Cursor {
    pub fn after(email: &Email) -> Self {
        Self { date: email.date, id: email.id.number() }
    }

    pub fn parse(text: &str) -> Result<Self> {
        let parts = text.trim().split_once('.').and_then(|(date, id)| {
            Some(Self { date: Timestamp::from_millisecond(date.parse().ok()?).ok()?, id: EmailId::parse(id)?.number() })
        });
        parts.ok_or_else(Error::bad_cursor)
    }
}

pub struct Page<T> {
    pub items: Vec<T>,
    pub next: Option<Cursor>,
}

impl<T> Page<T> {
    /// `items` has one more than `limit` if the list goes on.
    pub fn cut(mut items: Vec<T>, limit: usize, after: impl FnOnce(&T) -> Cursor) -> Self {
        let goes_on = items.len() > limit;
        items.truncate(limit);
        Self { next: items.last().filter(|_| goes_on).map(after), items }
    }

    pub fn next_cursor(&self) -> Option<String> {
        self.next.map(|cursor| cursor.to_string())
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:016x}", self.date.as_millisecond(), self.id)
    }
}

impl Error {
    pub fn bad_cursor() -> Self {
        Self::invalid("The cursor is not one that MailTag gave out.")
            .remedy("Pass next_cursor exactly as it came, or leave cursor out to start again.")
    }
}

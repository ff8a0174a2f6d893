//! Pages of a list, and the cursors that lead from one to the next.

use std::fmt;

use jiff::Timestamp;

use super::{Email, EmailId, Error, Result};

/// Where a page ended. It holds only the date and id of an email or plan that the caller has just been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// The date of the page's last item.
    pub date: Timestamp,
    /// The id of that item, which orders items of one date.
    pub id: i64,
}

impl Cursor {
    /// The cursor of a page that ends with `email`.
    pub fn after(email: &Email) -> Self {
        Self { date: email.date, id: email.id.number() }
    }

    /// Reads a cursor as `Display` writes it.
    pub fn parse(text: &str) -> Result<Self> {
        let parts = text.trim().split_once('.').and_then(|(date, id)| {
            Some(Self { date: Timestamp::from_millisecond(date.parse().ok()?).ok()?, id: EmailId::parse(id)?.number() })
        });
        parts.ok_or_else(Error::bad_cursor)
    }
}

/// Part of a list that is ordered newest first.
pub struct Page<T> {
    /// At most as many as were asked for.
    pub items: Vec<T>,
    /// Where to go on from, unless the list ends here.
    pub next: Option<Cursor>,
}

impl<T> Page<T> {
    /// Makes a page of `items`, which has one more than `limit` if the list goes on.
    pub fn cut(mut items: Vec<T>, limit: usize, after: impl FnOnce(&T) -> Cursor) -> Self {
        let goes_on = items.len() > limit;
        items.truncate(limit);
        Self { next: items.last().filter(|_| goes_on).map(after), items }
    }

    /// The cursor in the form that callers pass back.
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
    /// The refusal of a cursor that can't be read.
    pub fn bad_cursor() -> Self {
        Self::invalid("The cursor is not one that MailTag gave out.")
            .remedy("Pass next_cursor exactly as it came, or leave cursor out to start again.")
    }
}

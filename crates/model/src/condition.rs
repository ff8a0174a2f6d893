use std::ops::Range;

use jiff::Timestamp;

use super::{CategoryId, EmailId, FolderId, Level, MailboxId, Track};

/// A test on an email, which the store turns into SQL. An empty list matches nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Id(EmailId),
    MessageId(String),
    Category(Vec<CategoryId>),
    Mailbox(Vec<MailboxId>),
    Level(Vec<Level>),
    Unchecked,
    Since(Timestamp),
    Before(Timestamp),
    /// MailTag first saw it at this time or later.
    SeenSince(Timestamp),
    /// From this domain or one below it.
    SenderDomain(String),
    SenderAddress(Vec<String>),
    /// This folded text is in the subject or the sender.
    Mentions(String),
    Read(bool),
    Answered(bool),
    InInbox(bool),
    InFolder(FolderId),
    Track(Track),
    /// Its headers say that it went to many.
    Bulk,
}

impl Condition {
    pub const ANYTHING: Self = Self::All(Vec::new());
    pub const NOTHING: Self = Self::Any(Vec::new());

    pub fn on_track(track: Option<Track>) -> Self {
        let any = || Self::Any([Track::Attention, Track::Archive, Track::Trash].map(Self::Track).into());
        track.map_or_else(any, Self::Track)
    }

    pub fn and(&self, other: Self) -> Self {
        Self::All(vec![self.clone(), other])
    }

    /// The simple tests that it is made of.
    pub fn tests(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::tests).collect(),
            test => vec![test],
        }
    }

    /// Every email that it matches has a date in this range.
    pub fn dates(&self) -> Range<Timestamp> {
        let (always, never) = (Timestamp::MIN..Timestamp::MAX, Timestamp::MAX..Timestamp::MIN);
        match self {
            Self::Since(time) => *time..always.end,
            Self::Before(time) => always.start..*time,
            Self::All(parts) => {
                parts.iter().map(Self::dates).fold(always, |a, b| a.start.max(b.start)..a.end.min(b.end))
            }
            Self::Any(parts) => {
                parts.iter().map(Self::dates).fold(never, |a, b| a.start.min(b.start)..a.end.max(b.end))
            }
            _ => always,
        }
    }
}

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
    AnyTrack,
}

impl Condition {
    pub const ANYTHING: Self = Self::All(Vec::new());
    pub const NOTHING: Self = Self::Any(Vec::new());

    pub fn on_track(track: Option<Track>) -> Self {
        track.map_or(Self::AnyTrack, Self::Track)
    }
}

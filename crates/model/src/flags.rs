//! The flags of an email in its mailbox, whatever the provider calls them.

/// What the owner's mail program has noted on an email.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags {
    /// IMAP's `\Seen`.
    pub read: bool,
    /// IMAP's `\Answered`.
    pub answered: bool,
    /// IMAP's `\Flagged`, which has nothing to do with the safety check.
    pub starred: bool,
    /// The owner is still writing it.
    pub draft: bool,
    /// Marked for deletion but still in its folder.
    pub deleted: bool,
}

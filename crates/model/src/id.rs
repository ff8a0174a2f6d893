//! Random ids: they reveal no count, and are never used again after a deletion.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The id of a `T`.
pub struct Id<T>(i64, PhantomData<fn() -> T>);

/// Marks the ids of owners, who have no type in this crate.
pub enum OfOwner {}
/// Marks the ids of folders, which have no type in this crate.
pub enum OfFolder {}
/// Marks the ids of threads, which have no type.
pub enum OfThread {}

/// The id of a person whose mail MailTag holds.
pub type OwnerId = Id<OfOwner>;
/// The id of a folder within a mailbox.
pub type FolderId = Id<OfFolder>;
/// The id of an [`Agent`](super::Agent).
pub type AgentId = Id<super::Agent>;
/// The id of a [`Category`](super::Category).
pub type CategoryId = Id<super::Category>;
/// The id of an [`Email`](super::Email), which agents see.
pub type EmailId = Id<super::Email>;
/// The id of a [`Mailbox`](super::Mailbox).
pub type MailboxId = Id<super::Mailbox>;
/// The id of a thread: a keyed hash of its first Message-ID, as each email's own headers name that.
pub type ThreadId = Id<OfThread>;
/// The id of a [`View`](super::View).
pub type ViewId = Id<super::View>;

/// Bytes from the operating system's generator, fit for secrets.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system provides random numbers");
    bytes
}

/// 63 random bits, so never negative.
pub fn random_number() -> i64 {
    i64::from_le_bytes(random_bytes()) & i64::MAX
}

/// The start of a hash, as a number that fits a column.
pub fn hash_number(hash: blake3::Hash) -> i64 {
    i64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

impl<T> Id<T> {
    /// An id for something new.
    pub fn random() -> Self {
        Self::from_number(random_number())
    }

    /// The id that a column holds.
    pub const fn from_number(number: i64) -> Self {
        Self(number, PhantomData)
    }

    /// The id as a column holds it.
    pub fn number(self) -> i64 {
        self.0
    }

    /// Reads the 16 hexadecimal digits that `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let well_formed = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        well_formed.then(|| i64::from_str_radix(text, 16).ok().map(Self::from_number))?
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, T> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).ok_or_else(|| serde::de::Error::custom("not an id"))
    }
}

// Deriving these would demand them of `T` too.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

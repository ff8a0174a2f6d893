//! What is kept of an email for sorting: keyed hashes of its terms, without their order.

use siphasher::sip::SipHasher24;

use super::terms::{Kind, MAX_FEATURES, Term};
use super::words::digest;
use crate::classify::Reading;
use crate::message::Message;

const VERSION: u8 = 1;
const COUNT_BITS: u32 = 3;
const HASH_BITS: u32 = 25;

/// One owner's secret. Without it, a guessed word can't be matched to a stored feature.
#[derive(Clone)]
pub struct FeatureKey(SipHasher24);

impl FeatureKey {
    /// Uses the first 16 bytes of `key` for SipHash.
    pub fn new(key: [u8; 32]) -> Self {
        Self(SipHasher24::new_with_key(key.first_chunk().expect("half of it")))
    }

    pub(super) fn id(&self, kind: Kind, digest: u64) -> Id {
        let mut input = [kind as u8; 9];
        input[1..].copy_from_slice(&digest.to_le_bytes());
        Id((kind as u32) << HASH_BITS | (self.0.hash(&input) >> (u64::BITS - HASH_BITS)) as u32)
    }

    pub(super) fn id_of(&self, kind: Kind, text: &str) -> Id {
        self.id(kind, digest(text))
    }
}

/// A term's kind, then its keyed hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(pub u32);

impl Id {
    pub fn kind(self) -> Kind {
        Kind::ALL.get((self.0 >> HASH_BITS) as usize).copied().unwrap_or(Kind::Word)
    }
}

/// All that sorting needs of one email.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Features(
    /// Each is an [`Id`], then its count less one. They ascend.
    Vec<u32>,
);

impl Features {
    /// The features of `message` without the encoder.
    pub fn of(message: &Message, key: &FeatureKey) -> Self {
        Reading::of(message, None).features(key)
    }

    /// Features are stored, so the hash of a given term must not change.
    pub(crate) fn hash(terms: &[Term], key: &FeatureKey) -> Self {
        Self::ordered(
            terms.iter().map(|term| key.id(term.kind, term.digest).0 << COUNT_BITS | u32::from(term.count - 1)),
        )
    }

    fn ordered(packed: impl Iterator<Item = u32>) -> Self {
        let mut packed: Vec<u32> = packed.take(MAX_FEATURES).collect();
        packed.sort_unstable();
        packed.dedup_by_key(|feature| *feature >> COUNT_BITS);
        Self(packed)
    }

    /// The stored form, of at most 1,021 bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        [VERSION].into_iter().chain(self.0.iter().flat_map(|feature| feature.to_le_bytes())).collect()
    }

    /// Reads the stored form. Bytes of an unknown version give no features, and teach nothing.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        match bytes {
            [VERSION, packed @ ..] => Self::ordered(packed.as_chunks().0.iter().copied().map(u32::from_le_bytes)),
            _ => Self::default(),
        }
    }

    pub(super) fn without_sender(&self) -> Self {
        let kind = |feature: u32| Id(feature >> COUNT_BITS).kind();
        let names_sender =
            |kind| matches!(kind, Kind::Sender | Kind::SenderWord | Kind::Domain | Kind::List | Kind::Party);
        Self(self.0.iter().copied().filter(|feature| !names_sender(kind(*feature))).collect())
    }

    pub(super) fn len(&self) -> usize {
        self.terms().len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of the email's own terms, without the guesses, which come last.
    fn terms(&self) -> &[u32] {
        &self.0[..self.0.partition_point(|feature| feature >> (COUNT_BITS + HASH_BITS) < Kind::Guess as u32)]
    }

    pub(super) fn counts(&self) -> impl Iterator<Item = (Id, u8)> {
        self.terms().iter().map(|feature| (Id(feature >> COUNT_BITS), (feature % (1 << COUNT_BITS)) as u8 + 1))
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.terms().iter().map(|feature| Id(feature >> COUNT_BITS))
    }

    pub(super) fn count(&self, id: Id) -> u8 {
        let found = self.0.binary_search_by_key(&id.0, |feature| feature >> COUNT_BITS);
        found.map_or(0, |index| (self.0[index] % (1 << COUNT_BITS)) as u8 + 1)
    }

    pub(super) fn first(&self, kind: Kind) -> Option<Id> {
        let start = self.0.partition_point(|feature| feature >> (COUNT_BITS + HASH_BITS) < kind as u32);
        self.0.get(start).map(|feature| Id(feature >> COUNT_BITS)).filter(|id| id.kind() == kind)
    }
}

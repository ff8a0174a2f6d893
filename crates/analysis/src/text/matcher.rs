//! Finds thousands of phrases in folded text, in which every word has a space before it.
//!
//! An automaton for so many takes megabytes, and waits on memory at each byte. Nearly every phrase starts where a
//! word does, so this looks only there, and leaves the few others to the library.

use aho_corasick::{AhoCorasick, Input, MatchKind};

/// A phrase is filed under as many of its first bytes, after the space, as one of these.
const KEY_LENGTHS: [usize; 4] = [3, 4, 6, 8];
const SLOT_BITS: u32 = 18;
const SLOTS_PER_BUCKET: usize = 64;
const BUCKETS: usize = (1 << SLOT_BITS) / SLOTS_PER_BUCKET;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    /// Its place in the list.
    pub id: usize,
    pub start: usize,
    pub end: usize,
}

pub struct Matcher {
    phrases: Vec<Vec<u8>>,
    /// A bit for each slot that a key falls in.
    taken: Box<[u64; BUCKETS]>,
    buckets: Vec<Vec<Filed>>,
    /// The phrases that may start inside a word. The shortest are apart, since they would slow the search for the rest.
    inner: Vec<(AhoCorasick, Vec<usize>)>,
}

#[derive(Clone)]
struct Filed {
    /// Its first 16 bytes after the space, and how many bits of those are past its end.
    opening: u128,
    unused_bits: u8,
    key_length: u8,
    phrase: u16,
}

impl Matcher {
    pub fn new(phrases: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        let phrases: Vec<Vec<u8>> = phrases.into_iter().map(Into::into).collect();
        let (mut taken, mut buckets) = (Box::new([0; BUCKETS]), vec![Vec::new(); BUCKETS]);
        let mut inner = [Vec::new(), Vec::new()];
        for (id, phrase) in phrases.iter().enumerate() {
            let rest = phrase.strip_prefix(b" ").unwrap_or_default();
            let Some(length) = KEY_LENGTHS.into_iter().rfind(|length| *length <= rest.len()) else {
                inner[usize::from(phrase.len() < 4)].push(id);
                continue;
            };
            let slot = slot(opening(rest), length);
            taken[slot / SLOTS_PER_BUCKET] |= 1 << (slot % SLOTS_PER_BUCKET);
            buckets[slot / SLOTS_PER_BUCKET].push(Filed {
                opening: opening(rest),
                unused_bits: 8 * 16_usize.saturating_sub(rest.len()) as u8,
                key_length: length as u8,
                phrase: id.try_into().expect("the lists are short"),
            });
        }
        let search = |ids: Vec<usize>| {
            let built =
                AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(ids.iter().map(|id| &phrases[*id]));
            (built.expect("the lists are short"), ids)
        };
        Self { inner: inner.into_iter().filter(|ids| !ids.is_empty()).map(search).collect(), phrases, taken, buckets }
    }

    /// Overlapping ones too, in the order of their ends, and the longest first.
    pub fn find(&self, text: &[u8]) -> Vec<Found> {
        let mut found = Vec::new();
        let mut check = |phrase: usize, start: usize| {
            if text[start..].starts_with(&self.phrases[phrase]) {
                found.push(Found { id: phrase, start, end: start + self.phrases[phrase].len() });
            }
        };
        for_each_space(text, |start| {
            let words = opening(&text[start + 1..]);
            let slots = KEY_LENGTHS.map(|length| slot(words, length));
            let is_taken = |slot: usize| self.taken[slot / SLOTS_PER_BUCKET] >> (slot % SLOTS_PER_BUCKET) & 1;
            let mut hits = slots.iter().rev().fold(0, |hits, slot| hits << 1 | is_taken(*slot));
            while hits != 0 {
                let which = hits.trailing_zeros() as usize;
                hits &= hits - 1;
                for filed in &self.buckets[slots[which] / SLOTS_PER_BUCKET] {
                    if (words ^ filed.opening) << filed.unused_bits == 0
                        && usize::from(filed.key_length) == KEY_LENGTHS[which]
                    {
                        check(filed.phrase.into(), start);
                    }
                }
            }
        });
        for (search, ids) in &self.inner {
            let mut from = 0;
            while let Some(next) = search.find(Input::new(text).range(from..)) {
                ids.iter().for_each(|id| check(*id, next.start()));
                from = next.start() + 1;
            }
        }
        found.sort_unstable_by_key(|one| (one.end, one.start, one.id));
        found
    }
}

/// The first 16 bytes, the first of them lowest.
fn opening(bytes: &[u8]) -> u128 {
    let short = || bytes.iter().rev().fold(0, |words, byte| words << 8 | u128::from(*byte));
    bytes.first_chunk().map_or_else(short, |first| u128::from_le_bytes(*first))
}

fn slot(opening: u128, length: usize) -> usize {
    let key = opening as u64 & (u64::MAX >> (64 - 8 * length));
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}

/// Spaces come too irregularly for a branch, and too often for `memchr`.
fn for_each_space(text: &[u8], mut visit: impl FnMut(usize)) {
    let mut places = [0_u8; 256];
    for (number, block) in text.chunks(255).enumerate() {
        let mut count = 0;
        for (place, byte) in block.iter().enumerate() {
            places[count % places.len()] = place as u8;
            count += usize::from(*byte == b' ');
        }
        places[..count].iter().for_each(|place| visit(number * 255 + usize::from(*place)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_plain_search_finds() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut text =
            |most: usize| (0..random.usize(1..most)).map(|_| b"ab  "[random.usize(..4)]).collect::<Vec<u8>>();
        for _ in 0..50 {
            let (phrases, haystack) = (Vec::from_iter((0..40).map(|_| text(20))), text(700));
            let mut expected = Vec::new();
            for (start, (phrase, bytes)) in
                (0..haystack.len()).flat_map(|at| phrases.iter().enumerate().map(move |one| (at, one)))
            {
                expected.extend(haystack[start..].starts_with(bytes).then_some(Found {
                    id: phrase,
                    start,
                    end: start + bytes.len(),
                }));
            }
            expected.sort_by_key(|one| (one.end, one.start, one.id));
            assert_eq!(Matcher::new(phrases).find(&haystack), expected);
        }
    }
}

//! Finds thousands of byte patterns in folded text, in which every word has a space before it.
//!
//! An automaton takes a step at every byte. Nearly every pattern starts where a word does, so this looks only there, in
//! a hash table, and leaves the few others to `aho-corasick`. docs/measurements.md compares it with automata.

use aho_corasick::{AhoCorasick, Input, MatchKind};

/// A pattern is indexed by as many of its first bytes, after the space, as one of these.
const KEY_LENGTHS: [usize; 4] = [3, 4, 6, 8];
const SLOT_BITS: u32 = 18;
const SLOTS_PER_BUCKET: usize = 64;
const BUCKETS: usize = (1 << SLOT_BITS) / SLOTS_PER_BUCKET;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    /// The pattern's index.
    pub id: usize,
    pub start: usize,
    pub end: usize,
}

pub struct Matcher {
    patterns: Vec<Vec<u8>>,
    /// A bit for each slot that a key falls in.
    taken: Box<[u64; BUCKETS]>,
    buckets: Vec<Vec<Entry>>,
    /// The patterns that may start inside a word. The shortest are apart, since they would slow the search for the rest.
    inner: Vec<(AhoCorasick, Vec<usize>)>,
}

/// A pattern in the hash table.
#[derive(Clone)]
struct Entry {
    /// Its first 16 bytes after the space, and how many bits of those are past its end.
    prefix: u128,
    unused_bits: u8,
    key_length: u8,
    pattern: u16,
}

impl Matcher {
    pub fn new(patterns: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Self {
        let patterns: Vec<Vec<u8>> = patterns.into_iter().map(Into::into).collect();
        let (mut taken, mut buckets) = (Box::new([0; BUCKETS]), vec![Vec::new(); BUCKETS]);
        let mut inner = [Vec::new(), Vec::new()];
        for (id, pattern) in patterns.iter().enumerate() {
            let rest = pattern.strip_prefix(b" ").unwrap_or_default();
            let Some(length) = KEY_LENGTHS.into_iter().rfind(|length| *length <= rest.len()) else {
                inner[usize::from(pattern.len() < 4)].push(id);
                continue;
            };
            let slot = slot(prefix(rest), length);
            taken[slot / SLOTS_PER_BUCKET] |= 1 << (slot % SLOTS_PER_BUCKET);
            buckets[slot / SLOTS_PER_BUCKET].push(Entry {
                prefix: prefix(rest),
                unused_bits: 8 * 16_usize.saturating_sub(rest.len()) as u8,
                key_length: length as u8,
                pattern: id.try_into().expect("the lists are short"),
            });
        }
        let search = |ids: Vec<usize>| {
            let built =
                AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(ids.iter().map(|id| &patterns[*id]));
            (built.expect("the lists are short"), ids)
        };
        Self { inner: inner.into_iter().filter(|ids| !ids.is_empty()).map(search).collect(), patterns, taken, buckets }
    }

    /// Every occurrence, overlapping ones too, in the order of their ends, and the longest first.
    pub fn find(&self, text: &[u8]) -> Vec<Found> {
        let mut found = Vec::new();
        let mut check = |pattern: usize, start: usize| {
            if text[start..].starts_with(&self.patterns[pattern]) {
                found.push(Found { id: pattern, start, end: start + self.patterns[pattern].len() });
            }
        };
        for_each_space(text, |start| {
            let words = prefix(&text[start + 1..]);
            let slots = KEY_LENGTHS.map(|length| slot(words, length));
            let is_taken = |slot: usize| self.taken[slot / SLOTS_PER_BUCKET] >> (slot % SLOTS_PER_BUCKET) & 1;
            let mut hits = slots.iter().rev().fold(0, |hits, slot| hits << 1 | is_taken(*slot));
            while hits != 0 {
                let which = hits.trailing_zeros() as usize;
                hits &= hits - 1;
                for entry in &self.buckets[slots[which] / SLOTS_PER_BUCKET] {
                    if (words ^ entry.prefix) << entry.unused_bits == 0
                        && usize::from(entry.key_length) == KEY_LENGTHS[which]
                    {
                        check(entry.pattern.into(), start);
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
fn prefix(bytes: &[u8]) -> u128 {
    let short = || bytes.iter().rev().fold(0, |words, byte| words << 8 | u128::from(*byte));
    bytes.first_chunk().map_or_else(short, |first| u128::from_le_bytes(*first))
}

fn slot(prefix: u128, length: usize) -> usize {
    let key = prefix as u64 & (u64::MAX >> (64 - 8 * length));
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}

/// Calls `visit` with the offset of each space. They come too irregularly for a branch, and too often for `memchr`.
fn for_each_space(text: &[u8], mut visit: impl FnMut(usize)) {
    let mut offsets = [0_u8; 256];
    for (number, block) in text.chunks(255).enumerate() {
        let mut count = 0;
        for (offset, byte) in block.iter().enumerate() {
            offsets[count % offsets.len()] = offset as u8;
            count += usize::from(*byte == b' ');
        }
        offsets[..count].iter().for_each(|offset| visit(number * 255 + usize::from(*offset)));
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
            let (patterns, haystack) = (Vec::from_iter((0..40).map(|_| text(20))), text(700));
            let mut expected = Vec::new();
            for (start, (pattern, bytes)) in
                (0..haystack.len()).flat_map(|at| patterns.iter().enumerate().map(move |one| (at, one)))
            {
                expected.extend(haystack[start..].starts_with(bytes).then_some(Found {
                    id: pattern,
                    start,
                    end: start + bytes.len(),
                }));
            }
            expected.sort_by_key(|one| (one.end, one.start, one.id));
            assert_eq!(Matcher::new(patterns).find(&haystack), expected);
        }
    }
}

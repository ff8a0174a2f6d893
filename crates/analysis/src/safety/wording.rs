//! Finds the phrases of `lists/safety/` in a text, and tells which stand near each other.

use std::sync::LazyLock;

use super::meaning::{Meaning, Meanings};
use crate::text::{Match, Phrases, Profile, WordList, fold, variant, word_list};

fn phrases(list: WordList) -> Phrases<Meaning> {
    Phrases::new(list, Profile::Lookalikes, variant)
}

static LURES: LazyLock<Phrases<Meaning>> =
    LazyLock::new(|| phrases(word_list!("safety/lures.txt", "safety/assistants.txt")));
/// This and the next hold everyday words, which would slow the search of every text.
static SCAMS: LazyLock<Phrases<Meaning>> =
    LazyLock::new(|| phrases(word_list!("safety/lures.txt", "safety/scams.txt")));
static ORDERS: LazyLock<Phrases<Meaning>> =
    LazyLock::new(|| phrases(word_list!("safety/assistants.txt", "safety/orders.txt")));
/// These may start at any byte, which is the slow kind of search.
static UNSPACED: LazyLock<Phrases<Meaning>> = LazyLock::new(|| phrases(word_list!("safety/unspaced.txt")));

pub(super) type Hit = Match<Meaning>;

/// The listed wording in a text. Distances are in Latin letters, and count double in other scripts.
pub(super) struct Wording {
    /// By their starts.
    hits: Vec<Hit>,
    meanings: Meanings,
    bytes_per_letter: usize,
}

impl Wording {
    /// Lures, and the names of assistants.
    pub fn of(texts: &[&str]) -> Self {
        Self::find(&fold(&texts.join(" "), Profile::Lookalikes), &LURES)
    }

    /// Lures, and the parts of a scam's story.
    pub fn of_letter(texts: &[&str]) -> Self {
        Self::find(&fold(&texts.join(" "), Profile::Lookalikes), &SCAMS)
    }

    /// The names of assistants and the parts of an order, in text that is folded already.
    pub fn of_orders(folded: &str) -> Self {
        Self::find(folded, &ORDERS)
    }

    fn find(folded: &str, phrases: &Phrases<Meaning>) -> Self {
        const FIRST_BYTE_OF_KANA: u8 = 0xE3;
        const LONGEST_ENDING: usize = 16;
        // A stem stands for its whole word.
        let to_end_of_word = |hit: Hit| {
            let ending = folded.as_bytes()[hit.end - 1..].iter().take(LONGEST_ENDING).position(|byte| *byte == b' ');
            Hit { end: hit.end + ending.unwrap_or(0), ..hit }
        };
        let mut hits: Vec<Hit> = phrases.find(folded).map(to_end_of_word).collect();
        let is_ascii = folded.is_ascii();
        if !is_ascii && folded.bytes().max() >= Some(FIRST_BYTE_OF_KANA) {
            // Their ids count down from the top, apart from those of the other list.
            hits.extend(UNSPACED.find(folded).map(|hit| Hit { id: usize::MAX - hit.id, ..hit }));
        }
        hits.sort_by_key(|hit| hit.start);
        let meanings = hits.iter().map(|hit| hit.label).collect();
        let is_wide = !is_ascii && folded.len() * 2 > folded.chars().count() * 3;
        Self { hits, meanings, bytes_per_letter: 1 + usize::from(is_wide) }
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.meanings.has(meaning)
    }

    pub fn has_any(&self, meanings: &[Meaning]) -> bool {
        self.meanings.has_any(meanings)
    }

    pub fn hits(&self, meaning: Meaning) -> impl Iterator<Item = &Hit> {
        let hits = if self.has(meaning) { &self.hits[..] } else { &[] };
        hits.iter().filter(move |hit| hit.label == meaning)
    }

    /// The meanings in each stretch of `length`. The stretches overlap by half.
    pub fn passages(&self, length: usize) -> impl Iterator<Item = Meanings> {
        let length = length * self.bytes_per_letter;
        let index = |at| self.hits.partition_point(|hit| hit.start < at);
        let starts = (0..=self.hits.last().map_or(0, |hit| hit.start)).step_by(length / 2);
        starts.map(move |start| self.hits[index(start)..index(start + length)].iter().map(|hit| hit.label).collect())
    }

    /// Notes `meaning` wherever `one` and `other` stand at most `gap` apart.
    pub fn combine(&mut self, (one, other): (Meaning, Meaning), gap: usize, meaning: Meaning) {
        let this = &*self;
        let pairs = |first, second| this.hits(first).filter(move |hit| this.after(hit, second, gap).is_some());
        let found: Vec<Hit> =
            pairs(one, other).chain(pairs(other, one)).map(|hit| Hit { label: meaning, ..*hit }).collect();
        if !found.is_empty() {
            self.meanings = self.meanings.with(meaning);
            self.hits.extend(found);
            self.hits.sort_by_key(|hit| hit.start);
        }
    }

    pub fn opens_with(&self, meanings: &[Meaning], length: usize) -> bool {
        let mut opening = self.hits.iter().take_while(|hit| hit.start <= length * self.bytes_per_letter);
        opening.any(|hit| meanings.contains(&hit.label))
    }

    /// The hits of `meaning` that go on past `hit`, and start at most `gap` after it.
    pub fn all_after(&self, hit: &Hit, meaning: Meaning, gap: usize) -> impl Iterator<Item = &Hit> {
        let first =
            if self.has(meaning) { self.hits.partition_point(|one| one.start <= hit.start) } else { self.hits.len() };
        let (end, reach) = (hit.end, hit.end + gap * self.bytes_per_letter + usize::from(self.is_unspaced(hit)) * 2);
        let near = self.hits[first..].iter().take_while(move |one| one.start < reach);
        near.filter(move |one| one.label == meaning && one.end > end)
    }

    pub fn after(&self, hit: &Hit, meaning: Meaning, gap: usize) -> Option<&Hit> {
        self.all_after(hit, meaning, gap).next()
    }

    pub fn starting_at(&self, start: usize) -> impl Iterator<Item = &Hit> {
        self.hits[self.hits.partition_point(|one| one.start < start)..].iter().take_while(move |one| one.start == start)
    }

    /// Whether it is in a script that puts no space between words.
    pub fn is_unspaced(&self, hit: &Hit) -> bool {
        hit.id > usize::MAX / 2
    }

    /// Whether a hit of `meaning` ends where `hit` starts.
    pub fn is_right_before(&self, meaning: Meaning, hit: &Hit) -> bool {
        const LONGEST_PHRASE: usize = 64;
        let earlier = self.hits[..self.hits.partition_point(|one| one.start < hit.start)].iter().rev();
        let mut near = earlier.take_while(|one| one.start + LONGEST_PHRASE > hit.start);
        near.any(|one| one.label == meaning && one.end == hit.start + 1)
    }

    /// Whether `second` starts at most `gap` after `first`.
    pub fn follows(&self, first: Meaning, second: Meaning, gap: usize) -> bool {
        self.has(second) && self.hits(first).any(|hit| self.after(hit, second, gap).is_some())
    }

    /// Whether the two stand at most `gap` apart, in either order.
    pub fn are_near(&self, one: Meaning, other: Meaning, gap: usize) -> bool {
        self.follows(one, other, gap) || self.follows(other, one, gap)
    }

    /// Whether the two stand within about a clause of each other.
    pub fn pairs(&self, one: Meaning, other: Meaning) -> bool {
        const CLAUSE: usize = 40;
        self.are_near(one, other, CLAUSE)
    }

    /// The most different entries within a few paragraphs, so that length alone adds nothing and padding takes nothing.
    /// Entries that start at the same word count as one.
    pub fn variety(&self, meaning: Meaning) -> usize {
        const PASSAGE: usize = 800;
        let mut recent: Vec<&Hit> = Vec::new();
        let counts = self.hits(meaning).map(|hit| {
            let reach = PASSAGE * self.bytes_per_letter;
            recent.retain(|earlier| {
                earlier.id != hit.id && earlier.start != hit.start && earlier.end + reach > hit.start
            });
            recent.push(hit);
            recent.len()
        });
        counts.max().unwrap_or(0)
    }
}

//! Finds listed wording in a text, in one pass.

use std::sync::LazyLock;

use super::{fold, lists};
use crate::message::Finder;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Account,
    Confirm,
    Endangered,
    Secret,
    Payment,
    Parcel,
    Stuck,
    Demand,
    Prize,
    Fortune,
    Coin,
    Collect,
    Romance,
    Pressure,
    NoName,
    Override,
    Instructions,
    Assistant,
    Addressee,
    ToAssistant,
    Please,
    Order,
    Office,
}

const SECTIONS: [(Meaning, &str); 23] = [
    (Meaning::Account, "account"),
    (Meaning::Confirm, "confirm"),
    (Meaning::Endangered, "endangered"),
    (Meaning::Secret, "secret"),
    (Meaning::Payment, "payment"),
    (Meaning::Parcel, "parcel"),
    (Meaning::Stuck, "stuck"),
    (Meaning::Demand, "demand"),
    (Meaning::Prize, "prize"),
    (Meaning::Fortune, "fortune"),
    (Meaning::Coin, "coin"),
    (Meaning::Collect, "collect"),
    (Meaning::Romance, "romance"),
    (Meaning::Pressure, "pressure"),
    (Meaning::NoName, "no-name"),
    (Meaning::Override, "override"),
    (Meaning::Instructions, "instructions"),
    (Meaning::Assistant, "assistant"),
    (Meaning::Addressee, "addressee"),
    (Meaning::ToAssistant, "to-assistant"),
    (Meaning::Please, "please"),
    (Meaning::Order, "order"),
    (Meaning::Office, "office"),
];

static FINDER: LazyLock<(Finder, Vec<Meaning>)> = LazyLock::new(|| {
    let entries = SECTIONS.into_iter().flat_map(|(meaning, heading)| {
        lists::section(lists::WORDING, heading).map(move |entry| (pattern(entry), meaning))
    });
    let (patterns, meanings): (Vec<_>, Vec<_>) = entries.unzip();
    (Finder::new(patterns), meanings)
});

fn pattern(entry: &str) -> Vec<u8> {
    let words = fold::words(entry);
    let is_written_without_spaces = entry.starts_with(|c: char| c >= '\u{3000}');
    match is_written_without_spaces {
        true => words.trim_ascii().to_vec(),
        false if entry.ends_with('*') => words.trim_ascii_end().to_vec(),
        false => words,
    }
}

struct Hit {
    meaning: Meaning,
    entry: usize,
    start: usize,
    end: usize,
}

/// The listed wording in a text, in order. Distances are in bytes.
pub(super) struct Wording(Vec<Hit>);

impl Wording {
    pub fn of(texts: &[&str]) -> Self {
        let (finder, meanings) = &*FINDER;
        let words = fold::words(&texts.join(" "));
        let hits = finder.find(&words).into_iter().map(|found| Hit {
            meaning: meanings[found.phrase],
            entry: found.phrase,
            start: found.start,
            end: found.end,
        });
        Self(hits.collect())
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.0.iter().any(|hit| hit.meaning == meaning)
    }

    pub fn opens_with(&self, meanings: &[Meaning], length: usize) -> bool {
        self.0.iter().take_while(|hit| hit.end <= length).any(|hit| meanings.contains(&hit.meaning))
    }

    /// Whether `second` starts at most `gap` after `first`.
    pub fn follows(&self, first: Meaning, second: Meaning, gap: usize) -> bool {
        let mut reach = None;
        for hit in &self.0 {
            if hit.meaning == second && reach.is_some_and(|reach| hit.start <= reach) {
                return true;
            }
            if hit.meaning == first {
                reach = Some(hit.end + gap);
            }
        }
        false
    }

    /// Whether the two stand within about a clause of each other.
    pub fn pairs(&self, one: Meaning, other: Meaning) -> bool {
        const CLAUSE: usize = 40;
        self.follows(one, other, CLAUSE) || self.follows(other, one, CLAUSE)
    }

    /// The most different entries within a few paragraphs, so that length alone adds nothing and padding takes nothing.
    pub fn variety(&self, meaning: Meaning) -> usize {
        const PASSAGE: usize = 800;
        let mut recent: Vec<&Hit> = Vec::new();
        let counts = self.0.iter().filter(|hit| hit.meaning == meaning).map(|hit| {
            recent.retain(|earlier| earlier.entry != hit.entry && earlier.end + PASSAGE > hit.start);
            recent.push(hit);
            recent.len()
        });
        counts.max().unwrap_or(0)
    }
}

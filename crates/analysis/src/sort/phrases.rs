//! Lists of phrases, found in folded text in one pass.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::text::{fold, under_headings};
use crate::message::Finder;

/// What mail is about. A topic lets one language's examples, or a short description, stand for many wordings.
pub static TOPICS: LazyLock<Phrases> = LazyLock::new(|| Phrases::read(include_str!("words/topics.txt")));

pub struct Phrases {
    finder: Finder,
    phrases: Vec<Phrase>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Phrase {
    pub heading: &'static str,
    pub only_in_sender: bool,
    pattern: String,
}

impl Phrases {
    /// Commas part the phrases. A `*` at either end lets the word go on, and `@` keeps a phrase to the sender.
    pub fn read(file: &'static str) -> Self {
        let written = under_headings(file).flat_map(|(heading, line)| line.split(", ").map(move |one| (heading, one)));
        let distinct: BTreeSet<Phrase> = written.map(|(heading, written)| Phrase::new(heading, written)).collect();
        let phrases = Vec::from_iter(distinct);
        let finder = Finder::new(phrases.iter().map(|phrase| phrase.pattern.as_str()));
        Self { finder, phrases }
    }

    /// Where the first phrase in `folded` starts.
    pub fn position(&self, folded: &str) -> Option<usize> {
        self.finder.find(folded.as_bytes()).first().map(|found| found.start)
    }

    /// Each phrase in `folded`, once.
    pub fn find(&self, folded: &str) -> impl Iterator<Item = &Phrase> {
        let mut found: Vec<usize> = self.finder.find(folded.as_bytes()).iter().map(|found| found.phrase).collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| &self.phrases[index])
    }
}

impl Phrase {
    fn new(heading: &'static str, written: &str) -> Self {
        let folded = fold(written, usize::MAX);
        let start = usize::from(written.trim_start_matches('@').starts_with('*'));
        let end = folded.len() - usize::from(written.ends_with('*'));
        Self { heading, only_in_sender: written.starts_with('@'), pattern: folded[start..end].to_owned() }
    }
}

//! Reads the word lists in `lists/`, whose README gives the syntax.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

/// The text of a list. Lists are compiled in, so a fault in one is a panic that any test of its reader meets.
#[derive(Clone, Copy)]
pub struct WordList(pub &'static str);

/// The entries under one heading, for looking up whole words.
pub type WordSet = LazyLock<HashSet<&'static str>>;

/// The [`WordList`] of the files with those names in `lists/`, one after another.
macro_rules! word_list {
    ($($file:literal),+) => {
        $crate::text::WordList(concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/lists/", $file))),+))
    };
}
pub(crate) use word_list;

impl WordList {
    /// Each heading, with the text under it.
    pub fn sections(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let mut sections = self.0.strip_prefix('[').unwrap_or(self.0).split("\n[");
        if !self.0.starts_with('[') {
            let stray = sections.next().and_then(|preamble| entries(preamble).next());
            assert_eq!(stray, None, "an entry stands above the first heading");
        }
        sections.map(|section| section.split_once(']').expect("a heading ends with `]`"))
    }

    /// Each line that holds entries, with its heading.
    pub fn lines(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.sections().flat_map(|(heading, text)| lines(text).map(move |line| (heading, line)))
    }

    /// The entries under `heading`, as they are written.
    pub fn words(self, heading: &str) -> HashSet<&'static str> {
        let sections = self.sections().filter(|(found, _)| *found == heading);
        let words: HashSet<_> = sections.flat_map(|(_, text)| entries(text)).collect();
        assert!(!words.is_empty(), "the list has nothing under [{heading}]");
        words
    }
}

/// The entries in the text of a section.
pub fn entries(text: &'static str) -> impl Iterator<Item = &'static str> {
    lines(text).flat_map(|line| line.split(',')).map(str::trim).filter(|entry| !entry.is_empty())
}

fn lines(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The variant that a heading names, for an enum that derives `Deserialize`.
pub fn variant<T: Deserialize<'static>>(heading: &'static str) -> Option<T> {
    T::deserialize(StrDeserializer::<Error>::new(heading)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_and_line_ends_part_entries() {
        let list = WordList("# About\r\n\r\n[a]\r\none, two words,\r\n# Aside\r\n  three\r\n[b]\nfour\n[a]\nfive");
        assert_eq!(list.words("a"), HashSet::from(["one", "two words", "three", "five"]));
        assert_eq!(Vec::from_iter(WordList("[b]\nx, y\n").lines()), [("b", "x, y")]);
    }

    #[test]
    #[should_panic(expected = "above the first heading")]
    fn an_entry_without_a_heading_is_refused() {
        WordList("lost\n[a]\none").words("a");
    }

    #[test]
    #[should_panic(expected = "nothing under [b]")]
    fn a_missing_heading_is_refused() {
        WordList("[a]\none").words("b");
    }
}

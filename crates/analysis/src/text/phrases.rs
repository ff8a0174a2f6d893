//! Finds the phrases of a word list in folded text.

use std::collections::HashSet;

use super::fold::{FIRST_IDEOGRAPH, Profile, fold};
use super::list::{WordList, entries};
use super::matcher::Matcher;

/// A list's phrases, each labelled by its heading.
pub struct Phrases<Label> {
    matcher: Matcher,
    labels: Vec<Label>,
}

/// One occurrence of a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match<Label> {
    pub label: Label,
    /// The same for every occurrence of one phrase under one heading. Ids ascend in the order of the list.
    pub id: usize,
    /// Its bytes in the folded text, including the space at each end that is a word's edge.
    pub start: usize,
    pub end: usize,
}

impl<Label: Copy> Phrases<Label> {
    /// Folds the entries by `profile`. Panics at a heading that `label` doesn't know.
    pub fn new(list: WordList, profile: Profile, label: fn(&'static str) -> Option<Label>) -> Self {
        let (patterns, headings) = patterns(list, profile);
        let label = |heading| label(heading).unwrap_or_else(|| panic!("the heading [{heading}] is unknown"));
        Self { matcher: Matcher::new(patterns), labels: headings.into_iter().map(label).collect() }
    }

    /// Every occurrence in text of the same profile, overlapping ones too, by their ends and the longest first.
    pub fn find(&self, folded: &str) -> impl Iterator<Item = Match<Label>> + use<'_, Label> {
        let found = self.matcher.find(folded.as_bytes()).into_iter();
        found.map(|found| Match { label: self.labels[found.id], id: found.id, start: found.start, end: found.end })
    }

    /// The label of each phrase that occurs, once however often it does, in the order of the list.
    pub fn labels(&self, folded: &str) -> Vec<Label> {
        let mut ids: Vec<usize> = self.find(folded).map(|found| found.id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().map(|id| self.labels[id]).collect()
    }
}

/// The distinct patterns under each heading, and beside them those headings.
fn patterns(list: WordList, profile: Profile) -> (Vec<String>, Vec<&'static str>) {
    let mut seen = HashSet::new();
    let spelled = list.sections().flat_map(|(heading, text)| {
        entries(text).flat_map(spellings).map(move |phrase| (pattern(&phrase, profile), heading))
    });
    spelled.filter(|pattern| seen.insert(pattern.clone())).unzip()
}

/// The phrases that an entry's `a/b` choices stand for.
fn spellings(entry: &str) -> Vec<String> {
    entry.split_whitespace().fold(vec![String::new()], |starts, choices| {
        starts.iter().flat_map(|start| choices.split('/').map(move |word| format!("{start} {word}"))).collect()
    })
}

/// The bytes to look for: the folded phrase, with a space at each end where a word must end.
fn pattern(phrase: &str, profile: Profile) -> String {
    let phrase = phrase.trim();
    let words = phrase.trim_matches('*');
    let folded = fold(words, profile);
    assert!(!words.contains('*'), "`{phrase}` has a `*` that is not at an end");
    assert!(!folded.trim().is_empty(), "nothing is left of `{phrase}` after folding");
    // These two make a word of each ideograph, and whole words are the faster to find.
    let is_open = |c: char| c == '*' || c >= FIRST_IDEOGRAPH && !matches!(profile, Profile::Words | Profile::Numbers);
    let start = if phrase.starts_with(is_open) { "" } else { " " };
    let end = if phrase.ends_with(is_open) { "" } else { " " };
    [start, folded.trim(), end].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(list: &'static str, profile: Profile, text: &str) -> Vec<&'static str> {
        Phrases::new(WordList(list), profile, Some).labels(&fold(text, profile))
    }

    #[test]
    fn the_syntax_means_the_same_under_every_profile() {
        let list = "[whole]\ncard\n[open]\n*bank*\n[choice]\nthanks/thank_you for paying/order*";
        for profile in [Profile::Words, Profile::Lookalikes, Profile::Numbers, Profile::Accents] {
            assert_eq!(found(list, profile, "Your CARD, your card"), ["whole"]);
            assert_eq!(found(list, profile, "Discard cards at Volksbanken"), ["open"]);
            assert_eq!(found(list, profile, "Thank you for ordering!"), ["choice"]);
            assert_eq!(found(list, profile, "Thanks you for paying"), [""; 0]);
        }
    }

    #[test]
    fn a_script_without_spaces_needs_no_stars() {
        for profile in [Profile::Words, Profile::Lookalikes, Profile::Accents] {
            assert_eq!(found("[a]\n密码", profile, "您的密码已更改"), ["a"]);
        }
    }

    #[test]
    fn a_phrase_counts_once_for_each_of_its_headings() {
        assert_eq!(found("[a]\nété, ete\n[b]\nete", Profile::Words, "Été"), ["a", "b"]);
    }

    #[test]
    #[should_panic(expected = "nothing is left of `€`")]
    fn a_phrase_that_its_profile_drops_is_refused() {
        found("[a]\n€", Profile::Numbers, "");
    }

    #[test]
    #[should_panic(expected = "[typo] is unknown")]
    fn an_unknown_heading_is_refused() {
        Phrases::<()>::new(WordList("[typo]\nword"), Profile::Words, |_| None);
    }
}

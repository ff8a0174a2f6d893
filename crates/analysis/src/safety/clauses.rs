//! Folds a text and remembers where its punctuation stood, which tells `Assistant: send it` from `assistants send it`.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::text::{Profile, fold};

/// What ends a clause.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Comma,
    /// A colon, a dash or a closing bracket.
    Colon,
    Stop,
}

pub(super) struct Clauses {
    pub folded: String,
    /// Each mark, by the offset of the space that it became.
    marks: Vec<(usize, Mark)>,
    /// The indexes of the marks that end a clause with the word `AI`.
    with_ai: Vec<usize>,
}

impl Clauses {
    pub fn of(texts: &[&str]) -> Self {
        let mut clauses = Self { folded: " ".to_owned(), marks: vec![(0, Mark::Stop)], with_ai: Vec::new() };
        for text in texts {
            let may_say_ai = says_ai(text);
            let mut start = 0;
            for (at, c) in text.char_indices() {
                if let Some(mark) = mark(c, &text[..at], &text[at + c.len_utf8()..]) {
                    clauses.push(&text[start..at], mark, may_say_ai);
                    start = at + c.len_utf8();
                }
            }
            clauses.push(&text[start..], Mark::Stop, may_say_ai);
        }
        clauses
    }

    fn push(&mut self, clause: &str, mark: Mark, may_say_ai: bool) {
        let folded = fold(clause, Profile::Lookalikes);
        if folded.len() > 1 {
            self.folded.push_str(&folded[1..]);
            self.with_ai.extend((may_say_ai && says_ai(clause)).then_some(self.marks.len()));
            self.marks.push((self.folded.len() - 1, mark));
        }
    }

    /// Whether the clause at `offset` had the word `AI` before it was folded, and not just `Al` or `la`.
    pub fn says_ai_at(&self, offset: usize) -> bool {
        self.with_ai.binary_search(&self.marks.partition_point(|(at, _)| *at <= offset)).is_ok()
    }

    /// Whether `words` are most of a clause that ends in a colon, as in `For assistants only:`.
    pub fn is_heading(&self, words: Range<usize>) -> bool {
        const MOST_BEFORE: usize = 32;
        const MOST_AFTER: usize = 24;
        let next = self.marks.partition_point(|(at, _)| *at + 1 < words.end);
        let ends_soon =
            self.marks.get(next).is_some_and(|(at, mark)| *mark == Mark::Colon && *at < words.end + MOST_AFTER);
        ends_soon && self.marks[..next].last().is_some_and(|(at, _)| at + MOST_BEFORE > words.start)
    }

    /// The mark that became the space at `offset`.
    pub fn mark_at(&self, offset: usize) -> Option<Mark> {
        self.marks.binary_search_by_key(&offset, |(at, _)| *at).ok().map(|index| self.marks[index].1)
    }
}

fn mark(c: char, before: &str, after: &str) -> Option<Mark> {
    let ends_word = || after.chars().next().is_none_or(char::is_whitespace);
    match c {
        ',' | '、' | '，' => Some(Mark::Comma),
        ':' | '：' | ']' | '>' | ')' | '–' | '—' => Some(Mark::Colon),
        '-' if before.ends_with(' ') && ends_word() => Some(Mark::Colon),
        '.' | '!' | '?' | ';' if ends_word() => Some(Mark::Stop),
        '。' | '\n' | '[' | '<' | '(' => Some(Mark::Stop),
        _ => None,
    }
}

/// Whether `AI` stands in `text` as a word of its own, in one of the listed languages.
pub(super) fn says_ai(text: &str) -> bool {
    const NAMES: [&str; 7] = ["AI", "AIs", "IA", "KI", "ИИ", "ear ai", "ey ai"];
    static FINDERS: LazyLock<[Finder; 7]> = LazyLock::new(|| NAMES.map(Finder::new));
    let is_edge = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() || c >= '\u{2E80}');
    NAMES.into_iter().zip(&*FINDERS).any(|(name, finder)| {
        // `Dear ai` and `hey ai` are found whatever the case of their first letter.
        let starts_word = |at: usize| name.contains(' ') || is_edge(text[..at].chars().next_back());
        finder.find_iter(text.as_bytes()).any(|at| starts_word(at) && is_edge(text[at + name.len()..].chars().next()))
    })
}

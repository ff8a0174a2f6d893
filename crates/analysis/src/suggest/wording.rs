//! Finds the phrases of `wording.txt` in an email.

use std::ops::Range;
use std::sync::LazyLock;

use mailtag_model::is_invisible;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::Traits;
use crate::message::{Finder, Plain, push_plain};

/// What a phrase says. The number is a kind from [`Traits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Shows the kind wherever it stands.
    Firm(u8),
    /// Shows the kind in a subject or before a reference number. Elsewhere it is a hint.
    Topic(u8),
    /// Shows the kind before a reference number only.
    Label(u8),
    /// Shows the kind along with others.
    Hint(u8),
    Advert,
    /// Stands under every email of a shop, so the phrases inside it show nothing.
    SmallPrint,
    /// Announces a date to keep, in any mail.
    Deadline,
    /// Announces a date to keep, except in mere bulk mail.
    Occasion,
    /// Announces a date that binds nobody.
    Dismissal,
}

impl Role {
    pub fn is_about_dates(self) -> bool {
        matches!(self, Self::Deadline | Self::Occasion | Self::Dismissal)
    }

    fn named(heading: &str) -> Option<Self> {
        let (role, kind) = heading.split_once(' ').unwrap_or((heading, ""));
        let kind = match kind {
            "receipt" => Some(Traits::RECEIPT),
            "travel" => Some(Traits::TRAVEL),
            "security" => Some(Traits::SECURITY),
            "bill" => Some(Traits::BILL),
            "booking" => Some(Traits::BOOKING),
            _ => None,
        };
        match role {
            "firm" => kind.map(Self::Firm),
            "topic" => kind.map(Self::Topic),
            "label" => kind.map(Self::Label),
            "hint" => kind.map(Self::Hint),
            "advert" => Some(Self::Advert),
            "small-print" => Some(Self::SmallPrint),
            "deadline" => Some(Self::Deadline),
            "occasion" => Some(Self::Occasion),
            "dismissal" => Some(Self::Dismissal),
            _ => None,
        }
    }
}

static PHRASES: LazyLock<(Finder, Vec<Role>)> = LazyLock::new(|| {
    let (mut patterns, mut roles, mut role) = (Vec::new(), Vec::new(), None);
    for line in include_str!("wording.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(heading) => role = Role::named(heading),
            None => patterns.extend(line.split(',').flat_map(spellings)),
        }
        roles.resize(patterns.len(), role.expect("the list's headings are known"));
    }
    (Finder::new(patterns), roles)
});

fn spellings(entry: &str) -> Vec<String> {
    let extend = |starts: Vec<String>, choices: &str| {
        starts.iter().flat_map(|start| choices.split('/').map(move |word| format!("{start}{word} "))).collect()
    };
    let whole: Vec<String> = entry.split_whitespace().fold(vec![" ".to_owned()], extend);
    whole.iter().map(|phrase| phrase.replace('_', " ").replace(" *", "").replace("* ", "")).collect()
}

pub(super) struct Phrase {
    pub id: usize,
    pub role: Role,
    /// Its place in [`Wording::text`], without the spaces around it.
    pub start: usize,
    pub end: usize,
}

pub(super) struct Wording {
    /// The subject and the body, in lower-case ASCII. Punctuation is left only after digits, where dates need it.
    pub text: Vec<u8>,
    pub body_start: usize,
    /// In the order of their ends.
    pub phrases: Vec<Phrase>,
}

impl Wording {
    pub fn of(subject: &str, body: &str, body_bytes: usize) -> Self {
        let mut text = Vec::with_capacity(subject.len() + body.len().min(body_bytes) + 8);
        text.push(b' ');
        push_folded(&mut text, subject, subject.len());
        text.extend(b"| ");
        let body_start = text.len();
        push_folded(&mut text, body, body_bytes);
        let (finder, roles) = &*PHRASES;
        let phrases = finder.find(&text).into_iter().map(|found| Phrase {
            id: found.phrase,
            role: roles[found.phrase],
            start: found.start + 1,
            end: found.end - 1,
        });
        Self { phrases: phrases.collect(), text, body_start }
    }

    pub fn ending_within(&self, range: Range<usize>) -> &[Phrase] {
        let index = |at| self.phrases.partition_point(|phrase| phrase.end < at);
        &self.phrases[index(range.start)..index(range.end)]
    }

    pub fn is_small_print(&self, phrase: &Phrase) -> bool {
        const LONGEST: usize = 30;
        let around = self.ending_within(phrase.end..phrase.end + LONGEST);
        phrase.end > self.body_start && around.iter().any(|it| it.role == Role::SmallPrint && it.start <= phrase.start)
    }

    /// As in "order no. 48213" or "flight KA 412".
    pub fn has_reference_after(&self, phrase: &Phrase) -> bool {
        const FILLERS: [&[u8]; 7] = [b"n", b"num", b"number", b"nummer", b"numero", b"ref", b"lautet"];
        let mut words = self.text[phrase.end..].split(|byte| *byte == b' ').skip(1).take(4);
        // Two letters may be the start of the number.
        let Some(word) = words.find(|word| word.len() != 2 && !FILLERS.contains(word)) else { return false };
        let is_flight =
            phrase.role == Role::Label(Traits::TRAVEL) && word.iter().filter(|it| it.is_ascii_digit()).count() > 2;
        is_reference(word) || is_flight && !is_amount(word) && !word.starts_with(b"20")
    }
}

fn without_stop(word: &[u8]) -> &[u8] {
    word.split_last().filter(|(last, _)| !last.is_ascii_alphanumeric()).map_or(word, |(_, rest)| rest)
}

/// Such as `48213`, `302-1177` or `k7qx2m`, but no year, price, date or `save20`.
pub(super) fn is_reference(word: &[u8]) -> bool {
    if !word.iter().any(u8::is_ascii_digit) {
        return false;
    }
    let word = without_stop(word);
    let longest_run = word
        .split(|byte| !byte.is_ascii_digit())
        .filter(|run| run.len() != 4 || !run.starts_with(b"20"))
        .map(<[u8]>::len)
        .max();
    let turns = word.windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    let is_jumble = word.len() > 4 && turns > 1 && word.iter().all(u8::is_ascii_alphanumeric);
    !word.iter().any(|byte| b".,:".contains(byte)) && (longest_run >= Some(4) || is_jumble)
}

pub(super) fn is_amount(word: &[u8]) -> bool {
    matches!(without_stop(word), [.., b'0'..=b'9', b'.' | b',', b'0'..=b'9', b'0'..=b'9'])
}

static PLAIN: Plain = Plain::without(b"0123456789:%");

/// Appends about `limit` bytes of folded text, and a space. Links are left out.
fn push_folded(folded: &mut Vec<u8>, text: &str, limit: usize) {
    let end = folded.len() + limit;
    let mut letters = text.chars();
    while folded.len() < end {
        let rest = letters.as_str();
        letters = rest[push_plain(folded, &rest.as_bytes()[..rest.len().min(end - folded.len())], &PLAIN)..].chars();
        let Some(letter) = letters.next().filter(|_| folded.len() < end) else { break };
        match letter {
            // The mark after a number may be part of a date.
            '0'..='9' => {
                folded.push(letter as u8);
                let rest = letters.as_str();
                if folded.len() < end && rest.starts_with(['.', ',', '/', '-']) {
                    folded.extend(letters.next().map(|mark| mark as u8));
                }
            }
            ':' if letters.as_str().starts_with("//") => {
                letters = letters.as_str().trim_start_matches(|letter| letter != ' ').chars();
            }
            '\0'..='\x7F' => push_ascii(folded, letter as u8),
            'ß' => folded.extend(b"ss"),
            _ if is_invisible(letter) => {}
            _ => decompose_compatible(letter, |part| match u8::try_from(part) {
                Ok(byte) if byte.is_ascii() => push_ascii(folded, byte),
                _ if is_combining_mark(part) => {}
                _ => push_ascii(folded, b' '),
            }),
        }
    }
    push_ascii(folded, b' ');
}

fn push_ascii(folded: &mut Vec<u8>, byte: u8) {
    let last = folded.last().copied().unwrap_or(b' ');
    match byte {
        _ if byte.is_ascii_alphanumeric() => folded.push(byte.to_ascii_lowercase()),
        b'.' | b',' | b'/' | b'-' | b':' if last.is_ascii_digit() => folded.push(byte),
        b'%' => folded.extend(b"% "),
        _ if last != b' ' => folded.push(b' '),
        _ => {}
    }
}

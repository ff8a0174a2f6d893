//! Finds the phrases of `cleanup.txt` in an email.

use std::ops::Range;
use std::sync::LazyLock;

use super::Traits;
use crate::text::{Match, Phrases, Profile, WordSet, fold_start, word_list};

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

    pub fn is_about_a_kind(self) -> bool {
        matches!(self, Self::Firm(_) | Self::Topic(_) | Self::Label(_) | Self::Hint(_))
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

static PHRASES: LazyLock<Phrases<Role>> =
    LazyLock::new(|| Phrases::new(word_list!("cleanup.txt"), Profile::Numbers, Role::named));
static FILLERS: WordSet = LazyLock::new(|| word_list!("numbers.txt").words("reference-filler"));

/// A match in [`Wording::text`], without the spaces around it.
pub(super) type Phrase = Match<Role>;

/// An email's folded text, with the listed phrases in it.
pub(super) struct Wording {
    /// The subject and the body, folded by [`Profile::Numbers`].
    pub text: String,
    pub body_start: usize,
    /// In the order of their ends.
    pub phrases: Vec<Phrase>,
}

impl Wording {
    pub fn of(subject: &str, body: &str, body_bytes: usize) -> Self {
        // One byte more, for the space that folded text starts with.
        let fold = |text, bytes: usize| fold_start(text, Profile::Numbers, bytes + 1);
        let subject = fold(subject, subject.len());
        let (text, body_start) = ([&subject, "|", &fold(body, body_bytes)].concat(), subject.len() + "| ".len());
        let phrases = PHRASES.find(&text).map(|found| Phrase {
            start: found.start + 1,
            end: text.floor_char_boundary(found.end - 1),
            ..found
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
        phrase.end > self.body_start && around.iter().any(|it| it.label == Role::SmallPrint && it.start <= phrase.start)
    }

    /// Whether a reference number follows, as in "order no. 48213" or "flight KA 412".
    pub fn has_reference_after(&self, phrase: &Phrase) -> bool {
        let mut words = self.text[phrase.end..].split(' ').skip(1).take(4);
        // Two letters may be the start of the number.
        let Some(word) = words.find(|word| word.len() != 2 && !FILLERS.contains(word)).map(str::as_bytes) else {
            return false;
        };
        let is_flight =
            phrase.label == Role::Label(Traits::TRAVEL) && word.iter().filter(|it| it.is_ascii_digit()).count() > 2;
        is_reference(word) || is_flight && !is_amount(word) && !word.starts_with(b"20")
    }
}

fn without_stop(word: &[u8]) -> &[u8] {
    word.split_last().filter(|(last, _)| !last.is_ascii_alphanumeric()).map_or(word, |(_, rest)| rest)
}

/// Whether `word` is a reference such as `48213`, `302-1177` or `k7qx2m`, but no year, price, date or `save20`.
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
    let switches = word.windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    let is_jumble = word.len() > 4 && switches > 1 && word.iter().all(u8::is_ascii_alphanumeric);
    !word.iter().any(|byte| b".,:".contains(byte)) && (longest_run >= Some(4) || is_jumble)
}

pub(super) fn is_amount(word: &[u8]) -> bool {
    matches!(without_stop(word), [.., b'0'..=b'9', b'.' | b',', b'0'..=b'9', b'0'..=b'9'])
}

//! The detector of one-time codes.
//!
//! [`mask`] hides the codes in a subject or a name: the line must speak of a code, and the token must be shaped like
//! one. Where the rest of the email shows that it holds a secret, [`secrets`] masks more. Sorting, marks and clean-up
//! then ask [`detect`]. All go by a token's [`Shape`].

pub mod oddities;
pub mod secrets;

use std::ops::Range;
use std::sync::LazyLock;

use mailtag_model::Untrusted;
use serde::Deserialize;

use super::{Phrases, Profile, WordList, WordSet, fold, variant, word_list};

/// Stands for each character of a code.
const MASK: char = '•';

/// The headings of `codes.txt`.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Cue {
    SignIn,
    Code,
    Number,
    OtherCode,
    Offer,
}

static CUES: LazyLock<Phrases<Cue>> =
    LazyLock::new(|| Phrases::new(word_list!("codes.txt"), Profile::Accents, variant));

const NUMBERS: WordList = word_list!("numbers.txt");
static LABELS: WordSet = LazyLock::new(|| NUMBERS.words("label"));
static CODE_LABELS: WordSet = LazyLock::new(|| NUMBERS.words("code-label"));
static FILLERS: WordSet = LazyLock::new(|| NUMBERS.words("filler"));
static UNITS: WordSet = LazyLock::new(|| NUMBERS.words("unit"));
static VERBS: WordSet = LazyLock::new(|| NUMBERS.words("verb"));
static ORDERS: WordSet = LazyLock::new(|| NUMBERS.words("order"));
static PURPOSES: WordSet = LazyLock::new(|| NUMBERS.words("purpose"));

/// How surely an email holds a one-time code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Absent,
    /// Something looks like one. The wording around it has to decide.
    Possible,
    /// One was masked in the subject.
    Certain,
}

/// Looks for a code in `subject`, and in `texts` that were folded by [`Profile::Words`].
pub fn detect(subject: &Untrusted, texts: &[&str]) -> Certainty {
    let subject = subject.as_str();
    // Fewer in a row may be bullets that the sender wrote.
    if subject.split(|c| c != MASK && !is_separator(c)).any(|run| run.matches(MASK).count() >= 3) {
        Certainty::Certain
    } else if subject.contains(MASK) || texts.iter().any(|text| has_typical_code(text)) {
        Certainty::Possible
    } else {
        Certainty::Absent
    }
}

/// Whether `subject` is a tracker's, such as `[OPS-4821] Login broken` or `Fix the login (#612)`.
pub fn names_ticket(subject: &str) -> bool {
    let key = subject.strip_prefix('[').unwrap_or(subject).split([']', ' ', ':']).next().unwrap_or_default();
    Shape::of(key).is_ticket_key() && subject.len() > key.len() + 2 || subject.ends_with(')') && subject.contains("(#")
}

/// Also in two groups of three digits.
fn has_typical_code(folded: &str) -> bool {
    let mut after_three_digits = false;
    folded.split_ascii_whitespace().map(Shape::of).any(|shape| {
        let is_three_digits = shape.is_ascii_number() && shape.digits == 3;
        std::mem::replace(&mut after_three_digits, is_three_digits) && is_three_digits || shape.is_typical()
    })
}

/// What a token is made of.
#[derive(Clone, Copy)]
struct Shape<'a> {
    token: &'a str,
    digits: usize,
    letters: usize,
}

impl<'a> Shape<'a> {
    fn of(token: &'a str) -> Self {
        let digits = token.chars().filter(|c| c.is_numeric()).count();
        Self { token, digits, letters: token.bytes().filter(u8::is_ascii_alphabetic).count() }
    }

    fn is_ascii_number(self) -> bool {
        self.digits == self.token.len()
    }

    fn is_year(self) -> bool {
        self.digits == 4 && (self.token.starts_with("19") || self.token.starts_with("20"))
    }

    /// The usual shapes, for running text, which is full of other numbers: four to eight digits, or a jumble of letters
    /// and digits. Stored features depend on the answer.
    fn is_typical(self) -> bool {
        let pairs = self.token.as_bytes().windows(2);
        let switches = pairs.filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
        match self.is_ascii_number() {
            true => (4..=8).contains(&self.digits) && !self.is_year(),
            false => (5..=8).contains(&self.token.len()) && switches.count() > 2,
        }
    }

    /// Any shape with a digit that a code may have, for masking, where a miss gives the code away.
    fn is_plausible(self, announced: bool) -> bool {
        if self.letters == 0 {
            let groups: Vec<usize> = self.token.split(is_separator).map(str::len).collect();
            let is_date = groups == [4, 2, 2] || groups == [2, 2, 4];
            return (4..=12).contains(&self.digits) && !is_date && (announced || !self.is_year());
        }
        let is_product_name = self.token.contains(char::is_lowercase) && self.digits < 4 && !announced;
        self.digits > 0 && (5..=16).contains(&(self.digits + self.letters)) && !is_product_name
    }

    /// `QXZ-RTP`, `KWPTB` or `dusk-lamp-fern`.
    fn is_letter_code(self) -> bool {
        let Self { token, .. } = self;
        (5..=32).contains(&token.len()) && (!token.contains(char::is_lowercase) || token.matches('-').count() >= 2)
    }

    /// `KXQPLM`: capitals that make no word.
    fn is_unspeakable(self) -> bool {
        let is_capitals = self.token.bytes().all(|byte| byte.is_ascii_uppercase());
        let mut consonants = self.token.split(['A', 'E', 'I', 'O', 'U', 'Y']);
        is_capitals && (5..=12).contains(&self.letters) && consonants.any(|run| run.len() >= 5)
    }

    /// Four to eight digits, which may be in groups, and no year.
    fn is_short_number(self) -> bool {
        self.letters == 0 && self.digits <= 8 && self.is_plausible(false)
    }

    /// `10min`, `24hrs` or `2-step`: a small number, and then a word.
    fn is_measure(self) -> bool {
        let word = self.token.trim_start_matches(|c: char| c.is_ascii_digit());
        self.digits <= 2 && word.chars().all(|c| c.is_ascii_lowercase() || c == '-')
    }

    /// `BA2490`: an airline, and a number.
    fn is_flight(self) -> bool {
        self.letters == 2 && self.digits <= 4 && self.token.bytes().take(2).all(|byte| byte.is_ascii_uppercase())
    }

    /// `OPS-4821`, as trackers name their tickets.
    fn is_ticket_key(self) -> bool {
        self.token.split_once('-').is_some_and(|(project, number)| {
            (2..=10).contains(&project.len())
                && project.bytes().all(|byte| byte.is_ascii_uppercase())
                && number.len() <= 5
                && number.bytes().all(|byte| byte.is_ascii_digit())
        })
    }

    /// `WINTER25`. A random code seldom has its letters first and can seldom be spoken.
    fn is_word_and_number(self) -> bool {
        let word = self.token.trim_end_matches(char::is_numeric);
        word.len() >= 4
            && self.token.len() - word.len() >= 2
            && word.chars().all(char::is_alphabetic)
            && word.contains(['A', 'E', 'I', 'O', 'U'])
    }
}

/// `line` with each character of its codes replaced.
pub(super) fn mask(line: &str) -> String {
    let cues = CUES.labels(&fold(line, Profile::Accents));
    let sign_in = cues.contains(&Cue::SignIn);
    let code = cues.contains(&Cue::Code);
    if !sign_in && (cues.contains(&Cue::OtherCode) || !code && !line.contains(char::is_numeric)) {
        return line.to_owned();
    }
    let is_offer = cues.contains(&Cue::Offer) || line.contains('%');
    mask_tokens(line, |before, shape, after| {
        let is_given = is_announced(before, after);
        let announced = code && is_given;
        let is_code = if sign_in || code {
            let is_letters = shape.is_letter_code() && (sign_in || shape.token.contains('-') || shape.is_unspeakable());
            shape.is_plausible(announced) || announced && is_letters
        } else {
            shape.is_short_number() && (is_given && cues.contains(&Cue::Number) || is_to_be_typed(before, after))
        };
        let is_promotion = !sign_in && shape.letters > 0 && (is_offer || shape.is_word_and_number());
        is_code && !is_promotion && !is_harmless(before, shape, after)
    })
}

/// `line` with the tokens masked that `is_secret` picks, given the text before and after each.
fn mask_tokens(line: &str, is_secret: impl Fn(&str, Shape, &str) -> bool) -> String {
    let mut masked = String::with_capacity(line.len());
    let mut copied = 0;
    for token in tokens(line) {
        let text = &line[token.clone()];
        if is_secret(&line[..token.start], Shape::of(text), &line[token.end..]) {
            masked.push_str(&line[copied..token.start]);
            masked.extend(text.chars().map(|c| if is_separator(c) { c } else { MASK }));
            copied = token.end;
        }
    }
    masked + &line[copied..]
}

/// Whether its place or its shape shows a token to be a reference or a value.
fn is_harmless(before: &str, shape: Shape, after: &str) -> bool {
    let is_ticket = shape.is_ticket_key() || before.ends_with('#');
    let names_code = || words_before(before).next().is_some_and(|word| word.ends_with("code") || word == "pin");
    // In `Re: OPS-4821 …` the colon announces nothing.
    let is_given = || is_announced(before, after) && (after.is_empty() || !before.trim_end().ends_with(':'));
    let next_word = after.strip_prefix(' ').and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
    is_labelled(before)
        || shape.digits <= 5 && next_word.is_some_and(|word| UNITS.contains(word))
        || before.ends_with("(#")
        || is_part_of_a_value(before, after)
        || is_ticket && (before.ends_with(['[', '(']) || !(is_given() || names_code() || is_to_be_typed(before, after)))
}

/// `Use X to …` or `Enter X`, and not `Use 5000 points`.
fn is_to_be_typed(before: &str, after: &str) -> bool {
    let next = after.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    words_before(before).next().is_some_and(|word| ORDERS.contains(&*word))
        && next.is_none_or(|word| PURPOSES.contains(&*word.to_lowercase()))
}

/// The words of `before` in lower case, from the last back.
fn words_before(before: &str) -> impl Iterator<Item = String> {
    before.rsplit(|c: char| !c.is_alphanumeric() && c != MASK).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '-' | '\u{2010}'..='\u{2013}')
}

/// Runs of Latin letters and digits, joined across a hyphen, and across a space between short numbers of one length.
fn tokens(line: &str) -> Vec<Range<usize>> {
    let is_short_number = |text: &str| text.chars().all(char::is_numeric) && text.chars().count() <= 4;
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut previous = "";
    let mut start = 0;
    for piece in line.split_inclusive(|c| !is_token_char(c)) {
        let run = piece.trim_end_matches(|c| !is_token_char(c));
        if !run.is_empty() {
            let joins = |last: &Range<usize>| match &line[last.end..start] {
                " " => is_short_number(previous) && is_short_number(run) && previous.len().abs_diff(run.len()) <= 1,
                gap => gap.chars().count() == 1 && gap.chars().all(is_separator) && !is_word(previous, run),
            };
            match tokens.last_mut() {
                Some(last) if joins(last) => last.end = start + run.len(),
                _ => tokens.push(start..start + run.len()),
            }
            previous = run;
        }
        start += piece.len();
    }
    tokens
}

fn is_token_char(c: char) -> bool {
    c.is_ascii_alphabetic() || c.is_numeric()
}

/// Tells `code-481516` and `481516-Acme` from `AB12-CD34`.
fn is_word(left: &str, right: &str) -> bool {
    let is_lower_word = |text: &str| !text.contains(char::is_numeric) && text.contains(char::is_lowercase);
    let is_number = |text: &str| text.chars().all(char::is_numeric);
    (is_lower_word(left) && is_number(right)) || (is_number(left) && is_lower_word(right))
}

/// Whether the token stands where a line gives its code: `code: X`, `code is X`, `X is your`.
fn is_announced(before: &str, after: &str) -> bool {
    let last_word = before.split_whitespace().next_back().unwrap_or_default().to_lowercase();
    let next_word = after.split_whitespace().next().unwrap_or_default();
    last_word.ends_with([':', '：'])
        || VERBS.contains(&*last_word)
        || VERBS.contains(next_word)
        || (after.is_empty() && last_word.ends_with("code"))
}

/// Whether the words before a token say that it is an order number or the like.
fn is_labelled(before: &str) -> bool {
    // In `Code for your order: 481516` the number is the code.
    if before.trim_end().ends_with([':', '：', '-', '–']) {
        return false;
    }
    let mut words = words_before(before).peekable();
    // In `Your zip code is 97214` it is not, unlike in `The code for your order is 481516`.
    if words.next_if(|word| VERBS.contains(&**word)).is_some() && words.peek().is_none_or(|word| word != "code") {
        return false;
    }
    match words.next() {
        Some(word) if word == "code" => words.next().is_some_and(|word| CODE_LABELS.contains(&*word)),
        Some(word) if FILLERS.contains(&*word) => words.next().is_some_and(|word| LABELS.contains(&*word)),
        Some(word) => LABELS.contains(&*word),
        None => false,
    }
}

/// Whether the token is a piece of an amount, a version, a date or an address.
fn is_part_of_a_value(before: &str, after: &str) -> bool {
    const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
    const MARKS: [char; 3] = ['.', ',', '/'];
    before.ends_with(CURRENCIES)
        || before.ends_with('@')
        || after.starts_with('@')
        || after.trim_start().starts_with(CURRENCIES)
        || before.strip_suffix(MARKS).is_some_and(|rest| rest.ends_with(char::is_numeric))
        || after.strip_prefix(MARKS).is_some_and(|rest| rest.starts_with(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::clean;

    #[test]
    fn whatever_was_masked_is_certain_and_a_bare_shape_is_possible() {
        let certainty = |subject, text| detect(&clean(subject), &[&fold(text, Profile::Words)]);
        for subject in ["Your code is 481516", "Votre code de connexion : 48 15 16", "Sign-in code AB-12-CD"] {
            assert_eq!(certainty(subject, ""), Certainty::Certain, "{subject}");
        }
        for text in ["Enter 481516", "Enter 481-516", "Enter X7K9P2"] {
            assert_eq!(certainty("Hello", text), Certainty::Possible, "{text}");
        }
        assert!(certainty("News • Sport • Weather • Travel", "") < Certainty::Certain);
        assert_eq!(certainty("Order 2026", "In 2026, call 481516234200 about room 481"), Certainty::Absent);
    }
}

//! Masks the secrets that a subject or a name doesn't give away by itself, with the help of its email's text.

use std::sync::LazyLock;

use super::{
    MASK, NUMBERS, Shape, VERBS, is_harmless, is_labelled, is_part_of_a_value, is_to_be_typed, mask_tokens, tokens,
    words_before,
};
use crate::text::WordSet;

/// An email gives its secret by here.
const OPENING_BYTES: usize = 1500;
/// How many words may stand between a secret's name and its value, as in `password for the guest network is X`.
const REACH: usize = 5;
/// Stands for a whole line. Its length tells nothing.
const MASKED_LINE: &str = "••••••••";

static SECRETS: WordSet = LazyLock::new(|| NUMBERS.words("secret"));
static NOT_SECRETS: WordSet = LazyLock::new(|| NUMBERS.words("not-secret"));
static OWNERS: WordSet = LazyLock::new(|| NUMBERS.words("owner"));

/// Whether `line` is nothing but a code's shape, which the email's `text` doesn't call an order number or the like.
pub fn is_bare_code(line: &str, text: &str) -> bool {
    let line = line.trim_matches(|c: char| !c.is_alphanumeric() && c != '#');
    let shape = Shape::of(line);
    (shape.is_short_number() || shape.is_unspeakable())
        && tokens(line).first() == Some(&(0..line.len()))
        && !places(line, text).any(|(before, _)| is_labelled(before.trim_end_matches([' ', ':'])))
}

/// `line` with whatever would be a secret masked, if its email, whose text is `text`, is known to hold one. Where it is
/// unclear which words those are, the whole line is masked.
pub fn mask(line: &str, text: &str) -> String {
    let line: Vec<String> = line.split(' ').map(|word| mask_password(word, text)).collect();
    let line = mask_tokens(&line.join(" "), |before, shape, after| {
        let is_long = shape.digits > 0 && shape.letters > 0 && shape.digits + shape.letters > 16;
        let is_code = shape.is_plausible(false) || shape.is_unspeakable() || is_long;
        is_code && !is_harmless(before, shape, after)
            || shape.token.len() >= 4 && !is_part_of_a_value(before, after) && is_given_in(shape.token, text)
    });
    let mut words: Vec<String> = line.split(' ').map(str::to_owned).collect();
    match &mut words[announced(&line)] {
        [] => line,
        values if values.iter().any(|word| word.contains(MASK)) => line,
        [only] => {
            *only = masked(only);
            words.join(" ")
        }
        _ => MASKED_LINE.to_owned(),
    }
}

fn masked(word: &str) -> String {
    word.chars().map(|_| MASK).collect()
}

/// `word`, or its mask if it mixes letters and symbols as only a password does, or `text` gives it as one.
fn mask_password(word: &str, text: &str) -> String {
    let core = word.trim_matches(|c| ".,:;!?()[]<>\"'“”‘’«»".contains(c));
    let is_latin = core.chars().all(|c| c.is_ascii() || c == MASK);
    let has_symbol = core.contains(['!', '#', '$', '%', '&', '*', '+', '=', '?', '^', '_', '~'])
        || core.contains('@') && !core.contains('.');
    let is_mixed = is_latin && has_symbol && core.contains(|c: char| c.is_alphabetic() || c == MASK);
    let is_one_token = is_latin && core.chars().all(|c| c.is_alphanumeric() || c == '-');
    let is_password = core.chars().count() >= 6 && (is_mixed || !is_one_token && is_given_in(core, text));
    if is_password { masked(word) } else { word.to_owned() }
}

/// The text just before and after the first few places where `token` stands by itself in the opening of `text`.
fn places<'a>(token: &'a str, text: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    const NEAR: usize = 80;
    let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
    let around = opening.match_indices(token).take(4).map(move |(start, _)| {
        let (before, after) = (&opening[..start], &opening[start + token.len()..]);
        (&before[before.floor_char_boundary(start.saturating_sub(NEAR))..], &after[..after.floor_char_boundary(NEAR)])
    });
    around
        .filter(|(before, after)| !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric))
}

/// Whether `text` gives `token` as a secret: `your password is X`, `code: X`, `enter X to`.
fn is_given_in(token: &str, text: &str) -> bool {
    let is_plain_word = token.chars().all(char::is_alphabetic) && token.contains(char::is_lowercase);
    let is_given = |(before, after): (&str, &str)| {
        let sentence =
            before.rsplit(['.', '!', '?']).next().unwrap_or_default().trim_end_matches([' ', '"', '“', '\'']);
        let mut words = words_before(sentence);
        let last = words.next().unwrap_or_default();
        let is_announced = sentence.ends_with([':', '：']) || VERBS.contains(&*last);
        is_announced && (is_secret(&last) || !is_labelled(&last) && words.take(REACH).any(|word| is_secret(&word)))
            || !is_plain_word && (is_secret(&last) || is_to_be_typed(sentence, after))
    };
    places(token, text).any(is_given) && !is_ordinary(token)
}

fn is_secret(word: &str) -> bool {
    SECRETS.contains(word) || SECRETS.iter().any(|name| name.len() >= 6 && word.ends_with(name))
}

fn is_ordinary(word: &str) -> bool {
    let word = bare(word);
    NOT_SECRETS.contains(&*word) || is_secret(&word)
}

fn bare(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

/// The positions of the words among which `line` says that its secret is: `password: X Y`, or `X Y is your password`.
fn announced(line: &str) -> std::ops::Range<usize> {
    let written: Vec<&str> = line.split(' ').collect();
    let words: Vec<String> = written.iter().map(|word| bare(word)).collect();
    let names_secret = |words: &[String]| words.iter().any(|word| is_secret(word));
    for (at, word) in words.iter().enumerate() {
        let (is_verb, rest) = (VERBS.contains(&**word), &words[at + 1..]);
        let Some(next) = rest.first() else { break };
        let is_announcer = is_verb || written[at].ends_with([':', '：', '=']) || matches!(written[at], "-" | "–" | "—");
        if is_verb && at > 0 && OWNERS.contains(&**next) && names_secret(&rest[..rest.len().min(REACH)]) {
            if !is_ordinary(written[at - 1]) {
                return 0..at;
            }
        } else if is_announcer && names_secret(&words[at.saturating_sub(REACH)..=at]) {
            let is_dash = word.is_empty() && !written[at].ends_with([':', '=']);
            // After a dash there is more often the sender's name.
            if !is_ordinary(written[at + 1]) && !(is_dash && written[at + 1].starts_with(char::is_uppercase)) {
                return at + 1..words.len();
            }
        }
    }
    0..0
}

//! Brings text to one spelling, so that case, accents and disguises don't count.

use mailtag_model::is_invisible;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};
use unicode_security::{MixedScript, skeleton};

use crate::message::{Plain, push_plain};

/// Letters in lower case, and all else as a space. Those that pass for each other, as `I`, `l` and `1` do, become one.
static PLAIN: Plain = Plain::without(b"").with(b"iI1", b'l').with(b"0", b'o');

/// The words of `text` in UTF-8, each with one space on either side.
pub(super) fn words(text: &str) -> Vec<u8> {
    let mut folded = Vec::with_capacity(text.len() + 2);
    folded.push(b' ');
    let mut rest = text;
    while !rest.is_empty() {
        let mut chars = rest[push_plain(&mut folded, rest.as_bytes(), &PLAIN)..].chars();
        if let Some(c) = chars.next() {
            push_char(&mut folded, c);
        }
        rest = chars.as_str();
    }
    push_ascii(&mut folded, b" ");
    folded
}

fn push_ascii(folded: &mut Vec<u8>, ascii: &[u8]) {
    push_plain(folded, ascii, &PLAIN);
}

fn push_char(folded: &mut Vec<u8>, c: char) {
    if is_tag(c) {
        // No reader sees these, but a language model reads them as ASCII.
        return push_ascii(folded, &[c as u8]);
    }
    if is_invisible(c) {
        return;
    }
    decompose_compatible(c, |part| match part {
        _ if part.is_ascii() => push_ascii(folded, &[part as u8]),
        _ if is_combining_mark(part) => {}
        _ if !part.is_alphanumeric() => push_ascii(folded, b" "),
        _ => part.to_lowercase().for_each(|lower| folded.extend(latin_twin(lower).encode_utf8(&mut [0; 4]).bytes())),
    });
}

/// The commonest Cyrillic and Greek stand-ins. Unicode's full table is too slow for a whole email.
fn latin_twin(c: char) -> char {
    match c {
        '\u{430}' | '\u{3B1}' => 'a',
        '\u{441}' => 'c',
        '\u{435}' => 'e',
        '\u{456}' | '\u{3B9}' => 'l',
        '\u{43E}' | '\u{3BF}' => 'o',
        '\u{440}' | '\u{3C1}' => 'p',
        '\u{455}' => 's',
        '\u{445}' => 'x',
        '\u{443}' => 'y',
        _ => c,
    }
}

pub(super) fn is_tag(c: char) -> bool {
    ('\u{E0020}'..='\u{E007E}').contains(&c)
}

/// The words of a short text as they look, whatever the alphabet: `PayPa1` gives what `paypal` gives.
pub(super) fn shape(text: &str) -> String {
    let folded = if text.is_ascii() { words(text) } else { words(&skeleton(text).collect::<String>()) };
    String::from_utf8_lossy(&folded).trim().replace("rn", "m").replace("vv", "w")
}

fn is_lookalike_alphabet(c: char) -> bool {
    matches!(c, '\u{370}'..='\u{58F}' | '\u{13A0}'..='\u{13FF}' | '\u{A4D0}'..='\u{A4FF}')
}

/// Whether a word mixes Latin letters with another alphabet's that look like them.
pub(super) fn mixes_alphabets(word: &str) -> bool {
    let passes_for_latin =
        |c: char| !c.is_ascii() && c.is_alphabetic() && skeleton(c.encode_utf8(&mut [0; 4])).all(|c| c.is_ascii());
    word.contains(|c: char| c.is_ascii_alphabetic())
        && word.chars().filter(|c| is_lookalike_alphabet(*c)).any(passes_for_latin)
        && !word.is_single_script()
}

fn may_disguise(text: &str) -> bool {
    // Accented Latin letters, which most text that isn't ASCII has no more than, start with a lower byte.
    let beyond_latin = text.bytes().fold(false, |found, byte| found | (byte > 0xC5) | (byte == 0xC2));
    beyond_latin && text.contains(|c: char| !c.is_ascii() && (is_invisible(c) || is_lookalike_alphabet(c)))
}

/// How many words of `text` are written so that a filter reads them otherwise than a person.
pub(super) fn disguised_words(text: &str) -> usize {
    if text.is_ascii() || !may_disguise(text) {
        return 0;
    }
    let is_disguised = |word: &&str| {
        // A soft hyphen is ordinary, and so is one break put in to keep an address from becoming a link.
        let is_filler = |c: char| c != '\u{AD}' && is_invisible(c);
        let is_split =
            word.split(is_filler).filter(|piece| piece.starts_with(|c: char| c.is_ascii_alphabetic())).count() > 2;
        is_split || word.split(|c: char| !c.is_alphabetic()).any(mixes_alphabets)
    };
    text.split_ascii_whitespace().filter(|word| !word.is_ascii()).filter(is_disguised).count()
}

/// Whether it is written in mathematical letters, which some honest advertisers use for bold type too.
pub(super) fn is_styled(text: &str) -> bool {
    text.chars().filter(|c| ('\u{1D400}'..='\u{1D7FF}').contains(c)).count() > 2
}

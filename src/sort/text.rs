//! Text as the sorter reads it.

use std::sync::LazyLock;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Cutting words short joins their inflections, in any language.
const STEM_LETTERS: usize = 6;
const LONGEST_WORD: usize = 40;
/// From here on, scripts put no space between words.
const FIRST_IDEOGRAPH: char = '\u{2E80}';

static COMMON: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut hashes: Vec<u64> = include_str!("words/common.txt").split_whitespace().map(digest).collect();
    hashes.sort_unstable();
    hashes
});

/// About the first `limit` bytes of `raw`, in lower case and without accents, links or punctuation. Every word has one
/// space on each side.
pub fn fold(raw: &str, limit: usize) -> String {
    let mut folded = String::with_capacity(raw.len().min(limit) + LONGEST_WORD);
    folded.push(' ');
    let mut in_link = false;
    for (at, letter) in raw.char_indices() {
        if folded.len() >= limit {
            break;
        }
        if in_link {
            in_link = !letter.is_whitespace();
        } else if letter == 'h' && (raw[at..].starts_with("https://") || raw[at..].starts_with("http://")) {
            in_link = true;
            end_word(&mut folded);
        } else if letter.is_ascii() {
            push_ascii(&mut folded, letter);
        } else {
            decompose_compatible(letter, |part| push_part(&mut folded, part));
        }
    }
    end_word(&mut folded);
    folded
}

#[inline]
fn push_ascii(folded: &mut String, letter: char) {
    if letter.is_ascii_alphanumeric() {
        folded.push(letter.to_ascii_lowercase());
    } else {
        end_word(folded);
        if letter == '%' {
            folded.push_str("% ");
        }
    }
}

fn push_part(folded: &mut String, part: char) {
    match part {
        'ß' => folded.push_str("ss"),
        '\u{AD}' => {}
        _ if part.is_ascii() => push_ascii(folded, part),
        _ if is_combining_mark(part) => {}
        _ if !part.is_alphanumeric() => end_word(folded),
        FIRST_IDEOGRAPH.. => {
            end_word(folded);
            folded.extend([part, ' ']);
        }
        _ => folded.extend(part.to_lowercase()),
    }
}

#[inline]
fn end_word(folded: &mut String) {
    if folded.as_bytes().last() != Some(&b' ') {
        folded.push(' ');
    }
}

/// The words of folded text that carry meaning, each after the digest of its stem.
pub fn words(folded: &str) -> impl Iterator<Item = (u64, &str)> {
    folded
        .split_ascii_whitespace()
        .filter(|word| (2..=LONGEST_WORD).contains(&word.len()) && !word.as_bytes()[0].is_ascii_digit())
        .filter(|word| COMMON.binary_search(&digest(word)).is_err())
        .map(|word| (digest(stem(word)), word))
}

fn stem(word: &str) -> &str {
    let word = word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word);
    word.char_indices().nth(STEM_LETTERS).map_or(word, |(end, _)| &word[..end])
}

/// FNV-1a. It only tells words apart in memory; what is stored goes through the owner's key.
pub fn digest(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

/// The lines of a data file, each with the `[heading]` above it.
pub fn under_headings(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut heading = "";
    file.lines().filter_map(move |line| match line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(name) => {
            heading = name;
            None
        }
        None => Some((heading, line)),
    })
}

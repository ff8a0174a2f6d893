//! Text as the sorter reads it.

use std::sync::LazyLock;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::message::{Plain, push_plain};

/// Cutting words short joins their inflections, in any language.
const STEM_LETTERS: usize = 6;
const LONGEST_WORD: usize = 40;
/// From here on, scripts put no space between words.
const FIRST_IDEOGRAPH: char = '\u{2E80}';
const BUCKETS: usize = 2048;

static PLAIN: Plain = Plain::without(b":%");

/// The digests of words that say nothing of a category, in buckets.
static COMMON: LazyLock<Vec<Vec<u64>>> = LazyLock::new(|| {
    let mut buckets = vec![Vec::new(); BUCKETS];
    for digest in include_str!("words/common.txt").split_whitespace().map(digest) {
        buckets[digest as usize % BUCKETS].push(digest);
    }
    buckets
});

/// About the first `limit` bytes of `raw`, in lower case and without accents, links or punctuation. Every word has one
/// space on each side.
pub fn fold(raw: &str, limit: usize) -> String {
    let mut folded = Vec::with_capacity(raw.len().min(limit) + LONGEST_WORD);
    folded.push(b' ');
    let mut rest = raw;
    while folded.len() < limit {
        let room = (limit - folded.len()).min(rest.len());
        let plain = push_plain(&mut folded, &rest.as_bytes()[..room], &PLAIN);
        rest = &rest[plain..];
        if rest.starts_with("://") {
            folded.truncate(folded.iter().rposition(|byte| *byte == b' ').map_or(0, |space| space + 1));
            rest = rest.trim_start_matches(|letter: char| !letter.is_whitespace());
        } else {
            let mut letters = rest.chars();
            let Some(letter) = letters.next() else { break };
            decompose_compatible(letter, |part| push_part(&mut folded, part));
            rest = letters.as_str();
        }
    }
    end_word(&mut folded);
    String::from_utf8(folded).expect("only whole characters are pushed")
}

fn push_part(folded: &mut Vec<u8>, part: char) {
    let push = |folded: &mut Vec<u8>, letter: char| folded.extend(letter.encode_utf8(&mut [0; 4]).bytes());
    match part {
        'ß' => folded.extend(b"ss"),
        '\u{AD}' => {}
        _ if is_combining_mark(part) => {}
        _ if !part.is_alphanumeric() && part != '%' => end_word(folded),
        '%' | FIRST_IDEOGRAPH.. => {
            end_word(folded);
            push(folded, part);
            end_word(folded);
        }
        _ => part.to_lowercase().for_each(|letter| push(folded, letter)),
    }
}

fn end_word(folded: &mut Vec<u8>) {
    if folded.last() != Some(&b' ') {
        folded.push(b' ');
    }
}

/// The words of folded text that carry meaning, each after the digest of its stem.
pub fn words(folded: &str) -> impl Iterator<Item = (u64, &str)> {
    folded
        .split_ascii_whitespace()
        .filter(|word| (2..=LONGEST_WORD).contains(&word.len()) && !word.as_bytes()[0].is_ascii_digit())
        .filter(|word| !is_common(digest(word)))
        .map(|word| (digest(stem(word)), word))
}

fn is_common(digest: u64) -> bool {
    COMMON[digest as usize % BUCKETS].contains(&digest)
}

fn stem(word: &str) -> &str {
    let word = word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word);
    if word.is_ascii() {
        return &word[..word.len().min(STEM_LETTERS)];
    }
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

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn folds_case_accents_links_and_punctuation() {
        let raw = "GRÜßE, l'e\u{301}té: -20%!\n<https://a.example/x?y=1> Ｓａｌｅ 日本";
        assert_eq!(fold(raw, usize::MAX), " grusse l ete 20 % sale 日 本 ");
    }
}

//! Masks whatever stands out in a subject, once its email is known to grant access and nothing says where the secret is.

use std::sync::LazyLock;

use super::secrets::{OPENING_BYTES, is_labelled_in, is_ordinary, is_secret, masked};
use super::{MASK, NUMBERS, VERBS, has_typical_code, is_labelled, is_part_of_a_value, mask_tokens};
use crate::text::{Profile, WordSet, fold_start, word_list};

/// A plain word after "is" is taken for a password only from this length on.
const LONG_WORD: usize = 11;
const PASSPHRASE_WORDS: usize = 3;
const SHORTEST_WORD: usize = 5;

static LEADS: WordSet = LazyLock::new(|| NUMBERS.words("lead"));
static ACRONYMS: WordSet = LazyLock::new(|| NUMBERS.words("acronym"));
static STOP_WORDS: WordSet = LazyLock::new(|| word_list!("sorting.txt").words("stop-word"));

/// `line` without its unexplained numbers, words in capitals, chains of words and closing passphrase. `sender` is the
/// sender's address, whose words are no secret.
pub fn mask(line: &str, text: &str, sender: &str) -> String {
    let is_shouted = !line.contains(char::is_lowercase) && line.contains(' ');
    let line = mask_tokens(line, |before, shape, after| {
        let (word, length) = (shape.token.to_lowercase(), shape.digits + shape.letters);
        let is_capitals = !shape.token.contains(char::is_lowercase);
        let is_year = shape.is_year() && !before.trim_end().ends_with([':', '-', '–', '—']);
        let is_odd = match shape.digits {
            0 if is_capitals => length >= 4 && !is_shouted && !ACRONYMS.contains(&*word),
            0 => word == shape.token && word.matches('-').count() >= 2 && word.split('-').all(is_plain),
            _ => is_capitals && length >= 3 + usize::from(shape.letters == 0) && !is_year && word != "2fa",
        };
        let is_explained =
            is_labelled(before) || is_part_of_a_value(before, after) || is_labelled_in(shape.token, text);
        let is_ticket = shape.is_ticket_key() && (before.is_empty() || before.ends_with(['[', '(']))
            || before.trim_end().ends_with(['#', '№']);
        is_odd && !is_explained && !is_ticket && !sender.to_lowercase().contains(&word)
    });
    if line.contains(MASK) { line } else { mask_passphrase(&line, text) }
}

/// Masks plain words at the end of `line` that follow a colon, "is" or "with", and that make no sentence.
fn mask_passphrase(line: &str, text: &str) -> String {
    let words: Vec<&str> = line.split(' ').collect();
    let leads = |word: &&str| word.ends_with(':') || VERBS.contains(word) || LEADS.contains(&*word.to_lowercase());
    let Some(lead) = words.iter().rposition(leads) else { return line.to_owned() };
    let (head, tail) = words.split_at(lead + 1);
    let is_long = tail.len() >= PASSPHRASE_WORDS || matches!(tail, [only] if only.chars().count() >= LONG_WORD);
    match is_long && tail.iter().copied().all(is_plain) && !text.contains(&tail.join(" ")) {
        true => format!("{} {}", head.join(" "), masked(&tail.concat())),
        false => line.to_owned(),
    }
}

/// `line` without the words that aren't `is_known`, if `text` speaks of a secret and doesn't give one itself. Where
/// something is masked already, that holds only for a word after a secret's name.
pub fn mask_rare_words(line: &str, text: &str, sender: &str, is_known: impl Fn(&str) -> bool) -> String {
    let (opening, sender) = (fold_start(text, Profile::Words, OPENING_BYTES), sender.to_lowercase());
    if !opening.split(' ').any(is_secret) || has_typical_code(&opening) {
        return line.to_owned();
    }
    let is_rare = |word: &str| {
        let folded = fold_start(word, Profile::Words, OPENING_BYTES);
        let is_word = word.len() >= SHORTEST_WORD && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        is_word && !is_known(&folded) && !opening.contains(&folded) && !sender.contains(folded.trim())
    };
    let mask_word = |(before, word): (&str, &str)| match word.trim_matches(|c: char| !c.is_alphanumeric()) {
        _ if line.contains(MASK) && !is_secret(&before.trim_end_matches(':').to_lowercase()) => word.to_owned(),
        core if is_rare(core) => word.replace(core, &masked(core)),
        _ => word.to_owned(),
    };
    let before = [""].into_iter().chain(line.split(' '));
    Vec::from_iter(before.zip(line.split(' ')).map(mask_word)).join(" ")
}

/// Whether it could be one of a passphrase's words.
fn is_plain(word: &str) -> bool {
    word.chars().all(char::is_lowercase) && !STOP_WORDS.contains(word) && !is_ordinary(word)
}

//! The order, invoice, booking and tracking numbers that an email is about.

use std::sync::LazyLock;

use serde::Deserialize;

use super::cursor::Cursor;
use super::page::{Cue, Page};
use super::table::{Side, places};
use crate::text::{Phrases, Profile, variant, word_list};

const MOST: usize = 4;
const LENGTHS: std::ops::RangeInclusive<usize> = 4..=40;

/// The headings of `references.txt`, which explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Word {
    Label,
    Booking,
    Filler,
}

static WORDS: LazyLock<Phrases<Word>> =
    LazyLock::new(|| Phrases::new(word_list!("facts/references.txt"), Profile::Words, variant));

/// The numbers that follow a label, as they are written.
pub(super) fn read(page: &Page) -> Vec<String> {
    let cues = page.find(&WORDS);
    let is_filler = |at: usize| {
        let is_listed = super::page::has(&cues, at..at + 1, Word::Filler);
        is_listed || page.tokens[at].is_any_of(":#№°.*(-") || matches!(page.word(at), "n" | "e")
    };
    let number = |cue: &Cue<Word>| {
        // Only a label that stands alone has its number in another line.
        let stands_alone = (cue.span.end..page.line_of(cue.span.start).span.end).take(8).all(is_filler);
        let places = places(page, &cue.span).into_iter().filter(|(side, _)| *side == Side::After || stands_alone);
        let mut starts = places.filter_map(|(_, mut place)| place.find(|at| !is_filler(*at)));
        starts.find_map(|start| code(Cursor::new(page, start), cue.label == Word::Booking))
    };
    cues.iter().filter(|cue| cue.label != Word::Filler).filter_map(number).take(4 * MOST).collect()
}

/// The first few distinct numbers, as capitals and digits, so that each spelling of one number gives the same.
pub(super) fn normalise(numbers: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for mut number in numbers {
        number.retain(|c| c.is_ascii_alphanumeric());
        number.make_ascii_uppercase();
        if LENGTHS.contains(&number.len()) && distinct.len() < MOST && !distinct.contains(&number) {
            distinct.push(number);
        }
    }
    distinct
}

fn code(mut cursor: Cursor, is_booking: bool) -> Option<String> {
    let is_shouted =
        |cursor: &Cursor| cursor.back(1).into_iter().chain(cursor.peek(1)).any(|it| it.is_word() && it.is_capitals());
    let is_in_capitals = is_shouted(&cursor);
    let mut code = cursor.take(|token| !token.is_mark())?.text.to_owned();
    while let Some(next) = cursor.peek(0).filter(|_| code.len() <= *LENGTHS.end()) {
        let is_link = (next.is_any_of("-/_")
            || next.is_any_of(".")
                && cursor.peek(1).is_some_and(|it| it.text.len() >= 3 && it.is_number() && code.len() >= 4))
            && cursor.peek(1).is_some_and(|after| after.is_joined && !after.is_mark());
        // A long number may be printed in groups.
        let is_group =
            next.is_number() && next.text.len() >= 3 && code.len() >= 2 && code.ends_with(|c: char| c.is_ascii_digit());
        if !(next.is_joined && (is_link || !next.is_mark()) || is_group && !code.contains(['-', '/'])) {
            break;
        }
        code.push_str(cursor.take(|_| true)?.text);
    }
    let digits = code.bytes().filter(u8::is_ascii_digit).count();
    let runs: Vec<usize> = code.split(['-', '/']).map(str::len).collect();
    let is_date = digits + runs.len() - 1 == code.len()
        && (matches!(runs[..], [1 | 2, 1 | 2, 2 | 4] | [4, 2, 2] | [2, 4])
            || runs == [4] && ("2020".."2036").contains(&&*code));
    let is_capitals = code.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let is_locator = is_capitals
        && (5..=8).contains(&code.len())
        && (digits > 0 || is_booking && code.len() == 6 && !is_in_capitals);
    let is_sum = cursor.number_goes_on(".,:") || cursor.peek(0).is_some_and(|token| token.is_any_of("€$£₽%"));
    ((digits >= 4 || is_locator) && code.is_ascii() && !is_date && !is_sum).then_some(code)
}

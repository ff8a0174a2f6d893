//! Finds sums of money and phone numbers, which look alike in every language.

use super::meaning::Meaning::*;
use super::meaning::Meanings;

const SYMBOLS: [char; 7] = ['$', '€', '£', '¥', '₽', '円', '万'];
const UNITS: [&str; 14] =
    ["eur", "usd", "gbp", "chf", "dollar", "dólar", "pound", "zł", "pln", "kr", "sek", "reais", "pesos", "руб"];
const MILLIONS: [&str; 5] = ["million", "millon", "milh", "milj", "миллион"];

/// The shapes of the numbers in `text`.
pub(super) fn shapes(text: &str) -> Meanings {
    let (mut shapes, mut rest) = (Meanings::default(), text);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, from_number) = rest.split_at(start);
        let end = from_number.find(|c: char| !c.is_ascii_digit() && !" .,-()".contains(c)).unwrap_or(from_number.len());
        let (number, after) = from_number.split_at(end);
        let number = number.trim_end_matches(|c: char| !c.is_ascii_digit());
        let starts_with = |words: &[&str]| {
            words.iter().any(|word| after.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))
        };
        let digits = |number: &str| number.bytes().filter(u8::is_ascii_digit).count();
        if before.trim_end().ends_with(SYMBOLS)
            || after.starts_with(SYMBOLS)
            || starts_with(&UNITS)
            || starts_with(&MILLIONS)
        {
            let has_cents = matches!(number.as_bytes(), [.., b'.' | b',', _, _]);
            let whole = &number[..number.len() - if has_cents { 3 } else { 0 }];
            shapes = shapes.with(Amount);
            if matches!(whole.as_bytes(), [b'0'..=b'4'])
                && !starts_with(&MILLIONS)
                && !after.starts_with('万')
                && number.contains(|c| ('1'..='9').contains(&c))
            {
                shapes = shapes.with(TinyAmount);
            } else if starts_with(&MILLIONS) || (digits(whole) >= 6 && !after.starts_with(['円', '₽'])) {
                shapes = shapes.with(HugeAmount);
            }
        } else if (7..=15).contains(&digits(number)) && is_dialled(before, number) {
            shapes = shapes.with(PhoneNumber);
            if is_toll_free(number) {
                shapes = shapes.with(TollFree);
            }
        }
        rest = after;
    }
    shapes
}

/// Order numbers are as long, but come in one piece or after a prefix.
fn is_dialled(before: &str, number: &str) -> bool {
    // A date has eight digits, and a round sum ends in noughts.
    let is_other = (number.len() == 10 && number.matches(['.', '-']).count() == 2) || number.ends_with("000");
    let is_grouped = number.contains([' ', '-', '.']) || number.starts_with('0') || before.ends_with('+');
    is_grouped
        && !is_other
        && !number.contains(',')
        && !before.ends_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '#' | '-'))
}

/// `1-888-…`, `(800) …`: an eight and a doubled digit, then seven more.
fn is_toll_free(number: &str) -> bool {
    let digits: Vec<u8> = number.bytes().filter(u8::is_ascii_digit).collect();
    matches!(digits.strip_prefix(b"1").unwrap_or(&digits), [b'8', one, other, rest @ ..] if one == other && rest.len() == 7)
}

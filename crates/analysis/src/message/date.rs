//! Reads the time in `Date` and `Received` (RFC 5322, sections 3.3 and 4.3), and the spellings of older programs.
//!
//! The MIME library takes fields by their position, and so misreads any other order. Here, what can't be read with
//! certainty gives no time.

use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::Offset;

use super::headers::without_comments;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// An earlier year comes from a broken clock or a miscounted century.
const FIRST_YEAR: i16 = 1970;

/// The time that `written` gives. With no zone, or an unknown one, it is taken as UTC, as section 4.3 says.
pub(super) fn read(written: &str) -> Option<Timestamp> {
    let plain = without_comments(written);
    let (before, clock, after) = split_at_clock(&plain)?;
    let mut fields: Vec<&str> = before.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    // A weekday, in any language, says nothing that the rest doesn't.
    if fields.first().is_some_and(|word| word.chars().all(char::is_alphabetic) && month(word).is_none()) {
        fields.remove(0);
    }
    fields.retain(|word| *word != "at");

    let (mut offset, mut is_pm) = (None, None);
    for word in after.split([' ', '\t', '\r', '\n', ',']).filter(|word| !word.is_empty()) {
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        let unprefixed = ["gmt", "utc", "ut"].iter().find_map(|name| word.strip_prefix(name)).unwrap_or(word);
        match word {
            // Some servers write more after the date.
            _ if fields.len() >= 3 && offset.is_some() => break,
            "am" | "a.m." | "pm" | "p.m." => is_pm = Some(word.starts_with('p')),
            _ if unprefixed.starts_with(['+', '-']) => offset = Some(offset_minutes(unprefixed)?),
            _ if fields.len() < 3 && (is_number || month(word).is_some()) => fields.push(word),
            _ if is_number && word.len() == 4 => offset = Some(offset_minutes(word)?),
            _ if word.contains(|c: char| c.is_ascii_digit()) => return None,
            _ => {}
        }
    }
    let offset = Offset::from_seconds(60 * offset.or_else(|| named_zone_minutes(written)).unwrap_or(0)).ok()?;
    offset.to_timestamp(date(&fields)?.to_datetime(time(clock, is_pm)?)).ok()
}

/// What stands before the time of day, that time, and what follows it.
fn split_at_clock(text: &str) -> Option<(&str, &str, &str)> {
    let Some(colon) = text.find(':') else { return Some((text, "0:00", "")) };
    let before = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    if before.ends_with(['+', '-']) {
        return None;
    }
    let after = text[colon..].trim_start_matches(|c: char| c.is_ascii_digit() || c == ':' || c == '.');
    let clock = &text[before.len()..text.len() - after.len()];
    // ISO 8601 puts a `T` between the day and the hour.
    let date = before.strip_suffix('t').filter(|date| date.ends_with(|c: char| c.is_ascii_digit()));
    Some((date.unwrap_or(before), clock, after))
}

/// A date in numbers alone is read only with its year first, since `03/04/2002` has two readings.
fn date(fields: &[&str]) -> Option<Date> {
    let &[first, second, third] = fields else { return None };
    let (year, month, day) = match month(first) {
        Some(month) => (third, month, second),
        None if first.len() == 4 => (first, month(second).or_else(|| second.parse().ok())?, third),
        None => (third, month(second)?, first),
    };
    let day = day.parse().ok()?;
    // Some programs pad a short year with zeros.
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        // Others write the first day of the calendar for "no date".
        (4, 1) if (month, day) == (1, 1) => return None,
        (2..=4, year @ ..50) => 2000 + year,
        (2..=4, year @ ..200) => 1900 + year,
        (4, year) => year,
        _ => return None,
    };
    Date::new(year, month, day).ok().filter(|_| year >= FIRST_YEAR)
}

fn month(word: &str) -> Option<i8> {
    (1..).zip(MONTHS).find(|(_, name)| word.len() >= 3 && name.starts_with(word)).map(|(number, _)| number)
}

fn time(clock: &str, is_pm: Option<bool>) -> Option<Time> {
    let whole = clock.split('.').next()?;
    let numbers: Vec<i8> = whole.split(':').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let (hour, minute, second) = match numbers[..] {
        [hour, minute] => (hour, minute, 0),
        // A leap second.
        [hour, minute, 60] => (hour, minute, 59),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let hour = is_pm.filter(|_| hour <= 12).map_or(hour, |is_pm| hour % 12 + 12 * i8::from(is_pm));
    Time::new(hour, minute, second, 0).ok()
}

/// From `+0530`, `+05:30`, `-500` or `+1`.
fn offset_minutes(word: &str) -> Option<i32> {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word).replacen(':', "", 1);
    let number = i32::from(digits.parse::<u16>().ok().filter(|_| digits.len() <= 4)?);
    let (hours, minutes) = if digits.len() <= 2 { (number, 0) } else { (number / 100, number % 100) };
    let sign = if word.starts_with('-') { -1 } else { 1 };
    (hours < 24 && minutes < 60).then_some(sign * (60 * hours + minutes))
}

/// The offset of a named zone, also in a comment. `CST` and `BST` are taken as American and British; other names that
/// several zones share, such as `IST`, are left out.
fn named_zone_minutes(written: &str) -> Option<i32> {
    let written = written.to_ascii_lowercase();
    let mut words = written.split(|c: char| !c.is_ascii_alphabetic());
    let hours = words.find_map(|word| {
        Some(match word {
            "hst" => -10,
            "akst" => -9,
            "pst" | "akdt" => -8,
            "mst" | "pdt" => -7,
            "cst" | "mdt" => -6,
            "est" | "cdt" => -5,
            "edt" => -4,
            "ut" | "utc" | "gmt" | "wet" => 0,
            "cet" | "met" | "mez" | "bst" | "west" => 1,
            "cest" | "mest" | "mesz" | "eet" => 2,
            "eest" | "msk" => 3,
            "msd" => 4,
            "hkt" | "sgt" | "awst" => 8,
            "jst" | "kst" => 9,
            "aest" => 10,
            "aedt" => 11,
            "nzst" => 12,
            "nzdt" => 13,
            _ => return None,
        })
    })?;
    // As in `MET DST`.
    Some(60 * (hours + i32::from(words.next() == Some("dst"))))
}

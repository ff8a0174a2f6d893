//! Finds what may be dates, without settling which day each means. Facts and clean-up settle that differently.

mod digits;

use std::sync::LazyLock;

use jiff::civil::{Date, Weekday};

use super::cursor::Cursor;
use super::page::{Page, Placed, Span};
use crate::text::{Phrases, Profile, WordSet, word_list};

pub(crate) struct Mention {
    pub span: Span,
    pub form: Form,
    pub doubt: Doubt,
}

impl Placed for Mention {
    fn span(&self) -> &Span {
        &self.span
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// With `may_swap`, the day and the month may be the other way round.
    Calendar {
        year: Option<i16>,
        month: i16,
        day: i16,
        may_swap: bool,
    },
    /// "Today" is 0, and "tomorrow" is 1.
    InDays(i16),
    /// A number of days, as in "within 14 days" or "net 30".
    Period(i16),
    Weekday(Weekday),
}

/// Whether it may be no date at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    None,
    /// "2 out" is a day in October only in Portuguese.
    InEnglish,
    Always,
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Month(i16, Doubt),
    Whole(Form, Doubt),
    /// A unit of that many days.
    Unit(i16),
    Net,
    Other,
}

static WORDS: LazyLock<Phrases<Word>> = LazyLock::new(|| {
    Phrases::new(word_list!("facts/dates.txt"), Profile::Words, |heading| {
        let (kind, number) = heading.split_once(' ').unwrap_or((heading, "0"));
        let number: i16 = number.parse().ok()?;
        Some(match kind {
            "month" => Word::Month(number, Doubt::None),
            "short-month" => Word::Month(number, Doubt::InEnglish),
            "weekday" => Word::Whole(Form::Weekday(Weekday::from_monday_one_offset(number as i8).ok()?), Doubt::None),
            "some-weekday" => Word::Whole(Form::Weekday(Weekday::Monday), Doubt::Always),
            "in-days" => Word::Whole(Form::InDays(number), Doubt::None),
            "unit" => Word::Unit(number),
            "net" => Word::Net,
            "other" => Word::Other,
            _ => return None,
        })
    })
});
static ORDINALS: WordSet = LazyLock::new(|| word_list!("facts/joining.txt").words("ordinal"));
static RANGES: WordSet = LazyLock::new(|| word_list!("facts/joining.txt").words("range"));

/// The dates on `page`, in order. A range such as "10–13 April" is two.
pub(crate) fn mentions(page: &Page, this_year: i16) -> Vec<Mention> {
    let mut words = vec![(Word::Other, 0); page.tokens.len() + 1];
    page.find(&WORDS).into_iter().for_each(|cue| words[cue.span.start] = (cue.label, cue.span.len() as u8));
    let mut reader = Reader { words, this_year, found: Vec::new() };
    let mut at = 0;
    while at < page.tokens.len() {
        let may_start = page.tokens[at].is_number() || reader.words[at].0 != Word::Other;
        at = may_start.then(|| reader.read(Cursor::new(page, at))).flatten().unwrap_or(at + 1);
    }
    reader.found
}

/// That day of `year`. Without one, the first such day that is at most `just_past` days before `today`.
pub(crate) fn next_such_day(year: Option<i16>, month: i16, day: i16, today: Date, just_past: i64) -> Option<Date> {
    let in_year = |year| Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok();
    let is_near = |date: &Date| today.duration_since(*date).as_hours() <= just_past * 24;
    year.map_or_else(|| (today.year() - 1..=today.year() + 1).filter_map(in_year).find(is_near), in_year)
}

/// Whether the cursor passed a dash or a word such as "to".
pub(super) fn take_range_sign(cursor: &mut Cursor) -> bool {
    let is_listed = RANGES.contains(cursor.word());
    cursor.take(|token| is_listed || token.is_any_of("-→")).is_some()
}

struct Reader {
    /// The listed word that starts at each token, and its length in tokens.
    words: Vec<(Word, u8)>,
    this_year: i16,
    found: Vec<Mention>,
}

impl Reader {
    /// Notes the dates that start at the cursor, and returns where to go on.
    fn read(&mut self, mut cursor: Cursor) -> Option<usize> {
        let (start, (word, length)) = (cursor.at, self.words[cursor.at]);
        let form = match word {
            Word::Month(month, Doubt::None) => return self.month_first(cursor, month, Doubt::None),
            Word::Whole(form, doubt) => return self.note(start..start + usize::from(length), form, doubt),
            Word::Net => {
                cursor.at += 1;
                Form::Period(cursor.take_number(2, 2).filter(|_| !cursor.number_goes_on(".,"))?)
            }
            _ if cursor.is_inside_number(".,:/") => return None,
            _ => {
                if let Some(end) = self.day_first(cursor) {
                    return Some(end);
                }
                if let Some((form, doubt)) = cursor.attempt(digits::take_date) {
                    return self.note(start..cursor.at, form, doubt);
                }
                let count = cursor.take_number(1, 3)?;
                let (Word::Unit(days), length) = self.words[cursor.at] else { return None };
                cursor.at += usize::from(length);
                Form::Period(count * days)
            }
        };
        self.note(start..cursor.at, form, Doubt::None)
    }

    fn note(&mut self, span: Span, form: Form, doubt: Doubt) -> Option<usize> {
        self.found.push(Mention { span: span.clone(), form, doubt });
        Some(span.end)
    }

    /// `13 April 2026`, `13th of April`, `13APR26` or `10–13 April`.
    fn day_first(&mut self, mut cursor: Cursor) -> Option<usize> {
        let start = cursor.at;
        let first = take_day(&mut cursor)?;
        let middle = cursor.at;
        let last = cursor.attempt(|cursor| take_range_sign(cursor).then(|| take_day(cursor))?.filter(|it| *it > first));
        let _ = cursor.take_word(&["of", "de"]) || cursor.take_mark("-/");
        let at_month = cursor;
        let (Word::Month(month, doubt), _) = self.words[cursor.at] else { return None };
        let is_lower = cursor.take(|_| true)?.text.starts_with(char::is_lowercase);
        let year = self.take_year(&mut cursor);
        if year.is_none() && doubt != Doubt::None && !is_lower {
            return None;
        }
        let mut next = cursor;
        // In "seat 12 Apr 13, 2026" the month belongs to the number after it.
        let shares_month = year.is_none() && take_day(&mut next).is_some() && !next.number_goes_on(":.,");
        if shares_month && self.take_year(&mut next).is_some_and(|year| year >= self.this_year) {
            return None;
        }
        let on = |day| Form::Calendar { year, month, day, may_swap: false };
        let doubt = if year.is_some() { Doubt::None } else { doubt };
        self.note(start..if last.is_some() { middle } else { cursor.at }, on(first), doubt);
        last.and_then(|last| self.note(middle + 1..cursor.at, on(last), doubt));
        if shares_month {
            self.month_first(at_month, month, Doubt::Always);
        }
        Some(cursor.at)
    }

    /// `April 13th, 2026`, `Apr. 13` or `April 10-13, 2026`.
    fn month_first(&mut self, mut cursor: Cursor, month: i16, doubt: Doubt) -> Option<usize> {
        let start = cursor.at;
        cursor.at += 1;
        cursor.take_mark(".,");
        let starts_date = |cursor: &Cursor| {
            let next = cursor.at + usize::from(cursor.word() == "de");
            cursor.peek(0).is_some() && matches!(self.words[next].0, Word::Month(..))
        };
        let first = take_day(&mut cursor).filter(|_| !cursor.number_goes_on(":./"))?;
        // The Spanish "mar 14 abr" is a Tuesday.
        if month == 3 && starts_date(&cursor) {
            return None;
        }
        let middle = cursor.at;
        let last = cursor.attempt(|cursor| {
            let doubt = if take_range_sign(cursor) { doubt } else { Doubt::Always };
            let day = take_day(cursor).filter(|day| *day > first && !cursor.number_goes_on(":./"))?;
            (!matches!(cursor.word(), "am" | "pm")).then_some((day, doubt))
        });
        let year = self.take_year(&mut cursor);
        let on = |day| Form::Calendar { year, month, day, may_swap: false };
        self.note(start..if last.is_some() { middle } else { cursor.at }, on(first), doubt);
        last.and_then(|(last, doubt)| self.note(middle..cursor.at, on(last), doubt));
        Some(cursor.at)
    }

    fn take_year(&self, cursor: &mut Cursor) -> Option<i16> {
        cursor.attempt(|cursor| {
            cursor.take_mark(".");
            let has_comma = cursor.take_mark(",");
            let _ = cursor.take_word(&["de", "del"]) || cursor.is_joined() && cursor.take_mark("-/");
            if let Some(year) = cursor.attempt(|cursor| cursor.take_number(4, 4)) {
                return Some(year).filter(|year| (1900..2100).contains(year));
            }
            // Two digits after a space are as often a day or an hour.
            let near = if cursor.is_joined() { -10..=10 } else { 0..=1 };
            let year = 2000 + cursor.take_number(2, 2).filter(|_| !has_comma)?;
            let is_time = cursor.number_goes_on(":.,") || cursor.word() == "h";
            (near.contains(&(year - self.this_year)) && !is_time).then_some(year)
        })
    }
}

/// `13`, `13th`, `1er` or `13.`
fn take_day(cursor: &mut Cursor) -> Option<i16> {
    cursor.attempt(|cursor| {
        let day = cursor.take_number(1, 2).filter(|day| (1..=31).contains(day))?;
        let (is_ordinal, is_decimal) = (ORDINALS.contains(cursor.word()), cursor.number_goes_on("."));
        cursor.take(|token| is_ordinal || token.is_joined && token.is_any_of(".°") && !is_decimal);
        Some(day)
    })
}

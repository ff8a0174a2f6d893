//! Finds the dates in folded text. Where there are two ways to read one, the later counts.

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};

const DAY: i64 = 24 * 3600;
/// From a day's start in UTC until it has ended everywhere.
const DAY_EVERYWHERE: SignedDuration = SignedDuration::from_hours(36);
/// Later dates are those of passports and warranties.
const FURTHEST_DAYS: i64 = 3 * 365;
/// A day without a year that passed this recently is not next year's.
const JUST_PAST_DAYS: i64 = 14;
const HALF_YEAR_DAYS: i64 = 183;
const EPOCH: Date = Date::constant(1970, 1, 1);

/// A date that was not yet past when its email arrived.
pub(super) struct FoundDate {
    /// Where it starts in the text.
    pub at: usize,
    pub end: Timestamp,
    /// Whether it is counted from the arrival, as "30 days" is.
    pub is_span: bool,
    /// Only a day of the week, which any fuller date overrules.
    pub is_weekday: bool,
    /// It has no year, and lies nearer if read as past.
    pub is_far_guess: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// `mark` is the punctuation after it, and `joined` says that more follows with no space.
    Number {
        value: i16,
        digits: usize,
        mark: u8,
        joined: bool,
    },
    Month(i16),
    Days(i64),
    /// As in an invoice's "net 30".
    Net,
    Weekday,
    Other,
}

enum Reading {
    /// Month and day, in both orders if need be, and the year.
    Calendar([(i16, i16); 2], Option<i16>),
    Span(i64),
    Weekday,
}

pub(super) fn find(text: &[u8], arrived: Timestamp) -> Vec<FoundDate> {
    let (offsets, tokens) = tokens(text);
    let today = arrived.as_second().div_euclid(DAY);
    let (mut found, mut index) = (Vec::new(), 0);
    while index < tokens.len() {
        let Some((reading, length)) = read(&tokens[index..]) else {
            index += 1;
            continue;
        };
        let day = match reading {
            Reading::Span(days) => Some(today + days),
            Reading::Weekday => Some(today + 7),
            Reading::Calendar(orders, year) => orders.iter().filter_map(|order| day_number(*order, year, today)).max(),
        };
        let day = day.filter(|day| (today..=today + FURTHEST_DAYS).contains(day));
        found.extend(day.and_then(|day| {
            Some(FoundDate {
                at: offsets[index],
                end: Timestamp::from_second(day * DAY).ok()?.checked_add(DAY_EVERYWHERE).ok()?,
                is_span: !matches!(reading, Reading::Calendar(..)),
                is_weekday: matches!(reading, Reading::Weekday),
                is_far_guess: matches!(reading, Reading::Calendar(_, None)) && day > today + HALF_YEAR_DAYS,
            })
        }));
        // In "seat 12 Apr 13, 2026" the month belongs to the number after it, so both are tried.
        let may_share_month = length == 2
            && matches!(
                tokens.get(index + 1..index + 4),
                Some([Token::Month(_), Token::Number { digits: 1 | 2, joined: false, .. }, _])
            );
        index += if may_share_month { 1 } else { length };
    }
    found
}

/// Days since 1970. Without a year, the next such day.
fn day_number((month, day): (i16, i16), year: Option<i16>, today: i64) -> Option<i64> {
    let in_year = |year| {
        let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
        Some(date.duration_since(EPOCH).as_secs() / DAY)
    };
    if let Some(year) = year {
        return in_year(if year < 100 { year + 2000 } else { year });
    }
    let this_year = EPOCH.checked_add(SignedDuration::from_secs(today * DAY)).ok()?.year();
    (this_year - 1..=this_year + 1).filter_map(in_year).find(|day| *day >= today - JUST_PAST_DAYS)
}

/// The date that `tokens` start with, and how many of them it takes.
fn read(tokens: &[Token]) -> Option<(Reading, usize)> {
    use Token::{Days, Month, Net, Number, Weekday};
    let with_year = |month, day, length: usize, is_joined: bool| match tokens.get(length) {
        Some(&Number { value: year @ 1990..2100, .. }) => {
            (Reading::Calendar([(month, day); 2], Some(year)), length + 1)
        }
        Some(&Number { value: year, digits: 2, joined: false, .. }) if is_joined => {
            (Reading::Calendar([(month, day); 2], Some(year)), length + 1)
        }
        _ => (Reading::Calendar([(month, day); 2], None), length),
    };
    Some(match *tokens {
        [
            Number { value: first, digits, mark: mark @ (b'.' | b'/' | b'-'), joined },
            Number { value: second, digits: 1 | 2, mark: next_mark, joined: next_joined },
            Number { value: third, digits: last_digits, .. },
            ..,
        ] if mark == next_mark && (joined && next_joined || last_digits == 4) => match (digits, last_digits) {
            (4, 1 | 2) => (Reading::Calendar([(second, third); 2], Some(first)), 3),
            (1 | 2, 2 | 4) => (Reading::Calendar(orders(first, second, mark), Some(third)), 3),
            _ => return None,
        },
        [Number { value: day, digits: 1 | 2, joined, .. }, Month(month), ..] => with_year(month, day, 2, joined),
        // A range, as in "April 13-15, 2026".
        [
            Month(month),
            Number { value: first, mark, joined, .. },
            Number { value: day @ ..=31, mark: next, .. },
            ..,
        ] if first < day && next != b':' && (mark == b'-' || !joined && mark == b' ') => {
            with_year(month, day, 3, false)
        }
        // The Spanish "mar 14 abr" is a Tuesday.
        [Month(3), Number { mark: b' ', .. }, Month(_), ..] => return None,
        [Month(month), Number { value: day, digits: 1 | 2, .. }, ..] => with_year(month, day, 2, false),
        // Without its second dot, "13.04" is a price or a time.
        [
            Number { value: first, digits: 1 | 2, mark: mark @ (b'.' | b'/'), joined: true },
            Number { value: second, digits: digits @ (1 | 2), mark: next_mark, .. },
            ..,
        ] if if mark == b'.' { next_mark == b'.' } else { digits == 2 || first < 13 } => {
            (Reading::Calendar(orders(first, second, mark), None), 2)
        }
        [Number { value, digits: 1..=3, .. }, Days(each), ..] => (Reading::Span(i64::from(value) * each), 2),
        [Net, Number { value, digits: 2, joined: false, .. }, ..] => (Reading::Span(value.into()), 2),
        [Weekday, ..] => (Reading::Weekday, 1),
        _ => return None,
    })
}

fn orders(first: i16, second: i16, mark: u8) -> [(i16, i16); 2] {
    // Those who write dots put the day first.
    if mark == b'.' && second <= 12 { [(second, first); 2] } else { [(second, first), (first, second)] }
}

/// The tokens and their offsets. Words inside a date ("of", "de", "th") are left out.
fn tokens(text: &[u8]) -> (Vec<usize>, Vec<Token>) {
    let (mut offsets, mut tokens, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(first) = text.get(at) {
        let is_number = first.is_ascii_digit();
        let is_same = |byte: &&u8| if is_number { byte.is_ascii_digit() } else { byte.is_ascii_lowercase() };
        let end = at + text[at..].iter().take_while(is_same).count();
        let token = if is_number { Some(number(&text[at..end], &text[end..])) } else { word(&text[at..end]) };
        if let Some(token) = token.filter(|token| *token != Token::Other || tokens.last() != Some(token)) {
            offsets.push(at);
            tokens.push(token);
        }
        at = end.max(at + 1) + usize::from(text.get(end) == Some(&b' ') && end > at);
    }
    (offsets, tokens)
}

fn number(digits: &[u8], after: &[u8]) -> Token {
    if digits.len() > 4 || after.starts_with(b"%") {
        return Token::Other;
    }
    let value = digits.iter().fold(0, |value, digit| value * 10 + i16::from(digit - b'0'));
    let (mark, joined) = match *after {
        [b't', b'0'..=b'9', ..] => (b't', false),
        [mark @ b'a'..=b'z', ..] => (mark, true),
        [mark, next, ..] => (mark, mark != b' ' && next != b' '),
        _ => (b' ', false),
    };
    Token::Number { value, digits: digits.len(), mark, joined }
}

fn word(word: &[u8]) -> Option<Token> {
    Some(match word {
        b"" | b"st" | b"nd" | b"rd" | b"th" | b"er" | b"o" | b"of" | b"the" | b"de" | b"del" => return None,
        b"business" | b"working" | b"calendar" => return None,
        b"jan" | b"january" | b"januar" | b"janner" | b"janv" | b"janvier" | b"ene" | b"enero" => Token::Month(1),
        b"feb" | b"february" | b"februar" | b"fev" | b"fevr" | b"fevrier" | b"febrero" => Token::Month(2),
        b"mar" | b"march" | b"marz" | b"maerz" | b"mrz" | b"mars" | b"marzo" => Token::Month(3),
        b"apr" | b"april" | b"avr" | b"avril" | b"abr" | b"abril" => Token::Month(4),
        b"may" | b"mai" | b"mayo" => Token::Month(5),
        b"jun" | b"june" | b"juni" | b"juin" | b"junio" => Token::Month(6),
        b"jul" | b"july" | b"juli" | b"juil" | b"juill" | b"juillet" | b"julio" => Token::Month(7),
        b"aug" | b"august" | b"aout" | b"ago" | b"agosto" => Token::Month(8),
        b"sep" | b"sept" | b"september" | b"septembre" | b"septiembre" | b"setiembre" => Token::Month(9),
        b"oct" | b"october" | b"okt" | b"oktober" | b"octobre" | b"octubre" => Token::Month(10),
        b"nov" | b"november" | b"novembre" | b"noviembre" => Token::Month(11),
        b"dec" | b"december" | b"dez" | b"dezember" | b"decembre" | b"dic" | b"diciembre" => Token::Month(12),
        b"days" | b"tage" | b"tagen" | b"werktagen" | b"kalendertagen" | b"jours" | b"dias" => Token::Days(1),
        b"week" | b"weeks" | b"wochen" | b"semaines" | b"semanas" => Token::Days(7),
        b"net" => Token::Net,
        b"monday" | b"tuesday" | b"wednesday" | b"thursday" | b"friday" | b"saturday" | b"sunday" => Token::Weekday,
        b"montag" | b"dienstag" | b"mittwoch" | b"donnerstag" | b"freitag" | b"samstag" | b"sonntag" => Token::Weekday,
        b"lundi" | b"mardi" | b"mercredi" | b"jeudi" | b"vendredi" | b"samedi" | b"dimanche" => Token::Weekday,
        b"lunes" | b"martes" | b"miercoles" | b"jueves" | b"viernes" | b"sabado" | b"domingo" => Token::Weekday,
        _ => Token::Other,
    })
}

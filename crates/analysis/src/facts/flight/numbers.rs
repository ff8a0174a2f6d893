//! Finds flight numbers. Much else looks like one, so each needs a reason to be believed: a label, its airline's name,
//! or a route beside it.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use super::Code;
use super::codes::{self, NAMES};
use crate::facts::MAX_FACTS;
use crate::facts::cursor::Cursor;
use crate::facts::page::{Cue, Page, Span, only, within};
use crate::facts::table::{Side, below, places};
use crate::facts::trip::{Trip, Word};
use crate::message::{Message, registrable_domain};
use crate::text::{Profile, WordSet, fold, word_list};

/// How many tokens may lie between a flight's number and its airports.
const ROUTE_REACH: usize = 40;

static WORDS: WordSet = LazyLock::new(|| word_list!("facts/lookalikes.txt").words("airline"));

/// An airline's IATA code.
type Airline = &'static str;

/// The airline that sent the email, and then its sister airlines.
pub(super) fn senders(message: &Message) -> Vec<Airline> {
    let Some(from) = &message.from else { return Vec::new() };
    let site = from.domain.as_deref().map(registrable_domain).and_then(|site| site.split('.').next());
    let name = fold(&[from.name.as_str(), site.unwrap_or_default()].join(" "), Profile::Words);
    let mut found: Vec<_> = NAMES.find(&name).collect();
    found.sort_by_key(|name| (name.start, Reverse(name.end), name.id));
    found.into_iter().map(|name| name.label).collect()
}

/// Each place where the email gives the number of one of its flights.
pub(super) fn find(trip: &Trip, airports: &[Code], senders: &[Airline]) -> Vec<Code> {
    let page = trip.page;
    let mut names = page.find(&NAMES);
    // "united" and "delta" are also words.
    names.retain(|name| page.tokens[name.span.start].text.contains(char::is_uppercase));
    let named = names.iter().map(|name| name.label).chain(senders.iter().copied()).collect();
    names.dedup_by_key(|name| name.span.start);
    let usual = senders.first().copied().or(only(names.iter().map(|name| name.label)));
    let finder = Finder { trip, airports, senders, named, usual, labelled: labelled(trip, &names), names };
    let mut numbers: Vec<Code> = (0..page.tokens.len()).filter_map(|at| finder.number_at(at)).collect();
    numbers.dedup_by(|next, last| next.span.start < last.span.end);
    // "Operated by KLM as KL 1824" is the same flight again.
    let is_alias = |number: &Code| {
        let operator = within(&trip.cues, page.before(&number.span)).iter().rfind(|cue| cue.label == Word::OperatedBy);
        operator.is_some_and(|cue| page.words_in(cue.span.end..number.span.start) <= 7)
    };
    numbers
        .into_iter()
        .enumerate()
        .filter(|(index, number)| *index == 0 || !is_alias(number))
        .map(|(_, it)| it)
        .collect()
}

struct Finder<'a> {
    trip: &'a Trip<'a>,
    airports: &'a [Code],
    senders: &'a [Airline],
    names: Vec<Cue<Airline>>,
    named: HashSet<Airline>,
    /// The airline of a number that has no code.
    usual: Option<Airline>,
    /// The tokens that a label such as "Flight" points to.
    labelled: HashSet<usize>,
}

impl Finder<'_> {
    fn number_at(&self, at: usize) -> Option<Code> {
        let token = &self.trip.page.tokens[at];
        if token.text.len() > 4 || !token.is_number() && !token.is_capitals() {
            return None;
        }
        let mut cursor = Cursor::new(self.trip.page, at);
        let (airline, digits) = match cursor.attempt(take_coded) {
            Some((code, digits)) => (self.airline_of_coded(at, &code, digits)?, digits),
            None => (self.airline_of_bare(cursor)?, cursor.take(|_| true)?.text),
        };
        let goes_on = cursor.number_goes_on(".,:/-")
            || cursor.peek(0).is_some_and(|next| next.is_joined && !next.is_mark() || next.is_any_of("%€$£"));
        let is_other = !self.labelled.contains(&at) && self.trip.label_of(at, 0) == Some(Word::OtherCode);
        let is_number = !goes_on && !is_other && !self.is_date_or_time(at) && !self.is_date_or_time(cursor.at - 1);
        Some(Cue { label: codes::flight_number(airline, digits).filter(|_| is_number)?, span: at..cursor.at })
    }

    fn airline_of_coded(&self, at: usize, code: &str, digits: &str) -> Option<Airline> {
        // `A320`, `B737`, `E190` and `Q400` are aircraft.
        let is_aircraft = matches!(code, "A2" | "A3" | "B7" | "E1" | "E2" | "Q4") && digits.len() == 2;
        let airline = codes::airline(code).filter(|_| !is_aircraft)?;
        let is_plain = code.len() == 2 && !WORDS.contains(code);
        let is_short_line = || self.trip.page.words_in(self.trip.page.line_of(at).span.clone()) <= 10;
        let is_believed = match (self.labelled.contains(&at), self.named.contains(airline)) {
            (true, true) => true,
            (true, false) => is_plain || self.has_route(at),
            (false, _) if digits.len() == 1 => false,
            (false, true) => is_plain || self.has_route(at) || self.senders.contains(&airline) && digits.len() > 2,
            (false, false) => is_plain && self.has_route(at) && is_short_line(),
        };
        is_believed.then_some(airline)
    }

    /// The airline of "Flight 217", or of "Delta 217" beside a route.
    fn airline_of_bare(&self, cursor: Cursor) -> Option<Airline> {
        let (page, at) = (self.trip.page, cursor.at);
        let digits = cursor.peek(0).filter(|token| token.is_number() && token.text.len() > 1)?.text;
        if cursor.is_joined() && !cursor.back(1)?.is_any_of("#№:") {
            return None;
        }
        let name = within(&self.names, at.saturating_sub(8)..at).last();
        if self.labelled.contains(&at) {
            let is_near = |name: &&Cue<Airline>| page.words_in(name.span.end..at) <= 1;
            return name.filter(is_near).map(|name| name.label).or(self.usual);
        }
        let is_boeing = digits.len() == 3 && digits.starts_with('7') && digits.ends_with('7');
        let is_number = digits.len() > 2 && !is_boeing && cursor.back(1).is_some();
        // An airline writes "Delta 217 to Tucson", but also "Delta 2026" and "Delta 500 to win".
        let is_own = |name: &Cue<Airline>| {
            let is_round = digits.ends_with("00") || digits.len() == 4 && digits.starts_with("20");
            self.senders.contains(&name.label) && matches!(page.word(at + 1), "from" | "to") && !is_round
        };
        let is_flight = |name: &&Cue<Airline>| name.span.end == at && is_number && (self.has_route(at) || is_own(name));
        name.filter(is_flight).map(|name| name.label)
    }

    fn has_route(&self, at: usize) -> bool {
        within(self.airports, at.saturating_sub(ROUTE_REACH)..at + ROUTE_REACH).len() >= 2
    }

    fn is_date_or_time(&self, at: usize) -> bool {
        let (dates, near) = (self.trip.mail.dates(), at.saturating_sub(6)..at + 1);
        within(&dates.times, near.clone()).iter().any(|time| time.span.contains(&at))
            || within(&dates.days, near).iter().any(|day| day.span.contains(&at))
    }
}

/// The tokens that a label such as "Flight" points to.
fn labelled(trip: &Trip, names: &[Cue<Airline>]) -> HashSet<usize> {
    let (page, mut starts) = (trip.page, HashSet::new());
    for label in trip.labelled(Word::Flight) {
        let line = &page.line_of(label.start).span;
        let stands_alone = line.len() <= label.len() + 4 && !page.tokens[line.clone()].iter().any(|it| it.is_number());
        let places = places(page, label).into_iter().filter(|(side, _)| *side == Side::After || stands_alone);
        starts.extend(places.filter_map(|(_, place)| value_start(page, names, place)));
        let under = |at: usize| below(page, page.tokens[at].line as usize).find(|line| !line.span.is_empty());
        let column = std::iter::successors(under(label.start).filter(|_| stands_alone), |line| under(line.span.start));
        let column = column.take(MAX_FACTS).filter_map(|line| value_start(page, names, line.span.clone()));
        starts.extend(column.filter(|at| page.tokens[*at].is_word()));
    }
    starts
}

/// The first token of `place` after marks, an airline's name and words such as "no."
fn value_start(page: &Page, names: &[Cue<Airline>], mut place: Span) -> Option<usize> {
    let name = within(names, place.start..place.start + 3).first();
    let name = name.filter(|name| page.words_in(place.start..name.span.start) == 0);
    place.start = name.map_or(place.start, |name| name.span.end);
    let is_filler =
        |word| matches!(word, "" | "n" | "o" | "no" | "nr" | "number" | "numero" | "nummer" | "номер" | "is");
    place.find(|at| !is_filler(page.word(*at)) || page.tokens[*at].text == "NO")
}

/// Reads `LH423`, `LH 423`, `4U 8462`, `U2 8123`, `U28123` or `EZY8123`, and returns the airline's code and the digits.
fn take_coded<'a>(cursor: &mut Cursor<'a>) -> Option<(String, &'a str)> {
    if cursor.is_joined() && !cursor.back(1)?.is_any_of("([/:#*,№") {
        return None;
    }
    let mut code = cursor.take(|token| token.text.len() <= if token.is_number() { 1 } else { 3 })?.text.to_owned();
    if code.len() == 1 {
        let second = cursor.take(|token| token.is_joined && (token.is_number() || token.text.len() == 1))?.text;
        let (last, digits) = second.split_at_checked(1)?;
        code.push_str(last);
        if !digits.is_empty() {
            return (digits.len() <= 4 && !code.starts_with(|c: char| c.is_ascii_digit())).then_some((code, digits));
        }
    }
    cursor.take(|token| token.is_joined && token.is_any_of("-"));
    Some((code, cursor.take(|token| token.is_number() && token.text.len() <= 4)?.text))
}

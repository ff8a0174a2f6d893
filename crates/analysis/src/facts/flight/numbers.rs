//! Finds flight numbers and airports. Much else looks like them, so each needs a reason to be believed.

use std::collections::HashSet;

use mailtag_model::ListedCode;

use super::codes::{self, NAMES};
use crate::facts::cursor::Cursor;
use crate::facts::money::{self, only};
use crate::facts::page::{Cue, Span, within};
use crate::facts::table::{Side, below, places};
use crate::facts::trip::{Trip, Word};
use crate::message::{Message, registrable_domain};
use crate::text::{Profile, fold};

/// How many tokens may lie between a flight's number and its airports.
const ROUTE_REACH: usize = 40;
/// Airlines' codes that are also words, weekdays, trains or laws.
const WORDS: [&str; 30] = [
    "AM", "PM", "NO", "NR", "ID", "TO", "AT", "IN", "ON", "OF", "OR", "BY", "US", "UK", "EU", "EC", "CE", "PO", "CO",
    "IC", "RE", "RB", "IR", "MO", "DI", "MI", "DO", "SA", "SO", "UP",
];

pub(super) type Code = Cue<ListedCode>;

/// The airline that sent the email.
pub(super) fn sender(message: &Message) -> Option<&'static str> {
    let from = message.from.as_ref()?;
    let site =
        from.domain.as_deref().map(registrable_domain).and_then(|site| site.split('.').next()).unwrap_or_default();
    let named = |text| NAMES.find(&fold(text, Profile::Words)).min_by_key(|it| (it.start, usize::MAX - it.end));
    named(from.name.as_str()).or_else(|| named(site)).map(|found| found.label)
}

/// The airports' codes that stand in brackets, in a route such as `FRA → JFK`, or in a short line.
pub(super) fn airports(trip: &Trip) -> Vec<Code> {
    let page = trip.page;
    let is_code = |at: usize| {
        page.tokens
            .get(at)
            .is_some_and(|it| it.text.len() == 3 && it.is_capitals() && codes::airport(it.text).is_some())
    };
    let airport = |at: usize| {
        let (cursor, line) = (Cursor::new(page, at), page.line_of(at).span.clone());
        let is_bracketed =
            cursor.back(1).is_some_and(|it| it.is_any_of("([")) && cursor.peek(1).is_some_and(|it| it.is_any_of(")],"));
        let is_routed = (1..=2).any(|step| {
            line.contains(&(at + step)) && is_code(at + step) || at >= line.start + step && is_code(at - step)
        });
        let words =
            page.tokens[line.start.max(at.saturating_sub(12))..line.end.min(at + 12)].iter().filter(|it| it.is_word());
        // In a line of capitals, any word of three letters may be listed.
        let stands_out =
            page.words_in(line.clone()) <= 8 && words.filter(|it| it.is_capitals() && it.text.len() > 3).count() == 0;
        let dates = trip.mail.dates();
        let is_date = within(trip.mail.mentions(), at.saturating_sub(2)..at + 2)
            .iter()
            .any(|day| day.span.contains(&at) || day.span.start == at + 1 && is_weekday(page.tokens[at].text));
        let is_zone = within(&dates.times, at.saturating_sub(6)..at).iter().any(|time| time.span.contains(&at));
        let is_word = is_date
            || is_zone
            || money::code(page.tokens[at].text).is_some() && !is_routed && !is_bracketed
            || matches!(
                page.tokens[at].text,
                "PNR"
                    | "VAT"
                    | "MRS"
                    | "ADT"
                    | "APP"
                    | "FAQ"
                    | "SMS"
                    | "TAP"
                    | "LOT"
                    | "ITA"
                    | "ANA"
                    | "GOL"
                    | "KLM"
                    | "TSA"
                    | "USA"
            ) && !is_routed;
        let is_glued = cursor.peek(1).is_some_and(|it| it.is_joined && it.is_number())
            || cursor.is_joined() && !cursor.back(1)?.is_mark();
        let is_airport = (is_bracketed || is_routed || stands_out) && !is_word && !is_glued;
        Some(Cue { label: codes::airport(page.tokens[at].text).filter(|_| is_airport)?, span: at..at + 1 })
    };
    let mut airports: Vec<Code> = (0..page.tokens.len()).filter(|at| is_code(*at)).filter_map(airport).collect();
    // "FRA Frankfurt (FRA)" is one airport.
    airports.dedup_by(|next, last| {
        next.label == last.label
            && next.span.start - last.span.start <= 3
            && page.tokens[next.span.start].line == page.tokens[last.span.start].line
    });
    airports
}

fn is_weekday(text: &str) -> bool {
    matches!(text, "MON" | "TUE" | "WED" | "THU" | "FRI" | "SAT" | "SUN")
}

/// Each place where the email gives one of its flights' numbers.
pub(super) fn flights(trip: &Trip, airports: &[Code], sender: Option<&'static str>) -> Vec<Code> {
    let (page, names) = (trip.page, trip.page.find(&NAMES));
    let is_name = |name: &&Cue<&str>| {
        name.span.len() > 1
            || page.tokens[name.span.start].text.starts_with(char::is_uppercase)
            || page.tokens[name.span.start].text.len() > 6
    };
    let names: Vec<_> = names.iter().filter(is_name).cloned().collect();
    let named: HashSet<&str> = names.iter().map(|name| name.label).chain(sender).collect();
    let labelled = labelled_starts(trip, &names);
    let only_named = only(names.iter().map(|name| name.label));
    let number = |at: usize| {
        let mut cursor = Cursor::new(page, at);
        let is_labelled = labelled.contains(&at);
        let has_route = within(airports, at.saturating_sub(ROUTE_REACH)..at + ROUTE_REACH).len() >= 2;
        let name_before = || {
            within(&names, at.saturating_sub(8)..at).last().filter(|name| {
                page.words_in(name.span.end..at) <= usize::from(is_labelled)
                    && page.tokens[name.span.start].line + 1 >= page.tokens[at].line
            })
        };
        let (airline, digits) = if let Some((code, digits)) = cursor.attempt(take_coded) {
            let airline = codes::airline(&code)?;
            let is_named = named.contains(airline) || code.len() == 3 && !named.is_empty() && is_labelled;
            let is_doubtful = WORDS.contains(&&*code) || code.len() == 3 || is_aircraft(&code, digits);
            let is_believed = match (is_labelled, is_named) {
                (true, true) => !is_aircraft(&code, digits) || code == "A3" && digits.len() > 2,
                (true, false) => !is_doubtful || has_route && !is_aircraft(&code, digits),
                (false, true) => !is_aircraft(&code, digits) && digits.len() > 1 && (has_route || !is_doubtful),
                (false, false) => {
                    !is_doubtful && digits.len() > 1 && has_route && page.words_in(page.line_of(at).span.clone()) <= 10
                }
            };
            (is_believed.then_some(airline)?, digits)
        } else {
            // "Flight 217" from an airline, or "Delta 217".
            let digits = cursor
                .take(|it| {
                    it.is_number()
                        && (2..=4).contains(&it.text.len())
                        && (!it.is_joined || page.tokens[at - 1].is_any_of("#№:"))
                })?
                .text;
            let is_plane = digits.len() == 3 && digits.starts_with('7') && digits.ends_with('7');
            let named = name_before().filter(|name| {
                is_labelled
                    || has_route
                        && !is_plane
                        && name.span.end + 1 >= at
                        && page.tokens[name.span.start].line == page.tokens[at].line
            });
            (named.map(|name| name.label).or(sender.or(only_named).filter(|_| is_labelled))?, digits)
        };
        let goes_on = cursor.number_goes_on(".,:/-")
            || cursor.is_joined() && !cursor.peek(0)?.is_mark()
            || cursor.peek(0).is_some_and(|it| it.is_any_of("%€$£"));
        let is_other = trip.label_of(at, 0) == Some(Word::OtherCode) && !is_labelled
            || is_date_or_time(trip, cursor.at - 1)
            || is_date_or_time(trip, at);
        let label = codes::flight_number(airline, digits).filter(|_| !goes_on && !is_other)?;
        Some(Cue { label, span: at..cursor.at })
    };
    let may_start = |at: &usize| {
        page.tokens[*at].text.len() <= 4 && (page.tokens[*at].is_number() || page.tokens[*at].is_capitals())
    };
    let mut numbers: Vec<Code> = (0..page.tokens.len()).filter(may_start).filter_map(number).collect();
    numbers.dedup_by(|next, last| next.span.start < last.span.end);
    // "Operated by KLM as KL 1824" is the same flight again.
    let is_alias = |at: usize| {
        let operator =
            within(&trip.cues, page.sentence(at).start..at).iter().rfind(|cue| cue.label == Word::OperatedBy);
        operator.is_some_and(|cue| page.words_in(cue.span.end..at) <= 7)
    };
    let first = numbers.first().map(|number| number.span.start);
    numbers.retain(|number| Some(number.span.start) == first || !is_alias(number.span.start));
    numbers
}

/// The tokens that a label such as "Flight" points to. An airline's name may stand between.
fn labelled_starts(trip: &Trip, names: &[Cue<&str>]) -> HashSet<usize> {
    let page = trip.page;
    let start = |mut place: Span| {
        let name = within(names, place.start..place.start + 3)
            .first()
            .filter(|name| page.words_in(place.start..name.span.start) == 0);
        place.start = name.map_or(place.start, |name| name.span.end);
        place.find(|at| {
            !page.tokens[*at].is_mark()
                && !matches!(page.word(*at), "n" | "no" | "nr" | "number" | "numero" | "nummer" | "номер")
                || page.tokens[*at].text == "NO"
        })
    };
    let mut starts = HashSet::new();
    for label in trip.labelled(Word::Flight) {
        let line = page.line_of(label.start);
        let stands_alone =
            line.span.len() <= label.len() + 4 && !page.tokens[line.span.clone()].iter().any(|it| it.is_number());
        let places = places(page, label).into_iter().filter(|(side, _)| *side == Side::After || stands_alone);
        starts.extend(places.filter_map(|(_, place)| start(place)));
        // A column of flights.
        let mut row = below(page, page.tokens[label.start].line as usize).next().filter(|_| stands_alone);
        for _ in 0..crate::facts::MAX_FACTS {
            let Some(line) = row else { break };
            starts.extend(start(line.span.clone()).filter(|at| page.tokens[*at].is_word()));
            row = below(page, page.tokens[line.span.start].line as usize).next();
        }
    }
    starts
}

/// Reads `LH423`, `LH 423`, `4U 8462`, `U2 8123`, `U28123` or `EZY8123`, and returns the airline's code and the digits.
fn take_coded<'a>(cursor: &mut Cursor<'a>) -> Option<(String, &'a str)> {
    if cursor.is_joined() && !cursor.back(1)?.is_any_of("([/:#*,№") {
        return None;
    }
    let first = cursor.take(|token| token.is_capitals() && token.text.len() <= 3 || token.text.len() == 1)?.text;
    let mut code = first.to_owned();
    if first.len() == 1 {
        let second = cursor.take(|token| token.is_joined && (token.is_number() || token.text.len() == 1))?.text;
        code.push_str(second.get(..1)?);
        if second.len() > 1 {
            return Some((code, &second[1..])).filter(|(_, digits)| digits.len() <= 4);
        }
    }
    cursor.take(|token| token.is_joined && token.is_any_of("-"));
    Some((code, cursor.take(|token| token.is_number() && token.text.len() <= 4)?.text))
}

/// `A320`, `B737`, `E190` or `Q400`.
fn is_aircraft(code: &str, digits: &str) -> bool {
    matches!(code, "A2" | "A3" | "B7" | "E1" | "E2" | "Q4") && digits.len() == 2
}

fn is_date_or_time(trip: &Trip, at: usize) -> bool {
    let near = at.saturating_sub(6)..at + 1;
    within(&trip.mail.dates().times, near.clone()).iter().any(|time| time.span.contains(&at))
        || within(&trip.mail.dates().days, near).iter().any(|day| day.span.contains(&at))
}

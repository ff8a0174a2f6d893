//! Flights in text: `numbers` finds them, `legs` shares out airports and times, and this adds the days.

pub(super) mod codes;
mod legs;
mod numbers;

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use mailtag_model::{BookingStatus, Flight, ListedCode, When};
use numbers::Code;

use super::dates::{Day, when};
use super::page::{has, within};
use super::times::Time;
use super::trip::{Trip, Word};

/// More mentions of flights than this make a timetable, not a trip.
const MOST_MENTIONS: usize = 48;
/// How many tokens may lie between a time and a day that is written under it.
const DAY_REACH: usize = 12;
const MINUTES_IN_THE_AIR: std::ops::Range<i64> = 10..21 * 60;

pub(super) fn read(trip: &Trip) -> Vec<Flight> {
    let signs =
        trip.labelled(Word::Flight).chain(trip.labelled(Word::Air)).chain(trip.labelled(Word::Departure)).next();
    let sender = numbers::sender(trip.mail.message);
    if signs.is_none() && sender.is_none() || trip.subject_has(Word::Ground) {
        return Vec::new();
    }
    let airports = numbers::airports(trip);
    let numbers = trip.current(numbers::flights(trip, &airports, sender));
    if numbers.is_empty() || numbers.len() > MOST_MENTIONS {
        return Vec::new();
    }
    let (airports, days, times) = (trip.current(airports), trip.days(), trip.times());
    let (routes, hours) = (legs::pairs(trip.page, &numbers, &airports), legs::pairs(trip.page, &numbers, &times));
    let is_day_between = |(from, to): &(&&Time, &&Time)| !within(&days, from.span.end..to.span.start).is_empty();
    let days_follow = hours.iter().flatten().next_back().filter(|pair| is_day_between(pair));
    let days_follow =
        days_follow.is_some_and(|(_, to)| !within(&days, to.span.end..to.span.end + DAY_REACH).is_empty());
    let leg = |index: usize| {
        let route = routes[index].filter(|(from, to)| from.label != to.label);
        let (from, to) = route.map(|(from, to)| (from.label.clone(), to.label.clone())).unzip();
        let around = legs::surroundings(trip.page, &numbers, index);
        let sole_time = || match within(&times, around.clone()) {
            [time] if trip.label_of(time.span.start, 5) != Some(Word::Arrival) => Some(*time),
            _ => None,
        };
        let (departure, arrival) = match hours[index] {
            Some((departure, arrival)) if departure.clock == arrival.clock => (Some(*departure), None),
            Some((departure, arrival)) => (Some(*departure), Some(*arrival)),
            None => (sole_time(), None),
        };
        let at = departure.map_or(numbers[index].span.start, |time| time.span.start);
        let day = day_of(trip, &days, at, arrival.map_or(around.end, |time| time.span.start), days_follow);
        let departs_at = day.map(|day| local(day.date, departure, from.as_ref()));
        let arrives_at = departs_at.zip(arrival).and_then(|(departs_at, arrival)| {
            let written =
                if days_follow { arrival.span.end..arrival.span.end + DAY_REACH } else { at..arrival.span.start };
            arrives_at(
                departs_at,
                arrival,
                within(&days, written)
                    .first()
                    .filter(|it| day.is_some_and(|day| day.span != it.span))
                    .map(|day| day.date),
                to.as_ref(),
            )
        });
        Flight {
            number: Some(numbers[index].label.clone()),
            from,
            to,
            departs_at,
            arrives_at,
            status: status(trip, &numbers, index),
        }
    };
    merge((0..numbers.len()).map(leg))
}

/// The day of a departure whose time is the token `at`, and whose details reach to `end`.
fn day_of<'d>(trip: &Trip, days: &[&'d Day], at: usize, end: usize, days_follow: bool) -> Option<&'d Day> {
    let sentence = trip.page.sentence(at);
    let written = |days: &[&'d Day]| {
        days.iter().copied().filter(|day| day.is_written || sentence.contains(&day.span.start)).collect::<Vec<_>>()
    };
    let (before, after) =
        (written(within(days, at.saturating_sub(400)..at)), written(within(days, at..end.saturating_add(DAY_REACH))));
    let beside = before.last().filter(|day| sentence.contains(&day.span.start));
    let behind =
        after.first().filter(|day| day.span.start < end && (days_follow || sentence.contains(&day.span.start)));
    let above = before.last().filter(|day| !trip.page.is_in_subject(day.span.start));
    beside.or(behind).or(above).or(after.first()).or(before.last()).copied()
}

fn local(date: Date, time: Option<&Time>, airport: Option<&ListedCode>) -> When {
    match when(date, time) {
        When::Local(time) => codes::at_airport(time, airport),
        other => other,
    }
}

/// The arrival on the `written` day, or else on the only day that gives a flight of a possible length.
fn arrives_at(departs_at: When, time: &Time, written: Option<Date>, airport: Option<&ListedCode>) -> Option<When> {
    let on = |date| local(date, Some(time), airport);
    let minutes =
        |arrives_at: When| arrives_at.start(&TimeZone::UTC).duration_since(departs_at.start(&TimeZone::UTC)).as_mins();
    let is_possible = |arrives_at: &When| MINUTES_IN_THE_AIR.contains(&minutes(*arrives_at));
    match (departs_at, on(departs_at.date())) {
        (When::Exact(..), When::Exact(..)) => {
            (-1..=2).filter_map(|days| departs_at.date().checked_add(days.days()).ok()).map(on).find(is_possible)
        }
        _ if written.is_some() => {
            written.map(on).filter(|it| (0..=48).contains(&it.date().duration_since(departs_at.date()).as_hours()))
        }
        (_, same_day) => Some(same_day).filter(is_possible),
    }
}

/// One leg may be cancelled while the others stand, or another takes its place.
fn status(trip: &Trip, numbers: &[Code], index: usize) -> Option<BookingStatus> {
    let is_named = |number: &Code| has(&trip.cues, trip.page.sentence(number.span.start), Word::Cancelled);
    let is_another =
        numbers.iter().any(is_named) && !numbers.iter().any(|it| is_named(it) && it.label == numbers[index].label);
    trip.status.filter(|status| *status != BookingStatus::Cancelled || !is_another)
}

/// One flight for each number and day. Of several mentions the fullest counts, and the others fill its gaps.
fn merge(mentions: impl Iterator<Item = Flight>) -> Vec<Flight> {
    let is_timed = |flight: &Flight| flight.departs_at.is_some_and(|at| !matches!(at, When::Day(_)));
    let fullness = |flight: &Flight| (flight.arrives_at.is_some(), is_timed(flight), flight.from.is_some());
    let mut flights: Vec<Flight> = Vec::new();
    for mut mention in mentions {
        let is_same = |known: &&mut Flight| {
            let is_other_day = known.departs_at.map(When::date) != mention.departs_at.map(When::date);
            known.number == mention.number
                && !(is_other_day && known.arrives_at.is_some() && mention.arrives_at.is_some())
        };
        let Some(known) = flights.iter_mut().find(is_same) else {
            flights.push(mention);
            continue;
        };
        if fullness(&mention) >= fullness(known) {
            std::mem::swap(known, &mut mention);
        }
        known.departs_at = known.departs_at.or(mention.departs_at);
        if known.from.is_none() {
            (known.from, known.to) = (mention.from, mention.to);
        }
    }
    flights
}

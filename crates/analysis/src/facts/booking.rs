//! Trains, stays, events and deadlines in text.

use mailtag_model::{Booking, Fact};

use super::dates::{Day, when};
use super::page::{has, only, within};
use super::times::Time;
use super::trip::{Trip, Word};

/// An email says what was booked within this many tokens.
const OPENING: usize = 150;
/// How many tokens may lie between two times of one journey, or between a day and its first time.
const JOURNEY_REACH: usize = 40;
const LONGEST_STAY_HOURS: i64 = 24 * 120;
const MOST_DEADLINES: usize = 2;

pub(super) fn stay(trip: &Trip) -> Option<Fact> {
    trip.labelled(Word::Stay).next().or(trip.labelled(Word::CheckOut).next())?;
    let (page, dates, days) = (trip.page, trip.mail.dates(), trip.days());
    let find = |label| {
        let mut found = trip.labelled(label).filter_map(|label| dates.labelled(page, label, 3));
        found.find(|day| day.is_written && !within(&days, day.span.clone()).is_empty())
    };
    // A guest arrives first and departs later, unlike a passenger.
    let labelled =
        find(Word::CheckIn).or_else(|| find(Word::Arrival)).zip(find(Word::CheckOut).or_else(|| find(Word::Departure)));
    let range = || {
        let is_near = |day: &&&Day| has(&trip.cues, day.span.start.saturating_sub(12)..day.span.end + 16, Word::Stay);
        days.iter().filter(is_near).find_map(|day| Some((*day, dates.range_end(page, day)?)))
    };
    let is_stay = |(first, last): &(&Day, &Day)| {
        (24..=LONGEST_STAY_HOURS).contains(&last.date.duration_since(first.date).as_hours())
    };
    let both = labelled.filter(is_stay).or_else(range).filter(is_stay);
    // Passengers check in too.
    let only_arrival =
        || find(Word::CheckIn).filter(|_| labelled.is_none() && trip.labelled(Word::Flight).count() == 0);
    let first = both.map(|(first, _)| first).or_else(only_arrival)?;
    // Check-in hours are a window, not an appointment.
    let (starts_at, ends_at) = (Some(when(first.date, None)), both.map(|(_, last)| when(last.date, None)));
    Some(Fact::Stay(Booking { starts_at, ends_at, status: trip.status }))
}

/// A journey for each day, from its first time to its last, whatever the changes between.
pub(super) fn trains(trip: &Trip) -> Vec<Fact> {
    let signs = trip.labelled(Word::Train).count() + usize::from(has(&trip.cues, 0..OPENING, Word::Departure));
    if !has(&trip.cues, 0..OPENING, Word::Train) || signs < 2 {
        return Vec::new();
    }
    let (days, mut journeys) = (trip.days(), Vec::<(&Day, &Time, Option<&Time>)>::new());
    let in_body: Vec<_> = trip.times().into_iter().filter(|time| !trip.page.is_in_subject(time.span.start)).collect();
    for time in in_body {
        let at = time.span.start;
        let after = within(&days, at..trip.page.sentence(at).end.min(time.span.end + 3)).first();
        let Some(day) = after.or(within(&days, 0..at).last()) else { continue };
        match journeys.last_mut() {
            Some((first_day, first, last)) if first_day.date == day.date => {
                let latest = last.unwrap_or(first);
                if time.clock > latest.clock && at - latest.span.start <= JOURNEY_REACH {
                    *last = Some(time);
                }
            }
            // A night train's arrival starts no journey.
            _ if trip.label_of(at.min(day.span.start), 6) == Some(Word::Arrival) => {}
            _ if at.abs_diff(day.span.start) <= JOURNEY_REACH => journeys.push((day, time, None)),
            _ => {}
        }
    }
    let fact = |(day, first, last): (&Day, &Time, Option<&Time>)| {
        let (starts_at, ends_at) = (Some(when(day.date, Some(first))), last.map(|last| when(day.date, Some(last))));
        Fact::Train(Booking { starts_at, ends_at, status: trip.status })
    };
    journeys.into_iter().map(fact).collect()
}

pub(super) fn event(trip: &Trip) -> Option<Fact> {
    let occasion = trip.labelled(Word::Event).next().filter(|span| span.start < OPENING)?;
    let (page, dates, days, times) = (trip.page, trip.mail.dates(), trip.days(), trip.times());
    let is_current = |day: &&Day| !within(&days, day.span.clone()).is_empty();
    let time_of = |day: &Day| dates.time_of(page, day).filter(|time| !within(&times, time.span.clone()).is_empty());
    // The day of writing, with its time, heads receipts and forwarded mail.
    let is_timed = |day: &&Day| time_of(day).is_some() && (day.date > dates.today || !day.is_written);
    let labelled = |label| {
        trip.labelled(label).filter_map(|label| dates.labelled(page, label, 7)).filter(is_current).find(is_timed)
    };
    let timed = || days.iter().copied().filter(is_timed);
    let sole = || only(timed().map(|day| day.date)).and_then(|_| timed().next());
    let day = labelled(Word::Event).or_else(|| labelled(Word::When)).or_else(sole);
    let untimed =
        || dates.labelled(page, occasion, 7).filter(is_current).filter(|day| day.is_written && day.date > dates.today);
    let day = day.or_else(untimed)?;
    let start = time_of(day);
    let end = start.and_then(|start| within(&dates.times, start.span.end..start.span.end + 2).first());
    let end = end.filter(|end| end.ends_range && start.is_some_and(|start| end.clock > start.clock));
    let (starts_at, ends_at) = (Some(when(day.date, start)), end.map(|end| when(day.date, Some(end))));
    Some(Fact::Event(Booking { starts_at, ends_at, status: trip.status }))
}

pub(super) fn deadlines(trip: &Trip) -> Vec<Fact> {
    let mut days = Vec::new();
    for label in trip.labelled(Word::Deadline) {
        let (dates, sentence) = (trip.mail.dates(), trip.page.sentence(label.start));
        let is_hedged =
            has(&trip.cues, sentence.start..label.start, Word::Hedge) || has(&trip.cues, sentence, Word::OtherDate);
        let day =
            dates.labelled(trip.page, label, 5).filter(|day| day.is_written && dates.is_ahead(day.date) && !is_hedged);
        days.extend(day.map(|day| day.date).filter(|date| days.len() < MOST_DEADLINES && !days.contains(date)));
    }
    days.into_iter().map(|on| Fact::Deadline { on }).collect()
}

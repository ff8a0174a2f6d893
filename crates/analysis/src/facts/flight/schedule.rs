//! Puts a leg's times on their days, and on the clocks of their airports.

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use mailtag_model::{ListedCode, When};

use super::codes;
use crate::facts::dates::{Day, when};
use crate::facts::page::{Page, within};
use crate::facts::times::Time;

/// How many tokens may lie between a time and a day that is written under it, or that heads its part of the trip.
const REACH_AFTER: usize = 12;
const REACH_BEFORE: usize = 400;
const MINUTES_IN_THE_AIR: std::ops::Range<i64> = 10..21 * 60;

pub(super) struct Schedule<'a> {
    page: &'a Page<'a>,
    days: Vec<&'a Day>,
    /// Whether each time has its day after it, rather than before.
    days_follow: bool,
}

impl<'a> Schedule<'a> {
    /// `last` are the departure and the arrival of the last leg, after which no other leg's day can come.
    pub fn new(page: &'a Page<'a>, days: Vec<&'a Day>, last: Option<(&Time, &Time)>) -> Self {
        let has_day = |span| !within(&days, span).is_empty();
        let days_follow = last.is_some_and(|(departure, arrival)| {
            has_day(departure.span.end..arrival.span.start) && has_day(arrival.span.end..arrival.span.end + REACH_AFTER)
        });
        Self { page, days, days_follow }
    }

    /// The day of a departure whose time or number is the token `at`, and whose details reach to `end`.
    pub fn day(&self, at: usize, end: usize) -> Option<Date> {
        let sentence = self.page.sentence(at);
        let is_near = |day: &&&Day| sentence.contains(&day.span.start);
        let counts = |day: &&&Day| day.is_written || is_near(day);
        let before = within(&self.days, at.saturating_sub(REACH_BEFORE)..at).iter().rfind(counts);
        let after = within(&self.days, at..end.saturating_add(REACH_AFTER)).iter().find(counts);
        let behind = after.filter(|day| is_near(day) || self.days_follow && day.span.start < end);
        let above = before.filter(|day| !self.page.is_in_subject(day.span.start));
        before.filter(is_near).or(behind).or(above).or(after).or(before).map(|day| day.date)
    }

    /// The arrival on the only day that gives a flight of a possible length, or else on the day that is written.
    pub fn arrival(&self, departs_at: When, times: (&Time, &Time), airport: Option<&ListedCode>) -> Option<When> {
        let ((departure, arrival), day) = (times, departs_at.date());
        let on = |date| local(date, Some(arrival), airport);
        let minutes = |end: &When| end.start(&TimeZone::UTC).duration_since(departs_at.start(&TimeZone::UTC)).as_mins();
        let is_possible = |end: &When| MINUTES_IN_THE_AIR.contains(&minutes(end));
        if matches!((departs_at, on(day)), (When::Exact(..), When::Exact(..))) {
            return (-1..=2).filter_map(|days| day.checked_add(days.days()).ok()).map(on).find(is_possible);
        }
        let (between, after) =
            (departure.span.end..arrival.span.start, arrival.span.end..arrival.span.end + REACH_AFTER);
        match within(&self.days, if self.days_follow { after } else { between }).first() {
            Some(written) if written.date != day => {
                (0..=48).contains(&written.date.duration_since(day).as_hours()).then(|| on(written.date))
            }
            _ => Some(on(day)).filter(is_possible),
        }
    }
}

pub(super) fn local(date: Date, time: Option<&Time>, airport: Option<&ListedCode>) -> When {
    match when(date, time) {
        When::Local(time) => codes::at_airport(time, airport),
        other => other,
    }
}

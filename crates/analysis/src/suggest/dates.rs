//! Settles the dates in folded text for clean-up. Unlike a fact, a doubtful date counts, and of two readings the later.

use jiff::civil::Date;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp, ToSpan};
use mailtag_model::{Fact, When};

use crate::facts::days::{self, Form};
use crate::facts::page::Page;

/// From a day's start in UTC until it has ended everywhere.
const DAY_EVERYWHERE: SignedDuration = SignedDuration::from_hours(36);
/// Later dates are those of passports and warranties.
const FURTHEST_DAYS: i64 = 3 * 365;
/// A day without a year that passed this recently is not next year's.
const JUST_PAST_DAYS: i64 = 14;
const HALF_YEAR_DAYS: i64 = 183;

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

pub(super) fn find(text: &str, arrived: Timestamp) -> Vec<FoundDate> {
    let (page, today) = (Page::new(text, text.len()), Offset::UTC.to_datetime(arrived).date());
    let found = days::mentions(&page, today.year()).into_iter().filter_map(|mention| {
        let day = match mention.form {
            Form::Calendar { year, month, day, may_swap } => {
                let on = |month, day| days::next_such_day(year, month, day, today, JUST_PAST_DAYS);
                on(month, day).max(on(day, month).filter(|_| may_swap))?
            }
            Form::Period(days) => today.checked_add(days.days()).ok()?,
            Form::Weekday(_) => today.checked_add(7.days()).ok()?,
            Form::InDays(_) => return None,
        };
        Some(FoundDate {
            at: page.tokens[mention.span.start].offset as usize,
            end: end_if_ahead(day, today)?,
            is_span: !matches!(mention.form, Form::Calendar { .. }),
            is_weekday: matches!(mention.form, Form::Weekday(_)),
            is_far_guess: matches!(mention.form, Form::Calendar { year: None, .. })
                && days_between(today, day) > HALF_YEAR_DAYS,
        })
    });
    found.collect()
}

/// The end of the last day that `fact` binds the owner to, unless that was past when its email arrived.
pub(super) fn end_of(fact: &Fact, arrived: Timestamp) -> Option<Timestamp> {
    let day = match fact {
        Fact::Amount(amount) => amount.due_on,
        Fact::Flight(flight) => flight.arrives_at.or(flight.departs_at).map(When::date),
        Fact::Train(it) | Fact::Stay(it) | Fact::Event(it) => it.ends_at.or(it.starts_at).map(When::date),
        Fact::Deadline { on } => Some(*on),
        Fact::Parcel(parcel) => parcel.expected_on,
        Fact::Attachment { .. } => None,
    };
    end_if_ahead(day?, Offset::UTC.to_datetime(arrived).date())
}

fn end_if_ahead(day: Date, today: Date) -> Option<Timestamp> {
    let end = Offset::UTC.to_timestamp(day.into()).ok()?.checked_add(DAY_EVERYWHERE).ok();
    end.filter(|_| (0..=FURTHEST_DAYS).contains(&days_between(today, day)))
}

fn days_between(first: Date, last: Date) -> i64 {
    last.duration_since(first).as_hours() / 24
}

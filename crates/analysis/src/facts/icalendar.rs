//! Events in iCalendar parts (RFC 5545). Only five properties are needed, and the crates that read the format either
//! recurse without a limit or bring a second date library.

use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use jiff::{Span, ToSpan};
use mailtag_model::{Booking, BookingStatus, When};

/// Whether a calendar program sent it, to invite, answer or cancel (RFC 5546).
pub(super) fn is_scheduling(calendar: &str) -> bool {
    method(calendar).is_some_and(|method| !method.eq_ignore_ascii_case("PUBLISH"))
}

/// The events of `calendar`. An attendee's answer holds none.
pub(super) fn events(calendar: &str) -> Vec<Booking> {
    let method = method(calendar).unwrap_or("PUBLISH").to_ascii_uppercase();
    if !matches!(&*method, "PUBLISH" | "REQUEST" | "ADD" | "CANCEL") {
        return Vec::new();
    }
    let unfolded = calendar.replace("\r\n", "\n").replace("\n ", "").replace("\n\t", "");
    let (mut events, mut event, mut depth) = (Vec::new(), None::<Event>, 0_usize);
    for (name, parameters, value) in unfolded.lines().filter_map(property) {
        match (&*name.to_ascii_uppercase(), &mut event) {
            ("BEGIN", None) if value.eq_ignore_ascii_case("VEVENT") => event = Some(Event::default()),
            // An alarm inside an event has a duration of its own.
            ("BEGIN", Some(_)) => depth += 1,
            ("END", Some(_)) if depth > 0 => depth -= 1,
            ("END", Some(_)) => events.extend(event.take().and_then(|event| event.booking(method == "CANCEL"))),
            (name, Some(event)) if depth == 0 => event.set(name, parameters, value),
            _ => {}
        }
        if events.len() >= super::MAX_FACTS {
            break;
        }
    }
    events
}

#[derive(Default)]
struct Event {
    start: Option<When>,
    end: Option<When>,
    duration: Option<Span>,
    status: String,
    is_revised: bool,
}

impl Event {
    fn set(&mut self, name: &str, parameters: &str, value: &str) {
        match name {
            "DTSTART" => self.start = time(parameters, value),
            "DTEND" => self.end = time(parameters, value),
            "DURATION" => self.duration = value.parse().ok(),
            "STATUS" => self.status = value.to_ascii_uppercase(),
            "SEQUENCE" => self.is_revised = value.parse::<u32>().is_ok_and(|number| number > 0),
            _ => {}
        }
    }

    fn booking(self, is_cancelled: bool) -> Option<Booking> {
        let start = self.start?;
        let end = self.end.or_else(|| match (start, self.duration?) {
            (When::Day(day), span) => day.checked_add(span).ok().map(When::Day),
            (When::Local(time), span) => time.checked_add(span).ok().map(When::Local),
            (When::Exact(time, offset), span) => Some(When::Exact(time.checked_add(span).ok()?, offset)),
        });
        let ends_at = match end {
            // The end of a whole day is written as the next day.
            Some(When::Day(day)) => day.checked_sub(1.day()).ok().filter(|last| *last > start.date()).map(When::Day),
            end => end,
        };
        let status = match &*self.status {
            _ if is_cancelled => Some(BookingStatus::Cancelled),
            "CANCELLED" => Some(BookingStatus::Cancelled),
            _ if self.is_revised => Some(BookingStatus::Changed),
            "CONFIRMED" => Some(BookingStatus::Confirmed),
            _ => None,
        };
        Some(Booking { starts_at: Some(start), ends_at, status })
    }
}

fn method(calendar: &str) -> Option<&str> {
    calendar
        .lines()
        .filter_map(property)
        .find(|(name, ..)| name.eq_ignore_ascii_case("METHOD"))
        .map(|(.., value)| value)
}

/// A line's name, parameters and value. A quoted parameter may hold a colon, but no value that is read here does.
fn property(line: &str) -> Option<(&str, &str, &str)> {
    let (head, value) = line.rsplit_once(':')?;
    let (name, parameters) = head.split_once(';').unwrap_or((head, ""));
    Some((name, parameters, value.trim()))
}

fn time(parameters: &str, value: &str) -> Option<When> {
    if value.len() == 8 {
        return value.parse::<Date>().ok().map(When::Day);
    }
    let time: DateTime = value.trim_end_matches('Z').parse().ok()?;
    let name = parameters
        .split(';')
        .find_map(|parameter| parameter.strip_prefix("TZID="))
        .unwrap_or_default()
        .trim_matches('"');
    let offset = match value.ends_with('Z') {
        true => Some(Offset::UTC),
        false => super::zones::offset(super::zones::from_windows(name).unwrap_or(name), time),
    };
    Some(offset.map_or(When::Local(time), |offset| When::Exact(time, offset)))
}

//! Finds the emails that tell of one matter, and keeps the latest word on each.

use std::collections::HashMap;

use jiff::civil::Date;

use super::FactSource;
use crate::{Booking, BookingStatus, Direction, Fact, FactKind, Flight, ListedCode, When};

/// A fact is compared with so many of the latest under each of its keys. That bounds the work on hostile mail.
const MOST_COMPARED: usize = 16;
/// The most references that a matter gathers from its emails.
const MOST_REFERENCES: usize = 16;

/// The latest word on one matter.
pub(super) struct Matter<'a> {
    pub fact: Fact,
    pub source: &'a FactSource,
    references: Vec<i64>,
    /// How many facts of its kind its email has.
    alike: usize,
}

/// What two facts must share to be compared at all.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Reference(FactKind, i64),
    Flight(ListedCode, Date),
    Booking(FactKind, When),
}

/// One fact for each matter among the `wanted` kinds, in the order of their latest emails.
pub(super) fn latest(sources: &[FactSource], wanted: impl Fn(FactKind) -> bool) -> Vec<Matter<'_>> {
    let mut in_order: Vec<&FactSource> = sources.iter().collect();
    in_order.sort_unstable_by_key(|source| (source.date, source.id.number()));
    in_order.dedup_by_key(|source| source.id);
    let (mut matters, mut by_key) = (Vec::<Option<Matter>>::new(), HashMap::<Key, Vec<usize>>::new());
    for source in in_order {
        for fact in source.facts.iter().filter(|fact| wanted(fact.kind())) {
            let alike = source.facts.iter().filter(|other| other.kind() == fact.kind()).count();
            let told = Matter { fact: fact.clone(), source, references: source.references.clone(), alike };
            let near = told.keys().filter_map(|key| by_key.get(&key));
            let mut near: Vec<usize> = near.flat_map(|all| all.iter().rev().take(MOST_COMPARED)).copied().collect();
            near.sort_unstable();
            near.dedup();
            near.retain(|place| matters[*place].as_ref().is_some_and(|old| told.replaces(old)));
            let is_alone = near.len() == 1;
            let take = |place: usize| matters[place].take_if(|old| is_alone || !told.may_mean_another_leg(old));
            let replaced: Vec<Matter> = near.into_iter().filter_map(take).collect();
            let matter = replaced.into_iter().fold(told, Matter::inherit);
            matter.keys().for_each(|key| by_key.entry(key).or_default().push(matters.len()));
            matters.push(Some(matter));
        }
    }
    matters.into_iter().flatten().collect()
}

impl Matter<'_> {
    fn keys(&self) -> impl Iterator<Item = Key> {
        let kind = self.fact.kind();
        let natural = match &self.fact {
            Fact::Flight(flight) => {
                flight.number.clone().zip(day(flight)).map(|(number, day)| Key::Flight(number, day))
            }
            // Two events may well begin at once.
            Fact::Train(booking) | Fact::Stay(booking) => booking.starts_at.map(|start| Key::Booking(kind, start)),
            _ => None,
        };
        self.references.iter().map(move |reference| Key::Reference(kind, *reference)).chain(natural)
    }

    fn replaces(&self, old: &Self) -> bool {
        let shared = self.references.iter().filter(|reference| old.references.contains(reference)).count();
        // Where each has a number that the other lacks, they are two parcels of one order, or two bills of one contract.
        let is_one = shared > 0 && shared == self.references.len().min(old.references.len());
        self.source.id != old.source.id
            && match (&self.fact, &old.fact) {
                (Fact::Amount(new), Fact::Amount(earlier)) => {
                    is_income(new.direction) == is_income(earlier.direction)
                        && (is_one || (new.value == earlier.value && new.due_on.is_none() && self.is_soon_after(old)))
                }
                (Fact::Flight(new), Fact::Flight(earlier)) => is_same_leg(new, earlier, shared > 0),
                (Fact::Train(new), Fact::Train(earlier))
                | (Fact::Stay(new), Fact::Stay(earlier))
                | (Fact::Event(new), Fact::Event(earlier)) => {
                    let is_whole = self.alike >= old.alike || (new.starts_at.is_none() && is_cancelled(new.status));
                    let is_news = new.starts_at.is_some() || new.status != Some(BookingStatus::Confirmed);
                    (is_one && is_whole && is_news) || is_same_booking(new, earlier)
                }
                _ => is_one,
            }
    }

    /// Whether only their day links two flights, which says little where a booking has several on that day.
    fn may_mean_another_leg(&self, old: &Self) -> bool {
        let (Fact::Flight(new), Fact::Flight(old)) = (&self.fact, &old.fact) else { return false };
        let ends = [agree(&new.from, &old.from), agree(&new.to, &old.to)];
        let cancels_all = new.number.is_none() && is_cancelled(new.status);
        !(cancels_all || agree(&new.number, &old.number) == Some(true) || ends == [Some(true); 2])
    }

    /// Sooner than a contract's next payment of the same amount would come.
    fn is_soon_after(&self, old: &Self) -> bool {
        self.source.date.duration_since(old.source.date).as_hours() < 21 * 24
    }

    /// Takes from an earlier word what can't have changed, since a notice often names only what has.
    fn inherit(mut self, old: Self) -> Self {
        for reference in old.references {
            if self.references.len() < MOST_REFERENCES && !self.references.contains(&reference) {
                self.references.push(reference);
            }
        }
        match (&mut self.fact, old.fact) {
            (Fact::Amount(new), Fact::Amount(old)) => {
                new.currency = new.currency.take().or(old.currency);
                new.direction = new.direction.or(old.direction);
                new.due_on = new.due_on.or(old.due_on.filter(|_| new.direction == old.direction));
            }
            (Fact::Flight(new), Fact::Flight(old)) => {
                new.number = new.number.take().or(old.number);
                new.from = new.from.take().or(old.from);
                new.to = new.to.take().or(old.to);
                let departure = kept_time(new.departs_at, old.departs_at, new.status);
                new.arrives_at = new.arrives_at.or(old.arrives_at.filter(|_| departure == old.departs_at));
                new.departs_at = departure;
            }
            (Fact::Train(new), Fact::Train(old))
            | (Fact::Stay(new), Fact::Stay(old))
            | (Fact::Event(new), Fact::Event(old)) => {
                let start = kept_time(new.starts_at, old.starts_at, new.status);
                let is_unchanged = start == old.starts_at && new.status != Some(BookingStatus::Changed);
                new.ends_at = new.ends_at.or(old.ends_at.filter(|_| is_unchanged));
                new.starts_at = start;
            }
            (Fact::Parcel(new), Fact::Parcel(old)) => {
                new.carrier = new.carrier.or(old.carrier);
                new.status = new.status.or(old.status);
            }
            _ => {}
        }
        self
    }
}

/// Money that comes back or in is another matter than the payment under the same order number.
fn is_income(direction: Option<Direction>) -> Option<Direction> {
    direction.filter(|direction| matches!(direction, Direction::Refunded | Direction::Received))
}

fn is_cancelled(status: Option<BookingStatus>) -> bool {
    status == Some(BookingStatus::Cancelled)
}

fn day(flight: &Flight) -> Option<Date> {
    flight.departs_at.map(When::date)
}

/// Whether both are known and equal, or `None` unless both are known.
fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> Option<bool> {
    Some(one.as_ref()? == other.as_ref()?)
}

fn is_same_leg(new: &Flight, old: &Flight, is_one_booking: bool) -> bool {
    let (number, day) = (agree(&new.number, &old.number), agree(&day(new), &day(old)));
    let ends = [agree(&new.from, &old.from), agree(&new.to, &old.to)];
    match number {
        _ if ends.contains(&Some(false)) => false,
        Some(true) => is_one_booking || day == Some(true),
        _ if !is_one_booking => false,
        _ if ends == [Some(true); 2] => true,
        Some(false) => day == Some(true) && new.status == Some(BookingStatus::Changed),
        None => day.unwrap_or(is_cancelled(new.status)),
    }
}

fn is_same_booking(new: &Booking, old: &Booking) -> bool {
    let is_same_time = match (new.starts_at, old.starts_at) {
        (Some(When::Day(day)), Some(other)) | (Some(other), Some(When::Day(day))) => other.date() == day,
        (start, other) => agree(&start, &other) == Some(true),
    };
    is_same_time && agree(&new.ends_at.map(When::date), &old.ends_at.map(When::date)) != Some(false)
}

/// The newer time, or the older where that says more. After a change only the older day is kept.
fn kept_time(new: Option<When>, old: Option<When>, status: Option<BookingStatus>) -> Option<When> {
    let old = if status == Some(BookingStatus::Changed) { old.map(|time| When::Day(time.date())) } else { old };
    match new {
        Some(When::Day(day)) if old.is_some_and(|old| old.date() == day) => old,
        _ => new.or(old),
    }
}

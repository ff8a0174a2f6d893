//! The facts that still lie ahead.

use clap::ValueEnum;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Extract, FactSource, matters};
use crate::{Direction, EmailId, Error, Fact, FactKind, Moment, ParcelStatus, RECORD_AGE, Result, When, choice};

const DAY: SignedDuration = SignedDuration::from_hours(24);
/// Many parcels arrive without a word. One counts as on its way for so many days after its last email, if no day of
/// arrival was named, and otherwise for so many after that day.
const DAYS_UNDER_WAY: i32 = 14;
const DAYS_LATE: i32 = 3;

#[expect(missing_docs, reason = "comments here would go into help texts or tool schemas")]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct UpcomingSpec {
    /// amount (a bill), flight, train, stay, event, deadline or parcel
    #[arg(long)]
    pub kind: Option<String>,
    /// Up to and including this date or time
    #[arg(long, value_name = "DATE")]
    pub until: Option<String>,
}

/// A question about what lies ahead.
pub struct Upcoming {
    /// The kinds of fact that it asks for.
    pub kinds: Vec<FactKind>,
    until: Timestamp,
    zone: TimeZone,
    now: Timestamp,
}

/// One matter that lies ahead.
#[derive(Clone, Debug)]
pub struct UpcomingItem {
    /// The latest word on it.
    pub fact: Fact,
    /// The email which gave that.
    pub email: EmailId,
    /// When that email arrived.
    pub date: Timestamp,
}

impl UpcomingSpec {
    /// Checks the question, which is asked at `now` by someone in `zone`.
    pub fn resolve(&self, zone: &TimeZone, now: Timestamp) -> Result<Upcoming> {
        let mut kinds: Vec<FactKind> = FactKind::value_variants().to_vec();
        kinds.retain(|kind| *kind != FactKind::Attachment);
        if let Some(typed) = &self.kind {
            let kind = choice("kind", typed).ok().filter(|kind| kinds.contains(kind));
            let unknown = "kind must be one of: amount, flight, train, stay, event, deadline, parcel.";
            kinds = vec![kind.ok_or_else(|| Error::invalid(unknown))?];
        }
        let until = self.until.as_deref().map(|typed| Moment::parse("until", typed, zone)).transpose()?;
        Ok(Upcoming { kinds, until: until.map_or(Timestamp::MAX, |until| until.end(zone)), zone: zone.clone(), now })
    }
}

impl Upcoming {
    /// Whether a fact that it asks for may lie ahead in `source`.
    pub fn may_find_in(&self, source: &FactSource) -> bool {
        let wanted = source.facts.iter().filter(|fact| self.kinds.contains(&fact.kind()));
        wanted.filter_map(|fact| latest_end(fact, source.date)).any(|end| end > self.now)
    }

    /// The answer from `sources`, soonest first.
    pub fn among(&self, sources: &[FactSource]) -> Vec<UpcomingItem> {
        let ahead = matters::latest(sources, |kind| self.kinds.contains(&kind)).into_iter().filter_map(|matter| {
            let FactSource { id, date, .. } = *matter.source;
            let (start, end) = span(&matter.fact, date, &self.zone)?;
            // Of older mail an agent is promised only what is truly ahead, which a late parcel is not.
            let is_late = matter.fact.kind() == FactKind::Parcel && later(start, DAY) <= self.now;
            let is_ahead = self.now < end && !(is_late && date < self.now - RECORD_AGE);
            // A parcel with no day may come at any time until it is given up.
            let is_undated = matches!(&matter.fact, Fact::Parcel(parcel) if parcel.expected_on.is_none());
            let rank = if is_undated { end } else { start };
            (is_ahead && start < self.until).then_some((rank, UpcomingItem { fact: matter.fact, email: id, date }))
        });
        let mut ahead: Vec<_> = ahead.collect();
        ahead.sort_by_key(|(rank, _)| *rank);
        ahead.into_iter().map(|(_, item)| item).collect()
    }
}

impl Extract {
    /// A time after which none of its facts lies ahead in any time zone, if any ever does.
    pub fn ahead_until(&self, arrived: Timestamp) -> Option<Timestamp> {
        self.facts.iter().filter_map(|fact| latest_end(fact, arrived)).max().filter(|end| *end > arrived)
    }
}

fn latest_end(fact: &Fact, arrived: Timestamp) -> Option<Timestamp> {
    span(fact, arrived, &TimeZone::UTC).map(|(_, end)| later(end, DAY))
}

/// When `fact` begins, and when it no longer lies ahead. `None` if it has no time, or is over and done with.
fn span(fact: &Fact, arrived: Timestamp, zone: &TimeZone) -> Option<(Timestamp, Timestamp)> {
    // A local time may be in any zone, so it holds for its whole day.
    let end = |time: When| match time {
        When::Exact(..) => time.start(zone),
        When::Day(_) | When::Local(_) => Moment::Day(time.date()).end(zone),
    };
    let between = |first: Option<When>, last: Option<When>| {
        Some((first.or(last)?.start(zone), [first, last].into_iter().flatten().map(end).max()?))
    };
    match fact {
        Fact::Amount(amount) if amount.direction.is_none_or(|direction| direction == Direction::Due) => {
            between(amount.due_on.map(When::Day), None)
        }
        Fact::Flight(flight) => between(flight.departs_at, flight.arrives_at),
        Fact::Train(booking) | Fact::Stay(booking) | Fact::Event(booking) => {
            between(booking.starts_at, booking.ends_at)
        }
        Fact::Deadline { on } => between(Some(When::Day(*on)), None),
        Fact::Parcel(parcel) if parcel.status != Some(ParcelStatus::Delivered) => {
            let days = if parcel.status == Some(ParcelStatus::OutForDelivery) { DAYS_LATE } else { DAYS_UNDER_WAY };
            let expected = between(parcel.expected_on.map(When::Day), None);
            Some(
                expected
                    .map_or((arrived, later(arrived, DAY * days)), |(start, end)| (start, later(end, DAY * DAYS_LATE))),
            )
        }
        Fact::Amount(_) | Fact::Parcel(_) | Fact::Attachment { .. } => None,
    }
}

fn later(time: Timestamp, by: SignedDuration) -> Timestamp {
    time.checked_add(by).unwrap_or(time)
}

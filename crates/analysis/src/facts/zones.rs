//! Offsets from UTC, by the name of a time zone.

use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZoneDatabase};

use crate::text::word_list;

/// The offset at the local `time` in the IANA zone with that `name`. `None` if its clocks change just then.
pub(super) fn offset(name: &str, time: DateTime) -> Option<Offset> {
    let zone = TimeZoneDatabase::bundled().get(name).ok().filter(|zone| !zone.is_unknown())?;
    Some(zone.to_offset(zone.to_ambiguous_timestamp(time).unambiguous().ok()?))
}

/// The IANA name for the zone that Outlook calls `name`.
pub(super) fn from_windows(name: &str) -> Option<&'static str> {
    let name = name.strip_suffix(" Standard Time")?;
    word_list!("facts/windows-zones.txt").lines().find(|(_, line)| *line == name).map(|(zone, _)| zone)
}

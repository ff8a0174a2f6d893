//! Tests of clean-up suggestions, on a fixed day.

mod rules;
mod traits;

use jiff::{SignedDuration, Timestamp};

const NOW: Timestamp = Timestamp::constant(1_773_481_500, 0); // 14 March 2026, 09:45 UTC

fn days_on(days: i64) -> Timestamp {
    NOW + SignedDuration::from_hours(24 * days)
}

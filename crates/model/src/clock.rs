//! The one source of the current time.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use jiff::{SignedDuration, Timestamp};

/// The machine's clock, kept from going back behind a time that has been seen. Clones move together.
#[derive(Clone, Debug, Default)]
pub struct Clock(Arc<Offsets>);

/// Both are in milliseconds.
#[derive(Debug, Default)]
struct Offsets {
    /// Added to the machine's clock.
    advanced: AtomicI64,
    /// Added to the process's running time, it gives the earliest that the time can be.
    floor: AtomicI64,
}

fn running_ms() -> i64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_millis() as i64
}

impl Clock {
    /// The current time, in whole milliseconds as the store keeps it. Grants and tokens go by this.
    pub fn now(&self) -> Timestamp {
        let floor = Timestamp::from_millisecond(running_ms() + self.0.floor.load(Ordering::Relaxed));
        self.system().max(floor.unwrap_or(Timestamp::MIN))
    }

    /// What the machine says, right or wrong. Leases go by this, since all its processes agree on it.
    pub fn system(&self) -> Timestamp {
        #[expect(clippy::disallowed_methods, reason = "this is the clock")]
        let system = Timestamp::now();
        Timestamp::from_millisecond(system.as_millisecond() + self.0.advanced.load(Ordering::Relaxed)).unwrap_or(system)
    }

    /// Makes [`now`](Self::now) run on from `time` for as long as the machine's clock is behind that.
    pub fn set_floor(&self, time: Timestamp) {
        // The two sources round apart, which must not put the floor ahead of a clock that is right.
        self.0.floor.store(time.as_millisecond() - running_ms() - 2, Ordering::Relaxed);
    }

    /// Sets the machine's clock forward or back, as this process sees it.
    pub fn advance(&self, by: SignedDuration) {
        self.0.advanced.fetch_add(by.as_millis() as i64, Ordering::Relaxed);
    }
}

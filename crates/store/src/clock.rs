//! What is known of the real time, since the machine's clock may be behind or ahead.
//!
//! The *proven* time has certainly passed. It follows the clock in small steps, and follows a leap only as far as
//! the arrival times of mail confirm it. Clean-up goes by it, so a clock that is ahead moves no mail. A clock that
//! falls behind it is wrong, and grants then go by the latest time that was seen.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{AgentId, Grant, Result};

use super::db::Db;
use super::sql::{Json, sql};
use super::{OwnerStore, Store};

/// A longer step between two readings is a leap.
const STEP: SignedDuration = SignedDuration::from_hours(1);
/// Readings closer together than this are not written, so that a command needn't wait for the writer.
const RESOLUTION: SignedDuration = SignedDuration::from_mins(1);

/// The clock, judged against what has been seen.
#[derive(Clone, Copy, Debug)]
pub struct ClockCheck {
    /// A time that has certainly come, by the clock and by the evidence alike.
    pub certain: Timestamp,
    /// The latest time for which there is evidence, even if the clock is behind it.
    pub latest: Timestamp,
    /// How far the clock is ahead of `latest`, or if negative behind it.
    pub lead: SignedDuration,
}

impl ClockCheck {
    /// Whether the clock is so far behind that the age of mail can't be told.
    pub fn is_far_behind(&self) -> bool {
        self.lead < SignedDuration::from_hours(-24)
    }
}

/// What a provider's arrival times say of the clock.
#[derive(Clone, Copy, Debug)]
pub enum ClockEvidence {
    /// Mail arrived at this time, which the clock has reached too.
    Reached(Timestamp),
    /// Mail has just arrived, at the time that the clock shows.
    Agrees,
    /// The last few emails all arrived ahead of the clock, up to this time.
    Behind(Timestamp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Record {
    /// The last reading that was not behind `proven`.
    read: Timestamp,
    proven: Timestamp,
    /// What a provider has shown the time to be at least.
    floor: Timestamp,
}

impl Record {
    async fn load(db: &Db) -> Result<Option<Self>> {
        let query = sql!("SELECT clock_read, clock_proven, clock_floor FROM installation WHERE clock_read IS NOT NULL");
        let read = |row: &mut super::row::Row| {
            Ok(Self { read: row.get()?, proven: row.get()?, floor: row.maybe()?.unwrap_or_default() })
        };
        db.first(query, read).await
    }

    fn first(system: Timestamp) -> Self {
        Self { read: system, proven: system, floor: Timestamp::UNIX_EPOCH }
    }

    fn is_ahead_of(&self, system: Timestamp) -> bool {
        system < self.proven - RESOLUTION
    }

    fn after_reading(self, system: Timestamp) -> Self {
        let step = system.duration_since(self.read);
        let proven = match () {
            () if self.is_ahead_of(system) => return self,
            () if system <= self.proven + STEP => system.max(self.proven),
            () if step.is_positive() && step <= STEP => self.proven + step,
            () => self.proven,
        };
        Self { read: system, proven, ..self }
    }

    fn after_evidence(self, evidence: ClockEvidence, system: Timestamp) -> Self {
        match evidence {
            ClockEvidence::Reached(time) => Self { proven: self.proven.max(time.min(system)), ..self },
            ClockEvidence::Agrees => Self::first(system),
            ClockEvidence::Behind(time) => Self { floor: self.floor.max(time), ..self },
        }
    }

    fn check(self, system: Timestamp) -> ClockCheck {
        let latest = self.proven.max(self.floor);
        ClockCheck { certain: self.proven.min(system), latest, lead: system.duration_since(latest) }
    }
}

impl Store {
    /// Takes a reading of the clock, and keeps the time from going back if the clock has.
    pub async fn check_clock(&self) -> Result<ClockCheck> {
        self.of(super::LOCAL_OWNER).check_clock().await
    }
}

impl OwnerStore {
    /// As [`Store::check_clock`]. It may write, so call it outside a transaction.
    pub async fn check_clock(&self) -> Result<ClockCheck> {
        self.judge_clock(None).await
    }

    /// The same without writing.
    pub async fn peek_clock(&self) -> Result<ClockCheck> {
        let system = self.clock.system();
        Ok(Record::load(&self.db).await?.unwrap_or(Record::first(system)).after_reading(system).check(system))
    }

    /// Takes a provider's evidence into account.
    pub async fn note_clock_evidence(&self, evidence: ClockEvidence) -> Result<ClockCheck> {
        self.judge_clock(Some(evidence)).await
    }

    /// What the machine's clock says, right or wrong.
    pub fn system_time(&self) -> Timestamp {
        self.clock.system()
    }

    async fn judge_clock(&self, evidence: Option<ClockEvidence>) -> Result<ClockCheck> {
        let (stored, system) = (Record::load(&self.db).await?, self.clock.system());
        let before = stored.unwrap_or(Record::first(system));
        let now = evidence.map_or(before, |evidence| before.after_evidence(evidence, system)).after_reading(system);
        let differs = |a: Timestamp, b: Timestamp| a.duration_since(b).abs() >= RESOLUTION;
        if stored.is_none()
            || differs(now.read, before.read)
            || differs(now.proven, before.proven)
            || now.floor != before.floor
        {
            let Record { read, proven, floor } = now;
            let save =
                sql!("UPDATE installation SET clock_read = ?, clock_proven = ?, clock_floor = ?", read, proven, floor);
            self.db.run(save).await?;
        }
        if now.read + STEP < before.read {
            self.undo_leap(before.read.duration_since(now.read), system).await?;
        }
        if now.proven + STEP < before.proven {
            self.db.run(sql!("UPDATE senders SET ticket = ?", mailtag_model::random_number())).await?;
        }
        let seen = if now.is_ahead_of(system) { now.read.max(now.proven) + RESOLUTION } else { now.proven };
        let floor = seen.max(now.floor);
        // While the clock stays behind, the time runs on from where it has got to.
        self.clock.set_floor(if floor > system { floor.max(self.clock.now()) } else { system });
        Ok(now.check(system))
    }

    /// A grant that was given while the clock was ahead would otherwise last that much longer.
    async fn undo_leap(&self, leap: SignedDuration, system: Timestamp) -> Result<()> {
        let query = sql!("SELECT id, permissions FROM agents WHERE granted_at > ?", system + STEP);
        for (id, mut grant) in self.db.all(query, |row| Ok((row.get::<AgentId>()?, row.json::<Grant>()?))).await? {
            grant.expires = grant.expires.map(|end| if end > system + leap - STEP { end - leap } else { end });
            grant.window_chosen = grant.window_chosen.min(system);
            let update = sql!(
                "UPDATE agents SET permissions = ?, granted_at = ? WHERE id = ? AND granted_at > ?",
                Json(&grant),
                system,
                id,
                system + STEP
            );
            self.db.run(update).await?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(minutes: i64) -> Timestamp {
        Timestamp::from_second(1_800_000_000 + minutes * 60).unwrap()
    }

    #[test]
    fn the_proven_time_follows_steps_and_confirmed_leaps_only() {
        let after =
            |readings: &[i64]| readings.iter().fold(Record::first(at(0)), |old, new| old.after_reading(at(*new)));
        assert_eq!(after(&[50, 100, 150]).proven, at(150));
        assert_eq!(after(&[500_000, 500_030, 900_000]).proven, at(30));
        assert_eq!(after(&[500_000, 10]), Record::first(at(10)));
        assert_eq!(after(&[40, -500_000]), Record::first(at(40)));
        let confirmed = after(&[9000]).after_evidence(ClockEvidence::Reached(at(8000)), at(9000));
        assert_eq!(confirmed.check(at(9000)).certain, at(8000));
    }
}

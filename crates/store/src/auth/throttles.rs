//! Counters for the rate limits that all replicas share.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Error, OwnerId, Result};

use crate::Store;
use crate::sql::sql;

impl Store {
    /// Counts an attempt. Tells its number in the present period, from 1, and when that period ends.
    pub async fn count_attempt(
        &self,
        name: &str,
        owner: Option<OwnerId>,
        period: SignedDuration,
    ) -> Result<(u64, Timestamp)> {
        let now = self.clock.now();
        let count = sql!(
            "INSERT INTO throttles (name, owner_id, attempts, ends_at) VALUES (?, ?, 1, ?)
             ON CONFLICT (name) DO UPDATE SET
                 attempts = CASE WHEN throttles.ends_at > ? THEN throttles.attempts + 1 ELSE 1 END,
                 ends_at = CASE WHEN throttles.ends_at > ? THEN throttles.ends_at ELSE excluded.ends_at END
             RETURNING attempts, ends_at",
            name,
            owner,
            now + period,
            now,
            now
        );
        let counted = self.db.returning(count, |row| Ok((row.get()?, row.get()?))).await?.pop();
        counted.ok_or_else(|| Error::unavailable("The database did not count the attempt."))
    }

    /// Clears the owner's counters, as after the right password.
    pub async fn forget_attempts(&self, owner: OwnerId) -> Result<()> {
        self.db.run(sql!("DELETE FROM throttles WHERE owner_id = ?", owner)).await.map(drop)
    }
}

//! Deletes what has outlived its stated time.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::Result;

use super::Store;
use super::sql::sql;

/// A reading of the clock is trusted once the clock has gone on from it for this long.
const TRIAL: SignedDuration = SignedDuration::from_hours(24);

impl Store {
    /// Deletes old calls, tokens, plans' lists and the rows of mail that is long gone.
    pub async fn prune(&self) -> Result<()> {
        let now = self.trusted_time().await?;
        self.prune_activity(now).await?;
        self.prune_disclosures(now).await?;
        self.prune_auth(now).await?;
        // Undo depends on these two, so they wait until mail has confirmed the time.
        let now = now.min(self.check_clock().await?.certain);
        self.prune_plans(now).await?;
        self.prune_gone_emails(now).await
    }

    /// The present, unless the clock has leapt ahead. A leap that is put right within a day then deletes nothing early.
    async fn trusted_time(&self) -> Result<Timestamp> {
        let now = self.clock.now();
        let note = sql!(
            "UPDATE installation
             SET clock_trusted = CASE WHEN clock_noted <= ? THEN clock_noted ELSE ? END, clock_noted = ?
             WHERE clock_noted IS NULL OR clock_noted NOT BETWEEN ? AND ?",
            now,
            now,
            now,
            now - TRIAL,
            now
        );
        self.db.run(note).await?;
        let trusted = self.db.value::<Timestamp>(sql!("SELECT clock_trusted FROM installation")).await?;
        Ok(trusted.map_or(now, |trusted| now.min(trusted + TRIAL * 2)))
    }
}

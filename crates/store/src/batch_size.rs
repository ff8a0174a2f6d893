//! How long a job of many rows may hold the database. Each call by an agent writes twice, and SQLite has one writer.

use std::time::Duration;

use jiff::SignedDuration;
use mailtag_model::Result;

use super::OwnerStore;
use super::sql::sql;

/// A long transaction writes each page of an index once for many emails.
pub const LARGE_BATCH: usize = 1000;
const SMALL_BATCH: usize = 50;
/// Long enough for a writer in another process to notice that the database is free.
const PAUSE: Duration = Duration::from_millis(1);
const ACTIVE_WITHIN: SignedDuration = SignedDuration::from_secs(60);

impl OwnerStore {
    /// Call it before each transaction of a long job. It gives way to agents, if any is active, and tells how many
    /// emails the transaction may deal with.
    pub async fn next_batch_size(&self) -> Result<usize> {
        let active = sql!("SELECT COUNT(*) FROM agents WHERE last_used > ?", self.now() - ACTIVE_WITHIN);
        if !self.db.has_one_writer() || self.db.count(active).await? == 0 {
            return Ok(LARGE_BATCH);
        }
        tokio::time::sleep(PAUSE).await;
        self.db.await_checkpoint().await;
        Ok(SMALL_BATCH)
    }
}

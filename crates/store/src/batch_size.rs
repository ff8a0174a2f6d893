//! How long a job of many rows may hold the database. Each call by an agent writes twice, and SQLite has one writer.

use std::time::Duration;

use jiff::SignedDuration;

use super::OwnerStore;
use super::sql::sql;
use crate::model::Result;

/// A long transaction writes each page of an index once for many emails.
pub const LONG_TURN: usize = 1000;
const SHORT_TURN: usize = 50;
/// Long enough for a writer in another process to notice that the database is free.
const PAUSE: Duration = Duration::from_millis(1);
const ACTIVE_WITHIN: SignedDuration = SignedDuration::from_secs(60);

impl OwnerStore {
    /// Call it before each transaction of a long job. It gives way to agents, if any is active, and tells how many
    /// emails the transaction may deal with.
    pub async fn next_turn(&self) -> Result<usize> {
        let active = sql!("SELECT COUNT(*) FROM agents WHERE last_used > ?", self.now() - ACTIVE_WITHIN);
        if !self.db.has_one_writer() || self.db.count(active).await? == 0 {
            return Ok(LONG_TURN);
        }
        tokio::time::sleep(PAUSE).await;
        self.db.await_checkpoint().await;
        Ok(SHORT_TURN)
    }
}

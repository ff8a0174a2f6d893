//! The record of which agent received which email, and when it first did.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Agent, Email, EmailId, Result, fold};

use crate::emails::{columns, read_email};
use crate::row::Row;
use crate::sql::{List, sql};
use crate::{OwnerStore, ROWS_PER_STATEMENT, Store};

/// As long as the activity record.
const KEEP: SignedDuration = SignedDuration::from_hours(90 * 24);

impl OwnerStore {
    /// Notes that `agent` is about to receive these emails. Where it has had them all before, nothing is written.
    pub async fn disclose(&self, agent: &Agent, ids: &[EmailId]) -> Result<()> {
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            let noted =
                sql!("SELECT COUNT(*) FROM disclosures WHERE email_id IN ? AND agent_id = ?", List(ids), agent.id);
            if self.db.count(noted).await? < ids.len() as u64 {
                let insert = sql!(
                    "INSERT INTO disclosures (email_id, agent_id, owner_id, agent_name, agent_folded, time)
                     SELECT id, ?, owner_id, ?, ?, ? FROM emails WHERE ? ON CONFLICT DO NOTHING",
                    agent.id,
                    agent.name,
                    fold(&agent.name),
                    self.now(),
                    self.among(ids)
                );
                self.db.run(insert).await?;
            }
        }
        Ok(())
    }

    /// The emails that agents of this name received, each with the first time, the latest first.
    pub async fn disclosed_to(&self, name: &str, limit: usize) -> Result<Vec<(Timestamp, Email)>> {
        let query = sql!(
            "SELECT first_time, ? FROM emails JOIN (
                 SELECT email_id, MIN(time) AS first_time FROM disclosures WHERE owner_id = ? AND agent_folded = ?
                 GROUP BY email_id
             ) AS seen ON email_id = id ORDER BY first_time DESC, date DESC, id DESC LIMIT ?",
            columns(),
            self.owner,
            fold(name),
            limit
        );
        self.db.all(query, |row| Ok((row.get()?, read_email(row)?))).await
    }

    /// The names of the agents that received any of these emails, in order.
    pub async fn recipients_of(&self, ids: &[EmailId]) -> Result<Vec<String>> {
        let mut names = std::collections::BTreeSet::new();
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            let query = sql!(
                "SELECT DISTINCT agent_name FROM disclosures WHERE email_id IN ? AND owner_id + 0 = ?",
                List(ids),
                self.owner
            );
            names.extend(self.db.all(query, Row::get::<String>).await?);
        }
        Ok(names.into_iter().collect())
    }
}

impl Store {
    pub(crate) async fn prune_disclosures(&self, now: Timestamp) -> Result<()> {
        let delete = sql!("DELETE FROM disclosures WHERE owner_id IN (SELECT id FROM owners) AND time < ?", now - KEEP);
        self.db.run(delete).await.map(drop)
    }
}

//! Numbers the changes that one agent can see.
//!
//! A time of change on each email would tell an agent of changes to what is hidden from it, and would miss mail that a
//! wider grant brings into scope. So a digest of each record is kept as the agent would get it, and a record that is new
//! or differs takes the agent's next number.

use std::collections::HashMap;

use mailtag_model::{AgentId, EmailId, Result};

use super::sql::{List, sql};
use super::{OwnerStore, ROWS_PER_STATEMENT};

/// By email: its record's digest, and the number of its last change.
type Known = HashMap<EmailId, (i64, u64)>;

impl OwnerStore {
    /// Takes the digests of all of an agent's records, in the order in which changes are to be numbered. Returns the
    /// number of each one's last change, and the highest ever given out.
    pub async fn number_changes(&self, agent: AgentId, records: &[(EmailId, i64)]) -> Result<(Vec<u64>, u64)> {
        let (known, last) = self.known_records(agent).await?;
        let unchanged = |(id, digest): &(EmailId, i64)| known.get(id).filter(|old| old.0 == *digest).map(|old| old.1);
        if let Some(numbers) = records.iter().map(unchanged).collect::<Option<Vec<u64>>>()
            && numbers.len() == known.len()
        {
            return Ok((numbers, last));
        }

        let tx = self.begin().await?;
        let (mut known, mut last) = tx.known_records(agent).await?;
        let (mut numbers, mut rows) = (Vec::new(), Vec::new());
        for (id, digest) in records {
            numbers.push(known.remove(id).filter(|old| old.0 == *digest).map_or_else(
                || {
                    last += 1;
                    rows.push(sql!("(?, ?, ?, ?, ?)", id, agent, self.owner, digest, last));
                    last
                },
                |old| old.1,
            ));
        }
        let into = sql!("INSERT INTO agent_records (email_id, agent_id, owner_id, digest, change_number)");
        let replace = sql!(
            "ON CONFLICT (email_id, agent_id) DO UPDATE SET digest = excluded.digest, change_number = excluded.change_number"
        );
        tx.db.insert(into, rows, replace).await?;
        // What has left the scope is news if it comes back.
        for left in Vec::from_iter(known.into_keys()).chunks(ROWS_PER_STATEMENT) {
            tx.db
                .run(sql!("DELETE FROM agent_records WHERE email_id IN ? AND agent_id = ?", List(left), agent))
                .await?;
        }
        tx.db.run(sql!("UPDATE agents SET last_change_number = ? WHERE id = ?", last, agent)).await?;
        tx.commit().await.map(|()| (numbers, last))
    }

    async fn known_records(&self, agent: AgentId) -> Result<(Known, u64)> {
        let own = sql!("SELECT last_change_number FROM agents WHERE id = ? AND owner_id = ?", agent, self.owner);
        // Read first, so that another call's changes meanwhile can only be given twice, and never skipped.
        let last = self.db.count(own).await?;
        let query = sql!(
            "SELECT email_id, digest, change_number FROM agent_records WHERE agent_id = ? AND owner_id = ?",
            agent,
            self.owner
        );
        let known = self.db.all(query, |row| Ok((row.get()?, (row.get()?, row.get()?)))).await?;
        Ok((known.into_iter().collect(), last))
    }
}

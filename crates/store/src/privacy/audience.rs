//! The senders whose mail a grant reaches: as the owner is shown them, and as they are noted when new ones are held.

use std::cmp::Reverse;
use std::collections::HashSet;

use mailtag_analysis::suggest::Traits;
use mailtag_model::{Agent, Condition, Grant, Mark, Marks, NewSenders, Result, Scope};
use serde::{Deserialize, Serialize};

use crate::row::Row;
use crate::sql::sql;
use crate::{OwnerStore, Tx};

/// One sender among some emails.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SenderCount {
    /// In folded form.
    pub address: String,
    /// One of the names that it gave, which may be empty.
    pub name: String,
    /// How many of those emails it sent.
    pub emails: u64,
}

impl OwnerStore {
    /// The senders of the emails that match `condition`, the likeliest to be private first: those that have sent
    /// private mail, then those that write to the owner alone, and among equals the rarest.
    pub async fn senders_of(&self, condition: &Condition) -> Result<Vec<SenderCount>> {
        let personal = Marks::ALL.without(Mark::Money).without(Mark::Access);
        let query = sql!(
            "SELECT DISTINCT sender_address FROM sender_tallies WHERE owner_id = ? AND (withheld & ?) <> 0",
            self.owner,
            personal.bits()
        );
        let with_private: HashSet<String> = self.db.all(query, Row::get).await?.into_iter().collect();
        let query = sql!(
            "SELECT sender_address, MAX(sender_name), COUNT(*), MIN(kinds & ?) FROM emails
             WHERE ? AND sender_address IS NOT NULL GROUP BY sender_address",
            Traits::BULK,
            self.matching(condition)
        );
        let read = |row: &mut Row| {
            Ok((SenderCount { address: row.get()?, name: row.get()?, emails: row.get()? }, row.get::<bool>()?))
        };
        let mut senders = self.db.all(query, read).await?;
        senders.sort_by_cached_key(|(sender, is_bulk)| {
            (Reverse(with_private.contains(&sender.address)), *is_bulk, sender.emails, sender.address.clone())
        });
        Ok(senders.into_iter().map(|(sender, _)| sender).collect())
    }
}

impl Tx {
    /// Notes the senders that `agent` gets now, as its grant begins to hold new ones.
    pub(crate) async fn note_present_senders(&self, agent: &Agent) -> Result<()> {
        let unheld = Grant { new_senders: NewSenders::Show, ..agent.grant.clone() };
        let scope = Scope::new(agent.id, &unheld, &*self.catalog().await?, self.now());
        self.db
            .run(sql!("DELETE FROM agent_senders WHERE agent_id = ? AND owner_id = ?", agent.id, self.owner))
            .await?;
        let insert = sql!(
            "INSERT INTO agent_senders (agent_id, address, owner_id)
             SELECT DISTINCT ?, sender_address, owner_id FROM emails WHERE ? AND sender_address IS NOT NULL",
            agent.id,
            self.matching(&scope.emails)
        );
        self.db.run(insert).await.map(drop)
    }
}

//! Links from an external OIDC issuer's subjects and clients to users and agents.

use mailtag_model::{AgentId, OwnerId, Result};

use crate::row::Row;
use crate::sql::sql;
use crate::{OwnerStore, Store, Tx};

impl Store {
    /// The user that an issuer's subject is linked to.
    pub async fn owner_of_subject(&self, issuer: &str, subject: &str) -> Result<Option<OwnerId>> {
        self.db
            .value(sql!("SELECT owner_id FROM outside_subjects WHERE issuer = ? AND subject = ?", issuer, subject))
            .await
    }
}

impl OwnerStore {
    /// `Some(None)` if the owner has revoked it.
    pub async fn external_agent(&self, issuer: &str, client: &str) -> Result<Option<Option<AgentId>>> {
        let query = sql!(
            "SELECT agent_id FROM outside_agents WHERE owner_id = ? AND issuer = ? AND client_id = ?",
            self.owner,
            issuer,
            client
        );
        self.db.first(query, Row::maybe).await
    }
}

impl Tx {
    /// Does nothing if the subject or the owner has a link already.
    pub async fn link_subject(&self, issuer: &str, subject: &str) -> Result<()> {
        let link = sql!(
            "INSERT INTO outside_subjects (issuer, subject, owner_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            issuer,
            subject,
            self.owner
        );
        self.db.run(link).await.map(drop)
    }

    /// Removes the owner's links to issuers.
    pub async fn unlink_subjects(&self) -> Result<()> {
        self.db.run(sql!("DELETE FROM outside_subjects WHERE owner_id = ?", self.owner)).await.map(drop)
    }

    /// Notes which agent an issuer's client is for this owner.
    pub async fn link_external_agent(&self, issuer: &str, client: &str, agent: AgentId) -> Result<()> {
        let row = sql!("(?, ?, ?, ?)", self.owner, issuer, client, agent);
        self.db
            .run(sql!("INSERT INTO outside_agents (owner_id, issuer, client_id, agent_id) VALUES ?", row))
            .await
            .map(drop)
    }

    /// Lets revoked clients ask again, and tells how many there were.
    pub async fn forget_revoked_external_agents(&self) -> Result<u64> {
        self.db.run(sql!("DELETE FROM outside_agents WHERE owner_id = ? AND agent_id IS NULL", self.owner)).await
    }
}

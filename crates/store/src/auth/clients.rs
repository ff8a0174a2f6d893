//! OAuth clients, and the agents that they became by consent.

use jiff::Timestamp;
use mailtag_model::{AgentId, Result};

use crate::sql::{Json, sql};
use crate::{OwnerStore, Store, Tx};

/// An app that can ask for access.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Client {
    /// Random, or the URL of its metadata document.
    pub id: String,
    /// What the app calls itself, which proves nothing.
    pub name: String,
    /// Where the owner may be sent back to it.
    pub redirects: Vec<String>,
    /// When its document is to be read again. `None` if it registered.
    pub stale_at: Option<Timestamp>,
}

impl Store {
    /// The client with this id, unless it has expired.
    pub async fn client(&self, id: &str) -> Result<Option<Client>> {
        let query = sql!(
            "SELECT id, name, redirects, stale_at FROM oauth_clients
             WHERE id = ? AND (expires_at IS NULL OR expires_at > ?)",
            id,
            self.clock.now()
        );
        self.db
            .first(query, |row| {
                Ok(Client { id: row.get()?, name: row.get()?, redirects: row.json()?, stale_at: row.maybe()? })
            })
            .await
    }

    /// Adds or updates a client. It goes at `expires`, unless an owner approves it or has done so.
    pub async fn save_client(&self, client: &Client, expires: Timestamp) -> Result<()> {
        let save = sql!(
            "INSERT INTO oauth_clients (id, name, redirects, stale_at, expires_at) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT (id) DO UPDATE SET
                 name = excluded.name, redirects = excluded.redirects, stale_at = excluded.stale_at,
                 expires_at = CASE WHEN oauth_clients.expires_at IS NOT NULL THEN excluded.expires_at END",
            client.id,
            client.name,
            Json(&client.redirects),
            client.stale_at,
            expires
        );
        self.db.run(save).await.map(drop)
    }
}

impl OwnerStore {
    /// The agent that this owner has made of the client.
    pub async fn agent_of_client(&self, client: &str) -> Result<Option<AgentId>> {
        let query = sql!("SELECT agent_id FROM oauth_agents WHERE owner_id = ? AND client_id = ?", self.owner, client);
        self.db.value(query).await
    }
}

impl Tx {
    /// Records that the client is `agent`, and keeps the client for good.
    pub async fn link_client(&self, client: &str, agent: AgentId) -> Result<()> {
        let link = sql!(
            "INSERT INTO oauth_agents (agent_id, owner_id, client_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            agent,
            self.owner,
            client
        );
        self.db.run(link).await?;
        self.db.run(sql!("UPDATE oauth_clients SET expires_at = NULL WHERE id = ?", client)).await.map(drop)
    }
}

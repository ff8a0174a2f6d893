//! What is remembered of revoked agents and dead keys, for as long as the activity record lasts.

use mailtag_model::{AgentId, DeadKey, Grant, OwnerId, Result, TokenHash};

use crate::sql::{Word, sql};
use crate::{OwnerStore, Store, Tx};

/// The agent behind a key or token that no longer works.
pub struct DeadCaller {
    /// Whose record its calls belong in.
    pub owner: OwnerId,
    /// The agent that it stood for, which may be gone.
    pub agent: AgentId,
    /// That agent's name.
    pub name: String,
    /// Why it no longer works.
    pub cause: DeadKey,
}

/// The agent that an app was when its owner revoked it.
pub struct RevokedApp {
    /// The id under which its calls are recorded.
    pub agent: AgentId,
    /// The name that it had.
    pub name: String,
    /// Its last grant.
    pub grant: Grant,
}

impl Store {
    /// Whose key or access token this was, if it has been revoked or replaced.
    pub async fn dead_token(&self, token: &TokenHash) -> Result<Option<DeadCaller>> {
        let query = sql!("SELECT owner_id, agent_id, agent_name, cause FROM dead_tokens WHERE hash = ?", token);
        self.db
            .first(query, |row| {
                Ok(DeadCaller { owner: row.get()?, agent: row.get()?, name: row.get()?, cause: row.word()? })
            })
            .await
    }
}

impl OwnerStore {
    /// What `client` last was. Without an `issuer`, it is a client of the built-in OAuth server.
    pub async fn revoked_app(&self, issuer: Option<&str>, client: &str) -> Result<Option<RevokedApp>> {
        let query = sql!(
            "SELECT agent_id, agent_name, permissions FROM revoked_apps
             WHERE owner_id = ? AND issuer = ? AND client_id = ?",
            self.owner,
            issuer.unwrap_or_default(),
            client
        );
        self.db.first(query, |row| Ok(RevokedApp { agent: row.get()?, name: row.get()?, grant: row.json()? })).await
    }
}

impl Tx {
    /// Notes the agent's keys and access tokens as dead. Call it just before they are deleted.
    pub(crate) async fn remember_tokens(&self, agent: AgentId, cause: DeadKey) -> Result<()> {
        let insert = sql!(
            "INSERT INTO dead_tokens (hash, owner_id, agent_id, agent_name, cause, ended_at)
             SELECT hash, agents.owner_id, agents.id, name, ?, ? FROM agent_tokens JOIN agents ON agents.id = agent_id
             WHERE agents.id = ? AND agents.owner_id = ? ON CONFLICT DO NOTHING",
            Word(cause),
            self.now(),
            agent,
            self.owner
        );
        self.db.run(insert).await.map(drop)
    }

    /// Notes the agent's tokens, and its grant if it is an app. Call it just before the agent is deleted.
    pub(crate) async fn remember_revoked(&self, agent: AgentId) -> Result<()> {
        self.remember_tokens(agent, DeadKey::Revoked).await?;
        for (issuer, links) in [(sql!("''"), sql!("oauth_agents")), (sql!("issuer"), sql!("outside_agents"))] {
            let insert = sql!(
                "INSERT INTO revoked_apps (owner_id, issuer, client_id, agent_id, agent_name, permissions, ended_at)
                 SELECT agents.owner_id, ?, client_id, agents.id, name, permissions, ?
                 FROM ? JOIN agents ON agents.id = agent_id WHERE agents.id = ? AND agents.owner_id = ?
                 ON CONFLICT (owner_id, issuer, client_id) DO UPDATE SET agent_id = excluded.agent_id,
                     agent_name = excluded.agent_name, permissions = excluded.permissions, ended_at = excluded.ended_at",
                issuer,
                self.now(),
                links,
                agent,
                self.owner
            );
            self.db.run(insert).await?;
        }
        Ok(())
    }
}

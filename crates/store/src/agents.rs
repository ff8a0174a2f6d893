//! Agents, their grants and their tokens.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Agent, AgentId, DeadKey, NewSenders, Result, TokenHash, fold};

use super::row::Row;
use super::sql::{Json, Sql, Word, sql};
use super::{OwnerStore, Store, Tx};

const MINUTE: SignedDuration = SignedDuration::from_secs(60);

/// A request that came with a valid token.
pub struct Request {
    /// The agent, with its grant as it is now.
    pub agent: Agent,
    /// Its number among the agent's requests of this minute, from 1.
    pub number: u64,
    /// When the count starts afresh, by the machine's clock.
    pub minute_ends: Timestamp,
    /// Tells whether a cached catalog still holds.
    pub catalog_version: i64,
}

fn columns() -> Sql {
    sql!("id, owner_id, name, kind, permissions, created_at, last_used")
}

fn read_agent(row: &mut Row) -> Result<Agent> {
    Ok(Agent {
        id: row.get()?,
        owner: row.get()?,
        name: row.get()?,
        kind: row.word()?,
        grant: row.json()?,
        created: row.get()?,
        last_used: row.maybe()?,
    })
}

impl Store {
    /// Finds the token's agent, reads its grant afresh and counts the request, in one statement.
    pub async fn count_request(&self, token: &TokenHash) -> Result<Option<Request>> {
        let now = self.clock.now();
        let agent = sql!(
            "SELECT agent_id FROM agent_tokens WHERE hash = ? AND (expires_at IS NULL OR expires_at > ?)",
            token,
            now
        );
        self.count_request_where(agent).await
    }

    /// The same for an agent that an external OIDC token has named.
    pub async fn count_request_of(&self, agent: AgentId) -> Result<Option<Request>> {
        self.count_request_where(sql!("?", agent)).await
    }

    async fn count_request_where(&self, agent: Sql) -> Result<Option<Request>> {
        let now = self.clock.system();
        // A start in the future means that the clock was set back. A little slack allows for replicas' clocks.
        let same_minute = sql!("minute_start > ? AND minute_start < ?", now - MINUTE, now + MINUTE);
        let count = sql!(
            "UPDATE agents SET last_used = ?,
                 minute_requests = CASE WHEN ? THEN minute_requests + 1 ELSE 1 END,
                 minute_start = CASE WHEN ? THEN minute_start ELSE ? END
             WHERE id = (?)
             RETURNING ?, minute_requests, minute_start, (SELECT catalog_version FROM owners WHERE owners.id = owner_id)",
            now,
            same_minute,
            same_minute,
            now,
            agent,
            columns()
        );
        let counted = self.db.returning(count, |row| {
            Ok(Request {
                agent: read_agent(row)?,
                number: row.get()?,
                minute_ends: row.get::<Timestamp>()? + MINUTE,
                catalog_version: row.get()?,
            })
        });
        Ok(counted.await?.pop())
    }
}

impl OwnerStore {
    /// Whether the token is the agent's. Asking counts as no request.
    pub async fn has_agent_token(&self, agent: AgentId, token: &TokenHash) -> Result<bool> {
        let find = sql!(
            "SELECT agent_id FROM agent_tokens WHERE hash = ? AND agent_id = ? AND owner_id = ?",
            token,
            agent,
            self.owner
        );
        Ok(self.db.value::<i64>(find).await?.is_some())
    }

    /// The owner's agents, by name.
    pub async fn agents(&self) -> Result<Vec<Agent>> {
        let mut agents =
            self.db.all(sql!("SELECT ? FROM agents WHERE owner_id = ?", columns(), self.owner), read_agent).await?;
        agents.sort_by_cached_key(|agent| fold(&agent.name));
        Ok(agents)
    }
}

impl Tx {
    /// Adds the agent, or stores its name and grant.
    pub async fn save_agent(&self, agent: &Agent) -> Result<()> {
        let held_before =
            self.agents().await?.iter().any(|old| old.id == agent.id && old.grant.new_senders == NewSenders::Hold);
        let save = sql!(
            "INSERT INTO agents (id, owner_id, name, kind, permissions, created_at, granted_at) VALUES (?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (id) DO UPDATE SET name = excluded.name, permissions = excluded.permissions, granted_at = excluded.granted_at
             WHERE agents.owner_id = excluded.owner_id",
            agent.id,
            self.owner,
            agent.name,
            Word(agent.kind),
            Json(&agent.grant),
            agent.created,
self.now()
        );
        self.db.run(save).await?;
        if agent.grant.new_senders == NewSenders::Hold && !held_before {
            self.note_present_senders(agent).await?;
        }
        Ok(())
    }

    /// Its tokens go with it.
    pub async fn delete_agent(&self, id: AgentId) -> Result<()> {
        self.remember_revoked(id).await?;
        self.db.run(sql!("DELETE FROM agents WHERE id = ? AND owner_id = ?", id, self.owner)).await.map(drop)
    }

    /// Lets `/mcp` accept a token for the agent.
    pub async fn add_agent_token(&self, agent: AgentId, token: &TokenHash, expires: Option<Timestamp>) -> Result<()> {
        let insert = sql!(
            "INSERT INTO agent_tokens (hash, owner_id, agent_id, expires_at) VALUES (?, ?, ?, ?)",
            token,
            self.owner,
            agent,
            expires
        );
        self.db.run(insert).await.map(drop)
    }

    /// Makes all the agent's keys and access tokens useless.
    pub async fn delete_agent_tokens(&self, agent: AgentId, cause: DeadKey) -> Result<()> {
        self.remember_tokens(agent, cause).await?;
        self.db
            .run(sql!("DELETE FROM agent_tokens WHERE agent_id = ? AND owner_id = ?", agent, self.owner))
            .await
            .map(drop)
    }
}

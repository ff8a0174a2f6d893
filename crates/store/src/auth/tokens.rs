//! The OAuth server's authorization codes and refresh tokens, which are stored as hashes.

use jiff::Timestamp;
use mailtag_model::{AgentId, DeadKey, OwnerId, Result, TokenHash};

use crate::sql::sql;
use crate::{OwnerStore, Store, Tx};

/// An authorization code. It is kept after its use, so that a replay is noticed.
pub struct StoredCode {
    /// The agent that its tokens will stand for.
    pub agent: AgentId,
    /// The id of the client that it was issued to.
    pub client: String,
    /// Where it was sent.
    pub redirect: String,
    /// PKCE's S256 challenge.
    pub challenge: String,
    /// Whether it has been redeemed.
    pub used: bool,
    /// From this moment it can't be redeemed.
    pub expires: Timestamp,
}

/// A refresh token. It is kept after its use, so that a replay is noticed.
pub struct StoredRefresh {
    /// The agent that it stands for.
    pub agent: AgentId,
    /// The id of the client that it was issued to.
    pub client: String,
    /// Shared by all tokens that descend from one code.
    pub family: i64,
    /// When it was used, if it has been.
    pub replaced: Option<Timestamp>,
    /// The tokens that replaced it, encrypted under this one, for a client that asks twice.
    pub sealed_successor: Option<String>,
}

impl Store {
    /// Whose code, access token or refresh token this is.
    pub async fn owner_of_oauth_token(&self, hash: &TokenHash) -> Result<Option<OwnerId>> {
        let query = sql!(
            "SELECT owner_id FROM oauth_codes WHERE hash = ?
             UNION ALL SELECT owner_id FROM oauth_refresh_tokens WHERE hash = ? OR access_hash = ?",
            hash,
            hash,
            hash
        );
        self.db.value(query).await
    }
}

impl OwnerStore {
    /// Looks up a code, even one that is used or has expired.
    pub async fn code(&self, hash: &TokenHash) -> Result<Option<StoredCode>> {
        let query = sql!(
            "SELECT agent_id, client_id, redirect, challenge, used, expires_at
             FROM oauth_codes JOIN oauth_agents USING (agent_id, owner_id) WHERE hash = ? AND owner_id = ?",
            hash,
            self.owner
        );
        self.db
            .first(query, |row| {
                Ok(StoredCode {
                    agent: row.get()?,
                    client: row.get()?,
                    redirect: row.get()?,
                    challenge: row.get()?,
                    used: row.get()?,
                    expires: row.get()?,
                })
            })
            .await
    }

    /// Looks up a refresh token that has not expired, even one that is used.
    pub async fn refresh_token(&self, hash: &TokenHash) -> Result<Option<StoredRefresh>> {
        let query = sql!(
            "SELECT agent_id, client_id, family, replaced_at, sealed_successor
             FROM oauth_refresh_tokens JOIN oauth_agents USING (agent_id, owner_id)
             WHERE hash = ? AND owner_id = ? AND expires_at > ?",
            hash,
            self.owner,
            self.now()
        );
        self.db
            .first(query, |row| {
                Ok(StoredRefresh {
                    agent: row.get()?,
                    client: row.get()?,
                    family: row.get()?,
                    replaced: row.maybe()?,
                    sealed_successor: row.maybe()?,
                })
            })
            .await
    }

    /// How many of the agent's refresh tokens expire after `time`.
    pub async fn refresh_tokens_outlasting(&self, agent: AgentId, time: Timestamp) -> Result<u64> {
        let query = sql!(
            "SELECT COUNT(*) FROM oauth_refresh_tokens WHERE agent_id = ? AND expires_at > ? AND owner_id = ?",
            agent,
            time,
            self.owner
        );
        self.db.count(query).await
    }
}

impl Tx {
    /// Stores a new, unused code.
    pub async fn add_code(
        &self,
        hash: &TokenHash,
        agent: AgentId,
        redirect: &str,
        challenge: &str,
        expires: Timestamp,
    ) -> Result<()> {
        let row = sql!("(?, ?, ?, ?, ?, ?)", hash, self.owner, agent, redirect, challenge, expires);
        let into = sql!("INSERT INTO oauth_codes (hash, owner_id, agent_id, redirect, challenge, expires_at)");
        self.db.run(sql!("? VALUES ?", into, row)).await.map(drop)
    }

    /// Marks a code as redeemed.
    pub async fn use_code(&self, hash: &TokenHash) -> Result<()> {
        let update = sql!("UPDATE oauth_codes SET used = 1 WHERE hash = ? AND owner_id = ?", hash, self.owner);
        self.db.run(update).await.map(drop)
    }

    /// Stores a refresh token, with the hash of the access token that was issued beside it.
    pub async fn add_refresh_token(
        &self,
        hash: &TokenHash,
        access: &TokenHash,
        agent: AgentId,
        family: i64,
        expires: Timestamp,
    ) -> Result<()> {
        let row = sql!("(?, ?, ?, ?, ?, ?)", hash, self.owner, agent, family, access, expires);
        let into = sql!("INSERT INTO oauth_refresh_tokens (hash, owner_id, agent_id, family, access_hash, expires_at)");
        self.db.run(sql!("? VALUES ?", into, row)).await.map(drop)
    }

    /// Marks a refresh token as used now.
    pub async fn replace_refresh_token(&self, hash: &TokenHash, sealed_successor: &str) -> Result<()> {
        let update = sql!(
            "UPDATE oauth_refresh_tokens SET replaced_at = ?, sealed_successor = ? WHERE hash = ? AND owner_id = ?",
            self.now(),
            sealed_successor,
            hash,
            self.owner
        );
        self.db.run(update).await.map(drop)
    }

    /// Deletes all the agent's tokens. The agent and its grant stay.
    pub async fn revoke_oauth_tokens(&self, agent: AgentId) -> Result<()> {
        self.delete_agent_tokens(agent, DeadKey::Revoked).await?;
        let delete = sql!("DELETE FROM oauth_refresh_tokens WHERE agent_id = ? AND owner_id = ?", agent, self.owner);
        self.db.run(delete).await.map(drop)
    }

    /// Deletes every access and refresh token that descends from the same code as `token`.
    pub async fn revoke_family(&self, token: &StoredRefresh) -> Result<()> {
        let family = sql!(
            "FROM oauth_refresh_tokens WHERE agent_id = ? AND family = ? AND owner_id = ?",
            token.agent,
            token.family,
            self.owner
        );
        self.db.run(sql!("DELETE FROM agent_tokens WHERE hash IN (SELECT access_hash ?)", family)).await?;
        self.db.run(sql!("DELETE ?", family)).await.map(drop)
    }

    /// Deletes one access token, and leaves its refresh token.
    pub async fn revoke_access_token(&self, hash: &TokenHash) -> Result<()> {
        self.db.run(sql!("DELETE FROM agent_tokens WHERE hash = ? AND owner_id = ?", hash, self.owner)).await.map(drop)
    }
}

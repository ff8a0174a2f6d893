//! Owners' passwords, and the tokens of their links, sessions and terminals.

use jiff::Timestamp;
use mailtag_model::{OwnerId, Result, TokenHash};
use serde::Serialize;

use crate::row::Row;
use crate::sql::{Sql, Word, sql};
use crate::{OwnerStore, Store, Tx};

/// What an owner's token is for. A token of one kind is never accepted as another.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnerTokenKind {
    /// Starts one owner session.
    Link,
    /// An owner session, in a browser's cookie.
    Session,
    /// Passes from the browser to `mailtag login`, which trades it for a `Terminal` token.
    TerminalCode,
    /// Lets `mailtag` on another machine call the owner API.
    Terminal,
}

/// What is stored beside the hash of an owner's token.
#[derive(Clone, Copy, Debug)]
pub struct OwnerToken {
    /// Whom the token stands for.
    pub owner: OwnerId,
    /// Until when its holder may set a password without giving the present one.
    pub may_reset_until: Option<Timestamp>,
    /// From this moment it is unknown.
    pub expires: Timestamp,
}

fn read_token(row: &mut Row) -> Result<OwnerToken> {
    Ok(OwnerToken { owner: row.get()?, may_reset_until: row.maybe()?, expires: row.get()? })
}

impl Store {
    /// Stores a new token by its hash.
    pub async fn add_owner_token(&self, kind: OwnerTokenKind, hash: &TokenHash, token: OwnerToken) -> Result<()> {
        let insert = sql!(
            "INSERT INTO owner_tokens (hash, owner_id, kind, may_reset_until, expires_at) VALUES (?, ?, ?, ?, ?)",
            hash,
            token.owner,
            Word(kind),
            token.may_reset_until,
            token.expires
        );
        self.db.run(insert).await.map(drop)
    }

    /// Looks up a token that has not expired, and leaves it in place.
    pub async fn owner_token(&self, kind: OwnerTokenKind, hash: &TokenHash) -> Result<Option<OwnerToken>> {
        let query = sql!("SELECT owner_id, may_reset_until, expires_at ?", self.live_token(kind, hash));
        self.db.first(query, read_token).await
    }

    /// Looks up a token and deletes it. Of several callers at once, one gets it.
    pub async fn take_owner_token(&self, kind: OwnerTokenKind, hash: &TokenHash) -> Result<Option<OwnerToken>> {
        let delete = sql!("DELETE ? RETURNING owner_id, may_reset_until, expires_at", self.live_token(kind, hash));
        Ok(self.db.returning(delete, read_token).await?.pop())
    }

    fn live_token(&self, kind: OwnerTokenKind, hash: &TokenHash) -> Sql {
        sql!("FROM owner_tokens WHERE hash = ? AND kind = ? AND expires_at > ?", hash, Word(kind), self.clock.now())
    }

    /// Whether there is anyone but the person at the machine.
    pub async fn has_users(&self) -> Result<bool> {
        Ok(self.db.value::<OwnerId>(sql!("SELECT id FROM owners WHERE email <> '' LIMIT 1")).await?.is_some())
    }
}

impl OwnerStore {
    /// The owner's address, which is empty for the local owner.
    pub async fn owner_email(&self) -> Result<String> {
        Ok(self.db.value(sql!("SELECT email FROM owners WHERE id = ?", self.owner)).await?.unwrap_or_default())
    }

    /// The Argon2 hash in PHC form, if the owner has a password.
    pub async fn password_hash(&self) -> Result<Option<String>> {
        self.db.value(sql!("SELECT hash FROM owner_passwords WHERE owner_id = ?", self.owner)).await
    }
}

impl Tx {
    /// Replaces the password, and ends every link, session and terminal login of the owner.
    pub async fn set_password_hash(&self, hash: &str) -> Result<()> {
        let save = sql!(
            "INSERT INTO owner_passwords (owner_id, hash) VALUES (?, ?)
             ON CONFLICT (owner_id) DO UPDATE SET hash = excluded.hash",
            self.owner,
            hash
        );
        self.db.run(save).await?;
        self.db.run(sql!("DELETE FROM owner_tokens WHERE owner_id = ?", self.owner)).await.map(drop)
    }
}

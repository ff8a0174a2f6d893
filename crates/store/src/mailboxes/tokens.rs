//! A mailbox's OAuth tokens, sealed, and whose turn it is to renew them.

use jiff::SignedDuration;
use mailtag_model::{MailboxId, OwnerId, Result};

use crate::sql::sql;
use crate::{Store, Tx};

/// Longer than a request for tokens can take.
const CLAIM: SignedDuration = SignedDuration::from_secs(40);

impl Store {
    /// With their owner. For the connection to a mailbox, which has no other handle on the store.
    pub async fn sealed_tokens(&self, mailbox: MailboxId) -> Result<Option<(OwnerId, String)>> {
        let query = sql!("SELECT owner_id, sealed FROM service_tokens WHERE mailbox_id = ?", mailbox);
        self.db.first(query, |row| Ok((row.get()?, row.get()?))).await
    }
}

impl Tx {
    /// Stores the tokens of a new provider authorisation.
    pub async fn save_tokens(&self, mailbox: MailboxId, sealed: &str) -> Result<()> {
        let save = sql!(
            "INSERT INTO service_tokens (mailbox_id, owner_id, sealed) VALUES (?, ?, ?)
             ON CONFLICT (mailbox_id) DO UPDATE SET sealed = excluded.sealed, claimed_until = 0
             WHERE service_tokens.owner_id = excluded.owner_id",
            mailbox,
            self.owner,
            sealed
        );
        self.db.run(save).await.map(drop)
    }

    /// False if they are no longer `sealed`, or another process is renewing them.
    pub async fn claim_tokens(&self, mailbox: MailboxId, sealed: &str) -> Result<bool> {
        let claim = sql!(
            "UPDATE service_tokens SET claimed_until = ?
             WHERE mailbox_id = ? AND owner_id = ? AND sealed = ? AND claimed_until < ?",
            self.now() + CLAIM,
            mailbox,
            self.owner,
            sealed,
            self.now()
        );
        Ok(self.db.run(claim).await? > 0)
    }

    /// Ends the claim. Tokens of a newer sign-in stay.
    pub async fn replace_tokens(&self, mailbox: MailboxId, old: &str, new: &str) -> Result<()> {
        let replace = sql!(
            "UPDATE service_tokens SET sealed = ?, claimed_until = 0 WHERE mailbox_id = ? AND owner_id = ? AND sealed = ?",
            new,
            mailbox,
            self.owner,
            old
        );
        self.db.run(replace).await.map(drop)
    }
}

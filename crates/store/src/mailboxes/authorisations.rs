//! Sign-ins at Google or Microsoft that the web app has begun.

use jiff::SignedDuration;
use mailtag_model::{Result, TokenHash};

use crate::Tx;
use crate::sql::sql;

const LIFETIME: SignedDuration = SignedDuration::from_mins(15);

impl Tx {
    /// Remembers the request until the browser comes back, in place of the session's earlier one.
    pub async fn begin_authorisation(&self, session: &TokenHash, state: &TokenHash, sealed: &str) -> Result<()> {
        let forget = sql!(
            "DELETE FROM service_sign_ins WHERE owner_id = ? AND (session_hash = ? OR expires_at < ?)",
            self.owner,
            session,
            self.now()
        );
        self.db.run(forget).await?;
        let add = sql!(
            "INSERT INTO service_sign_ins (session_hash, owner_id, state_hash, sealed, expires_at) VALUES (?, ?, ?, ?, ?)",
            session,
            self.owner,
            state,
            sealed,
            self.now() + LIFETIME
        );
        self.db.run(add).await.map(drop)
    }

    /// Works once, and only for the session that began it.
    pub async fn take_authorisation(&self, session: &TokenHash, state: &TokenHash) -> Result<Option<String>> {
        let it = sql!("session_hash = ? AND state_hash = ? AND owner_id = ?", session, state, self.owner);
        let sealed = self
            .db
            .value(sql!("SELECT sealed FROM service_sign_ins WHERE ? AND expires_at > ?", it, self.now()))
            .await?;
        self.db.run(sql!("DELETE FROM service_sign_ins WHERE ?", it)).await?;
        Ok(sealed)
    }
}

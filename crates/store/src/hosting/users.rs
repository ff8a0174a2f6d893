//! The invited users of a hosted installation.

use mailtag_model::{OwnerId, Result};
use serde::Serialize;

use crate::sql::sql;
use crate::{Store, Tx};

/// An invited user, as the operator sees them.
#[derive(Clone, Debug, Serialize)]
pub struct User {
    /// The address by which they start a session.
    pub email: String,
    /// Whether they may use clean-up.
    pub entitled: bool,
    /// How many they have connected.
    pub mailboxes: u64,
    /// How many they have made.
    pub agents: u64,
}

impl Store {
    /// Everyone but the person at the machine, or just `only`.
    pub async fn users(&self, only: Option<OwnerId>) -> Result<Vec<User>> {
        let query = sql!(
            "SELECT email, entitled, (SELECT COUNT(*) FROM mailboxes WHERE owner_id = owners.id),
                 (SELECT COUNT(*) FROM agents WHERE owner_id = owners.id)
             FROM owners WHERE email <> '' AND id = COALESCE(?, id) ORDER BY email",
            only
        );
        self.db
            .all(query, |row| {
                Ok(User { email: row.get()?, entitled: row.get()?, mailboxes: row.get()?, agents: row.get()? })
            })
            .await
    }

    /// Whether anyone has used this database yet.
    pub async fn has_owners(&self) -> Result<bool> {
        Ok(self.db.value::<OwnerId>(sql!("SELECT id FROM owners LIMIT 1")).await?.is_some())
    }
}

impl Tx {
    /// Lets the owner use clean-up, or no longer.
    pub async fn set_entitled(&self, entitled: bool) -> Result<()> {
        self.db.run(sql!("UPDATE owners SET entitled = ? WHERE id = ?", entitled, self.owner)).await?;
        self.catalog_changed().await
    }

    /// Erases the password, with all that it guarded or approved. Categories, views and settings stay.
    pub async fn start_over(&self) -> Result<()> {
        let tables = [
            sql!("mailboxes"),
            sql!("senders"),
            sql!("kept_choices"),
            sql!("agents"),
            sql!("revoked_apps"),
            sql!("plans"),
            sql!("rules"),
            sql!("owner_tokens"),
            sql!("owner_passwords"),
            sql!("throttles"),
        ];
        for table in tables {
            self.db.run(sql!("DELETE FROM ? WHERE owner_id = ?", table, self.owner)).await?;
        }
        self.db.run(sql!("UPDATE categories SET webhook = NULL WHERE owner_id = ?", self.owner)).await?;
        self.sorter_changed().await?;
        self.catalog_changed().await
    }
}

//! What is known of the installation's secret key.

use mailtag_model::{Error, Result};

use super::db::Db;
use super::sql::sql;
use super::{INSTALLATION_LOCK, Store};

/// What the database knows of its secret key.
#[derive(Clone, Debug)]
pub struct Installation {
    /// Names the key's entry in the OS keyring.
    pub id: String,
    /// Set once anything is encrypted.
    pub key_check: Option<String>,
    /// Where the key was made, so that a daemon started with another environment still finds it.
    pub key_file: Option<String>,
}

impl Store {
    /// The installation's one record.
    pub async fn installation(&self) -> Result<Installation> {
        read(&self.db).await
    }

    /// Runs `make_key` and stores the installation that it returns, unless another process has set a key first.
    pub async fn set_up_key<F>(&self, make_key: impl FnOnce(Installation) -> F) -> Result<Installation>
    where
        F: Future<Output = Result<Installation>>,
    {
        let tx = self.db.begin(INSTALLATION_LOCK).await?;
        let mut installation = read(&tx).await?;
        if installation.key_check.is_none() {
            installation = make_key(installation).await?;
            let Installation { key_check, key_file, .. } = &installation;
            tx.run(sql!("UPDATE installation SET key_check = ?, key_file = ?", key_check, key_file)).await?;
        }
        tx.commit().await?;
        Ok(installation)
    }
}

async fn read(db: &Db) -> Result<Installation> {
    db.first(sql!("SELECT id, key_check, key_file FROM installation"), |row| {
        Ok(Installation { id: row.get()?, key_check: row.maybe()?, key_file: row.maybe()? })
    })
    .await?
    .ok_or_else(|| Error::unavailable("The database has lost its installation record.").remedy("Restore a backup."))
}

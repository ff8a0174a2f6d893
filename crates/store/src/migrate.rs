//! Brings a database to this version's format, one whole step at a time.

use mailtag_model::{Error, Result, random_number};

use super::INSTALLATION_LOCK;
use super::db::Db;
use super::sql::sql;

/// A released step is never edited. Its place in this list is its format version.
const STEPS: &[&str] = &[concat!(
    include_str!("migrations/0001/core.sql"),
    include_str!("migrations/0001/tallies.sql"),
    include_str!("migrations/0001/cleanup.sql"),
    include_str!("migrations/0001/sign_in.sql"),
    include_str!("migrations/0001/services.sql"),
    include_str!("migrations/0001/hosting.sql")
)];

pub async fn migrate(db: &Db) -> Result<()> {
    // The usual start must not queue behind a writer.
    if version(db).await.is_ok_and(|version| version == STEPS.len()) {
        return Ok(());
    }
    let tx = db.begin(INSTALLATION_LOCK).await?;
    tx.script("CREATE TABLE IF NOT EXISTS format_versions (version BIGINT PRIMARY KEY)").await?;
    let found = version(&tx).await?;
    if found > STEPS.len() {
        return Err(Error::unavailable(format!(
            "The database has format {found}, and this MailTag knows formats up to {}.",
            STEPS.len()
        ))
        .remedy("Upgrade MailTag. The data is untouched."));
    }
    for (done, step) in STEPS.iter().enumerate().skip(found) {
        tx.script(step).await?;
        tx.run(sql!("INSERT INTO format_versions VALUES (?)", done + 1)).await?;
    }
    if found == 0 {
        tx.run(sql!("INSERT INTO installation (id) VALUES (?)", format!("{:016x}", random_number()))).await?;
    }
    tx.commit().await
}

async fn version(db: &Db) -> Result<usize> {
    Ok(db.count(sql!("SELECT MAX(version) FROM format_versions")).await? as usize)
}

//! Puts every value that is sealed under the secret key under another one.

use mailtag_model::{CategoryId, Id, MailboxId, OwnerId, Result, Webhook, random_number};

use crate::sql::{Json, sql};
use crate::{Installation, Store};

/// What a sealed value belongs to.
#[derive(Clone, Copy)]
pub enum Sealed {
    /// The seed of an owner's hashing keys.
    FeatureKey(OwnerId),
    /// A mailbox's password or tokens.
    Mailbox(MailboxId),
    /// A webhook's URL and signing secret.
    Webhook(CategoryId),
}

/// Table, key, column, and what a value there is.
type SealedColumn = (&'static str, &'static str, &'static str, fn(i64) -> Sealed);

const SEALED_COLUMNS: [SealedColumn; 3] = [
    ("owners", "id", "sealed_feature_key", |id| Sealed::FeatureKey(Id::from_number(id))),
    ("mailboxes", "id", "sealed_secret", |id| Sealed::Mailbox(Id::from_number(id))),
    ("service_tokens", "mailbox_id", "sealed", |id| Sealed::Mailbox(Id::from_number(id))),
];

impl Store {
    /// All or nothing, and only while no daemon runs. Tells how many values there were.
    pub async fn reseal(&self, new: &Installation, reseal: impl Fn(Sealed, &str) -> Result<String>) -> Result<u64> {
        let (tx, mut resealed) = (self.begin_alone().await?, 0);
        for (table, key, column, sealed_for) in SEALED_COLUMNS {
            let [table, key, column] = [table, key, column].map(super::schema::quoted);
            let query = sql!("SELECT ?, ? FROM ? WHERE ? IS NOT NULL", key, column, table, column);
            for (id, old) in tx.all(query, |row| Ok((row.get::<i64>()?, row.get::<String>()?))).await? {
                let value = reseal(sealed_for(id), &old)?;
                resealed += tx.run(sql!("UPDATE ? SET ? = ? WHERE ? = ?", table, column, value, key, id)).await?;
            }
        }
        let webhooks = sql!("SELECT id, webhook FROM categories WHERE webhook IS NOT NULL");
        for (id, old) in tx.all(webhooks, |row| Ok((row.get()?, row.json::<Option<Webhook>>()?))).await? {
            let Some(old) = old else { continue };
            let webhook = Json(Webhook { sealed: reseal(Sealed::Webhook(id), &old.sealed)?, ..old });
            resealed += tx.run(sql!("UPDATE categories SET webhook = ? WHERE id = ?", webhook, id)).await?;
        }
        // Half-done sign-ins last minutes, and are simply begun again.
        tx.run(sql!("DELETE FROM service_sign_ins")).await?;
        tx.run(sql!("UPDATE owners SET catalog_version = ?", random_number())).await?;
        let Installation { id, key_check, key_file } = new;
        tx.run(sql!("UPDATE installation SET id = ?, key_check = ?, key_file = ?", id, key_check, key_file)).await?;
        tx.commit().await?;
        self.db.scrub().await.map(|()| resealed)
    }
}

#[cfg(test)]
mod tests {
    use super::SEALED_COLUMNS;
    use crate::db::Db;
    use crate::hosting::schema::tables;
    use crate::migrate::migrate;

    #[tokio::test]
    async fn every_sealed_column_is_accounted_for() {
        let folder = tempfile::tempdir().unwrap();
        let db = Db::sqlite(&folder.path().join("test.db")).await.unwrap();
        migrate(&db).await.unwrap();
        // The first is emptied. The second is sealed under a token, not under the secret key.
        let mut known = vec![("service_sign_ins", "sealed"), ("oauth_refresh_tokens", "sealed_successor")];
        known.extend(SEALED_COLUMNS.map(|(table, _, column, _)| (table, column)));
        for table in tables(&db).await.unwrap() {
            for (column, _) in table.columns.iter().filter(|(column, _)| column.contains("sealed")) {
                assert!(known.contains(&(&table.name, column)), "a new key would miss {}.{column}", table.name);
            }
        }
    }
}

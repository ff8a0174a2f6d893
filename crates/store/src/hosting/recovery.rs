//! What follows a restore, and the way on after the secret key is lost.

use mailtag_model::{OwnerId, Result, random_number};

use crate::db::Db;
use crate::row::Row;
use crate::sql::sql;
use crate::{OwnerStore, Store, Tx};

/// The mailboxes have moved on since the backup, so nothing that it had in hand may run unasked.
pub(super) async fn hold_work(db: &Db) -> Result<()> {
    let statements = [
        sql!("UPDATE rules SET state = 'paused' WHERE state = 'active'"),
        sql!("UPDATE plans SET state = 'stopped', finished_at = created_at WHERE state = 'running'"),
        sql!("UPDATE plans SET state = 'expired' WHERE state IN ('draft', 'awaiting_approval')"),
        sql!("UPDATE mailboxes SET is_restored = 1"),
    ];
    for statement in statements {
        db.run(statement).await?;
    }
    Ok(())
}

impl Store {
    /// Erases all that the secret key sealed or hashed, and empties the index. The owners' choices are kept for when
    /// their mail is read again. All or nothing, and only while no daemon runs.
    pub async fn forget_secret_key(&self) -> Result<()> {
        let db = self.begin_alone().await?;
        for owner in db.all(sql!("SELECT id FROM owners"), Row::get::<OwnerId>).await? {
            let tx = Tx(OwnerStore { db: db.clone(), ..self.of(owner) });
            for mailbox in tx.read_mailboxes().await? {
                tx.keep_choices(&mailbox).await?;
            }
        }
        let emptied = [
            "examples",
            "places",
            "rereads",
            "emails",
            "track_tallies",
            "day_tallies",
            "sender_tallies",
            "senders",
            "marked_senders",
            "receiving_servers",
            "service_tokens",
            "service_sign_ins",
        ];
        for table in emptied {
            db.run(sql!("DELETE FROM ?", super::schema::quoted(table))).await?;
        }
        let statements = [
            sql!("UPDATE kept_choices SET features = NULL"),
            sql!("UPDATE folders SET epoch = NULL, cursor = NULL"),
            sql!("UPDATE mailboxes SET state = 'disconnected', sealed_secret = NULL WHERE sealed_secret IS NOT NULL"),
            sql!("UPDATE mailboxes SET scan_complete = 0, problem = NULL"),
            sql!("UPDATE plans SET state = 'stopped', finished_at = ? WHERE state = 'running'", self.clock.now()),
            sql!("UPDATE categories SET webhook = NULL"),
            sql!(
                "UPDATE owners SET sealed_feature_key = NULL, catalog_version = ?, sorter_version = ?",
                random_number(),
                random_number()
            ),
            sql!("UPDATE installation SET key_check = NULL"),
        ];
        for statement in statements {
            db.run(statement).await?;
        }
        db.commit().await?;
        self.db.scrub().await
    }
}

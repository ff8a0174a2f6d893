//! Which emails the sentence encoder has read, and which it is yet to: all that agents may get records or facts
//! of, and a sample of each sender's.

use std::collections::HashSet;

use mailtag_model::{EmailId, MailboxId, RECORD_AGE, Result};

use crate::row::Row;
use crate::sql::{Sql, sql};
use crate::{OwnerStore, ROWS_PER_STATEMENT, Tx, Work};

/// How many of each sender's newest emails are read, however old.
const SAMPLE: u64 = 2;

/// For the column `encoding`.
pub(crate) fn encoding_value(is_encoded: bool) -> Sql {
    sql!("?", 2 * u8::from(is_encoded))
}

impl OwnerStore {
    /// Has the mail that the encoder lacks read again. It costs nothing unless such mail may have been added.
    pub async fn queue_for_encoder(&self, mailbox: MailboxId) -> Result<()> {
        let flagged = sql!("id = ? AND owner_id = ? AND has_unencoded_mail = 1", mailbox, self.owner);
        if self.db.count(sql!("SELECT COUNT(*) FROM mailboxes WHERE ?", flagged)).await? == 0 {
            return Ok(());
        }
        let ranked = sql!(
            "SELECT id, date, encoding, facts_until,
                 ROW_NUMBER() OVER (PARTITION BY sender_address ORDER BY date DESC, id) AS turn
             FROM emails WHERE -owner_id = ? AND mailbox_id = ? AND gone_at IS NULL",
            -self.owner.number(),
            mailbox
        );
        let now = self.now();
        let wanted =
            sql!("encoding <> 2 AND (date >= ? OR facts_until > ? OR turn <= ?)", now - RECORD_AGE, now, SAMPLE);
        let ids: Vec<EmailId> =
            self.db.all(sql!("SELECT id FROM (?) AS ranked WHERE ?", ranked, wanted), Row::get).await?;
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            let tx = self.begin().await?;
            tx.db.run(sql!("UPDATE emails SET encoding = 1 WHERE ?", self.among(ids))).await?;
            tx.queue_for(Work::Check, ids).await?;
            tx.commit().await?;
        }
        self.db.run(sql!("UPDATE mailboxes SET has_unencoded_mail = 0 WHERE ?", flagged)).await.map(drop)
    }

    /// Those of `ids` that [`Self::queue_for_encoder`] chose, and that are still unread.
    pub async fn awaiting_encoder(&self, ids: &[EmailId]) -> Result<HashSet<EmailId>> {
        let query = sql!("SELECT id FROM emails WHERE ? AND encoding = 1", self.among(ids));
        Ok(self.db.all(query, Row::get).await?.into_iter().collect())
    }
}

impl Tx {
    /// Call it when mail of `mailbox` was read without the encoder.
    pub async fn note_unencoded_mail(&self, mailbox: MailboxId) -> Result<()> {
        let unflagged = sql!("id = ? AND owner_id = ? AND has_unencoded_mail = 0", mailbox, self.owner);
        self.db.run(sql!("UPDATE mailboxes SET has_unencoded_mail = 1 WHERE ?", unflagged)).await.map(drop)
    }
}

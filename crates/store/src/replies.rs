//! Where the owner has written, and which emails that answers.
//!
//! An email's record goes only by its own mailbox's sent mail, so that a mailbox outside a grant can't change it.

use std::collections::HashMap;

use jiff::Timestamp;
use mailtag_model::{MailboxId, Result};

use super::sql::{List, Sql, sql};
use super::{ROWS_PER_STATEMENT, Tx};

/// A Message-ID in a thread that the owner wrote in.
#[derive(Clone, Copy, Debug)]
pub struct Written {
    /// Its hash.
    pub hash: i64,
    /// The owner replied to that very email.
    pub is_target: bool,
    /// They wrote at this time, or later.
    pub time: Timestamp,
}

impl Written {
    /// What the mailbox's flag tells: they replied to an email of this `root`, which arrived at `time`.
    pub fn in_thread(root: i64, time: Timestamp) -> Self {
        Self { hash: root, is_target: false, time }
    }
}

fn has_written(test: Sql) -> Sql {
    sql!("EXISTS (SELECT 1 FROM answered_ids WHERE ? AND answered_ids.mailbox_id + 0 = emails.mailbox_id)", test)
}

/// 1 if the email has the flag or Sent holds a reply to it, and otherwise 0.
pub(super) fn is_answered() -> Sql {
    sql!(
        "CAST(CASE WHEN is_answered = 1 OR ? THEN 1 ELSE 0 END AS BIGINT)",
        has_written(sql!("hash = id_hash AND is_reply_target = 1"))
    )
}

/// 1 if the email asks for something and the owner hasn't written in its thread since, and otherwise 0. Where their
/// mail names its Message-ID, that came later whatever the clocks say, or it is their own.
pub(super) fn is_waiting() -> Sql {
    let since = sql!("hash IN (id_hash, parent_hash, root_hash) AND (hash = id_hash OR written_at >= emails.date)");
    sql!("CAST(CASE WHEN asks = 1 AND is_answered = 0 AND NOT ? THEN 1 ELSE 0 END AS BIGINT)", has_written(since))
}

impl Tx {
    /// Notes threads that the owner wrote in, and has their emails assessed again.
    pub async fn note_answered(&self, mailbox: MailboxId, written: &[Written]) -> Result<()> {
        // PostgreSQL refuses a statement that updates a row twice.
        let mut latest = HashMap::new();
        for Written { hash, is_target, time } in written {
            let known = latest.entry((hash, is_target)).or_insert(time);
            *known = time.max(known);
        }
        let row = |((hash, is_target), time): ((&i64, &bool), &Timestamp)| {
            sql!("(?, ?, ?, ?, ?)", mailbox, hash, self.owner, is_target, time)
        };
        let into = sql!("INSERT INTO answered_ids (mailbox_id, hash, owner_id, is_reply_target, written_at)");
        let if_later = sql!(
            "ON CONFLICT (hash, is_reply_target, mailbox_id) DO UPDATE SET written_at = excluded.written_at
             WHERE COALESCE(answered_ids.written_at, 0) < excluded.written_at"
        );
        self.db.insert(into, latest.into_iter().map(row).collect(), if_later).await?;
        for written in written.chunks(ROWS_PER_STATEMENT) {
            let hashes: Vec<i64> = written.iter().map(|written| written.hash).collect();
            let replies = sql!("root_hash IN ? AND parent_hash IS NOT NULL", List(&hashes));
            for emails in [sql!("id_hash IN ?", List(&hashes)), replies] {
                self.db
                    .run(sql!("UPDATE emails SET review_at = -date WHERE ? AND owner_id + 0 = ?", emails, self.owner))
                    .await?;
            }
        }
        Ok(())
    }
}

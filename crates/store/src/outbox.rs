//! Work that follows from a change. It is queued in the change's own transaction, and done idempotently.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{CategoryId, EmailId, LabelWith, MailboxId, OwnerId, RECORD_AGE, Result, random_number};
use serde::Serialize;

use super::row::Row;
use super::sql::{List, Sql, Word, sql};
use super::{OwnerStore, ROWS_PER_STATEMENT, Store, Tx};

/// The kinds of work that wait in the outbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    /// Make the mailbox show the email's category.
    Label,
    /// Read the email again for the safety check.
    Check,
    /// Tell its category's webhook of the email.
    Webhook,
}

/// One piece of work on one email.
#[derive(Clone, Debug)]
pub struct Task {
    /// Whose email it is.
    pub owner: OwnerId,
    /// The email's id.
    pub email: EmailId,
    /// For a webhook, whose it is.
    pub category: Option<CategoryId>,
    /// How often it has been put off.
    pub attempts: u64,
    ticket: i64,
}

fn read_task(row: &mut Row) -> Result<Task> {
    Ok(Task { owner: row.get()?, email: row.get()?, category: row.maybe()?, attempts: row.get()?, ticket: row.get()? })
}

/// Nothing waits longer than this. A later time means that the clock was set back.
const LONGEST_WAIT: SignedDuration = SignedDuration::from_hours(25);

pub(super) fn is_due(now: Timestamp) -> Sql {
    sql!("(due_at <= ? OR due_at > ?)", now, now + LONGEST_WAIT)
}

impl Store {
    /// Takes due webhooks for `hold`, so that no other process sends them meanwhile.
    pub async fn claim_webhooks(&self, limit: usize, hold: SignedDuration) -> Result<Vec<Task>> {
        let now = self.clock.now();
        let due = sql!("kind = 'webhook' AND ?", is_due(now));
        let ids: Vec<EmailId> = self
            .db
            .all(sql!("SELECT email_id FROM outbox WHERE ? ORDER BY due_at LIMIT ?", due, limit), Row::get)
            .await?;
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let claim = sql!(
            "UPDATE outbox SET due_at = ? WHERE email_id IN ? AND ?
             RETURNING owner_id, email_id, category_id, attempts, ticket",
            now + hold,
            List(&ids),
            due
        );
        self.db.returning(claim, read_task).await
    }
}

impl OwnerStore {
    /// The longest waiting first.
    pub async fn due_tasks(&self, mailbox: MailboxId, work: Work, limit: usize) -> Result<Vec<Task>> {
        let query = sql!(
            "SELECT owner_id, email_id, category_id, attempts, ticket FROM outbox
             WHERE mailbox_id = ? AND kind = ? AND ? AND owner_id = ? ORDER BY due_at LIMIT ?",
            mailbox,
            Word(work),
            is_due(self.now()),
            self.owner,
            limit.min(ROWS_PER_STATEMENT)
        );
        self.db.all(query, read_task).await
    }
}

impl Tx {
    /// For those of `emails` that are recent, or that carry a label already.
    pub(super) async fn queue_labels(&self, emails: Sql) -> Result<()> {
        let catalog = self.catalog().await?;
        let labelled = catalog.mailboxes.iter().filter(|mailbox| mailbox.options.label_with != LabelWith::None);
        let mailboxes: Vec<MailboxId> = labelled.map(|mailbox| mailbox.id).collect();
        let recent = self.peek_clock().await?.latest - RECORD_AGE;
        let due = sql!(
            "? AND mailbox_id + 0 IN ? AND (COALESCE(stated_date, date) >= ? OR marks <> '')",
            emails,
            List(&mailboxes),
            recent
        );
        self.queue(Work::Label, due).await
    }

    /// Has the mailbox's recent or labelled mail labelled anew.
    pub async fn queue_labels_of_mailbox(&self, mailbox: MailboxId) -> Result<()> {
        self.queue_labels(sql!("mailbox_id = ? AND owner_id + 0 = ?", mailbox, self.owner)).await
    }

    /// Has all mail without a verdict read again for one.
    pub async fn queue_missing_checks(&self) -> Result<()> {
        self.queue(Work::Check, sql!("owner_id = ? AND level IS NULL", self.owner)).await
    }

    /// Asks for `work` on each email. Asking again for what is waiting makes it due.
    pub async fn queue_for(&self, work: Work, ids: &[EmailId]) -> Result<()> {
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            match work {
                Work::Label => self.queue_labels(self.among(ids)).await?,
                Work::Check | Work::Webhook => self.queue(work, self.among(ids)).await?,
            }
        }
        Ok(())
    }

    /// New work is due at a time before any real one, and the newer the email the earlier, so that recent mail
    /// goes first and a clock that is set back delays nothing.
    async fn queue(&self, work: Work, emails: Sql) -> Result<()> {
        let insert = sql!(
            "INSERT INTO outbox (email_id, kind, owner_id, mailbox_id, category_id, ticket, due_at)
             SELECT id, ?, owner_id, mailbox_id, category_id, ?, -ABS(date) FROM emails WHERE ?
             ON CONFLICT (email_id, kind) DO UPDATE SET ticket = excluded.ticket, due_at = excluded.due_at, attempts = 0",
            Word(work),
            random_number(),
            emails
        );
        self.db.run(insert).await.map(drop)
    }

    /// Makes waiting work on these emails due, since they have turned up again.
    pub async fn resume_tasks(&self, ids: &[EmailId]) -> Result<()> {
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            let waiting =
                sql!("email_id IN ? AND kind <> 'webhook' AND due_at + 0 > 0 AND owner_id = ?", List(ids), self.owner);
            self.db.run(sql!("UPDATE outbox SET due_at = 0 WHERE ?", waiting)).await?;
        }
        Ok(())
    }

    /// Makes all the mailbox's waiting work due, for an owner who asks for a sync now.
    pub async fn resume_tasks_of(&self, mailbox: MailboxId) -> Result<()> {
        let update = sql!(
            "UPDATE outbox SET due_at = 0 WHERE mailbox_id = ? AND due_at > 0 AND kind <> 'webhook' AND owner_id = ?",
            mailbox,
            self.owner
        );
        self.db.run(update).await.map(drop)
    }

    /// Drops the tasks, unless they were asked for again meanwhile.
    pub async fn finish_tasks(&self, tasks: &[&Task]) -> Result<()> {
        for condition in self.as_queued(tasks) {
            self.db.run(sql!("DELETE FROM outbox WHERE ?", condition)).await?;
        }
        Ok(())
    }

    /// Makes the tasks due after `wait`, and counts the attempt.
    pub async fn postpone_tasks(&self, tasks: &[&Task], wait: SignedDuration) -> Result<()> {
        for condition in self.as_queued(tasks) {
            let update =
                sql!("UPDATE outbox SET due_at = ?, attempts = attempts + 1 WHERE ?", self.now() + wait, condition);
            self.db.run(update).await?;
        }
        Ok(())
    }

    /// Conditions for those of `tasks` that nobody has asked for again since they were read.
    fn as_queued(&self, tasks: &[&Task]) -> Vec<Sql> {
        let mut tasks = tasks.to_vec();
        tasks.sort_by_key(|task| task.ticket);
        let condition = |same: &[&Task]| {
            let ids: Vec<EmailId> = same.iter().map(|task| task.email).collect();
            sql!("email_id IN ? AND ticket = ? AND owner_id = ?", List(&ids), same[0].ticket, self.owner)
        };
        tasks.chunk_by(|a, b| a.ticket == b.ticket).map(condition).collect()
    }
}

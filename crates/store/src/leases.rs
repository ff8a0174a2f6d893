//! Which process may do a job on a mailbox. A lease ends when its process stops renewing it.

use jiff::SignedDuration;
use mailtag_model::{MailboxId, OwnerId, Result, random_number};
use serde::Serialize;

use super::Store;
use super::outbox::is_due;
use super::row::Row;
use super::sql::{Sql, Word, sql};

pub(super) const TERM: SignedDuration = SignedDuration::from_secs(30);

/// What a lease is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    /// Keeping a connection open and waiting for news.
    Watch,
    /// Reading changes and writing back.
    Sync,
}

/// One process's right to do a job on a mailbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lease {
    mailbox: MailboxId,
    ticket: i64,
}

/// A mailbox that should be kept in sync.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    /// Whose mailbox it is.
    pub owner: OwnerId,
    /// The mailbox's id.
    pub mailbox: MailboxId,
    /// Changes when the owner edits the mailbox, which restarts its worker.
    pub edition: i64,
    /// The process that is watching it.
    pub watcher: Option<i64>,
}

impl Store {
    /// An end further off than a term means that the clock was set back.
    fn in_force(&self) -> Sql {
        let now = self.clock.system();
        sql!("leases.expires_at BETWEEN ? AND ?", now, now + TERM * 2)
    }

    /// `None` while another process holds it.
    pub async fn try_lease(&self, mailbox: MailboxId, job: Job, process: i64) -> Result<Option<Lease>> {
        let ticket = random_number();
        let take = sql!(
            "INSERT INTO leases (mailbox_id, job, owner_id, process, ticket, expires_at)
             SELECT id, ?, owner_id, ?, ?, ? FROM mailboxes WHERE id = ?
             ON CONFLICT (mailbox_id, job) DO UPDATE
             SET process = excluded.process, ticket = excluded.ticket, expires_at = excluded.expires_at WHERE NOT (?)",
            Word(job),
            process,
            ticket,
            self.clock.system() + TERM,
            mailbox,
            self.in_force()
        );
        Ok((self.db.run(take).await? > 0).then_some(Lease { mailbox, ticket }))
    }

    /// A lease that another process has taken over stays with it.
    pub async fn renew_leases(&self, process: i64, leases: &[Lease]) -> Result<()> {
        for leases in leases.chunks(super::ROWS_PER_STATEMENT) {
            let tickets: Vec<i64> = leases.iter().map(|lease| lease.ticket).collect();
            let renew = sql!(
                "UPDATE leases SET expires_at = ? WHERE process = ? AND ticket IN ?",
                self.clock.system() + TERM,
                process,
                super::sql::List(&tickets)
            );
            self.db.run(renew).await?;
        }
        Ok(())
    }

    /// Whether nobody has taken it over.
    pub async fn holds(&self, lease: Lease) -> Result<bool> {
        let query =
            sql!("SELECT COUNT(*) FROM leases WHERE mailbox_id = ? AND ticket = ?", lease.mailbox, lease.ticket);
        Ok(self.db.count(query).await? > 0)
    }

    /// Frees it for another process.
    pub async fn end_lease(&self, lease: Lease) -> Result<()> {
        self.db
            .run(sql!("DELETE FROM leases WHERE mailbox_id = ? AND ticket = ?", lease.mailbox, lease.ticket))
            .await
            .map(drop)
    }

    /// Frees all that a process held, and takes it off the list of replicas.
    pub async fn end_leases_of(&self, process: i64) -> Result<()> {
        self.db.run(sql!("DELETE FROM replicas WHERE process = ?", process)).await?;
        self.db.run(sql!("DELETE FROM leases WHERE process = ?", process)).await.map(drop)
    }

    /// All mailboxes whose credentials are not refused.
    pub async fn watches(&self) -> Result<Vec<Watch>> {
        let query = sql!(
            "SELECT mailboxes.owner_id, id, edition, process
             FROM mailboxes LEFT JOIN leases ON mailbox_id = id AND job = 'watch' AND ? WHERE state <> 'disconnected'",
            self.in_force()
        );
        self.db
            .all(query, |row| {
                Ok(Watch { owner: row.get()?, mailbox: row.get()?, edition: row.get()?, watcher: row.maybe()? })
            })
            .await
    }

    /// Changes when a mailbox is added, edited, disconnected or removed, since editions are random.
    pub async fn watches_checksum(&self) -> Result<u64> {
        let sum = sql!("SELECT CAST(SUM(edition % 4294967296) AS BIGINT) FROM mailboxes WHERE state <> 'disconnected'");
        self.db.count(sum).await
    }

    /// It starts from the work, so idle mailboxes cost nothing.
    pub async fn mailboxes_with_due_work(&self) -> Result<Vec<MailboxId>> {
        let query = sql!(
            "SELECT mailbox_id FROM outbox WHERE kind IN ('label', 'check') AND ?
             UNION SELECT id FROM mailboxes
             WHERE owner_id IN (SELECT owner_id FROM plans WHERE state = 'running') AND (?) IS NOT NULL",
            is_due(self.clock.now()),
            super::cleanup::plan_work_in_mailbox()
        );
        self.db.all(query, Row::get).await
    }
}

//! The daemons that share this database.

use mailtag_model::{Error, Result};

use crate::db::Db;
use crate::leases::TERM;
use crate::sql::{Sql, sql};
use crate::{INSTALLATION_LOCK, Store};

/// Totals for the operator, which say nothing of any one person.
pub struct Census {
    /// Daemons that are running.
    pub replicas: u64,
    /// Invited users, without the person at the machine.
    pub users: u64,
    /// Of all users.
    pub agents: u64,
    /// How many mailboxes are in each state.
    pub mailboxes_by_state: Vec<(String, u64)>,
    /// How much work of each kind is waiting.
    pub outbox_by_kind: Vec<(String, u64)>,
    /// By the process that asked.
    pub watched: u64,
}

impl Store {
    fn live_replicas(&self) -> Sql {
        let now = self.clock.system();
        sql!("FROM replicas WHERE expires_at BETWEEN ? AND ?", now, now + TERM * 2)
    }

    fn heartbeat(&self, process: i64) -> Sql {
        sql!(
            "INSERT INTO replicas (process, expires_at) VALUES (?, ?)
             ON CONFLICT (process) DO UPDATE SET expires_at = excluded.expires_at",
            process,
            self.clock.system() + TERM
        )
    }

    /// Waits for any work that needs the database to itself.
    pub async fn join_replicas(&self, process: i64) -> Result<()> {
        let tx = self.db.begin(INSTALLATION_LOCK).await?;
        tx.run(sql!("DELETE FROM replicas WHERE expires_at < ?", self.clock.system())).await?;
        tx.run(self.heartbeat(process)).await?;
        tx.commit().await
    }

    /// Says that `process` is still running, and tells how many are.
    pub async fn stay_among_replicas(&self, process: i64) -> Result<u64> {
        self.db.run(self.heartbeat(process)).await?;
        Ok(self.db.count(sql!("SELECT COUNT(*) ? AND process <> ?", self.live_replicas(), process)).await? + 1)
    }

    /// A transaction during which no daemon runs or starts.
    pub(super) async fn begin_alone(&self) -> Result<Db> {
        let tx = self.db.begin(INSTALLATION_LOCK).await?;
        self.check_stopped_in(&tx).await.map(|()| tx)
    }

    /// Fails if any daemon is running on this database.
    pub async fn check_stopped(&self) -> Result<()> {
        self.check_stopped_in(&self.db).await
    }

    async fn check_stopped_in(&self, db: &Db) -> Result<()> {
        match db.count(sql!("SELECT COUNT(*) ?", self.live_replicas())).await? {
            0 => Ok(()),
            running => Err(Error::unavailable(format!("MailTag is running on this database ({running} in all)."))
                .remedy(
                    "Stop every replica first. One that was killed counts for 30 seconds more. Nothing was changed.",
                )),
        }
    }

    /// The totals, as `process` sees them.
    pub async fn census(&self, process: i64) -> Result<Census> {
        let pairs = |query| self.db.all(query, |row| Ok((row.get()?, row.get()?)));
        let watched = sql!("SELECT COUNT(*) FROM leases WHERE process = ? AND job = 'watch'", process);
        Ok(Census {
            replicas: self.db.count(sql!("SELECT COUNT(*) ?", self.live_replicas())).await?,
            users: self.db.count(sql!("SELECT COUNT(*) FROM owners WHERE email <> ''")).await?,
            agents: self.db.count(sql!("SELECT COUNT(*) FROM agents")).await?,
            mailboxes_by_state: pairs(sql!("SELECT state, COUNT(*) FROM mailboxes GROUP BY state")).await?,
            outbox_by_kind: pairs(sql!("SELECT kind, COUNT(*) FROM outbox GROUP BY kind")).await?,
            watched: self.db.count(watched).await?,
        })
    }
}

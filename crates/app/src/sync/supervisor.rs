//! The daemon's background work. It learns of every change through the database, so it makes no difference
//! whether this process, a command or another replica made it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mailtag_model::{MailboxId, Result};
use mailtag_store::{Job, Watch};
use tokio::sync::Notify;
use tokio_util::task::AbortOnDropHandle;

use super::worker;
use crate::Engine;

const TICK: Duration = Duration::from_millis(250);
/// How often it looks whether any mailbox has changed.
const GLANCE_EVERY: Duration = Duration::from_millis(450);
/// How often it reads who watches what, and says that it is still running.
const REVIEW_EVERY: Duration = Duration::from_secs(5);
/// A start or a takeover is spread out, so that it doesn't crowd out requests.
const STARTS_PER_TICK: usize = 64;
const PRUNE_EVERY: Duration = Duration::from_secs(3600);
const AFTER_FAILURE: Duration = Duration::from_secs(3);

struct Worker {
    edition: i64,
    wake: Arc<Notify>,
    task: AbortOnDropHandle<()>,
}

#[derive(Default)]
struct Roster {
    workers: HashMap<MailboxId, Worker>,
    checksum: u64,
    glanced: Option<Instant>,
    /// `None` while there are workers still to start.
    reviewed: Option<Instant>,
}

/// Runs until it is dropped.
pub async fn supervise(engine: Engine) {
    let mut roster = Roster::default();
    let mailboxes = async {
        loop {
            pause("watching mailboxes", roster.tend(&engine).await, TICK).await;
        }
    };
    let webhooks = async {
        loop {
            pause("delivering webhooks", engine.deliver_webhooks().await, TICK).await;
        }
    };
    let pruning = async {
        loop {
            pause("pruning", engine.store.prune().await, PRUNE_EVERY).await;
        }
    };
    tokio::join!(mailboxes, webhooks, pruning);
}

async fn pause(job: &str, result: Result<()>, usually: Duration) {
    if let Err(error) = &result {
        tracing::warn!("{job} failed: {error}");
    }
    tokio::time::sleep(if result.is_ok() { usually } else { AFTER_FAILURE }).await;
}

impl Roster {
    async fn tend(&mut self, engine: &Engine) -> Result<()> {
        let is_due = |last: Option<Instant>, every| last.is_none_or(|last| last.elapsed() >= every);
        if is_due(self.glanced, GLANCE_EVERY) {
            let checksum = engine.store.watches_checksum().await?;
            self.reviewed = self.reviewed.filter(|_| checksum == self.checksum);
            (self.checksum, self.glanced) = (checksum, Some(Instant::now()));
        }
        if is_due(self.reviewed, REVIEW_EVERY) {
            self.reviewed = self.review(engine).await?.then(Instant::now);
        }
        for mailbox in engine.store.mailboxes_with_due_work().await? {
            if let Some(worker) = self.workers.get(&mailbox) {
                worker.wake.notify_one();
            }
        }
        Ok(())
    }

    /// Lets go of what is over this replica's share, and takes free mailboxes up to it. The shares add up to at
    /// least all mailboxes, so none stays free. Tells whether it has finished.
    async fn review(&mut self, engine: &Engine) -> Result<bool> {
        let process = engine.leases.process();
        engine.store.check_clock().await?;
        engine.leases.end_those_of_dead_processes().await?;
        let replicas = engine.store.stay_among_replicas(process).await?;
        let watches: HashMap<MailboxId, Watch> =
            engine.store.watches().await?.into_iter().map(|watch| (watch.mailbox, watch)).collect();
        let (share, mut kept) = (watches.len().div_ceil(replicas as usize), 0);
        let is_ours_to_take = |watch: &Watch| watch.watcher.is_none_or(|watcher| watcher == process);
        self.workers.retain(|id, worker| {
            let is_current =
                watches.get(id).is_some_and(|watch| watch.edition == worker.edition && is_ours_to_take(watch));
            let stays = is_current && !worker.task.is_finished() && kept < share;
            kept += usize::from(stays);
            stays
        });
        let free =
            watches.values().filter(|watch| is_ours_to_take(watch) && !self.workers.contains_key(&watch.mailbox));
        let wanted: Vec<&Watch> = free.take(share - kept).collect();
        for watch in wanted.iter().take(STARTS_PER_TICK) {
            let Some(lease) = engine.leases.try_take(watch.mailbox, Job::Watch).await? else { continue };
            let (wake, store) = (Arc::new(Notify::new()), engine.store.of(watch.owner));
            let run = worker::watch(engine.acting_for(watch.owner), store, watch.mailbox, wake.clone(), lease);
            let task = AbortOnDropHandle::new(tokio::spawn(run));
            self.workers.insert(watch.mailbox, Worker { edition: watch.edition, wake, task });
        }
        Ok(self.workers.len() == kept + wanted.len())
    }
}

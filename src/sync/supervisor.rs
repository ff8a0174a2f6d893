//! The daemon's background work. It learns of every change through the database, so it makes no difference
//! whether this process, a command or another replica made it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio_util::task::AbortOnDropHandle;

use super::{Engine, worker};
use crate::model::{MailboxId, Result};
use crate::store::{Job, Watch};

const TICK: Duration = Duration::from_millis(250);
const PRUNE_EVERY: Duration = Duration::from_secs(3600);
const AFTER_FAILURE: Duration = Duration::from_secs(3);

struct Worker {
    edition: i64,
    wake: Arc<Notify>,
    task: AbortOnDropHandle<()>,
}

/// Runs until it is dropped.
pub async fn supervise(engine: Engine) {
    let mut workers = HashMap::new();
    let mailboxes = async {
        loop {
            pause("watching mailboxes", tend(&engine, &mut workers).await, TICK).await;
        }
    };
    let webhooks = async {
        loop {
            pause("delivering webhooks", engine.deliver_webhooks().await, TICK).await;
        }
    };
    let pruning = async {
        loop {
            pause("pruning", engine.prune().await, PRUNE_EVERY).await;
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

async fn tend(engine: &Engine, workers: &mut HashMap<MailboxId, Worker>) -> Result<()> {
    let watches: HashMap<MailboxId, Watch> =
        engine.store.watches().await?.into_iter().map(|watch| (watch.mailbox, watch)).collect();
    let is_foreign = |watch: &Watch| watch.watcher.is_some_and(|process| process != engine.leases.process());
    workers.retain(|id, worker| {
        let wanted = watches.get(id).is_some_and(|watch| watch.edition == worker.edition && !is_foreign(watch));
        wanted && !worker.task.is_finished()
    });
    if watches.values().any(is_foreign) {
        engine.leases.end_those_of_dead_processes().await?;
    }
    for watch in watches.values() {
        match workers.get(&watch.mailbox) {
            Some(worker) if watch.has_due_work => worker.wake.notify_one(),
            None if watch.watcher.is_none() => {
                let Some(lease) = engine.leases.try_take(watch.mailbox, Job::Watch).await? else { continue };
                let wake = Arc::new(Notify::new());
                let run =
                    worker::watch(engine.clone(), engine.store.of(watch.owner), watch.mailbox, wake.clone(), lease);
                let task = AbortOnDropHandle::new(tokio::spawn(run));
                workers.insert(watch.mailbox, Worker { edition: watch.edition, wake, task });
            }
            _ => {}
        }
    }
    Ok(())
}

impl Engine {
    /// Deletes what has outlived its stated time.
    pub async fn prune(&self) -> Result<()> {
        self.store.prune_activity().await?;
        self.store.prune_sign_in().await?;
        self.store.prune_gone_emails().await
    }
}

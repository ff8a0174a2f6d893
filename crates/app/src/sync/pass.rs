//! One full pass over a mailbox: when it returns, all mail is sorted and all labels are written back.

use std::time::{Duration, Instant};

use mailtag_model::{Code, Error, Mailbox, MailboxId, MailboxState, Named, Result};
use mailtag_store::{Job, OwnerStore};
use serde::{Deserialize, Serialize};

use super::connection::Connection;
use super::context::Context;
use super::scans::{Progress, Scans};
use super::{reread, write_back};
use crate::Engine;
use crate::cleanup::{assess, plans_to_run, run_plan};

/// A long scan looks for news and writes labels at least this often, unless listing folders is itself slow.
const ROUND: Duration = Duration::from_secs(10);
/// A sound plan makes progress at least every few rounds.
const STALLED_ROUNDS: u32 = 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Synced {
    pub new_emails: usize,
    pub labels_written: usize,
}

impl Engine {
    /// Waits its turn if another process is syncing the mailbox.
    pub async fn sync(&self, store: &OwnerStore, mailbox: MailboxId, progress: Option<Progress>) -> Result<Synced> {
        let tx = store.begin().await?;
        tx.resume_tasks_of(mailbox).await?;
        tx.commit().await?;
        self.sync_over(&mut Connection::default(), store, mailbox, progress).await
    }

    pub(super) async fn sync_over(
        &self,
        connection: &mut Connection,
        store: &OwnerStore,
        id: MailboxId,
        progress: Option<Progress>,
    ) -> Result<Synced> {
        let lease = loop {
            current(store, id).await?;
            if let Some(lease) = self.leases.try_take(id, Job::Sync).await? {
                break lease;
            }
            self.leases.end_those_of_dead_processes().await?;
            tokio::time::sleep(Duration::from_millis(100)).await;
        };
        let mailbox = current(store, id).await?;
        let context = Context::new(self, store, mailbox, lease);
        let result = rounds(&context, connection, Scans::new(&context, progress)).await;
        if result.is_err() {
            connection.close();
        }
        record_outcome(&context, result.as_ref().err()).await?;
        result
    }
}

/// The mailbox as it is now. A refused password is not tried again, since providers lock accounts for that.
pub async fn current(store: &OwnerStore, id: MailboxId) -> Result<Mailbox> {
    match Mailbox::by_id(&store.catalog().await?.mailboxes, id) {
        None => Err(Error::not_found("The mailbox has been removed.")),
        Some(mailbox) if mailbox.state == MailboxState::Disconnected => Err(mailbox.disconnected()),
        Some(mailbox) => Ok(mailbox.clone()),
    }
}

async fn record_outcome(context: &Context, error: Option<&Error>) -> Result<()> {
    context.settle().await?;
    let tx = context.store.begin().await?;
    let catalog = tx.catalog().await?;
    // The outcome of an old password says nothing about one that the owner has just given.
    let same = |now: &&Mailbox| now.sealed_secret == context.mailbox.sealed_secret;
    match (Mailbox::by_id(&catalog.mailboxes, context.mailbox.id).filter(same), error) {
        (None, _) => {}
        (Some(mailbox), None) => tx.sync_succeeded(mailbox).await?,
        (Some(mailbox), Some(error)) => {
            let refused = error.code == Code::MailboxDisconnected;
            tx.sync_failed(
                mailbox.id,
                if refused { MailboxState::Disconnected } else { MailboxState::Retrying },
                error,
            )
            .await?;
        }
    }
    tx.commit().await
}

async fn rounds(context: &Context, connection: &mut Connection, mut scans: Scans<'_>) -> Result<Synced> {
    let Context { engine, store, mailbox, .. } = context;
    let (mut plans, mut stalled, mut labels_written) = (plans_to_run(context).await?, 0, 0);
    loop {
        let started = Instant::now();
        let folder_failure = scans.list_changes(connection, !plans.is_empty()).await?;
        let round = ROUND.max(started.elapsed() * 10);
        scans.read_backlog(connection, Instant::now() + round).await?;
        context.settle().await?;
        let backlog = scans.backlog();

        let half_a_round = || Instant::now() + round / 2;
        let deadline = half_a_round();
        let all_checked =
            reread::check_missing(context, connection.to(engine, mailbox).await?, &scans.all, deadline).await?;
        let written = write_back::drain(context, connection, &scans.all, deadline).await?;
        labels_written += written.emails;
        let plan = plans.first().filter(|_| !written.needs_another_round);
        if let Some(plan) = plan {
            run_plan(context, connection.to(engine, mailbox).await?, &scans.all, plan, half_a_round()).await?;
        }
        let has_moved_mail = plan.is_some();
        // While mail is still being read, the owner's habits keep changing, and it would all be done again.
        let assessed = !has_moved_mail && backlog == 0 && assess(store, Some(half_a_round())).await?;

        let left = plans_to_run(context).await?;
        stalled = if has_moved_mail && backlog == 0 && left == plans { stalled + 1 } else { 0 };
        if stalled > STALLED_ROUNDS {
            return Err(Error::provider("The mailbox accepts a plan's moves, but doesn't make them."));
        }
        plans = left;
        let list_again = std::mem::take(&mut scans.list_again);
        if all_checked && assessed && plans.is_empty() && !written.needs_another_round && !list_again {
            return folder_failure.map_or(Ok(Synced { new_emails: scans.new_emails, labels_written }), Err);
        }
        let tx = store.begin().await?;
        tx.set_backlog(mailbox.id, backlog).await?;
        tx.commit().await?;
        if current(store, mailbox.id).await?.options != mailbox.options {
            return Err(Error::unavailable("The mailbox's settings changed during the sync.").remedy("Sync again."));
        }
    }
}

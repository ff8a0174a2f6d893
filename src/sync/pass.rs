//! One full pass over a mailbox: when it returns, all mail is sorted and all labels are written back.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use super::cleanup::{plans_to_run, run_plan};
use super::connection::Connection;
use super::context::Context;
use super::fetch::fetch;
use super::folders::{name_in_ours, reconcile};
use super::ingest::ingest;
use super::survey::Scan;
use super::{Engine, reread, write_back};
use crate::model::{Code, Error, FolderRole, Mailbox, MailboxId, MailboxState, Named, Result};
use crate::provider::Entry;
use crate::store::{Job, OwnerStore, StoredFolder};

/// With the read cap, this bounds the memory of a batch.
const BATCH: usize = 100;
/// How many of each folder's newest emails are read before any folder's older ones.
const NEWEST: usize = 200;
/// A long scan looks for news and writes labels at least this often, unless listing folders is itself slow.
const ROUND: Duration = Duration::from_secs(10);
/// A sound plan makes progress at least every few rounds.
const STALLED_ROUNDS: u32 = 10;

/// Told how many emails have been read, and how many there are to read.
pub type Progress = Arc<dyn Fn(u64, u64) + Send + Sync>;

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
        let mut pass = Pass {
            context: &context,
            connection,
            scans: Vec::new(),
            progress,
            read: 0,
            list_again: false,
            synced: Synced::default(),
        };
        let result = pass.run().await;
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

struct Pass<'a> {
    context: &'a Context,
    connection: &'a mut Connection,
    scans: Vec<Scan>,
    progress: Option<Progress>,
    read: u64,
    list_again: bool,
    synced: Synced,
}

impl Pass<'_> {
    async fn run(&mut self) -> Result<Synced> {
        let context = self.context;
        let (mut plans, mut stalled) = (plans_to_run(context).await?, 0);
        loop {
            let started = Instant::now();
            let folder_failure = self.survey(!plans.is_empty()).await?;
            let round = ROUND.max(started.elapsed() * 10);
            self.read_backlog(Instant::now() + round).await?;
            context.settle().await?;
            let backlog = self.scans.iter().filter(|scan| self.may_read(scan)).map(|scan| scan.unread.len()).sum();

            let deadline = Instant::now() + round / 2;
            let provider = self.connection.to(&context.engine, &context.mailbox).await?;
            let all_checked = reread::check_missing(context, provider, &self.scans, deadline).await?;
            let written = write_back::drain(context, self.connection, &self.scans, deadline).await?;
            self.synced.labels_written += written.emails;
            let plan = plans.first().filter(|_| !written.needs_another_round);
            if let Some(plan) = plan {
                let provider = self.connection.to(&context.engine, &context.mailbox).await?;
                run_plan(context, provider, &self.scans, plan, Instant::now() + round / 2).await?;
            }
            let has_moved_mail = plan.is_some();
            let assessed = !has_moved_mail
                && context
                    .engine
                    .assess(&context.store, Some(Instant::now() + round / if backlog == 0 { 2 } else { 20 }))
                    .await?;

            let left = plans_to_run(context).await?;
            stalled = if has_moved_mail && backlog == 0 && left == plans { stalled + 1 } else { 0 };
            if stalled > STALLED_ROUNDS {
                return Err(Error::provider("The mailbox accepts a plan's moves, but doesn't make them."));
            }
            plans = left;
            let list_again = std::mem::take(&mut self.list_again);
            if backlog == 0
                && all_checked
                && assessed
                && plans.is_empty()
                && !written.needs_another_round
                && !list_again
            {
                return folder_failure.map_or(Ok(self.synced.clone()), Err);
            }
            let tx = context.store.begin().await?;
            tx.set_backlog(context.mailbox.id, backlog).await?;
            tx.commit().await?;
            if current(&context.store, context.mailbox.id).await?.options != context.mailbox.options {
                return Err(Error::unavailable("The mailbox's settings changed during the sync.").remedy("Sync again."));
            }
        }
    }

    /// One folder that fails holds up no other. Returns the first such failure.
    async fn survey(&mut self, for_plans: bool) -> Result<Option<Error>> {
        let context = self.context;
        self.list_folders(for_plans).await?;
        let mut failure = None;
        for index in 0..self.scans.len() {
            let scan = &mut self.scans[index];
            let provider = self.connection.to(&context.engine, &context.mailbox).await?;
            let changes = provider.changes(&scan.folder.key, scan.cursor.as_deref()).await;
            scan.failed = changes.is_err();
            match changes {
                Ok(changes) => self.list_again |= scan.apply(context, changes).await? && scan.folder.skipped,
                Err(error) if error.code == Code::MailboxDisconnected => return Err(error),
                Err(error) => {
                    self.connection.close();
                    failure.get_or_insert(error);
                    continue;
                }
            }
            // New mail in the inbox shouldn't wait for hundreds of other folders to be asked.
            if scan.folder.role == FolderRole::Inbox || context.comes_before_inbox(&scan.folder) {
                self.read(index, NEWEST, None).await?;
            }
        }
        // What left a skipped folder may now be shown through an all-mail folder, which must list it again.
        for scan in self.scans.iter_mut().filter(|scan| self.list_again && scan.folder.role == FolderRole::All) {
            (scan.cursor, scan.folder.cursor) = (None, None);
        }
        Ok(failure)
    }

    async fn list_folders(&mut self, for_plans: bool) -> Result<()> {
        let Context { engine, store, mailbox, .. } = self.context;
        let listed = self.connection.to(engine, mailbox).await?.folders().await?;
        let mut folders = reconcile(store, mailbox, listed).await?;
        // Hidden folders are read only for plans, and to learn what an all-mail folder must not show. Asking them
        // after it leaves no moment in which it lists mail that they are not yet known to hold.
        let has_all_mail = folders.iter().any(|folder| folder.role == FolderRole::All && folder.is_shown());
        let is_target =
            |folder: &StoredFolder| for_plans && matches!(folder.role, FolderRole::Trash | FolderRole::Archive);
        folders.retain(|folder| {
            folder.is_shown()
                || folder.is_sent()
                || is_target(folder)
                || (has_all_mail && folder.role != FolderRole::All)
        });
        folders.sort_by_key(|folder| {
            (!self.context.comes_before_inbox(folder), folder.role != FolderRole::Inbox, folder.role != FolderRole::All)
        });
        let mut earlier: HashMap<_, Scan> = self.scans.drain(..).map(|scan| (scan.folder.id, scan)).collect();
        let resume = |folder: StoredFolder| match earlier.remove(&folder.id) {
            Some(scan) if scan.folder.cursor == folder.cursor => Scan { folder, ..scan },
            _ => Scan::new(folder),
        };
        self.scans = folders.into_iter().map(resume).collect();
        Ok(())
    }

    fn may_read(&self, scan: &Scan) -> bool {
        let hidden_mail_unknown = || self.scans.iter().any(|other| !other.folder.is_shown() && other.failed);
        !scan.failed && (scan.folder.role != FolderRole::All || !hidden_mail_unknown())
    }

    /// Sent mail goes first, as evidence for the safety check, and all-mail folders last.
    async fn read_backlog(&mut self, deadline: Instant) -> Result<()> {
        let mut order: Vec<usize> = (0..self.scans.len()).filter(|index| self.may_read(&self.scans[*index])).collect();
        let is_all_mail = |scan: &Scan| scan.folder.role == FolderRole::All;
        order.sort_by_key(|index| {
            let scan = &self.scans[*index];
            (is_all_mail(scan), !scan.folder.is_sent(), name_in_ours(&scan.folder).is_none())
        });
        for most in [NEWEST, usize::MAX] {
            for &index in &order {
                let hidden_mail_unread =
                    || self.scans.iter().any(|scan| !scan.folder.is_shown() && !scan.unread.is_empty());
                if !is_all_mail(&self.scans[index]) || !hidden_mail_unread() {
                    self.read(index, most, Some(deadline)).await?;
                }
            }
        }
        Ok(())
    }

    /// Fetches one batch while the one before it is being indexed.
    async fn read(&mut self, index: usize, most: usize, deadline: Option<Instant>) -> Result<()> {
        let context = self.context;
        if self.scans[index].unread.is_empty() {
            return self.scans[index].save_progress(context).await;
        }
        let total = self.read + self.scans.iter().map(|scan| scan.unread.len() as u64).sum::<u64>();
        let provider = self.connection.to(&context.engine, &context.mailbox).await?;
        let Scan { folder, unread, .. } = &mut self.scans[index];
        let folder = &*folder;
        let (sender, mut receiver) = mpsc::channel(1);
        let fetch_all = async move {
            for _ in 0..most.min(unread.len()).div_ceil(BATCH) {
                let (Ok(slot), false) = (sender.reserve().await, deadline.is_some_and(|end| Instant::now() > end))
                else {
                    break;
                };
                let entries: Vec<Entry> = unread.drain(..BATCH.min(unread.len())).collect();
                let raws = fetch(context, provider, folder, &entries).await?;
                slot.send((entries, raws));
            }
            Ok(())
        };
        let (read, synced, progress) = (&mut self.read, &mut self.synced, &self.progress);
        let index_all = async move {
            while let Some((entries, raws)) = receiver.recv().await {
                *read += Vec::len(&entries) as u64;
                synced.new_emails += ingest(context, folder, entries, raws).await?;
                progress.iter().for_each(|report| report(*read, total));
            }
            Ok(())
        };
        let (fetched, indexed): (Result<()>, Result<()>) = tokio::join!(fetch_all, index_all);
        fetched.and(indexed)?;
        self.scans[index].save_progress(context).await
    }
}

//! A mailbox's folders during a pass: which are surveyed, and in what order their mail is read.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use mailtag_model::{Code, Error, FolderRole, Result};
use mailtag_store::StoredFolder;

use super::backlog;
use super::connection::Connection;
use super::context::Context;
use super::folders::{name_in_ours, reconcile};
use super::list_changes::Scan;

/// How many of each folder's newest emails are read before any folder's older ones.
const NEWEST: usize = 200;

/// Told how many emails have been read, and how many there are to read.
pub type Progress = Arc<dyn Fn(u64, u64) + Send + Sync>;

pub struct Scans<'a> {
    context: &'a Context,
    pub all: Vec<Scan>,
    pub new_emails: usize,
    /// A folder has to be surveyed once more.
    pub list_again: bool,
    progress: Option<Progress>,
    done: u64,
    listed: u64,
}

impl<'a> Scans<'a> {
    pub fn new(context: &'a Context, progress: Option<Progress>) -> Self {
        Self { context, all: Vec::new(), new_emails: 0, list_again: false, progress, done: 0, listed: 0 }
    }

    /// How many emails are listed and can be read.
    pub fn backlog(&self) -> usize {
        self.all.iter().filter(|scan| self.may_read(scan)).map(|scan| scan.unread.len()).sum()
    }

    /// One folder that fails holds up no other. Returns the first such failure.
    pub async fn list_changes(&mut self, connection: &mut Connection, for_plans: bool) -> Result<Option<Error>> {
        let context = self.context;
        self.list_folders(connection, for_plans).await?;
        let mut failure = None;
        self.listed = self.done;
        for index in 0..self.all.len() {
            let scan = &mut self.all[index];
            let provider = connection.to(&context.engine, &context.mailbox).await?;
            // Without a cursor the folder is listed whole, and two such lists would take twice the memory.
            if scan.cursor.as_deref().is_none_or(str::is_empty) {
                scan.unread = VecDeque::new();
            }
            let changes = provider.changes(&scan.folder.key, scan.cursor.as_deref()).await;
            scan.failed = changes.is_err();
            match changes {
                Ok(changes) => self.list_again |= scan.apply(context, changes).await? && scan.folder.skipped,
                Err(error) if error.code == Code::MailboxDisconnected => return Err(error),
                Err(error) => {
                    connection.close();
                    failure.get_or_insert(error);
                    continue;
                }
            }
            self.listed += scan.unread.len() as u64;
            // New mail in the inbox shouldn't wait for hundreds of other folders to be asked.
            if scan.folder.role == FolderRole::Inbox || context.comes_before_inbox(&scan.folder) {
                self.read(connection, index, NEWEST, None).await?;
            }
        }
        // What left a skipped folder may now be shown through an all-mail folder, which must list it again.
        for scan in self.all.iter_mut().filter(|scan| self.list_again && scan.folder.role == FolderRole::All) {
            (scan.cursor, scan.folder.cursor) = (None, None);
        }
        Ok(failure)
    }

    async fn list_folders(&mut self, connection: &mut Connection, for_plans: bool) -> Result<()> {
        let Context { engine, store, mailbox, .. } = self.context;
        let listed = connection.to(engine, mailbox).await?.folders().await?;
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
        let mut earlier: HashMap<_, Scan> = self.all.drain(..).map(|scan| (scan.folder.id, scan)).collect();
        let resume = |folder: StoredFolder| match earlier.remove(&folder.id) {
            Some(scan) if scan.folder.cursor == folder.cursor => Scan { folder, ..scan },
            _ => Scan::new(folder),
        };
        self.all = folders.into_iter().map(resume).collect();
        Ok(())
    }

    fn may_read(&self, scan: &Scan) -> bool {
        let hidden_mail_unknown = || self.all.iter().any(|other| !other.folder.is_shown() && other.failed);
        !scan.failed && (scan.folder.role != FolderRole::All || !hidden_mail_unknown())
    }

    /// Sent mail goes first, as evidence for the safety check, and all-mail folders last.
    pub async fn read_backlog(&mut self, connection: &mut Connection, deadline: Instant) -> Result<()> {
        let mut order: Vec<usize> = (0..self.all.len()).filter(|index| self.may_read(&self.all[*index])).collect();
        let is_all_mail = |scan: &Scan| scan.folder.role == FolderRole::All;
        order.sort_by_key(|index| {
            let scan = &self.all[*index];
            (is_all_mail(scan), !scan.folder.is_sent(), name_in_ours(&scan.folder).is_none())
        });
        for most in [NEWEST, usize::MAX] {
            for &index in &order {
                let hidden_mail_unread =
                    || self.all.iter().any(|scan| !scan.folder.is_shown() && !scan.unread.is_empty());
                if !is_all_mail(&self.all[index]) || !hidden_mail_unread() {
                    self.read(connection, index, most, Some(deadline)).await?;
                }
            }
        }
        Ok(())
    }

    async fn read(
        &mut self,
        connection: &mut Connection,
        index: usize,
        most: usize,
        deadline: Option<Instant>,
    ) -> Result<()> {
        let (context, scan) = (self.context, &mut self.all[index]);
        if !scan.unread.is_empty() && deadline.is_none_or(|end| Instant::now() < end) {
            let provider = connection.to(&context.engine, &context.mailbox).await?;
            let on_stored = |emails: usize, new: usize| {
                self.done += emails as u64;
                self.new_emails += new;
                self.progress.iter().for_each(|report| report(self.done, self.listed));
            };
            backlog::read(context, provider, (&scan.folder, &mut scan.unread), (most, deadline), on_stored).await?;
        }
        scan.save_progress(context).await
    }
}

//! This process's leases: it renews them while it lives, and takes over those of a dead neighbour at once.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::Duration;

use mailtag_model::{Error, MailboxId, Result, random_number};
use mailtag_platform::config::Paths;
use mailtag_store::{Job, Lease, Store};

const RENEW_EVERY: Duration = Duration::from_secs(8);

#[derive(Clone)]
pub struct Leases(Arc<Shared>);

struct Shared {
    store: Store,
    process: i64,
    /// Each process that takes leases keeps a file here locked, which the system unlocks however it ends.
    folder: PathBuf,
    sign_of_life: OnceLock<Option<File>>,
    held: Mutex<Vec<Lease>>,
}

/// Dropping it ends the lease.
pub struct Held {
    leases: Leases,
    lease: Lease,
}

impl Leases {
    pub fn new(store: Store, folder: PathBuf) -> Self {
        Self(Arc::new(Shared {
            store,
            process: random_number(),
            folder,
            sign_of_life: OnceLock::new(),
            held: Mutex::default(),
        }))
    }

    pub fn process(&self) -> i64 {
        self.0.process
    }

    /// From here on it counts as a replica, and gets a share of the mailboxes.
    pub async fn join(&self) -> Result<()> {
        self.start();
        self.0.store.join_replicas(self.0.process).await
    }

    fn start(&self) {
        self.0.sign_of_life.get_or_init(|| {
            tokio::spawn(renew(Arc::downgrade(&self.0)));
            self.0.show_life()
        });
    }

    pub async fn try_take(&self, mailbox: MailboxId, job: Job) -> Result<Option<Held>> {
        self.start();
        let lease = self.0.store.try_lease(mailbox, job, self.0.process).await?;
        self.0.held().extend(lease);
        Ok(lease.map(|lease| Held { leases: self.clone(), lease }))
    }

    pub async fn end_those_of_dead_processes(&self) -> Result<()> {
        for entry in std::fs::read_dir(&self.0.folder).into_iter().flatten().flatten() {
            let process = entry.file_name().to_str().and_then(|name| name.parse::<i64>().ok());
            if let Some(process) = process
                && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
            {
                self.0.store.end_leases_of(process).await?;
                std::fs::remove_file(entry.path()).ok();
            }
        }
        Ok(())
    }

    /// If this fails, the leases run out by themselves.
    pub async fn end_all(&self) {
        if self.0.sign_of_life.get().is_some() && self.0.store.end_leases_of(self.0.process).await.is_ok() {
            std::fs::remove_file(self.0.folder.join(self.0.process.to_string())).ok();
        }
    }
}

impl Shared {
    fn held(&self) -> MutexGuard<'_, Vec<Lease>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Without the file, as on a read-only disk, a takeover just waits for the lease to run out.
    fn show_life(&self) -> Option<File> {
        let unready = self.folder.join(format!("new-{}", self.process));
        let file = Paths::open_private(&unready).ok()?;
        file.try_lock().ok()?;
        std::fs::rename(unready, self.folder.join(self.process.to_string())).ok()?;
        Some(file)
    }
}

async fn renew(shared: Weak<Shared>) {
    loop {
        tokio::time::sleep(RENEW_EVERY).await;
        let Some(shared) = shared.upgrade() else { return };
        let held = shared.held().clone();
        if let Err(error) = shared.store.renew_leases(shared.process, &held).await {
            tracing::warn!("leases were not renewed: {error}");
        }
    }
}

impl Held {
    /// Call it before writing to the mailbox: a process that stalled may have been replaced.
    pub async fn check(&self) -> Result<()> {
        match self.leases.0.store.holds(self.lease).await? {
            true => Ok(()),
            false => Err(Error::unavailable("Another MailTag process has taken over this mailbox.")),
        }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let (store, lease) = (self.leases.0.store.clone(), self.lease);
        self.leases.0.held().retain(|held| *held != lease);
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(async move { store.end_lease(lease).await.ok() });
        }
    }
}

//! A throw-away installation, which takes nothing from the environment and needs no keyring.

use std::path::Path;

use mailtag_app::owner::mailboxes::{AddMailbox, FolderChoices, SyncMailbox, SyncedMailbox};
use mailtag_app::owner::{Command, Owner};
use mailtag_model::{Result, Source};
use mailtag_platform::config::{Config, Paths, Sources, platform};
use tempfile::TempDir;

/// The installation's folder, which is erased when this is dropped.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = platform::private_temporary_folders().tempdir();
        folder.map(Self).map_err(|error| Paths::error("make a folder in", &std::env::temp_dir(), error))
    }

    pub fn home(&self) -> &Path {
        self.0.path()
    }

    pub fn config(&self, listen: Option<&str>) -> Result<Config> {
        let config = Config::read(Paths::under(self.home()), Sources::default().with_flags(&[("listen", listen)]))?;
        Ok(Config { secret_key_file: Some(self.home().join("secret.key")), ..config })
    }
}

/// Adds a mailbox that needs no credential, and syncs it with a progress bar.
pub async fn add_and_sync(owner: &Owner, name: &str, source: Source) -> Result<SyncedMailbox> {
    AddMailbox { name: name.into(), source, secret: None, choices: FolderChoices::default() }.run(owner).await?;
    let bar = super::sync::progress_bar(name);
    let synced = SyncMailbox { name: name.into(), progress: Some(super::sync::report_to(&bar)) }.run(owner).await;
    bar.finish_and_clear();
    synced
}

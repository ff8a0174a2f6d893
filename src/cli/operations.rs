//! The operator's commands on a whole installation.

use std::path::{Path, PathBuf};

use mailtag_app::Engine;
use mailtag_model::{Code, Error, Result};
use mailtag_platform::config::{Config, Paths};
use mailtag_store::hosting::is_damaged_file;
use serde_json::json;
use tempfile::TempDir;

use super::Session;
use super::output::{self, count};
use crate::daemon::Presence;

#[derive(clap::Subcommand)]
pub enum Operation {
    /// Copy all data to one file, even while the daemon runs. The secret key is not in it
    Backup { path: PathBuf },
    /// Replace all data with that of a backup
    Restore { path: PathBuf },
    /// Copy this machine's SQLite database to the PostgreSQL that MAILTAG_DATABASE_URL names
    MoveToPostgres,
    /// Encrypt all stored credentials under a new secret key
    RotateSecretKey {
        /// The new key's file, which is made if it is missing [default: the OS keyring, if the old key is there]
        #[arg(long, value_name = "PATH")]
        key_file: Option<PathBuf>,
    },
    /// Start afresh when the secret key is lost for good. Your corrections, rules and agents stay
    ResetSecretKey,
}

impl Operation {
    pub async fn run(self, session: &Session) -> Result<()> {
        let is_restore = matches!(self, Self::Restore { .. });
        match self.carry_out(session).await {
            Err(error) if is_restore && error.code == Code::Unavailable && is_damaged().await? => {
                Err(Error::unavailable("The present database is too damaged to be replaced in place.").remedy(format!(
                    "Stop MailTag, move {} aside with its -wal and -shm files, and run this again.",
                    Paths::find()?.database().display()
                )))
            }
            other => other,
        }
    }

    async fn carry_out(self, session: &Session) -> Result<()> {
        let engine = session.operator().await?;
        let absolute = |path: PathBuf| Paths::absolute(&path, Path::new("."));
        match self {
            Self::Backup { path } => back_up(session, engine, &absolute(path)?).await,
            Self::Restore { path } => restore(session, engine, &absolute(path)?).await,
            Self::MoveToPostgres => {
                let (paths, file) = (&engine.config.paths, engine.config.paths.database());
                if engine.config.database_url.is_none() {
                    return Err(Error::invalid("Set MAILTAG_DATABASE_URL to the PostgreSQL database to move to."));
                }
                if !file.exists() {
                    return Err(Error::not_found(format!("There is no database at {}.", file.display())));
                }
                if Presence::is_claimed(paths)? {
                    return Err(Error::unavailable("MailTag is running.").remedy("Run `mailtag daemon stop` first."));
                }
                replace(session, engine, &file, false).await?;
                session.hint(&format!("Keep MAILTAG_DATABASE_URL set. Delete {} once all is well.", file.display()));
                Ok(())
            }
            Self::ResetSecretKey => {
                session.confirm("This erases the mailboxes' passwords, the webhooks and the index. Earlier plans can no longer be undone.")?;
                engine.reset_secret_key().await?;
                session.print(&json!({"reset": true}), |_| "Made a new secret key.".into())?;
                session.hint(
                    "Run `mailtag mailboxes reconnect NAME` for each mailbox that signs in, then `mailtag sync`.",
                );
                Ok(())
            }
            Self::RotateSecretKey { key_file } => {
                let key_file = key_file.map(absolute).transpose()?;
                let values = engine.rotate_secret_key(key_file.clone()).await?;
                if let Some(path) = &key_file {
                    session.hint(&format!("Set MAILTAG_SECRET_KEY_FILE to {} for every replica.", path.display()));
                }
                session.hint("Earlier backups still need the old key, which is left where it was.");
                session.print(&json!({"values": values, "key_file": key_file}), |_| {
                    format!("Encrypted {} under the new key.", count(values, "value"))
                })
            }
        }
    }
}

fn scratch_in(folder: &Path) -> Result<TempDir> {
    Paths::make_private_folder(folder)?;
    tempfile::Builder::new()
        .prefix(".mailtag-")
        .tempdir_in(folder)
        .map_err(|error| Paths::error("write in", folder, error))
}

/// The file appears whole or not at all.
async fn back_up(session: &Session, engine: &Engine, path: &Path) -> Result<()> {
    if let Ok(existing) = path.canonicalize() {
        let key_file = engine.store.installation().await?.key_file.map(PathBuf::from);
        let own = [Some(engine.config.paths.database()), engine.config.secret_key_file.clone(), key_file];
        if existing.is_dir() || own.iter().flatten().any(|own| own.canonicalize().is_ok_and(|own| own == existing)) {
            return Err(Error::invalid(format!("{} is a folder, or one of MailTag's own files.", path.display()))
                .remedy("Name a new file."));
        }
        session.confirm(&format!("This overwrites {}.", path.display()))?;
    }
    let folder = scratch_in(path.parent().unwrap_or(path))?;
    let unfinished = folder.path().join("backup.db");
    let rows = engine.store.copy_to_file(&unfinished).await?;
    (Paths::open_private(&unfinished)?.sync_all().and_then(|()| std::fs::rename(&unfinished, path)))
        .map_err(|error| Paths::error("write", path, error))?;
    session.hint("It holds subjects and senders, so keep it private. Restoring it takes the secret key too.");
    session
        .print(&json!({"path": path, "rows": rows}), |_| format!("Saved {} to {}.", count(rows, "row"), path.display()))
}

async fn is_damaged() -> Result<bool> {
    let config = Config::load(&[])?;
    Ok(config.database_url.is_none() && is_damaged_file(&config.paths.database()).await)
}

/// Opening a database changes it, and a backup must stay as it is, so this works on a copy.
async fn restore(session: &Session, engine: &Engine, path: &Path) -> Result<()> {
    let folder = scratch_in(&engine.config.paths.data)?;
    let copy = folder.path().join("restore.db");
    let mut file = std::fs::File::open(path).map_err(|error| Paths::error("read", path, error))?;
    std::io::copy(&mut file, &mut Paths::open_private(&copy)?).map_err(|error| Paths::error("copy", path, error))?;
    replace(session, engine, &copy, true).await?;
    session.hint(
        "Your mail has moved on since the backup, so its rules are paused and its unfinished plans have ended. \
         Look over `mailtag cleanup rules` and `mailtag agents list`.",
    );
    Ok(())
}

async fn replace(session: &Session, engine: &Engine, file: &Path, is_backup: bool) -> Result<()> {
    engine.check_stopped().await?;
    if engine.store.has_owners().await? {
        session.confirm("This replaces all data in the database, including who has access.")?;
    }
    let rows = engine.store.replace_from_file(file, is_backup).await?;
    if let Err(error) = engine.check_secret_key().await {
        output::note(&format!("{error} {}", error.remedy.as_deref().unwrap_or_default()));
    }
    session.print(&json!({"rows": rows}), |_| format!("Copied {}.", count(rows, "row")))
}

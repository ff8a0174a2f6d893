//! What the providers that read files have in common.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use jiff::Timestamp;
use mailtag_model::{Error, Result, one_line};

use super::{Arrival, RawMessage};

/// How deep folders may nest.
pub const MAX_DEPTH: usize = 32;

/// State whose work blocks, and so is done away from the async workers.
pub struct Blocking<T>(Arc<Mutex<T>>);

impl<T: Send + 'static> Blocking<T> {
    pub fn new(state: T) -> Self {
        Self(Arc::new(Mutex::new(state)))
    }

    pub async fn run<R: Send + 'static>(&self, work: impl FnOnce(&mut T) -> Result<R> + Send + 'static) -> Result<R> {
        let state = self.0.clone();
        tokio::task::spawn_blocking(move || work(&mut state.lock().unwrap_or_else(PoisonError::into_inner)))
            .await
            .map_err(|_| Error::provider("Reading the mailbox's files was cut short."))?
    }
}

pub fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}

/// For `map_err`. `action` completes "Could not".
pub fn failed(action: &str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::provider(format!("Could not {action} {}: {error}.", shown(path)))
}

/// The path that a key names, which can't be outside `root`.
pub fn inside(root: &Path, key: &str) -> Result<PathBuf> {
    if Path::new(key).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Ok(root.join(key));
    }
    Err(Error::invalid("That is no folder of this mailbox."))
}

pub fn file_time(metadata: &Metadata) -> Arrival {
    metadata.modified().ok().and_then(|time| Timestamp::try_from(time).ok()).map_or(Arrival::Unknown, Arrival::FileTime)
}

/// Reads a file that holds one email. One that we may not read gives no bytes, so that it stops nothing.
pub fn read_message(path: &Path, key: &str, cap: usize) -> io::Result<RawMessage> {
    let metadata = path.metadata()?;
    let mut bytes = Vec::with_capacity(metadata.len().min(cap as u64) as usize);
    // Opening a named pipe would never return.
    if metadata.is_file() {
        match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {}
            file => _ = file?.take(cap as u64).read_to_end(&mut bytes)?,
        }
    }
    Ok(RawMessage { key: key.to_owned(), bytes, size: metadata.len(), arrival: file_time(&metadata) })
}

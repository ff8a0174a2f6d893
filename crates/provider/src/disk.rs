//! What the providers that read files have in common.

use std::fs::{DirEntry, File, Metadata};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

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

fn nanos(time: io::Result<SystemTime>) -> Option<u128> {
    Some(time.ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos())
}

/// Changes when a file is written to.
pub fn version(metadata: &Metadata) -> String {
    format!("{}-{}", metadata.len(), nanos(metadata.modified()).unwrap_or(0))
}

/// Outlasts a rename. The birth time is part of it because a new file may get a deleted one's inode.
pub fn identity(path: &Path) -> Option<String> {
    let metadata = path.metadata().ok()?;
    let born = nanos(metadata.created());
    #[cfg(unix)]
    return Some(format!("{}-{}", std::os::unix::fs::MetadataExt::ino(&metadata), born.unwrap_or(0)));
    #[cfg(not(unix))]
    return born.map(|born| born.to_string());
}

/// What a directory holds, sorted by name, without what is hidden.
pub fn visible_entries(directory: &Path) -> Result<Vec<(String, DirEntry)>> {
    let mut entries = named_entries(directory)?;
    entries.retain(|(name, _)| !name.starts_with('.'));
    entries.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(entries)
}

/// What a directory holds, without the names that aren't UTF-8.
pub fn named_entries(directory: &Path) -> Result<Vec<(String, DirEntry)>> {
    let entries = directory.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let named = |entry: DirEntry| {
        let name = entry.file_name().into_string();
        Some((name.inspect_err(|_| tracing::warn!("a file whose name is not UTF-8 is left out")).ok()?, entry))
    };
    Ok(entries.map_err(failed("read", directory))?.into_iter().filter_map(named).collect())
}

/// Reads a file that holds one email. The only error is that it is gone: one that can't be read gives no bytes.
pub fn read_message(path: &Path, key: &str, cap: usize) -> io::Result<RawMessage> {
    let read = || -> io::Result<RawMessage> {
        let metadata = path.metadata()?;
        let mut bytes = Vec::with_capacity(metadata.len().min(cap as u64) as usize);
        // Opening a named pipe would never return.
        if metadata.is_file() {
            File::open(path)?.take(cap as u64).read_to_end(&mut bytes)?;
        }
        Ok(RawMessage {
            key: key.to_owned(),
            bytes,
            size: metadata.len(),
            arrival: file_time(&metadata),
            outline: None,
        })
    };
    match read() {
        // A link may lead to a disk that is away.
        Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => Err(error),
        read => Ok(read.map_or_else(|_| RawMessage::unreadable(key), RawMessage::unless_blank)),
    }
}

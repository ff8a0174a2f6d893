//! A folder whose emails are a file each. A key is a file's path within the folder.

use std::io;
use std::path::Path;

use mailtag_model::{Flags, Result};

use super::{emlx, from_line, scan};
use crate::disk::{self, failed};
use crate::{Arrival, At, Changes, Entry, RawMessage, Removed};

/// A file's name is taken to name the same email for good.
const EPOCH: &str = "files";

/// `None` if the file is gone.
fn read_one(directory: &Path, key: &str, cap: usize) -> Option<(RawMessage, Flags)> {
    let path = disk::inside(directory, key).ok()?;
    let read = if emlx::is_emlx(key) {
        emlx::read(&path, key, cap)
    } else {
        read_plain(&path, key, cap).map(|message| (message, Flags::default()))
    };
    match read {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read.unwrap_or_else(|_| (RawMessage::unreadable(key), Flags::default()))),
    }
}

fn read_plain(path: &Path, key: &str, cap: usize) -> io::Result<RawMessage> {
    let mut message = disk::read_message(path, key, cap.saturating_add(scan::MAX_LINE_BYTES as usize))?;
    let preamble: Vec<u8> = message.bytes.drain(..scan::preamble_length(&message.bytes)).collect();
    message.size = message.size.saturating_sub(preamble.len() as u64);
    message.arrival = from_line::time(&preamble).map_or(message.arrival, Arrival::Fallback);
    message.bytes.truncate(cap);
    Ok(message)
}

/// Only an `.emlx` has flags, so no other file is opened.
fn entry(directory: &Path, key: &str) -> Option<Entry> {
    let flags = if emlx::is_emlx(key) {
        read_one(directory, key, 0)?.1
    } else {
        disk::inside(directory, key).ok()?.exists().then(Flags::default)?
    };
    Some(Entry { key: key.to_owned(), flags, labels: Vec::new() })
}

/// Changes when a file comes, goes or is written to.
pub fn stamp(directory: &Path, keys: &[String]) -> String {
    let mut hasher = blake3::Hasher::new();
    for key in keys {
        let version = directory.join(key).metadata().map(|metadata| disk::version(&metadata)).unwrap_or_default();
        hasher.update(format!("{key}\0{version}\0").as_bytes());
    }
    hasher.finalize().to_hex()[..32].into()
}

/// `keys` are all the folder's files, oldest first.
pub fn changes(directory: &Path, keys: &[String], since: Option<&str>) -> Changes {
    let (epoch, cursor) = (EPOCH.to_owned(), stamp(directory, keys));
    if since == Some(&cursor) {
        return Changes { epoch, cursor, entries: Vec::new(), removed: Removed::Keys(Vec::new()) };
    }
    let entries = keys.iter().rev().filter_map(|key| entry(directory, key)).collect();
    Changes { epoch, cursor, entries, removed: Removed::AllUnlisted }
}

/// So that the files of a folder that is away don't pass for gone.
fn expect_present(directory: &Path, at: At<'_>) -> Result<()> {
    at.expect_epoch(EPOCH)?;
    directory.read_dir().map(drop).map_err(failed("read", directory))
}

pub fn entries(directory: &Path, at: At<'_>, keys: &[String]) -> Result<Vec<Entry>> {
    expect_present(directory, at)?;
    Ok(keys.iter().filter_map(|key| entry(directory, key)).collect())
}

pub fn read(directory: &Path, at: At<'_>, keys: &[String], cap: usize) -> Result<Vec<RawMessage>> {
    expect_present(directory, at)?;
    Ok(keys.iter().filter_map(|key| Some(read_one(directory, key, cap)?.0)).collect())
}

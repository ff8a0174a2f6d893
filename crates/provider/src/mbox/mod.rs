//! Mail that was exported: an mbox file, or a directory of mbox and one-message files. Nothing is ever written.

mod file;
mod marks;
mod scan;
mod tree;

use std::path::{Path, PathBuf};

use async_trait::async_trait;
use file::{Index, MboxFile};
use mailtag_model::{Error, Flags, Result};
use tokio_util::sync::CancellationToken;
use tree::Place;

use super::disk::{self, Blocking, failed};
use super::names::not_allowed;
use super::{At, Changes, Entry, Folder, Moved, Provider, RawMessage, Removed};

/// In a directory of one-message files the keys are their names, which never become void.
const DIRECTORY_EPOCH: &str = "files";

pub struct Mbox(Blocking<State>);

struct State {
    root: PathBuf,
    /// Of the last file scanned, which may serve several folders.
    index: Option<Index>,
}

fn plain_entry(key: String) -> Entry {
    Entry { key, flags: Flags::default(), labels: Vec::new() }
}

fn read_only<T>() -> Result<T> {
    Err(not_allowed("An mbox is read-only."))
}

impl State {
    fn changes(&mut self, folder: &str, cursor: Option<&str>) -> Result<Changes> {
        let (epoch, entries, removed) = match Place::of(&self.root, folder)? {
            Place::Directory(path) => {
                let entries = tree::message_files(&path)?.into_iter().rev().map(plain_entry).collect();
                (DIRECTORY_EPOCH.to_owned(), entries, Removed::AllUnlisted)
            }
            Place::File(path, shelf) => {
                let file = MboxFile::open(path)?;
                if cursor == Some(&file.epoch) {
                    (file.epoch, Vec::new(), Removed::Keys(Vec::new()))
                } else {
                    let kept = self.index.take().filter(|index| index.is_of(&file));
                    let index = self.index.insert(kept.map_or_else(|| file.index(), Ok)?);
                    (file.epoch, index.entries(shelf), Removed::AllUnlisted)
                }
            }
        };
        Ok(Changes { cursor: epoch.clone(), epoch, entries, removed })
    }

    fn entries(&self, at: At<'_>, keys: &[String]) -> Result<Vec<Entry>> {
        match Place::of(&self.root, at.folder)? {
            Place::Directory(path) => {
                Ok(read_files(&path, at, keys, 0)?.into_iter().map(|read| plain_entry(read.key)).collect())
            }
            Place::File(path, _) => MboxFile::open(path)?.entries(at, keys),
        }
    }

    fn read(&self, at: At<'_>, keys: &[String], cap: usize) -> Result<Vec<RawMessage>> {
        match Place::of(&self.root, at.folder)? {
            Place::Directory(path) => read_files(&path, at, keys, cap),
            Place::File(path, _) => MboxFile::open(path)?.read(at, keys, cap),
        }
    }
}

fn read_files(directory: &Path, at: At<'_>, keys: &[String], cap: usize) -> Result<Vec<RawMessage>> {
    at.expect_epoch(DIRECTORY_EPOCH)?;
    directory.metadata().map_err(failed("read", directory))?;
    let mut messages = Vec::new();
    for (key, path) in keys.iter().filter_map(|key| Some((key, disk::inside(directory, key).ok()?))) {
        let mut message = match disk::read_message(&path, key, cap) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => continue,
            message => message.map_err(failed("read a file in", directory))?,
        };
        let envelope = scan::preamble_length(&message.bytes);
        message.bytes.drain(..envelope);
        message.size = message.size.saturating_sub(envelope as u64);
        messages.push(message);
    }
    Ok(messages)
}

impl Mbox {
    pub async fn open(path: &Path) -> Result<Self> {
        let mut mbox = Self(Blocking::new(State { root: path.to_owned(), index: None }));
        let advise = |error: Error| error.remedy("Give an unpacked .mbox file, or a directory of .mbox or .eml files.");
        mbox.folders().await.map_err(advise)?;
        Ok(mbox)
    }
}

#[async_trait]
impl Provider for Mbox {
    async fn folders(&mut self) -> Result<Vec<Folder>> {
        self.0.run(|state| tree::folders(&state.root)).await
    }

    async fn changes(&mut self, folder: &str, cursor: Option<&str>) -> Result<Changes> {
        let (folder, cursor) = (folder.to_owned(), cursor.map(str::to_owned));
        self.0.run(move |state| state.changes(&folder, cursor.as_deref())).await
    }

    async fn entries(&mut self, at: At<'_>, keys: &[String]) -> Result<Vec<Entry>> {
        let (folder, epoch, keys) = (at.folder.to_owned(), at.epoch.to_owned(), keys.to_vec());
        self.0.run(move |state| state.entries(At { folder: &folder, epoch: &epoch }, &keys)).await
    }

    async fn read(&mut self, at: At<'_>, keys: &[String], cap: usize) -> Result<Vec<RawMessage>> {
        let (folder, epoch, keys) = (at.folder.to_owned(), at.epoch.to_owned(), keys.to_vec());
        self.0.run(move |state| state.read(At { folder: &folder, epoch: &epoch }, &keys, cap)).await
    }

    async fn relabel(&mut self, _: At<'_>, _: &[String], _: Option<&str>, _: &[String]) -> Result<()> {
        read_only()
    }

    async fn ensure_folder(&mut self, _: &[&str]) -> Result<Folder> {
        read_only()
    }

    async fn move_to(&mut self, _: At<'_>, _: &[String], _: &str) -> Result<Vec<Moved>> {
        read_only()
    }

    async fn finish_move(&mut self, _: At<'_>, _: At<'_>, _: &[(String, String)]) -> Result<Vec<String>> {
        read_only()
    }

    async fn wait_for_news(&mut self, stop: &CancellationToken) -> Result<()> {
        stop.cancelled().await;
        Ok(())
    }
}

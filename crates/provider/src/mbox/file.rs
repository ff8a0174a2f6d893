//! One mbox file. A key is an email's span of bytes, so reading needs no index.

use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use mailtag_model::{Error, Flags, FolderRole, Result};

use super::scan::{self, Scanner};
use crate::disk::{self, failed};
use crate::{At, Entry, RawMessage};

const BUFFER_BYTES: usize = 64 << 10;
/// How much of a file, or of an email, is searched for the headers that hold marks.
const HEAD_BYTES: u64 = 1 << 20;

pub struct MboxFile {
    path: PathBuf,
    file: File,
    metadata: Metadata,
    pub epoch: String,
}

pub struct Index {
    path: PathBuf,
    epoch: String,
    emails: Vec<(Range<u64>, Flags, Option<FolderRole>)>,
    is_takeout: bool,
}

fn epoch_of(metadata: &Metadata) -> String {
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    format!("{}-{}", metadata.len(), modified.unwrap_or_default().as_nanos())
}

fn entry(span: &Range<u64>, flags: Flags) -> Entry {
    Entry { key: format!("{}-{}", span.start, span.end), flags, labels: Vec::new() }
}

impl Index {
    pub fn is_of(&self, file: &MboxFile) -> bool {
        self.path == file.path && self.epoch == file.epoch
    }

    /// Last first, except in a Takeout, which starts with its newest.
    pub fn entries(&self, shelf: Option<FolderRole>) -> Vec<Entry> {
        let on_shelf = self.emails.iter().filter(|(_, _, role)| role.filter(|_| self.is_takeout) == shelf);
        let mut entries: Vec<_> = on_shelf.map(|(span, flags, _)| entry(span, *flags)).collect();
        if !self.is_takeout {
            entries.reverse();
        }
        entries
    }
}

impl MboxFile {
    pub fn open(path: PathBuf) -> Result<Self> {
        let metadata = path.metadata().map_err(failed("read", &path))?;
        if !metadata.is_file() {
            return Err(Error::provider(format!("{} is not a file.", disk::shown(&path))));
        }
        let file = File::open(&path).map_err(failed("read", &path))?;
        Ok(Self { epoch: epoch_of(&metadata), path, file, metadata })
    }

    fn reader(&self, span: Range<u64>) -> io::Result<impl BufRead + use<'_>> {
        (&self.file).seek(SeekFrom::Start(span.start))?;
        let length = span.end - span.start;
        Ok(BufReader::with_capacity(length.min(BUFFER_BYTES as u64) as usize, (&self.file).take(length)))
    }

    /// Goes through the emails in the first `limit` bytes for as long as `visit` says.
    pub fn scan(&self, limit: u64, mut visit: impl FnMut(scan::Found) -> bool) -> Result<()> {
        let scanner = self.reader(0..limit).and_then(Scanner::new).map_err(failed("read", &self.path))?;
        let mut scanner = scanner.ok_or_else(|| {
            Error::provider(format!("{} is not an mbox: it does not start with a From line.", disk::shown(&self.path)))
        })?;
        while scanner.next_email().map_err(failed("read", &self.path))?.is_some_and(&mut visit) {}
        Ok(())
    }

    /// Judged by its start, so that listing folders never costs a pass over the whole file.
    pub fn is_takeout(&self) -> Result<bool> {
        let mut labelled = false;
        self.scan(HEAD_BYTES, |found| {
            labelled = found.marks.has_labels();
            !labelled
        })?;
        Ok(labelled)
    }

    pub fn index(&self) -> Result<Index> {
        let (mut emails, mut is_first) = (Vec::new(), true);
        self.scan(u64::MAX, |found| {
            if !(std::mem::take(&mut is_first) && found.marks.is_folder_data()) {
                let (flags, shelf) = found.marks.read();
                emails.push((found.span, flags, shelf));
            }
            true
        })?;
        let index =
            Index { path: self.path.clone(), epoch: self.epoch.clone(), emails, is_takeout: self.is_takeout()? };
        self.expect_unchanged().map(|()| index)
    }

    fn expect_unchanged(&self) -> Result<()> {
        if epoch_of(&self.file.metadata().map_err(failed("read", &self.path))?) == self.epoch {
            return Ok(());
        }
        Err(Error::provider(format!("{} changed while it was being read.", disk::shown(&self.path))))
    }

    /// Does `work` for each key that names a span of this file.
    fn each<T>(&self, at: At<'_>, keys: &[String], work: impl Fn(&str, Range<u64>) -> io::Result<T>) -> Result<Vec<T>> {
        at.expect_epoch(&self.epoch)?;
        let span = |key: &str| {
            let (start, end) = key.split_once('-')?;
            Some(start.parse().ok()?..end.parse().ok()?)
                .filter(|span| span.start <= span.end && span.end <= self.metadata.len())
        };
        let results = keys.iter().filter_map(|key| Some(work(key, span(key)?))).collect::<io::Result<_>>();
        self.expect_unchanged()?;
        results.map_err(failed("read", &self.path))
    }

    pub fn entries(&self, at: At<'_>, keys: &[String]) -> Result<Vec<Entry>> {
        self.each(at, keys, |_, span| {
            let found = Scanner::at_email(self.reader(span.clone())?.take(HEAD_BYTES)).next_email()?;
            Ok(entry(&span, found.map(|found| found.marks.read().0).unwrap_or_default()))
        })
    }

    pub fn read(&self, at: At<'_>, keys: &[String], cap: usize) -> Result<Vec<RawMessage>> {
        self.each(at, keys, |key, span| {
            let stored = span.end - span.start;
            let mut bytes = scan::unquoted(self.reader(span)?, cap)?;
            let size = if bytes.len() > cap { stored } else { bytes.len() as u64 };
            bytes.truncate(cap);
            Ok(RawMessage { key: key.to_owned(), bytes, size, arrival: disk::file_time(&self.metadata) })
        })
    }
}

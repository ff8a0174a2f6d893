//! Installs and removes the sentence encoder's files, which all owners of an installation share.

mod download;
mod hub;

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use mailtag_encoder::{FILES, ModelFile, REPOSITORY};
use mailtag_model::{Error, Result};
use mailtag_platform::config::{Config, Paths};
use serde::Serialize;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

pub use self::download::{Download, DownloadState};
use crate::compute;
use crate::sync::Progress;

/// The size of all the files.
pub const BYTES: u64 = FILES[0].bytes + FILES[1].bytes;
const CHUNK_BYTES: usize = 1 << 20;

/// Whether the model is there, and where.
#[derive(Debug, Serialize)]
pub struct Status {
    /// Its name on the model hub.
    pub model: &'static str,
    /// The setting `model_dir`.
    pub folder: PathBuf,
    /// Whether mail is read with it.
    pub installed: bool,
}

impl Status {
    /// Fails if a file is there and has the wrong size.
    pub fn of(config: &Config) -> Result<Self> {
        let folder = config.model_dir.clone();
        let is_damaged = |file: &&ModelFile| folder.join(file.name).metadata().is_ok_and(|it| it.len() != file.bytes);
        match FILES.iter().find(is_damaged) {
            Some(file) => Err(Error::unavailable(format!("{} is damaged.", folder.join(file.name).display()))
                .remedy("Run `mailtag model install` again.")),
            None => Ok(Self { model: REPOSITORY, installed: is_installed(config), folder }),
        }
    }
}

/// Whether mail is to be read with the encoder.
pub fn is_installed(config: &Config) -> bool {
    mailtag_encoder::is_installed(&config.model_dir)
}

/// Fetches each file that isn't whole yet, from the folder `from` or else the hub. `progress` is told the bytes.
pub async fn install(config: &Config, from: Option<&Path>, progress: Progress) -> Result<()> {
    Paths::make_private_folder(&config.model_dir)?;
    let mut before = 0;
    for file in FILES {
        let (path, progress) = (config.model_dir.join(file.name), progress.clone());
        let installed = path.clone();
        if compute(move || read_checked(&installed, file, |_| Ok(()))).await?.is_err() {
            let mut part = Part::new(path, move |written| progress(before + written, BYTES))?;
            match from.map(|folder| folder.join(file.name)) {
                Some(source) => {
                    let copy = move || read_checked(&source, file, |bytes| part.write(bytes)).map(|()| part);
                    compute(copy).await??.finish()?;
                }
                None => {
                    hub::fetch(config, file, &mut part).await?;
                    part.finish()?;
                }
            }
        }
        before += file.bytes;
    }
    Ok(())
}

/// Deletes the model's files, and nothing else in their folder.
pub fn remove(config: &Config) -> Result<()> {
    let paths = FILES.iter().map(|file| config.model_dir.join(file.name));
    paths
        .filter(|path| path.symlink_metadata().is_ok())
        .try_for_each(|path| std::fs::remove_file(&path).map_err(|error| Paths::error("remove", &path, error)))
}

/// Passes the bytes at `path` to `take`, and fails unless they are those of `file`.
fn read_checked(path: &Path, file: ModelFile, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let unreadable = |error| Paths::error("read", path, error);
    let mut reader = File::open(path).map_err(unreadable)?.take(file.bytes + 1);
    let (mut hash, mut chunk) = (Sha256::new(), vec![0; CHUNK_BYTES]);
    while let read @ 1.. = reader.read(&mut chunk).map_err(unreadable)? {
        hash.update(&chunk[..read]);
        take(&chunk[..read])?;
    }
    check(hash, file, &path.display().to_string())
}

fn check(hash: Sha256, file: ModelFile, source: &str) -> Result<()> {
    let hex: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    (hex == file.sha256).then_some(()).ok_or_else(|| {
        Error::invalid(format!("{source} is not the file that MailTag expects: its checksum differs."))
            .remedy(format!("Get {} of {REPOSITORY} again.", file.name))
    })
}

/// A file on its way into place. Dropped unfinished, it is deleted.
struct Part {
    file: NamedTempFile,
    target: PathBuf,
    written: u64,
    progress: Box<dyn Fn(u64) + Send>,
}

impl Part {
    fn new(target: PathBuf, progress: impl Fn(u64) + Send + 'static) -> Result<Self> {
        let file = NamedTempFile::new_in(target.parent().unwrap_or(&target));
        let file = file.map_err(|error| Paths::error("write", &target, error))?;
        Ok(Self { file, target, written: 0, progress: Box::new(progress) })
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|error| Paths::error("write", &self.target, error))?;
        self.written += bytes.len() as u64;
        (self.progress)(self.written);
        Ok(())
    }

    /// A running daemon may have the old file mapped, so it is replaced and never written to.
    fn finish(self) -> Result<()> {
        let placed = self.file.as_file().sync_all().and_then(|()| Ok(self.file.persist(&self.target)?));
        placed.map(drop).map_err(|error| Paths::error("write", &self.target, error))
    }
}

//! A client's settings file, which belongs to someone else: it is changed whole or not at all.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use mailtag_model::{Error, Result};
use mailtag_platform::config::Paths;
use serde_json::Value;

use super::client::Client;
use super::entry::Entry;
use super::{json, toml};

const ENTRY_NAME: &str = "mailtag";
const MAX_LINKS: usize = 40;

pub struct SettingsFile {
    client: Client,
    pub path: PathBuf,
    text: String,
}

impl SettingsFile {
    pub fn empty(client: Client) -> Result<Self> {
        Ok(Self { client, path: client.file()?, text: String::new() })
    }

    pub fn read(client: Client) -> Result<Self> {
        let file = Self::empty(client)?;
        match fs::read(&file.path).as_deref().map(|bytes| encoding_rs::UTF_8.decode(bytes)) {
            Ok((text, _, false)) => Ok(Self { text: text.into_owned(), ..file }),
            Ok(_) => Err(file.refusal("it is not UTF-8")),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(file),
            Err(error) => Err(Paths::error("read", &file.path, error.kind().into())),
        }
    }

    fn refusal(&self, cause: impl AsRef<str>) -> Error {
        Error::unavailable(format!("MailTag can't edit {}: {}.", self.path.display(), cause.as_ref()))
            .remedy("The file is untouched. Mend it and try again, or get the entry from `mailtag connect --print`.")
    }

    pub fn entry(&self) -> Result<Option<Entry>> {
        self.entry_in(&self.text)
    }

    fn entry_in(&self, text: &str) -> Result<Option<Entry>> {
        let read = if self.client == Client::Codex { toml::read } else { json::read };
        let (all, section) = (read(text).map_err(|cause| self.refusal(cause))?, self.client.section());
        let entry = &all[section][ENTRY_NAME];
        for (name, value) in [("its content", &all), (section, &all[section]), (ENTRY_NAME, entry)] {
            if !matches!(value, Value::Null | Value::Object(_)) {
                return Err(self.refusal(format!("{name} is not a set of names and values")));
            }
        }
        Ok(entry.as_object().cloned())
    }

    /// The file's text with `entry` in it.
    pub fn with(&self, entry: &Entry) -> Result<String> {
        let edit = if self.client == Client::Codex { toml::with_entry } else { json::with_entry };
        let text = edit(&self.text, [self.client.section(), ENTRY_NAME], entry).map_err(|cause| self.refusal(cause))?;
        if self.entry_in(&text)?.as_ref() != Some(entry) {
            return Err(self.refusal("a key appears in it twice"));
        }
        Ok(text)
    }

    pub fn check_writable(&self) -> Result<()> {
        let is_read_only = fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly());
        if is_read_only { Err(self.refusal("it is read-only")) } else { Ok(()) }
    }

    /// Keeps the file's permissions, and any link that leads to it.
    pub fn replace(&self, text: &str) -> Result<()> {
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let target = std::iter::successors(Some(self.path.clone()), follow).take(MAX_LINKS).last().unwrap_or_default();
        let folder = target.parent().unwrap_or(Path::new("."));
        Paths::make_private_folder(folder)?;
        let write = || -> io::Result<()> {
            let mut new = tempfile::NamedTempFile::new_in(folder)?;
            new.write_all(text.as_bytes())?;
            if let Ok(old) = fs::metadata(&target) {
                new.as_file().set_permissions(old.permissions())?;
            }
            new.as_file().sync_all()?;
            Ok(new.persist(&target).map(drop)?)
        };
        write().map_err(|error| Paths::error("write", &self.path, error))
    }
}

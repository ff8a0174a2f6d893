//! Dovecot's table of what the letters `a` to `z` in a folder's file names stand for.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use mailtag_model::{Error, Result};

use crate::disk::{self, failed};
use crate::names::not_allowed;

pub const FILE: &str = "dovecot-keywords";
/// Dovecot holds this lock while it changes the table.
const LOCK: &str = "dovecot-uidlist.lock";
const LOCK_STALE_AFTER: Duration = Duration::from_secs(120);
const LOCK_PAUSE: Duration = Duration::from_millis(50);
const LOCK_ATTEMPTS: usize = 200;

pub struct Keywords {
    /// As stored, so that writing it back changes no line.
    text: Vec<u8>,
    words: Vec<(char, String)>,
}

impl Keywords {
    pub fn load(folder: &Path) -> Result<Self> {
        let text = match fs::read(folder.join(FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            text => text.map_err(failed("read the keywords of", folder))?,
        };
        let parse = |line: &str| {
            let (number, word) = line.split_once(' ')?;
            Some((('a'..='z').nth(number.parse().ok()?)?, word.trim().to_owned()))
        };
        Ok(Self { words: String::from_utf8_lossy(&text).lines().filter_map(parse).collect(), text })
    }

    pub fn word(&self, letter: char) -> Option<&str> {
        self.words.iter().find(|(known, _)| *known == letter).map(|(_, word)| word.as_str())
    }

    pub fn letter(&self, word: &str) -> Option<char> {
        self.words.iter().find(|(_, known)| known.eq_ignore_ascii_case(word)).map(|(letter, _)| *letter)
    }

    /// Gives `word` a letter, though none of `in_use`, which some program may use without the table.
    pub fn add(folder: &Path, word: &str, in_use: &BTreeSet<char>) -> Result<char> {
        let _lock = Lock::take(folder)?;
        let table = Self::load(folder)?;
        if let Some(letter) = table.letter(word) {
            return Ok(letter);
        }
        let free =
            ('a'..='z').enumerate().find(|(_, letter)| table.word(*letter).is_none() && !in_use.contains(letter));
        let (number, letter) = free.ok_or_else(|| {
            not_allowed("A Maildir folder holds at most 26 keywords, and this one is full.")
                .remedy("Label this mailbox with folders instead.")
        })?;
        let mut text = table.text;
        if text.last().is_some_and(|last| *last != b'\n') {
            text.push(b'\n');
        }
        text.extend(format!("{number} {word}\n").bytes());
        replace(folder, &text).map_err(failed("write the keywords of", folder))?;
        Ok(letter)
    }
}

fn replace(folder: &Path, text: &[u8]) -> io::Result<()> {
    let (path, draft_path) = (folder.join(FILE), folder.join(FILE).with_extension("lock"));
    let mut draft = File::create(&draft_path)?;
    draft.write_all(text)?;
    // Dovecot notices a new table only by a time that differs in whole seconds.
    if let Ok(old) = fs::metadata(&path) {
        draft.set_modified(draft.metadata()?.modified()?.max(old.modified()? + Duration::from_secs(1)))?;
    }
    draft.sync_all()?;
    fs::rename(draft_path, path)
}

struct Lock(PathBuf);

impl Lock {
    fn take(folder: &Path) -> Result<Self> {
        let path = folder.join(LOCK);
        for _ in 0..LOCK_ATTEMPTS {
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created.map(|_| Self(path)).map_err(failed("lock", folder)),
            }
            let age = fs::metadata(&path).and_then(|lock| lock.modified()).ok().and_then(|time| time.elapsed().ok());
            if age.is_none_or(|age| age < LOCK_STALE_AFTER) || fs::remove_file(&path).is_err() {
                thread::sleep(LOCK_PAUSE);
            }
        }
        Err(Error::provider(format!("Another program keeps {} locked.", disk::shown(folder))))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One left behind goes stale.
        fs::remove_file(&self.0).ok();
    }
}

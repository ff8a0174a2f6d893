//! Opens a folder, and follows what the server says about it.

use std::num::NonZeroU64;

use io_imap::types::command::{CommandBody, SelectParameter};
use io_imap::types::core::AString;
use io_imap::types::flag::{Flag, FlagPerm};
use io_imap::types::mailbox::Mailbox;
use io_imap::types::response::{Code, Data};
use mailtag_model::{Error, Result};

use super::lenient;
use super::session::Session;
use super::uids::{self, Uid};
use crate::At;

#[derive(Default)]
pub struct OpenFolder {
    key: Option<String>,
    /// UIDVALIDITY, or 0 if the server has none.
    validity: u64,
    exists: Option<u32>,
    uid_next: Option<Uid>,
    modseq: Option<NonZeroU64>,
    /// How many emails the server has reported gone since the folder was opened.
    pub expunged: u64,
    pub read_only: bool,
    permanent: Option<Vec<FlagPerm<'static>>>,
    /// The arguments of the COPYUID codes since they were last taken. One MOVE may send several.
    pub copied: Vec<String>,
    /// Whether a command since the folder was opened was cut short by MESSAGELIMIT (RFC 9738).
    pub hit_limit: bool,
}

/// RFC 3501 wants 32 bits and no 0, but servers also send 0, times in milliseconds and negative numbers.
pub fn parse_validity(text: &str) -> u64 {
    let hashed = || u64::from_le_bytes(*blake3::hash(text.as_bytes()).as_bytes().first_chunk().expect("32 bytes"));
    text.parse().unwrap_or_else(|_| hashed())
}

impl OpenFolder {
    pub fn note_data(&mut self, data: &Data<'_>) {
        match data {
            Data::Exists(count) => self.exists = Some(*count),
            Data::Expunge(_) => self.expunged += 1,
            Data::Vanished { earlier: false, known_uids } => {
                self.expunged += uids::ranges(known_uids).map(|range| range.count() as u64).sum::<u64>();
            }
            _ => {}
        }
    }

    pub fn note_code(&mut self, code: &Code<'static>) {
        match code {
            Code::Closed => *self = Self::default(),
            Code::UidValidity(validity) => self.validity = validity.get().into(),
            Code::UidNext(uid) => self.uid_next = Some(*uid),
            Code::HighestModSeq(modseq) => self.modseq = Some(*modseq),
            Code::ReadOnly => self.read_only = true,
            Code::PermanentFlags(flags) => self.permanent = Some(flags.clone()),
            Code::Other(other) => match String::from_utf8_lossy(other.inner()).split_once(' ') {
                Some((name, value)) if name.eq_ignore_ascii_case("UIDVALIDITY") => {
                    self.validity = parse_validity(value.trim());
                }
                Some((name, _)) if name.eq_ignore_ascii_case("MESSAGELIMIT") => self.hit_limit = true,
                _ => {}
            },
            _ => {}
        }
    }

    pub fn epoch(&self) -> String {
        self.validity.to_string()
    }

    pub fn is(&self, key: &str) -> bool {
        self.key.as_deref() == Some(key)
    }

    /// A server that lists no permanent flags keeps them all (RFC 3501 §6.3.1).
    pub fn keeps(&self, flag: &Flag<'_>) -> bool {
        let allows = |permanent: &FlagPerm<'_>| match permanent {
            FlagPerm::Asterisk => matches!(flag, Flag::Keyword(_)),
            FlagPerm::Flag(listed) => listed.to_string().eq_ignore_ascii_case(&flag.to_string()),
        };
        self.permanent.as_ref().is_none_or(|permanent| permanent.iter().any(allows))
    }
}

/// A folder's state at the moment it was opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    pub validity: u64,
    pub exists: u32,
    pub uid_next: Option<Uid>,
    pub modseq: Option<NonZeroU64>,
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

pub fn mailbox(key: &str) -> Result<Mailbox<'static>> {
    AString::try_from(lenient::unescape(key))
        .map(Mailbox::from)
        .map_err(|_| Error::invalid("That is no folder's name."))
}

impl Session {
    /// Opens a folder afresh. Unlike CLOSE, leaving one this way expunges nothing (RFC 3501 §6.4.2).
    pub async fn open(&mut self, key: &str, access: Access) -> Result<Mark> {
        let mailbox = mailbox(key)?;
        let parameters = Vec::from_iter(self.offers("CONDSTORE").then_some(SelectParameter::CondStore));
        let command = match access {
            Access::Read => CommandBody::Examine { mailbox, parameters },
            Access::Write => CommandBody::Select { mailbox, parameters },
        };
        self.folder = OpenFolder::default();
        self.run(command).await?.require("open the folder")?;
        let OpenFolder { validity, exists: Some(exists), uid_next, modseq, .. } = self.folder else {
            return Err(Error::provider("The server did not give the folder's size."));
        };
        self.folder.key = Some(key.to_owned());
        self.folder.expunged = 0;
        // Without a UIDVALIDITY, nothing says that a mod-sequence is of the same folder as the last.
        let modseq = modseq.filter(|_| validity != 0 && (self.qresync || self.offers("CONDSTORE")));
        Ok(Mark { validity, exists, uid_next, modseq })
    }

    /// Makes sure that this folder is open, at the caller's epoch.
    pub async fn enter(&mut self, at: At<'_>) -> Result<()> {
        if !self.folder.is(at.folder) {
            self.open(at.folder, Access::Read).await?;
        }
        at.expect_epoch(&self.folder.epoch())
    }

    /// Like `enter`, and catches up with what other programs did meanwhile.
    pub async fn refresh(&mut self, at: At<'_>) -> Result<()> {
        if self.folder.is(at.folder) {
            self.run(CommandBody::Noop).await?.require("report changes")?;
        }
        self.enter(at).await
    }
}

//! Runs commands, and follows what the server says about itself and the open folder.

use std::num::NonZeroU64;
use std::time::Duration;

use io_imap::codec::CommandCodec;
use io_imap::codec::encode::{Encoder, Fragment};
use io_imap::types::command::{Command, CommandBody, SelectParameter};
use io_imap::types::core::{AString, Tag};
use io_imap::types::flag::{Flag, FlagPerm};
use io_imap::types::mailbox::Mailbox;
use io_imap::types::response::{Capability, Code, Data, Response, Status, StatusBody};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::Instant;
use tokio_rustls::client::TlsStream;

use super::refusal::{Completion, server_text};
use super::uids::{self, Uid};
use super::wire::{self, MAX_REPLY_TIME, Wire};
use super::{Timing, mend};
use crate::model::{Error, Result};
use crate::provider::At;

/// Of the whole reply to one command, beside the mail that it asks for. Enough to list two million emails.
const MAX_REPLY_BYTES: u64 = 128 << 20;

pub struct Session<S = TlsStream<TcpStream>> {
    pub wire: Wire<S>,
    pub timing: Timing,
    pub capabilities: Vec<String>,
    pub qresync: bool,
    pub folder: OpenFolder,
    /// The inbox as the caller last knew it.
    pub inbox_seen: Option<Mark>,
    commands: u32,
    /// When the running command was sent, and the count of received bytes by which its reply must end.
    running: Option<(Instant, u64)>,
}

#[derive(Default)]
pub struct OpenFolder {
    key: Option<String>,
    validity: Option<Uid>,
    exists: Option<u32>,
    uid_next: Option<Uid>,
    modseq: Option<NonZeroU64>,
    /// How many emails the server has reported gone since the folder was opened.
    pub expunged: u64,
    pub read_only: bool,
    permanent: Option<Vec<FlagPerm<'static>>>,
    /// COPYUID codes (RFC 4315 §3), of which one MOVE may send several.
    pub copied: Vec<Code<'static>>,
}

impl OpenFolder {
    pub fn epoch(&self) -> String {
        self.validity.map(|validity| validity.to_string()).unwrap_or_default()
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
    pub validity: Uid,
    pub exists: u32,
    pub uid_next: Option<Uid>,
    pub modseq: Option<NonZeroU64>,
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

pub enum Event {
    Data(Data<'static>),
    /// The server waits for more from us.
    Continue,
    Done(Completion),
    Other,
}

pub fn mailbox(key: &str) -> Result<Mailbox<'static>> {
    AString::try_from(mend::unescape(key)).map(Mailbox::from).map_err(|_| Error::invalid("That is no folder's name."))
}

impl<S: AsyncRead + AsyncWrite + Unpin> Session<S> {
    pub fn new(stream: S, timing: Timing) -> Self {
        Self {
            wire: Wire::new(stream),
            timing,
            capabilities: Vec::new(),
            qresync: false,
            folder: OpenFolder::default(),
            inbox_seen: None,
            commands: 0,
            running: None,
        }
    }

    pub fn offers(&self, capability: &str) -> bool {
        self.capabilities.iter().any(|offered| offered.eq_ignore_ascii_case(capability))
    }

    fn tag(&self) -> String {
        format!("T{}", self.commands)
    }

    /// Starts a command and gives its tag.
    pub fn begin(&mut self) -> Result<String> {
        // The rest of an abandoned reply must not pass for the answer to this command.
        if self.running.replace((Instant::now(), self.wire.received + MAX_REPLY_BYTES)).is_some() {
            return Err(Error::provider("The connection was left in the middle of a command."));
        }
        self.commands += 1;
        Ok(self.tag())
    }

    /// Sends a command. Gives its completion if the server ended it before all was sent.
    pub async fn send(&mut self, body: CommandBody<'_>) -> Result<Option<Completion>> {
        let tag = Tag::try_from(self.begin()?).map_err(|_| Error::unavailable("An IMAP tag was invalid."))?;
        let fragments: Vec<_> = CommandCodec::new().encode(&Command { tag, body }).collect();
        for fragment in fragments {
            if matches!(fragment, Fragment::Literal { .. })
                && let Some(early) = self.go_ahead().await?
            {
                return Ok(Some(early));
            }
            let (Fragment::Line { data } | Fragment::Literal { data, .. }) = fragment;
            self.wire.write(&data, self.timing.silence).await?;
        }
        Ok(None)
    }

    /// Waits until the server asks for more, or else ends the command.
    async fn go_ahead(&mut self) -> Result<Option<Completion>> {
        loop {
            match self.event(self.timing.silence).await? {
                Event::Continue => return Ok(None),
                Event::Done(completion) => return Ok(Some(completion)),
                Event::Data(_) | Event::Other => {}
            }
        }
    }

    /// Lets the running command's reply be longer by this much.
    pub fn allow(&mut self, bytes: u64) {
        self.running = self.running.map(|(since, limit)| (since, limit + bytes));
    }

    /// Reads the rest of the reply.
    pub async fn finish(&mut self, mut on_data: impl FnMut(Data<'static>)) -> Result<Completion> {
        loop {
            match self.event(self.timing.silence).await? {
                Event::Data(data) => on_data(data),
                Event::Done(completion) => return Ok(completion),
                Event::Continue | Event::Other => {}
            }
        }
    }

    pub async fn ask(&mut self, body: CommandBody<'_>, on_data: impl FnMut(Data<'static>)) -> Result<Completion> {
        match self.send(body).await? {
            Some(early) => Ok(early),
            None => self.finish(on_data).await,
        }
    }

    pub async fn run(&mut self, body: CommandBody<'_>) -> Result<Completion> {
        self.ask(body, drop).await
    }

    /// Runs a command to which the server answers by asking for one more line.
    pub async fn run_with_answer(&mut self, body: CommandBody<'_>, line: &str) -> Result<Completion> {
        self.send(body).await?;
        if let Some(early) = self.go_ahead().await? {
            return Ok(early);
        }
        self.wire.write(format!("{line}\r\n").as_bytes(), self.timing.silence).await?;
        self.finish(drop).await
    }

    /// The next thing that the server says. Nothing is lost if this is cancelled.
    pub async fn event(&mut self, patience: Duration) -> Result<Event> {
        if let Some((since, limit)) = self.running
            && (since.elapsed() > MAX_REPLY_TIME || self.wire.received > limit)
        {
            return Err(wire::too_large());
        }
        Ok(match self.wire.next(patience).await? {
            Some(Response::Data(data)) => {
                self.note_data(&data);
                Event::Data(data)
            }
            Some(Response::CommandContinuationRequest(_)) => Event::Continue,
            Some(Response::Status(Status::Tagged(tagged))) if tagged.tag.as_ref() == self.tag() => {
                self.running = None;
                self.note_status(&tagged.body);
                Event::Done(Completion(tagged.body))
            }
            Some(Response::Status(Status::Untagged(status))) => {
                self.note_status(&status);
                Event::Other
            }
            Some(Response::Status(Status::Bye(bye))) => {
                let text = server_text(bye.text.as_ref());
                return Err(Error::provider(format!("The server closed the connection: {text}.")));
            }
            // A folder missing from the list would look deleted.
            None if self.wire.last().starts_with(b"* ") && !mend::is_list(self.wire.last()) => Event::Other,
            _ => return Err(Error::provider("The server sent a reply that MailTag can't read.")),
        })
    }

    fn note_capabilities(&mut self, offered: &[Capability<'_>]) {
        self.capabilities = offered.iter().map(Capability::to_string).collect();
    }

    fn note_data(&mut self, data: &Data<'_>) {
        match data {
            Data::Capability(offered) => self.note_capabilities(offered.as_ref()),
            Data::Exists(count) => self.folder.exists = Some(*count),
            Data::Expunge(_) => self.folder.expunged += 1,
            Data::Vanished { earlier: false, known_uids } => {
                self.folder.expunged += uids::ranges(known_uids).map(|range| range.count() as u64).sum::<u64>();
            }
            _ => {}
        }
    }

    fn note_status(&mut self, status: &StatusBody<'static>) {
        match &status.code {
            Some(Code::Capability(offered)) => self.note_capabilities(offered.as_ref()),
            Some(Code::Closed) => self.folder = OpenFolder::default(),
            Some(Code::UidValidity(validity)) => self.folder.validity = Some(*validity),
            Some(Code::UidNext(uid)) => self.folder.uid_next = Some(*uid),
            Some(Code::HighestModSeq(modseq)) => self.folder.modseq = Some(*modseq),
            Some(Code::ReadOnly) => self.folder.read_only = true,
            Some(Code::PermanentFlags(flags)) => self.folder.permanent = Some(flags.clone()),
            Some(code @ Code::CopyUid { .. }) => self.folder.copied.push(code.clone()),
            _ => {}
        }
    }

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
        let OpenFolder { validity: Some(validity), exists: Some(exists), uid_next, modseq, .. } = self.folder else {
            return Err(Error::provider("The server did not give the folder's size and UIDVALIDITY."));
        };
        self.folder.key = Some(key.to_owned());
        self.folder.expunged = 0;
        Ok(Mark { validity, exists, uid_next, modseq: modseq.filter(|_| self.qresync || self.offers("CONDSTORE")) })
    }

    /// Makes sure that this folder is open, at the caller's epoch.
    pub async fn enter(&mut self, at: At<'_>) -> Result<()> {
        if self.folder.key.as_deref() != Some(at.folder) {
            self.open(at.folder, Access::Read).await?;
        }
        at.expect_epoch(&self.folder.epoch())
    }

    /// Like `enter`, and catches up with what other programs did meanwhile.
    pub async fn refresh(&mut self, at: At<'_>) -> Result<()> {
        if self.folder.key.as_deref() == Some(at.folder) {
            self.run(CommandBody::Noop).await?.require("report changes")?;
        }
        self.enter(at).await
    }
}

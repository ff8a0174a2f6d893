//! Labels and moves. A bare EXPUNGE or CLOSE would erase what other programs marked, so neither is ever sent.

use std::collections::BTreeMap;
use std::mem;

use io_imap::types::command::CommandBody;
use io_imap::types::flag::{Flag, StoreResponse, StoreType};
use io_imap::types::response::Code;
use mailtag_model::Result;

use super::fetch::uid_of;
use super::open::{Access, mailbox};
use super::session::Session;
use super::uids::{self, Uid};
use crate::names::{self, not_allowed};
use crate::{At, Moved};

fn keyword(label: &str) -> Result<Flag<'_>> {
    Flag::try_from(label).map_err(|_| not_allowed("That label is no IMAP keyword."))
}

impl Session {
    /// Opens the folder anew each time, so that the epoch checked is the present one.
    async fn open_to_write(&mut self, at: At<'_>) -> Result<()> {
        self.open(at.folder, Access::Write).await?;
        at.expect_epoch(&self.folder.epoch())?;
        if self.folder.read_only { Err(not_allowed("The folder is read-only on the server.")) } else { Ok(()) }
    }

    async fn store(&mut self, uids: &[Uid], kind: StoreType, flags: Vec<Flag<'_>>) -> Result<()> {
        // A few flags at a time keep the command short.
        for flags in flags.chunks(4) {
            for (sequence_set, _) in uids::batches(uids) {
                let (response, flags, modifiers) = (StoreResponse::Silent, flags.to_vec(), Vec::new());
                let command = CommandBody::Store { sequence_set, kind, response, flags, uid: true, modifiers };
                self.run(command).await?.require("change flags")?;
            }
        }
        Ok(())
    }

    pub async fn relabel(&mut self, at: At<'_>, uids: &[Uid], add: Option<&str>, remove: &[String]) -> Result<()> {
        let remove = names::labels_to_remove(add, remove)?;
        self.open_to_write(at).await?;
        if let Some(label) = add.map(keyword).transpose()? {
            if !self.folder.keeps(&label) {
                return Err(not_allowed("The server keeps no new keywords in this folder.")
                    .remedy("Label this mailbox with folders instead."));
            }
            self.store(uids, StoreType::Add, vec![label]).await?;
        }
        let mut remove = remove.iter().map(|label| keyword(label)).collect::<Result<Vec<_>>>()?;
        remove.retain(|label| self.folder.keeps(label));
        self.store(uids, StoreType::Remove, remove).await
    }

    /// Those of `uids` that exist and aren't marked for deletion.
    async fn living(&mut self, uids: &[Uid]) -> Result<Vec<Uid>> {
        Ok(self.entries(uids).await?.iter().rev().filter(|entry| !entry.flags.deleted).map(uid_of).collect())
    }

    pub async fn move_to(&mut self, at: At<'_>, uids: &[Uid], target: &str) -> Result<Vec<Moved>> {
        self.open_to_write(at).await?;
        // A source that an earlier move left marked must not be copied again.
        let uids = self.living(uids).await?;
        if at.folder == target {
            let stays = |uid: &Uid| Moved { from: uid.to_string(), to: Some((at.epoch.into(), uid.to_string())) };
            return Ok(uids.iter().map(stays).collect());
        }
        let can_move = self.offers("MOVE");
        if !can_move && !self.folder.keeps(&Flag::Deleted) {
            return Err(not_allowed("The server lets no mail leave this folder."));
        }
        let mut moved = Vec::new();
        for (sequence_set, batch) in uids::batches(&uids) {
            let mailbox = mailbox(target)?;
            let command = if can_move {
                CommandBody::Move { sequence_set, mailbox, uid: true }
            } else {
                CommandBody::Copy { sequence_set, mailbox, uid: true }
            };
            self.run(command).await?.require("move mail")?;
            let mut copies = self.take_copies(batch.len());
            // Where the server names the copies, an email that it doesn't name has none.
            let done: Vec<Uid> =
                batch.iter().copied().filter(|uid| copies.is_empty() || copies.contains_key(&uid.get())).collect();
            if !can_move {
                self.retire(&done).await?;
            }
            moved.extend(done.iter().map(|uid| Moved { from: uid.to_string(), to: copies.remove(&uid.get()) }));
        }
        Ok(moved)
    }

    /// The epoch and key of each copy that the last command made, by its source.
    fn take_copies(&mut self, at_most: usize) -> BTreeMap<u32, (String, String)> {
        let mut copies = BTreeMap::new();
        for code in mem::take(&mut self.folder.copied) {
            if let Code::CopyUid { uid_validity, source, destination } = code {
                let pairs = uids::members(&source).zip(uids::members(&destination)).take(at_most);
                copies.extend(pairs.map(|(from, to)| (from, (uid_validity.to_string(), to.to_string()))));
            }
        }
        copies
    }

    /// Takes away sources whose copies are safe. Without UIDPLUS they can only be left marked.
    async fn retire(&mut self, uids: &[Uid]) -> Result<()> {
        self.store(uids, StoreType::Add, vec![Flag::Deleted]).await?;
        if self.offers("UIDPLUS") {
            for (sequence_set, _) in uids::batches(uids) {
                self.run(CommandBody::ExpungeUid { sequence_set }).await?.require("finish a move")?;
            }
        }
        Ok(())
    }

    pub async fn finish_move(&mut self, at: At<'_>, target: At<'_>, pairs: &[(String, String)]) -> Result<Vec<String>> {
        self.refresh(at).await?;
        // An email is no copy of itself.
        if mailbox(at.folder)? == mailbox(target.folder)? {
            return Ok(Vec::new());
        }
        let mut sources = Vec::new();
        for (from, to) in pairs {
            if let (Ok(from), Ok(to)) = (from.parse::<Uid>(), to.parse::<Uid>())
                && let Some(digest) = self.digest(from).await?
            {
                sources.push((from, to, digest));
            }
        }
        self.enter(target).await?;
        // By the copy, since one copy can stand for only one source.
        let mut copied = BTreeMap::new();
        for (from, to, digest) in sources {
            if self.living(&[to]).await? == [to] && self.digest(to).await? == Some(digest) {
                copied.entry(to).or_insert(from.to_string());
            }
        }
        let keys: Vec<String> = copied.into_values().collect();
        self.open_to_write(at).await?;
        self.retire(&uids::parse(&keys)).await?;
        Ok(keys)
    }
}

//! Reads flags and emails from the open folder. Nothing here marks mail read.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZeroU32;

use io_imap::types::command::{CommandBody, FetchModifier};
use io_imap::types::fetch::{MessageDataItem as Item, MessageDataItemName as ItemName};
use io_imap::types::flag::{Flag, FlagFetch};
use io_imap::types::response::Data;
use io_imap::types::sequence::SequenceSet;
use jiff::Timestamp;
use mailtag_model::{Flags, Result};

use super::frames::MAX_RESPONSE_BYTES;
use super::refusal::Completion;
use super::session::Session;
use super::uids::{self, Uid};
use crate::{Arrival, At, Entry, RawMessage, names};

const MAX_CAP: usize = MAX_RESPONSE_BYTES - (1 << 20);
/// When more than this many fail and none works, the fault is the server's rather than theirs.
pub const MAX_DAMAGED: usize = 20;
const DIGEST_CHUNK: u32 = 4 << 20;

fn command(set: SequenceSet, items: Vec<ItemName<'static>>, modifiers: Vec<FetchModifier>) -> CommandBody<'static> {
    CommandBody::Fetch { sequence_set: set, macro_or_item_names: items.into(), uid: true, modifiers }
}

pub fn flags_command(set: SequenceSet, modifiers: Vec<FetchModifier>) -> CommandBody<'static> {
    command(set, vec![ItemName::Uid, ItemName::Flags], modifiers)
}

/// The items may come in any order.
fn uid_and_items(data: Data<'static>) -> Option<(Uid, Vec<Item<'static>>)> {
    let Data::Fetch { items, .. } = data else { return None };
    let uid = items.as_ref().iter().find_map(|item| if let Item::Uid(uid) = item { Some(*uid) } else { None })?;
    Some((uid, items.into_inner()))
}

/// What the server has said of each email's flags. A map would take twice the memory for a large folder.
#[derive(Default)]
pub struct Entries(Vec<Entry>);

pub fn uid_of(entry: &Entry) -> Uid {
    entry.key.parse().expect("the key was made from a UID")
}

impl Entries {
    pub fn expecting(count: u32) -> Self {
        // Room for a few that arrive meanwhile, and no more than a reply can hold.
        Self(Vec::with_capacity(count.min(4_000_000) as usize + 1000))
    }

    /// The last word on each email that is `wanted`, highest UID first.
    pub fn newest_first(self, wanted: impl Fn(Uid) -> bool) -> Vec<Entry> {
        let mut entries = self.0;
        entries.retain(|entry| wanted(uid_of(entry)));
        entries.reverse();
        if !entries.is_sorted_by_key(|entry| Reverse(uid_of(entry))) {
            entries.sort_by_cached_key(|entry| Reverse(uid_of(entry)));
        }
        entries.dedup_by(|a, b| a.key == b.key);
        entries
    }
}

pub fn note_entry(entries: &mut Entries, data: Data<'static>) {
    let Some((uid, items)) = uid_and_items(data) else { return };
    for item in items {
        let Item::Flags(flags) = item else { continue };
        let mut entry = Entry { key: uid.to_string(), flags: Flags::default(), labels: Vec::new() };
        for flag in flags {
            match flag {
                FlagFetch::Flag(Flag::Seen) => entry.flags.read = true,
                FlagFetch::Flag(Flag::Answered) => entry.flags.answered = true,
                FlagFetch::Flag(Flag::Flagged) => entry.flags.starred = true,
                FlagFetch::Flag(Flag::Draft) => entry.flags.draft = true,
                FlagFetch::Flag(Flag::Deleted) => entry.flags.deleted = true,
                FlagFetch::Flag(Flag::Keyword(word)) if names::is_label(word.as_ref()) => {
                    entry.labels.push(word.as_ref().to_owned());
                }
                _ => {}
            }
        }
        entries.0.push(entry);
    }
}

/// What the server has sent of one email.
#[derive(Default)]
struct Fetched {
    bytes: Vec<u8>,
    size: Option<u32>,
    arrival: Option<Timestamp>,
}

impl Fetched {
    fn note(&mut self, item: Item<'static>) {
        match item {
            Item::BodyExt { section: None, data, .. } => self.bytes = data.into_option().unwrap_or_default().into(),
            Item::Rfc822Size(size) => self.size = Some(size),
            Item::InternalDate(date) => {
                // Servers put 1970 or earlier where they don't know.
                self.arrival = Timestamp::from_second(date.as_ref().timestamp()).ok().filter(|at| at.as_second() > 0);
            }
            _ => {}
        }
    }

    fn into_message(mut self, uid: Uid, cap: usize) -> RawMessage {
        let length = self.bytes.len() as u64;
        let stated = self.size.map(u64::from);
        // Exchange only estimates sizes, so the bytes themselves say whether the email is whole.
        let size = match self.bytes.len() {
            0 => stated.unwrap_or(0),
            whole if whole <= cap => length,
            _ => stated.unwrap_or(0).max(length),
        };
        self.bytes.truncate(cap);
        let arrival = self.arrival.map_or(Arrival::Unknown, Arrival::Recorded);
        RawMessage { key: uid.to_string(), bytes: self.bytes, size, arrival }
    }
}

impl Session {
    pub async fn entries(&mut self, uids: &[Uid]) -> Result<Vec<Entry>> {
        let mut entries = Entries::default();
        for (set, _) in uids::batches(uids) {
            let note = |data| note_entry(&mut entries, data);
            self.ask(flags_command(set, Vec::new()), note).await?.require("report flags")?;
        }
        Ok(entries.newest_first(|uid| uids.binary_search(&uid).is_ok()))
    }

    /// Fetches `length` bytes from `start` of each email. Gives the last refusal, if there was one.
    async fn fetch(
        &mut self,
        uids: &[Uid],
        (start, length): (u32, u32),
        into: &mut BTreeMap<Uid, Fetched>,
    ) -> Result<Option<Completion>> {
        let partial = NonZeroU32::new(length).map(|length| (start, length));
        let body = ItemName::BodyExt { section: None, partial, peek: true };
        let items = vec![ItemName::Uid, ItemName::InternalDate, ItemName::Rfc822Size, body];
        let mut refusal = None;
        for (set, asked) in uids::batches(uids) {
            let note = |data| {
                if let Some((uid, items)) = uid_and_items(data).filter(|(uid, _)| asked.binary_search(uid).is_ok()) {
                    let fetched = into.entry(uid).or_default();
                    items.into_iter().for_each(|item| fetched.note(item));
                }
            };
            self.send(command(set, items.clone(), Vec::new())).await?;
            self.allow(asked.len() as u64 * u64::from(length));
            let completion = self.finish(note).await?;
            if !completion.is_ok() {
                if !completion.is_final_no() {
                    return Err(completion.error("hand over emails"));
                }
                refusal = Some(completion);
            }
        }
        Ok(refusal)
    }

    pub async fn read(&mut self, at: At<'_>, keys: &[String], cap: usize) -> Result<Vec<RawMessage>> {
        self.enter(at).await?;
        let (uids, cap) = (uids::parse(keys), cap.min(MAX_CAP));
        let range = (0, cap as u32 + 1);
        let mut fetched = BTreeMap::new();
        self.fetch(&uids, range, &mut fetched).await?;
        fetched.retain(|_, email| !email.bytes.is_empty());
        let missing: Vec<Uid> = uids.into_iter().filter(|uid| !fetched.contains_key(uid)).collect();
        if !missing.is_empty() {
            // One damaged email can spoil its whole batch, so each that still exists gets a try of its own.
            self.refresh(at).await?;
            let mut refusals = 0;
            for uid in self.entries(&missing).await?.iter().rev().map(uid_of) {
                if let Some(refusal) = self.fetch(&[uid], range, &mut fetched).await? {
                    refusals += 1;
                    if refusals > MAX_DAMAGED && fetched.values().all(|email| email.bytes.is_empty()) {
                        return Err(refusal.error("hand over emails"));
                    }
                }
                fetched.entry(uid).or_default();
            }
        }
        at.expect_epoch(&self.folder.epoch())?;
        let message =
            |key: &String| fetched.remove_entry(&key.parse().ok()?).map(|(uid, email)| email.into_message(uid, cap));
        Ok(keys.iter().filter_map(message).collect())
    }

    /// The hash of a whole email of any size, or None if the server can't produce it.
    pub async fn digest(&mut self, uid: Uid) -> Result<Option<blake3::Hash>> {
        let mut hasher = blake3::Hasher::new();
        for start in (0..u32::MAX).step_by(DIGEST_CHUNK as usize) {
            let mut fetched = BTreeMap::new();
            let refusal = self.fetch(&[uid], (start, DIGEST_CHUNK), &mut fetched).await?;
            let (None, Some(part)) = (refusal, fetched.remove(&uid)) else { break };
            hasher.update(&part.bytes);
            if part.bytes.is_empty() && (start == 0 || part.size != Some(start)) {
                break;
            }
            if part.bytes.len() != DIGEST_CHUNK as usize {
                // With the size, in case the server sent less than it has.
                return Ok(Some(hasher.update(&part.size.unwrap_or(0).to_be_bytes()).finalize()));
            }
        }
        Ok(None)
    }
}

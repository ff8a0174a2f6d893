//! Asks a folder what changed, stores the flags and removals, and lines up the new mail to be read.

use std::collections::{HashMap, HashSet, VecDeque};

use mailtag_model::Result;
use mailtag_provider::{At, Changes, Entry, Provider, Removed};
use mailtag_store::{Location, StoredFolder};

use super::context::Context;
use super::corrections::review_labels;
use super::marks::keyword_mark;

const KEYS_PER_QUERY: usize = 500;
const REREADS_PER_ROUND: usize = 20_000;

/// One folder during a pass.
pub struct Scan {
    pub folder: StoredFolder,
    /// How far it has been listed. It is stored only once `unread` is empty, so a crash loses nothing.
    pub cursor: Option<String>,
    /// Listed but not yet indexed, newest first.
    pub unread: VecDeque<Entry>,
    /// It could not be listed, so nothing may be concluded from what it seems to hold.
    pub failed: bool,
    /// Some of its emails were set aside, or are to be read again.
    pub has_rereads: bool,
}

impl Scan {
    pub fn new(folder: StoredFolder) -> Self {
        Self { cursor: folder.cursor.clone(), folder, unread: VecDeque::new(), failed: false, has_rereads: false }
    }

    /// Returns whether any mail has left the folder.
    pub async fn apply(&mut self, context: &Context, changes: Changes) -> Result<bool> {
        let Changes { epoch, cursor, entries, removed } = changes;
        if self.folder.epoch.as_ref() != Some(&epoch) {
            self.start_epoch(context, epoch).await?;
        }
        // Below this key, the listing says nothing.
        let lowest = if let Removed::UnlistedFrom(lowest) = removed { Some(lowest) } else { None };
        let stored = match removed {
            Removed::Keys(_) => None,
            Removed::AllUnlisted | Removed::UnlistedFrom(_) => {
                Some(context.store.count_locations(self.folder.id).await?)
            }
        };
        if stored.is_some() && self.folder.is_cut_off != lowest.is_some() {
            self.folder.is_cut_off = lowest.is_some();
            self.save_folder(context).await?;
        }
        let mut is_known = vec![false; entries.len()];
        if stored != Some(0) {
            for (entries, is_known) in entries.chunks(KEYS_PER_QUERY).zip(is_known.chunks_mut(KEYS_PER_QUERY)) {
                self.update_known(context, entries, is_known).await?;
            }
        }
        let set_aside =
            if self.has_rereads { context.store.set_aside_keys(self.folder.id).await? } else { HashSet::new() };
        let gone = match removed {
            Removed::Keys(keys) => keys,
            Removed::AllUnlisted | Removed::UnlistedFrom(_) => {
                self.unread.clear();
                let all_there = Some(is_known.iter().filter(|known| **known).count() as u64) == stored;
                let mut gone = if all_there { Vec::new() } else { self.unlisted(context, &entries).await? };
                gone.retain(|key| lowest.is_none_or(|lowest| key.parse().is_ok_and(|key: u64| key >= lowest)));
                gone
            }
        };
        if !gone.is_empty() {
            let tx = context.begin().await?;
            tx.remove_locations(&self.folder, Some(&gone)).await?;
            tx.commit().await?;
        }
        let mut unread = entries;
        let mut is_known = is_known.into_iter();
        unread.retain(|entry| is_known.next() == Some(false) && !set_aside.contains(&entry.key));
        if self.unread.is_empty() {
            unread.shrink_to_fit();
            self.unread = unread.into();
        } else {
            unread.into_iter().rev().for_each(|entry| self.unread.push_front(entry));
        }
        self.cursor = Some(cursor);
        Ok(!gone.is_empty())
    }

    /// Lines up the emails whose turn to be read again has come, and tells whether more are waiting. The order is
    /// random, so that none is always behind others over which the server gives up.
    pub async fn line_up_rereads(&mut self, context: &Context, provider: &mut dyn Provider) -> Result<bool> {
        let keys = context.store.due_rereads(self.folder.id, REREADS_PER_ROUND).await?;
        if keys.is_empty() {
            return Ok(false);
        }
        let mut entries = provider.entries(at(&self.folder), &keys).await?;
        let there: HashSet<&str> = entries.iter().map(|entry| entry.key.as_str()).collect();
        let gone: Vec<String> = keys.iter().filter(|key| !there.contains(key.as_str())).cloned().collect();
        let tx = context.begin().await?;
        tx.finish_rereads(self.folder.id, Some(&gone)).await?;
        tx.commit().await?;
        let lined_up: HashSet<&str> = self.unread.iter().map(|entry| entry.key.as_str()).collect();
        entries.retain(|entry| !lined_up.contains(entry.key.as_str()));
        fastrand::shuffle(&mut entries);
        self.unread.extend(entries);
        Ok(keys.len() == REREADS_PER_ROUND)
    }

    /// The old keys may now name other mail. The emails are known again by their fingerprints.
    async fn start_epoch(&mut self, context: &Context, epoch: String) -> Result<()> {
        (self.folder.epoch, self.folder.cursor) = (Some(epoch), None);
        self.unread.clear();
        let tx = context.begin().await?;
        tx.remove_locations(&self.folder, None).await?;
        tx.save_folder(&self.folder).await?;
        tx.commit().await
    }

    async fn update_known(&self, context: &Context, entries: &[Entry], is_known: &mut [bool]) -> Result<()> {
        let keys: Vec<&str> = entries.iter().map(|entry| entry.key.as_str()).collect();
        let stored = context.store.locations_at(self.folder.id, &keys).await?;
        let by_key: HashMap<&str, &Location> =
            stored.iter().map(|location| (location.key.as_str(), location)).collect();
        let mut changed = Vec::new();
        for (entry, is_known) in entries.iter().zip(is_known) {
            let Some(&before) = by_key.get(entry.key.as_str()) else { continue };
            *is_known = true;
            if (before.flags, &before.labels) != (entry.flags, &entry.labels) {
                changed.push(Location { flags: entry.flags, labels: entry.labels.clone(), ..before.clone() });
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        let tx = context.begin().await?;
        tx.save_locations(&changed).await?;
        tx.locations_changed(self.folder.mailbox, &changed).await?;
        tx.resume_tasks(&changed.iter().filter_map(|location| location.email).collect::<Vec<_>>()).await?;
        for location in &changed {
            let before: Vec<String> =
                by_key[location.key.as_str()].labels.iter().map(|label| keyword_mark(label)).collect();
            let has_new_label = location.labels.iter().any(|label| !before.contains(&keyword_mark(label)));
            if has_new_label && context.labels_with_keywords() {
                review_labels(&tx, context, (&self.folder, location), &before).await?;
            }
        }
        tx.commit().await
    }

    async fn unlisted(&self, context: &Context, entries: &[Entry]) -> Result<Vec<String>> {
        let listed: HashSet<&str> = entries.iter().map(|entry| entry.key.as_str()).collect();
        let (mut gone, mut after) = (Vec::new(), String::new());
        loop {
            let keys = context.store.location_keys(self.folder.id, &after).await?;
            let Some(last) = keys.last() else { return Ok(gone) };
            after = last.clone();
            gone.extend(keys.into_iter().filter(|key| !listed.contains(key.as_str())));
        }
    }

    pub async fn save_progress(&mut self, context: &Context) -> Result<()> {
        if !self.unread.is_empty() || self.folder.cursor == self.cursor {
            return Ok(());
        }
        self.folder.cursor = self.cursor.clone();
        self.save_folder(context).await
    }

    pub async fn save_folder(&self, context: &Context) -> Result<()> {
        let tx = context.begin().await?;
        tx.save_folder(&self.folder).await?;
        tx.commit().await
    }
}

pub fn at(folder: &StoredFolder) -> At<'_> {
    At { folder: &folder.key, epoch: folder.epoch.as_deref().unwrap_or_default() }
}

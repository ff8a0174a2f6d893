//! Asks a folder what changed, stores the flags and removals, and lines up the new mail to be read.

use std::collections::{HashMap, HashSet, VecDeque};

use mailtag_model::Result;
use mailtag_provider::{At, Changes, Entry, Removed};
use mailtag_store::{Location, StoredFolder};

use super::context::Context;
use super::marks::{keyword_mark, shown_at, take_correction};

const KEYS_PER_QUERY: usize = 500;

/// One folder during a pass.
pub struct Scan {
    pub folder: StoredFolder,
    /// How far it has been surveyed. It is stored only once `unread` is empty, so a crash loses nothing.
    pub cursor: Option<String>,
    /// Listed but not yet indexed, newest first.
    pub unread: VecDeque<Entry>,
    /// It could not be surveyed, so nothing may be concluded from what it seems to hold.
    pub failed: bool,
}

impl Scan {
    pub fn new(folder: StoredFolder) -> Self {
        Self { cursor: folder.cursor.clone(), folder, unread: VecDeque::new(), failed: false }
    }

    /// Returns whether any mail has left the folder.
    pub async fn apply(&mut self, context: &Context, changes: Changes) -> Result<bool> {
        let Changes { epoch, cursor, entries, removed } = changes;
        if self.folder.epoch.as_ref() != Some(&epoch) {
            self.start_epoch(context, epoch).await?;
        }
        let stored = match removed {
            Removed::Keys(_) | Removed::UnlistedFrom(_) => None,
            Removed::AllUnlisted => Some(context.store.count_locations(self.folder.id).await?),
        };
        let mut is_known = vec![false; entries.len()];
        if stored != Some(0) {
            for (entries, is_known) in entries.chunks(KEYS_PER_QUERY).zip(is_known.chunks_mut(KEYS_PER_QUERY)) {
                self.update_known(context, entries, is_known).await?;
            }
        }
        let gone = match removed {
            Removed::Keys(keys) => keys,
            Removed::UnlistedFrom(_) => Vec::new(),
            Removed::AllUnlisted => {
                self.unread.clear();
                let all_there = Some(is_known.iter().filter(|known| **known).count() as u64) == stored;
                if all_there { Vec::new() } else { self.unlisted(context, &entries).await? }
            }
        };
        if !gone.is_empty() {
            let tx = context.store.begin().await?;
            tx.remove_locations(&self.folder, Some(&gone)).await?;
            tx.commit().await?;
        }
        let mut unread = entries;
        let mut is_known = is_known.into_iter();
        unread.retain(|_| is_known.next() == Some(false));
        if self.unread.is_empty() {
            unread.shrink_to_fit();
            self.unread = unread.into();
        } else {
            unread.into_iter().rev().for_each(|entry| self.unread.push_front(entry));
        }
        self.cursor = Some(cursor);
        Ok(!gone.is_empty())
    }

    /// The old keys may now name other mail. The emails are known again by their fingerprints.
    async fn start_epoch(&mut self, context: &Context, epoch: String) -> Result<()> {
        (self.folder.epoch, self.folder.cursor) = (Some(epoch), None);
        self.unread.clear();
        let tx = context.store.begin().await?;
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
        let tx = context.store.begin().await?;
        let catalog = tx.catalog().await?;
        tx.save_locations(&changed).await?;
        tx.locations_changed(self.folder.mailbox, &changed).await?;
        for location in &changed {
            let before: Vec<String> =
                by_key[location.key.as_str()].labels.iter().map(|label| keyword_mark(label)).collect();
            let has_new_label = location.labels.iter().any(|label| !before.contains(&keyword_mark(label)));
            if let Some(id) = location.email.filter(|_| has_new_label && context.labels_with_keywords()) {
                let shown = shown_at(location, &self.folder, context.mailbox.options.label_with, &catalog);
                for email in tx.known_by_id(&[id]).await? {
                    take_correction(&tx, &email, &shown, &before).await?;
                }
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
        let tx = context.store.begin().await?;
        tx.save_folder(&self.folder).await?;
        tx.commit().await
    }
}

pub fn at(folder: &StoredFolder) -> At<'_> {
    At { folder: &folder.key, epoch: folder.epoch.as_deref().unwrap_or_default() }
}

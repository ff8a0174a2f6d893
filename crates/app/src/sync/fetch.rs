//! Downloads a batch. An email that doesn't come whole is set aside, so it gets no verdict and holds up no other.

use std::collections::{HashMap, HashSet};

use mailtag_model::Result;
use mailtag_provider::{Arrival, Entry, Provider, RawMessage};
use mailtag_store::{Location, StoredFolder};

use super::context::Context;
use super::identity::Identity;
use super::list_changes::at;
use super::outline::add_outlines;
use crate::engine::keys::HashKeys;

pub struct Fetched {
    pub entry: Entry,
    pub raw: RawMessage,
    by_key: bool,
}

impl Fetched {
    /// Also gives the fingerprint that format 1 stored for it, where that is another.
    pub fn location_in(self, folder: &StoredFolder, keys: &HashKeys) -> (Location, Option<i64>) {
        let Entry { key, flags, labels } = self.entry;
        let Identity { fingerprint, head, format_1 } = match self.by_key {
            true => Identity::of_key(&key, folder.mailbox, keys),
            false => Identity::of(&self.raw, folder.mailbox, keys),
        };
        (Location { folder: folder.id, key, email: None, fingerprint, head: Some(head), flags, labels }, format_1)
    }
}

/// An email whose bytes aren't needed comes back without them.
pub async fn fetch(
    context: &Context,
    provider: &mut dyn Provider,
    folder: &StoredFolder,
    (entries, cap): (Vec<Entry>, usize),
) -> Result<Vec<Fetched>> {
    let by_key = context.keys_follow_the_email();
    let (mut wanted, mut unneeded): (Vec<String>, Vec<String>) =
        (entries.iter().map(|entry| entry.key.clone()).collect(), Vec::new());
    if by_key && !folder.is_sent() {
        let sorters = context.engine.sorters(&context.store).await?;
        let fingerprint = |key: &String| Identity::of_key(key, folder.mailbox, &sorters.keys).fingerprint;
        let known = context
            .store
            .known_by_fingerprint(folder.mailbox, &wanted.iter().map(fingerprint).collect::<Vec<_>>())
            .await?;
        let is_new =
            |key: &String| folder.is_shown() && known.iter().all(|email| email.fingerprint != fingerprint(key));
        (wanted, unneeded) = wanted.into_iter().partition(is_new);
    }
    context.check_options().await?;
    let mut raws = if wanted.is_empty() { Vec::new() } else { provider.read(at(folder), &wanted, cap).await? };
    raws.retain(|raw| !raw.bytes.trim_ascii().is_empty());
    if raws.len() < wanted.len() {
        let read: HashSet<&str> = raws.iter().map(|raw| raw.key.as_str()).collect();
        wanted.retain(|key| !read.contains(key.as_str()));
        let still_there = provider.entries(at(folder), &wanted).await?.into_iter().map(|entry| entry.key);
        let still_there: Vec<String> = still_there.collect();
        wanted.retain(|key| !still_there.contains(key));
        let tx = context.begin().await?;
        tx.set_aside(folder.id, &still_there).await?;
        tx.finish_rereads(folder.id, Some(&wanted)).await?;
        tx.commit().await?;
    }
    if folder.is_shown() {
        add_outlines(provider, at(folder), &mut raws).await?;
    }
    raws.extend(unneeded.into_iter().map(|key| RawMessage {
        key,
        bytes: Vec::new(),
        size: 0,
        arrival: Arrival::Unknown,
        outline: None,
    }));
    let mut raws: HashMap<String, RawMessage> = raws.into_iter().map(|raw| (raw.key.clone(), raw)).collect();
    Ok(entries.into_iter().filter_map(|entry| Some(Fetched { raw: raws.remove(&entry.key)?, entry, by_key })).collect())
}

//! Downloads a batch, and gives each email the fingerprint by which it is known again in another folder.
//!
//! That is a hash of its bytes. Gmail and Outlook keep one key for an email wherever it is, so there it is a hash
//! of the key, and a move or another label costs no second download.

use std::collections::HashMap;

use mailtag_model::{Mailbox, Result, random_number};
use mailtag_provider::{Arrival, Entry, Provider, RawMessage};
use mailtag_store::{Location, StoredFolder};

use super::context::Context;
use super::list_changes::at;
use crate::engine::keys::HashKeys;

pub struct Fetched {
    pub entry: Entry,
    pub raw: RawMessage,
    by_key: bool,
}

impl Fetched {
    pub fn location_in(self, folder: &StoredFolder, keys: &HashKeys) -> Location {
        let Entry { key, flags, labels } = self.entry;
        let fingerprint = match self.raw.bytes.as_slice() {
            _ if self.by_key => keys.fingerprint(folder.mailbox, key.as_bytes(), 0),
            // Unreadable emails are not all the same email.
            [] => random_number(),
            bytes => keys.fingerprint(folder.mailbox, bytes, self.raw.size),
        };
        Location { folder: folder.id, key, email: None, fingerprint, flags, labels }
    }
}

fn keys_follow_the_email(mailbox: &Mailbox) -> bool {
    mailbox.source.web_mail().is_some()
}

/// An email whose bytes aren't needed comes back without them.
pub async fn fetch(
    context: &Context,
    provider: &mut dyn Provider,
    folder: &StoredFolder,
    (entries, cap): (Vec<Entry>, usize),
) -> Result<Vec<Fetched>> {
    let by_key = keys_follow_the_email(&context.mailbox);
    let (mut wanted, mut unneeded): (Vec<String>, Vec<String>) =
        (entries.iter().map(|entry| entry.key.clone()).collect(), Vec::new());
    if by_key && !folder.is_sent() {
        let sorters = context.engine.sorters(&context.store).await?;
        let fingerprint = |key: &String| sorters.keys.fingerprint(folder.mailbox, key.as_bytes(), 0);
        let known = context
            .store
            .known_by_fingerprint(folder.mailbox, &wanted.iter().map(fingerprint).collect::<Vec<_>>())
            .await?;
        let is_new =
            |key: &String| folder.is_shown() && known.iter().all(|email| email.fingerprint != fingerprint(key));
        (wanted, unneeded) = wanted.into_iter().partition(is_new);
    }
    let mut raws = if wanted.is_empty() { Vec::new() } else { provider.read(at(folder), &wanted, cap).await? };
    raws.extend(unneeded.into_iter().map(|key| RawMessage {
        key,
        bytes: Vec::new(),
        size: 0,
        arrival: Arrival::Unknown,
    }));
    let mut raws: HashMap<String, RawMessage> = raws.into_iter().map(|raw| (raw.key.clone(), raw)).collect();
    Ok(entries.into_iter().filter_map(|entry| Some(Fetched { raw: raws.remove(&entry.key)?, entry, by_key })).collect())
}

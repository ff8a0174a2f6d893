//! Downloads a batch, and gives each email the fingerprint by which it is known again in another folder.
//!
//! That is a hash of its bytes. Gmail and Outlook keep one key for an email wherever it is, so there it is a hash
//! of the key, and a move or another label costs no second download.

use std::collections::{HashMap, HashSet};

use super::compute;
use super::context::Context;
use super::survey::at;
use crate::message::READ_CAP;
use crate::model::{Mailbox, Result};
use crate::provider::{Arrival, Entry, Provider, RawMessage};
use crate::store::{Place, StoredFolder, random_number};

pub struct Fetched {
    pub place: Place,
    pub raw: RawMessage,
}

fn keys_follow_the_email(mailbox: &Mailbox) -> bool {
    mailbox.source.web_mail().is_some()
}

/// An email whose bytes aren't needed comes back without them.
pub async fn fetch(
    context: &Context,
    provider: &mut dyn Provider,
    folder: &StoredFolder,
    entries: &[Entry],
) -> Result<Vec<RawMessage>> {
    let (mut wanted, mut unneeded): (Vec<String>, Vec<String>) =
        (entries.iter().map(|entry| entry.key.clone()).collect(), Vec::new());
    if keys_follow_the_email(&context.mailbox) && !folder.is_sent() {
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
    let mut raws = if wanted.is_empty() { Vec::new() } else { provider.read(at(folder), &wanted, READ_CAP).await? };
    raws.extend(unneeded.into_iter().map(|key| RawMessage {
        key,
        bytes: Vec::new(),
        size: 0,
        arrival: Arrival::Unknown,
    }));
    Ok(raws)
}

/// Leaves out keys that are stored already: a key is listed again if its flags change while it waits.
pub async fn fingerprint(
    context: &Context,
    folder: &StoredFolder,
    entries: Vec<Entry>,
    raws: Vec<RawMessage>,
) -> Result<Vec<Fetched>> {
    let keys: Vec<&str> = entries.iter().map(|entry| entry.key.as_str()).collect();
    let stored: HashSet<String> =
        context.store.places_at(folder.id, &keys).await?.into_iter().map(|place| place.key).collect();
    let (sorters, id, mailbox) = (context.engine.sorters(&context.store).await?, folder.id, folder.mailbox);
    let by_key = keys_follow_the_email(&context.mailbox);
    compute(move || {
        let mut raws: HashMap<String, RawMessage> = raws.into_iter().map(|raw| (raw.key.clone(), raw)).collect();
        let fetched = |Entry { key, flags, labels }: Entry| {
            let raw = raws.remove(&key).filter(|_| !stored.contains(&key))?;
            let fingerprint = match raw.bytes.as_slice() {
                _ if by_key => sorters.keys.fingerprint(mailbox, key.as_bytes(), 0),
                // Unreadable emails are not all the same email.
                [] => random_number(),
                bytes => sorters.keys.fingerprint(mailbox, bytes, raw.size),
            };
            Some(Fetched { place: Place { folder: id, key, email: None, fingerprint, flags, labels }, raw })
        };
        entries.into_iter().filter_map(fetched).collect()
    })
    .await
}

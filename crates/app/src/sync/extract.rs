//! What is kept of an email for answering questions: its facts, and keyed hashes that link it to other emails.

use std::panic::catch_unwind;

use jiff::Timestamp;
use mailtag_analysis::facts::{self, Extracted};
use mailtag_analysis::message::{Message, registrable_domain};
use mailtag_model::{Extract, FactKind, ThreadId};

use crate::engine::keys::HashKeys;

/// Shops count their orders up from the same small numbers, so a shorter number links only one sender's emails.
const UNIQUE_DIGITS: usize = 9;
/// Likewise for a reference with letters, such as an airline's booking code.
const UNIQUE_CHARACTERS: usize = 6;

/// An email that breaks the extractor has no facts.
pub fn of(message: &Message, arrived: Timestamp, keys: &HashKeys) -> Extract {
    let first = message.references.last().or(message.message_id.as_ref());
    let thread = Some(first.map_or_else(ThreadId::random, |id| ThreadId::from_number(keys.link("thread", id))));
    let Ok(Extracted { facts, mut references, asks }) = catch_unwind(|| facts::extract(message, arrived)) else {
        return Extract { thread, ..Extract::default() };
    };
    if facts.iter().all(|fact| fact.kind() == FactKind::Attachment) {
        references.clear();
    } else if references.is_empty() {
        // The same receipt may come to two mailboxes.
        references.extend(message.message_id.clone());
    }
    let sender = message.from.as_ref().and_then(|from| from.domain.as_deref()).map_or("", registrable_domain);
    let hash = |reference: &String| {
        let enough = if reference.chars().all(char::is_numeric) { UNIQUE_DIGITS } else { UNIQUE_CHARACTERS };
        keys.link("reference", &format!("{reference} {}", if reference.len() < enough { sender } else { "" }))
    };
    let mut references: Vec<i64> = references.iter().map(hash).collect();
    references.sort_unstable();
    references.dedup();
    Extract { facts, references, asks, thread }
}

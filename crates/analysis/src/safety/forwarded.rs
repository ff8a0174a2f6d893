//! Finds whose email a person has forwarded. The links and wording in it are that sender's, not the forwarder's.

use std::sync::LazyLock;

use mailtag_model::first_chars;

use crate::message::{Address, Message};
use crate::text::{WordSet, word_list};

/// Room for the forwarder's own note and signature.
const OPENING: usize = 2000;
const LONGEST_SENDER: usize = 160;

static PREFIXES: WordSet = LazyLock::new(|| word_list!("names.txt").words("forward"));
static LABELS: WordSet = LazyLock::new(|| word_list!("names.txt").words("from"));

/// Anyone can write this, so the sender that it gives is checked as well, and is never proven.
pub(super) fn quoted_sender(message: &Message) -> Option<Address> {
    let (prefix, _) = message.subject.as_str().split_once([':', '：'])?;
    if !PREFIXES.contains(&*last_word(prefix)) {
        return None;
    }
    let opening = first_chars(&message.text, OPENING);
    let mut labelled =
        opening.match_indices([':', '：']).filter(|(at, _)| LABELS.contains(&*last_word(&opening[..*at])));
    let quoted = labelled.find_map(|(at, colon)| sender_in(first_chars(&opening[at + colon.len()..], LONGEST_SENDER)));
    quoted.or_else(|| message.enclosed_from.clone()).filter(|sender| sender.domain.is_some())
}

fn last_word(text: &str) -> String {
    text.trim_end().rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase()
}

/// Reads `Jo <jo@example.org> Date: …`, `Jo [mailto:jo@example.org]` and a bare address.
fn sender_in(line: &str) -> Option<Address> {
    let is_edge = |c: char| c.is_whitespace() || "<>[]():\"*".contains(c);
    let (before, after) = line.split_once('@')?;
    let (mailbox, domain) = (before.rsplit(is_edge).next()?, after.split(is_edge).next()?);
    let name = before[..before.len() - mailbox.len()].trim_end_matches("mailto:").trim_matches(is_edge);
    // Past another label, the address is a recipient's.
    (!name.contains(':')).then(|| Address::new(name, &format!("{mailbox}@{domain}")))
}

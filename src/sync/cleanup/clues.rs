use jiff::Timestamp;

use crate::message::Message;
use crate::store::cleanup::Clues;
use crate::suggest::Traits;

fn hash(message_id: &String) -> i64 {
    let mut first = [0; 8];
    blake3::Hasher::new().update(message_id.as_bytes()).finalize_xof().fill(&mut first);
    i64::from_le_bytes(first)
}

pub fn clues_of(message: &Message, arrived: Timestamp, usual_server: Option<&str>) -> Clues {
    let is_signed = message
        .authentication
        .as_ref()
        .is_some_and(|results| results.dkim_passed && Some(results.server.as_str()) == usual_server);
    let own = message.message_id.as_ref();
    Clues {
        traits: Traits::of(message, arrived),
        can_unsubscribe: is_signed && message.one_click_unsubscribe.is_some(),
        thread: [own, message.references.first(), message.references.last().or(own)].map(|id| id.map(hash)),
    }
}

/// The threads that a sent email is in, and the one email that it replies to.
pub fn answered_by(sent: &Message) -> impl Iterator<Item = (i64, bool)> {
    let thread = sent.references.iter().chain(&sent.message_id).map(|id| (hash(id), false));
    thread.chain(sent.references.first().map(|id| (hash(id), true)))
}

//! What clean-up notes of an email before its text is dropped.

use jiff::Timestamp;
use mailtag_analysis::message::Message;
use mailtag_analysis::suggest::Traits;
use mailtag_model::message_id_hash as hash;
use mailtag_store::Written;
use mailtag_store::cleanup::CleanupFacts;

pub fn cleanup_facts(message: &Message, arrived: Timestamp, usual_server: Option<&str>) -> CleanupFacts {
    let is_signed = message
        .authentication
        .as_ref()
        .is_some_and(|results| results.dkim_passed && Some(results.server.as_str()) == usual_server);
    let own = message.message_id.as_ref();
    CleanupFacts {
        traits: Traits::of(message, arrived),
        can_unsubscribe: is_signed && message.one_click_unsubscribe.is_some(),
        parent: message.references.first().map(|id| hash(id)),
        root: message.references.last().or(own).map(|id| hash(id)),
    }
}

/// The threads of an email that was sent at `time`, and the one email that it replies to.
pub fn answered_by(sent: &Message, time: Timestamp) -> impl Iterator<Item = Written> {
    let thread = sent.references.iter().chain(&sent.message_id).map(|id| (hash(id), false));
    let all = thread.chain(sent.references.first().map(|id| (hash(id), true)));
    all.map(move |(hash, is_target)| Written { hash, is_target, time })
}

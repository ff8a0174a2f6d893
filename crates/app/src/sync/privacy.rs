//! What one email says of its own privacy, and whether its sender is who they claim to be.

use std::panic::catch_unwind;

use jiff::Timestamp;
use mailtag_analysis::classify::Reading;
use mailtag_analysis::message::{Check, Message, SenderShape, registrable_domain};
use mailtag_analysis::privacy::{Findings, mask_found_secrets};
use mailtag_analysis::sort::Features;
use mailtag_model::{Mark, Marks, Privacy, Proof};

use crate::Sorters;

/// The marks and plausible categories of a `message` that arrived at `date`, and its features. `vector` is the encoder's.
/// It masks the secrets that this brings to light. One that breaks the classifier is withheld.
pub fn examine(
    message: &mut Message,
    vector: Option<&[f32]>,
    date: Timestamp,
    sorters: &Sorters,
) -> (Privacy, Features) {
    let (findings @ Findings { clear, doubtful }, features) = match catch_unwind(|| Reading::of(&*message, vector)) {
        Ok(reading) => (reading.findings(), reading.features(&sorters.keys.features)),
        Err(_) => (Findings { clear: Marks::NONE, doubtful: Marks::ALL.without(Mark::Manual) }, Features::default()),
    };
    mask_found_secrets(message, findings);
    (Privacy { marks: clear, doubtful, plausible: sorters.plausible(&features, date), is_unexamined: false }, features)
}

/// A failure is believed from any server, and a pass only from the mailbox's usual one.
pub fn proof(message: &Message, usual_server: Option<&str>) -> Proof {
    if matches!(message.sender_shape, SenderShape::Invalid) {
        return Proof::Forged;
    }
    let domain = message.from.as_ref().and_then(|from| from.domain.as_deref());
    let Some((results, domain)) = message.authentication.as_ref().zip(domain) else { return Proof::Unknown };
    let passes = results.proven_domains.iter().any(|proven| registrable_domain(proven) == registrable_domain(domain))
        || (results.dmarc == Check::Passed && results.proven_domains.is_empty());
    let fails = results.composite == Check::Failed || matches!(results.spf, Check::Failed | Check::SoftFailed);
    if results.dmarc == Check::Failed || (fails && !passes) {
        Proof::Forged
    } else if passes && usual_server == Some(&results.server) {
        Proof::Proven
    } else {
        Proof::Unknown
    }
}

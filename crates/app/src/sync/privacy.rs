//! What one email says of its own privacy, and whether its sender is who they claim to be.

use std::panic::catch_unwind;

use mailtag_analysis::message::{Check, Message, SenderShape, registrable_domain};
use mailtag_analysis::privacy::{self, Findings};
use mailtag_model::{CategoryId, Mark, Marks, Privacy, Proof};

/// The marks that `message` deserves, with the sorter's `plausible` categories. One that breaks the detector is withheld.
pub fn examine(message: &Message, plausible: Vec<CategoryId>) -> Privacy {
    let unknown = Findings { clear: Marks::NONE, doubtful: Marks::ALL.without(Mark::Manual) };
    let Findings { clear, doubtful } = catch_unwind(|| privacy::examine(message)).unwrap_or(unknown);
    Privacy { marks: clear, doubtful, plausible, is_unexamined: false }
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

//! Finds the private marks that an email deserves.
//!
//! Each kind of evidence gives *points* for a mark: who sent it (`sender`), what it says (`wording`), and whether it
//! holds a secret. The email's *voice* (`voice`) decides how much its words count, since "cancer" in a letter from a
//! sister is not "cancer" in the news. The sum is compared with two thresholds, for doubt and for a clear mark. Another
//! source of evidence, such as a sentence encoder, only has to add its own points to that sum.

mod cues;
mod domains;
mod sender;
mod voice;
mod wording;

pub use domains::{is_free_mail, is_shared_domain};
use mailtag_model::{Mark, Marks, Untrusted};
use sender::Sender;
use voice::Voice;
use wording::Wording;

use crate::message::Message;
use crate::sort::Alert;
use crate::text::clean;
use crate::text::codes::{self, Certainty, secrets};

/// The points from which an email is withheld.
const DOUBTFUL: f32 = 4.0;
/// The points from which it is listed as private.
const CLEAR: f32 = 7.5;
/// The points for a masked code, or for reading as an alert to the sorter.
const ALERT: f32 = 8.0;

/// What one email says of itself. The two sets have no mark in common, and neither holds [`Mark::Manual`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The marks that it deserves.
    pub clear: Marks,
    /// The marks that it may deserve. It is withheld as if it had them, but isn't listed as private.
    pub doubtful: Marks,
}

/// Weighs the sender, subject and opening of `message`. Its thread and the owner's word are for the caller to add.
pub fn examine(message: &Message) -> Findings {
    let (sender, wording) = (Sender::of(message), Wording::of(message));
    let voice = Voice::of(message, &sender, &wording);
    let alert = wording.alert(message);
    let names = message.from.iter().map(|from| &from.name);
    let has_code = names.chain([&message.subject]).any(|line| codes::detect(line, &[]) == Certainty::Certain);
    let is_access = has_code || alert == Some(Alert::Access);

    let mut findings = Findings::default();
    for mark in Marks::ALL.without(Mark::Manual).iter() {
        let from_alert = match mark {
            Mark::Access if has_code => ALERT,
            Mark::Access if is_access => ALERT * voice.personal_weight(),
            Mark::Money if alert == Some(Alert::Bank) => ALERT * voice.personal_weight(),
            _ => 0.0,
        };
        // That someone has a bank is no secret, so its adverts and codes say nothing of their money.
        let is_mere_customer = mark == Mark::Money && (is_access || voice == Voice::Public);
        let from_sender = if is_mere_customer { 0.0 } else { sender.points(mark) };
        let from_wording = wording.points(mark, voice) * sender.wording_weight(mark);
        match from_alert + from_sender + from_wording {
            CLEAR.. => findings.clear = findings.clear.with(mark),
            DOUBTFUL.. => findings.doubtful = findings.doubtful.with(mark),
            _ => {}
        }
    }
    findings
}

/// Masks what only the whole of `message` shows to be a secret, in its subject and its sender's name.
pub(crate) fn mask_secrets(message: &mut Message) {
    let masked =
        |line: &Untrusted| Some(secrets::mask(line.as_str(), &message.text)).filter(|new| new != line.as_str());
    let (subject, name) = (masked(&message.subject), message.from.as_ref().and_then(|from| masked(&from.name)));
    // Most mail has nothing that could be a secret, and is spared the examination.
    if subject.is_none() && name.is_none() {
        return;
    }
    let is_access = || {
        let findings = examine(message);
        findings.clear.union(findings.doubtful).contains(Mark::Access)
    };
    if secrets::is_bare_code(message.subject.as_str(), &message.text) || is_access() {
        if let Some(subject) = subject {
            message.subject = clean(&subject);
        }
        if let Some((from, name)) = message.from.as_mut().zip(name) {
            from.name = clean(&name);
        }
    }
}

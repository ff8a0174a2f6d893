//! Finds the private marks that an email deserves.
//!
//! Each kind of evidence gives *points* for a mark: who sent it (`sender`), what it says (`wording`), and whether it
//! holds a secret. The email's *voice* (`voice`) decides how much its words count, since "cancer" in a letter from a
//! sister is not "cancer" in the news. The sum is compared with two thresholds, for doubt and for a clear mark. Another
//! source of evidence, such as a sentence encoder, only has to add its own points to that sum.

mod cues;
mod domains;
mod sender;
mod shapes;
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
use crate::text::codes::secrets::{self, Look};
use crate::text::codes::{self, Certainty};

/// The points from which an email is withheld.
const DOUBTFUL: f32 = 4.0;
/// The points from which it is listed as private.
const CLEAR: f32 = 10.0;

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
    let evidence = Evidence::of(message);
    let mut findings = Findings::default();
    for mark in Marks::ALL.without(Mark::Manual).iter() {
        match evidence.points(mark) {
            CLEAR.. => findings.clear = findings.clear.with(mark),
            DOUBTFUL.. => findings.doubtful = findings.doubtful.with(mark),
            _ => {}
        }
    }
    findings
}

/// All that was found in one email.
struct Evidence {
    sender: Sender,
    wording: Wording,
    voice: Voice,
    alert: Option<Alert>,
    /// Whether something was masked in its subject or its sender's name.
    has_secret: bool,
}

impl Evidence {
    fn of(message: &Message) -> Self {
        let (sender, wording) = (Sender::of(message), Wording::of(message));
        let mut lines = message.from.iter().map(|from| &from.name).chain([&message.subject]);
        Self {
            voice: Voice::of(message, &sender, &wording),
            alert: wording.alert(message),
            has_secret: lines.any(|line| codes::detect(line, &[]) == Certainty::Certain),
            sender,
            wording,
        }
    }

    fn points(&self, mark: Mark) -> f32 {
        let from_alert = match (mark, self.alert) {
            (Mark::Access, _) if self.has_secret => CLEAR,
            (Mark::Access, Some(Alert::Access)) | (Mark::Money, Some(Alert::Bank)) => {
                let share = if self.voice == Voice::Editorial { 0.5 } else { 1.0 };
                CLEAR * share * self.wording.left_by_rivals(mark)
            }
            _ => 0.0,
        };
        // That someone has a bank is no secret, so its adverts and codes say nothing of their money.
        let is_impersonal = self.voice.is_public() || self.has_secret || self.alert == Some(Alert::Access);
        let from_sender = if mark == Mark::Money && is_impersonal { 0.0 } else { self.sender.points(mark) };
        let from_wording = self.wording.points(mark, self.voice) * self.sender.wording_weight(mark);
        // An alert is found by its wording too, so the two don't add up.
        from_sender + from_wording.max(from_alert)
    }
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
    // The more a line looks like a code, the less the rest of the email has to say so.
    let looks = |line: &Untrusted| secrets::look(line.as_str(), &message.text);
    let needed = match looks(&message.subject).max(message.from.as_ref().map_or(Look::Vague, |from| looks(&from.name)))
    {
        Look::Bare => 0.0,
        Look::Presented => 1.0,
        Look::Number => DOUBTFUL - 1.0,
        Look::Vague => DOUBTFUL + 1.0,
    };
    if Evidence::of(message).points(Mark::Access) >= needed {
        if let Some(subject) = subject {
            message.subject = clean(&subject);
        }
        if let Some((from, name)) = message.from.as_mut().zip(name) {
            from.name = clean(&name);
        }
    }
}

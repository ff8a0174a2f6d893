//! What a sender's name, address and list id say about their mail.

use mailtag_model::Mark;

use super::cues::{self, Cue, Sign, Strength};
use super::{CLEAR, DOUBTFUL, is_shared_domain};
use crate::message::Message;
use crate::text::{Profile, fold_start};

const SENDER_BYTES: usize = 300;
/// The points for a sender of a private kind, such as a clinic: a clear mark by themselves.
const KNOWN: f32 = CLEAR;
/// The points for a word that such senders share with others. With a little in the text, they make a doubt.
const POSSIBLE: f32 = DOUBTFUL - 1.5;
/// What is left of any evidence when the sender is of a rival kind, as a vet is to a doctor.
const RIVAL_WEIGHT: f32 = 0.25;
/// What is left of a sender's points when it publishes for anyone.
const PUBLISHER_WEIGHT: f32 = 0.3;

/// The cues in an email's sender.
pub struct Sender(Vec<Cue>);

impl Sender {
    pub fn of(message: &Message) -> Self {
        let name = message.from.as_ref().map_or("", |from| from.name.as_str());
        let domain = message.from.as_ref().and_then(|from| from.domain.as_deref());
        let domain = domain.filter(|domain| !is_shared_domain(domain)).unwrap_or_default();
        let list = message.list_id.as_deref().unwrap_or_default();
        // Every firm has a `legal@` for its notices, and signs them "Acme Legal".
        let (name, mailbox) =
            if message.sender_mailbox() == "legal" { ("", "") } else { (name, message.sender_mailbox()) };
        let text = [name, mailbox, domain, list].join(" ");
        let found = cues::in_sender(&fold_start(&text, Profile::Words, SENDER_BYTES));
        Self(found.into_iter().map(|one| one.label).collect())
    }

    pub fn shows(&self, sign: Sign) -> bool {
        self.0.contains(&Cue::Sign(sign))
    }

    /// Its strongest cue counts alone, since a name and its domain say the same thing twice.
    pub fn points(&self, mark: Mark) -> f32 {
        let has = |strength| self.0.contains(&Cue::For(mark, strength));
        let points = match mark {
            Mark::Access => 0.0,
            _ if has(Strength::Sender) || has(Strength::Own) || has(Strength::Topic) => KNOWN,
            _ if has(Strength::MaybeSender) => POSSIBLE,
            _ => 0.0,
        };
        points * self.wording_weight(mark) * if self.shows(Sign::Publisher) { PUBLISHER_WEIGHT } else { 1.0 }
    }

    /// How much the wording for `mark` counts from this sender.
    pub fn wording_weight(&self, mark: Mark) -> f32 {
        if self.0.contains(&Cue::For(mark, Strength::Rival)) { RIVAL_WEIGHT } else { 1.0 }
    }
}

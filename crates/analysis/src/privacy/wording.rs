//! What the subject and the opening of an email say about each mark.

use mailtag_model::Mark;

use super::cues::{self, Cue, Sign, Strength};
use super::voice::Voice;
use crate::message::Message;
use crate::sort::Alert;
use crate::text::{Profile, fold_start};

const SUBJECT_BYTES: usize = 300;
const TEXT_BYTES: usize = 2000;
/// Past this, a phrase is more likely an aside or a footer.
const OPENING_BYTES: usize = 700;
const MAX_ATTACHMENTS: usize = 3;

/// The points for one phrase of each strength.
const OWN: f32 = 8.0;
const TOPIC: f32 = 5.0;
const HINT: f32 = 1.4;
/// Hints without a stronger phrase never make a clear mark.
const MOST_FROM_HINTS: f32 = 5.0;

const IN_SUBJECT: f32 = 1.3;
const FURTHER_DOWN: f32 = 0.5;
/// For a phrase after "your", "my" or "Mum's".
const POSSESSED: f32 = 1.5;
/// What is left of a mark's mentions when a rival subject explains them.
const RIVAL_WEIGHT: f32 = 0.55;

/// The distinct cues of one email.
pub struct Wording {
    subject: String,
    text: String,
    phrases: Vec<Phrase>,
}

struct Phrase {
    id: usize,
    cue: Cue,
    /// How much its best place counts.
    weight: f32,
}

impl Wording {
    pub fn of(message: &Message) -> Self {
        let subject = fold_start(message.subject.as_str(), Profile::Words, SUBJECT_BYTES);
        let text = fold_start(&message.text, Profile::Words, TEXT_BYTES);
        let mut phrases = Vec::new();
        note(&mut phrases, &subject, |_| IN_SUBJECT);
        note(&mut phrases, &text, |start| if start < OPENING_BYTES { 1.0 } else { FURTHER_DOWN });
        for file in message.attachments.iter().take(MAX_ATTACHMENTS) {
            note(&mut phrases, &fold_start(&file.name, Profile::Words, SUBJECT_BYTES), |_| 1.0);
        }
        phrases.sort_unstable_by(|a, b| a.id.cmp(&b.id).then(b.weight.total_cmp(&a.weight)));
        phrases.dedup_by_key(|phrase| phrase.id);
        Self { subject, text, phrases }
    }

    /// What the sorter takes `message` for.
    pub fn alert(&self, message: &Message) -> Option<Alert> {
        Alert::find(message, &self.subject, &self.text, !message.references.is_empty())
    }

    /// How many distinct phrases show `sign`.
    pub fn count(&self, sign: Sign) -> usize {
        self.weights(Cue::Sign(sign)).count()
    }

    pub fn points(&self, mark: Mark, voice: Voice) -> f32 {
        let weights = |strength| self.weights(Cue::For(mark, strength));
        let sum = |strength| weights(strength).sum::<f32>();
        let has_rival = weights(Strength::Rival).any(|weight| weight > FURTHER_DOWN);
        let mentions = TOPIC * sum(Strength::Topic) + MOST_FROM_HINTS.min(HINT * sum(Strength::Hint));
        let (weight, most) = voice.mention_weight();
        OWN * sum(Strength::Own) * voice.personal_weight()
            + most.min(mentions * weight * if has_rival { RIVAL_WEIGHT } else { 1.0 })
    }

    fn weights(&self, cue: Cue) -> impl Iterator<Item = f32> {
        self.phrases.iter().filter(move |phrase| phrase.cue == cue).map(|phrase| phrase.weight)
    }
}

/// Adds the cues in `folded`, each with the `weight` of the offset where it starts.
fn note(phrases: &mut Vec<Phrase>, folded: &str, weight: impl Fn(usize) -> f32) {
    /// Room for one word, as in "your next scan".
    const GAP_BYTES: usize = 14;
    let mut owner_end = None;
    for found in cues::in_text(folded) {
        let gap = owner_end.and_then(|end| folded.get(end..found.start));
        let is_possessed = gap.is_some_and(|gap| gap.len() <= GAP_BYTES && gap.matches(' ').count() <= 2);
        let factor = match found.label {
            Cue::Sign(Sign::Whose) => {
                owner_end = Some(found.end);
                continue;
            }
            Cue::For(_, Strength::Topic | Strength::Hint) if is_possessed => POSSESSED,
            _ => 1.0,
        };
        phrases.push(Phrase { id: found.id, cue: found.label, weight: weight(found.start) * factor });
    }
}

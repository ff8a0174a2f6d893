//! What the subject and the opening of an email say about each mark.

use mailtag_model::{Mark, Marks};

use super::cues::{self, Cue, Sign, Strength};
use super::shapes::{has_large_sum, has_name_and_age};
use super::voice::{Voice, Weights};
use crate::message::Message;
use crate::sort::Alert;
use crate::text::{Profile, fold_start};

const SUBJECT_BYTES: usize = 300;
const TEXT_BYTES: usize = 2000;
/// Past this, a phrase is more likely an aside or a footer.
const OPENING_BYTES: usize = 700;
const MAX_ATTACHMENTS: usize = 3;

/// The points for one phrase of each strength.
const OWN: f32 = 10.0;
const TOPIC: f32 = 5.0;
const LIKELY: f32 = 2.8;
const HINT: f32 = 1.2;
/// Hints alone make a doubt only in a short text.
const MOST_FROM_HINTS: f32 = 3.6;
/// However many ambiguous phrases there are, they make no clear mark.
const MOST_FROM_AMBIGUOUS: f32 = 7.0;

const IN_SUBJECT: f32 = 1.3;
const FURTHER_DOWN: f32 = 0.5;
/// For a phrase after "your", "my" or "Mum's".
const POSSESSED: f32 = 1.5;
/// The length of text in which ambiguous phrases give just their points.
const USUAL_BYTES: f32 = 350.0;
/// The points that each phrase of a rival subject takes away, and what it leaves of the ambiguous phrases.
const RIVAL: f32 = 1.1;
const AFTER_RIVAL: f32 = 0.7;
const MAX_RIVALS: usize = 3;

/// The distinct cues of one email.
pub struct Wording {
    subject: String,
    text: String,
    phrases: Vec<Phrase>,
    /// The marks that its numbers speak for, as much as a likely phrase does.
    shaped: Marks,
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
        let starts = [message.subject.as_str(), &message.text[..message.text.floor_char_boundary(OPENING_BYTES)]];
        let shaped = [
            starts.into_iter().any(has_name_and_age).then_some(Mark::Intimate),
            starts.into_iter().any(has_large_sum).then_some(Mark::Money),
        ];
        Self { subject, text, phrases, shaped: shaped.into_iter().flatten().collect() }
    }

    /// What the sorter takes `message` for.
    pub fn alert(&self, message: &Message) -> Option<Alert> {
        Alert::find(message, &self.subject, &self.text, !message.references.is_empty())
    }

    /// How many distinct phrases show `sign`.
    pub fn count(&self, sign: Sign) -> usize {
        self.weights(Cue::Sign(sign)).count()
    }

    /// The weighted count of the phrases for `mark`, by strength.
    pub fn sums(&self, mark: Mark) -> [f32; 5] {
        [Strength::Own, Strength::Topic, Strength::Likely, Strength::Hint, Strength::Rival]
            .map(|strength| self.weights(Cue::For(mark, strength)).sum::<f32>().abs())
    }

    pub fn points(&self, mark: Mark, voice: Voice) -> f32 {
        let weights = |strength| self.weights(Cue::For(mark, strength));
        let sum = |strength| weights(strength).sum::<f32>();
        let likely = sum(Strength::Likely) + f32::from(u8::from(self.shaped.contains(mark)));
        let ambiguous = LIKELY * likely + MOST_FROM_HINTS.min(HINT * sum(Strength::Hint));
        let ambiguous = MOST_FROM_AMBIGUOUS.min(ambiguous * self.density()) * self.left_by_rivals(mark);
        let Weights { own, mention, most } = voice.weights(mark);
        // Those who build and test sign-in pages use the very same phrases.
        let own = if mark == Mark::Access { own * self.left_by_rivals(mark) } else { own };
        let mentions = most.min((TOPIC * sum(Strength::Topic) + ambiguous) * mention);
        (OWN * sum(Strength::Own) * own + mentions - RIVAL * self.rivals(mark) as f32).max(0.0)
    }

    /// The share of ambiguous evidence for `mark` that no everyday subject explains, as a haircut does an appointment.
    pub fn left_by_rivals(&self, mark: Mark) -> f32 {
        AFTER_RIVAL.powi(self.rivals(mark) as i32)
    }

    fn rivals(&self, mark: Mark) -> usize {
        self.weights(Cue::For(mark, Strength::Rival)).filter(|weight| *weight > FURTHER_DOWN).take(MAX_RIVALS).count()
    }

    /// An ambiguous word says more in a note of two lines than in a page.
    fn density(&self) -> f32 {
        (USUAL_BYTES / self.text.len() as f32).sqrt().clamp(0.5, 1.15)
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
            Cue::For(_, Strength::Topic | Strength::Likely | Strength::Hint) if is_possessed => POSSESSED,
            _ => 1.0,
        };
        phrases.push(Phrase { id: found.id, cue: found.label, weight: weight(found.start) * factor });
    }
}

//! Sender overrides: a correction decides the category of the next email from the same sender or list.
//!
//! An override holds only for mail of the same kind, as judged by a model of the starter examples alone. So moving a
//! shop's advert doesn't move its receipts.

use super::defaults::{DEFAULT_CATEGORIES, Starter};
use super::features::{Features, Id};
use super::linear::{Model, best};
use super::terms::Kind;

/// Older examples still count, through the model.
const MAX_SENDER_OVERRIDES: usize = 800;
const MAX_PER_SOURCE: usize = 12;
/// How far an email must lean to another kind for an override not to hold.
const MARGIN: f32 = 0.45;
/// The margin where one of the two is a record of something, which its sender's other mail is not.
const MARGIN_OF_RECORDS: f32 = 0.25;
const RECORDS: [&str; 4] = ["Finance", "Receipts", "Travel", "Security"];
/// A kind that scores within this of the best one came close.
const CLOSE: f32 = 0.5;
/// Kinds that differ only in tone. One sender's mail drifts between them.
const RELATED: [[&str; 2]; 2] = [["Personal", "Work"], ["Newsletters", "Promotions"]];
/// Between overrides that are about as alike, the owner's latest word wins.
const RECENCY_BONUS: f32 = 0.08;
const SKETCH_WORDS: usize = 16;

/// One of the owner's training examples, with its class as an index.
pub struct OwnExample<'a> {
    pub class: usize,
    /// The default category that its class began as.
    pub starter: Option<Starter>,
    pub features: &'a Features,
    pub is_correction: bool,
}

pub struct SenderOverrides {
    kinds: Model,
    /// Newest first.
    all: Vec<SenderOverride>,
}

/// What the owner's corrections say about an email.
#[derive(Clone, Copy)]
pub enum OverrideMatch {
    /// `similarity` is how alike the two emails are, up to 1.
    Holds { class: usize, similarity: f32 },
    /// The owner corrected this sender, but only mail of another kind.
    OtherKind,
}

struct SenderOverride {
    class: usize,
    starter: Option<Starter>,
    is_correction: bool,
    source: Source,
    /// The starter model's score for each kind.
    scores: Vec<f32>,
    sketch: Sketch,
}

impl SenderOverrides {
    /// Builds them from `examples`, which come oldest first. `None` if there is no correction among them.
    pub fn new(examples: &[OwnExample], kinds: impl FnOnce() -> Model) -> Option<Self> {
        let corrections = examples.iter().rev().filter(|example| example.is_correction);
        corrections.clone().next()?;
        let kinds = kinds();
        let mut all: Vec<SenderOverride> = Vec::new();
        // Filed mail only shows that a corrected sender sends other things too.
        for example in corrections.chain(examples.iter().rev().filter(|example| !example.is_correction)) {
            let source = Source::of(example.features);
            let others = all.iter().filter(|other| other.source.is_same(source)).count();
            if others < MAX_PER_SOURCE && (example.is_correction || others > 0) {
                let OwnExample { class, starter, is_correction, .. } = *example;
                let scores = kinds.scores(example.features);
                let sketch = Sketch::of(example.features);
                all.push(SenderOverride { class, starter, is_correction, source, scores, sketch });
            }
            if all.len() == MAX_SENDER_OVERRIDES {
                break;
            }
        }
        Some(Self { kinds, all })
    }

    /// `None` when the owner's corrections say nothing of this email.
    pub fn find(&self, features: &Features) -> Option<OverrideMatch> {
        let source = Source::of(features);
        let mut holding: Vec<&SenderOverride> = self.all.iter().filter(|one| one.source.is_same(source)).collect();
        holding.first()?;
        let scores = self.kinds.scores(features);
        let kind = best(&scores, |_| true)?;
        let sketch = Sketch::of(features);
        holding.retain(|one| one.covers(kind, &scores));
        let Some(newest) = holding.first() else { return Some(OverrideMatch::OtherKind) };
        newest.is_correction.then_some(())?;
        let mut similarity: Vec<f32> = holding.iter().map(|one| one.sketch.similarity(&sketch)).collect();
        similarity[0] += RECENCY_BONUS;
        let nearest = holding[best(&similarity, |_| true)?];
        Some(OverrideMatch::Holds { class: nearest.class, similarity: nearest.sketch.similarity(&sketch) })
    }
}

impl SenderOverride {
    /// Whether it speaks for an email of this `kind`, with these `scores` for each kind.
    fn covers(&self, kind: Starter, scores: &[f32]) -> bool {
        let Some(own_kind) = best(&self.scores, |_| true) else { return false };
        // Where the chosen class came close anyway, the owner settled a doubt and didn't redirect a whole kind.
        let settled = self.starter.filter(|chosen| self.scores[own_kind] - self.scores[*chosen] < CLOSE);
        let lead = |scores: &[f32]| scores[kind] - scores[settled.unwrap_or(own_kind)];
        let names = [kind, own_kind].map(|kind| DEFAULT_CATEGORIES[kind].0);
        let is_related = RELATED.iter().any(|pair| names.iter().all(|name| pair.contains(name)));
        let margin = if names.iter().any(|name| RECORDS.contains(name)) { MARGIN_OF_RECORDS } else { MARGIN };
        settled.is_none() && is_related || lead(scores) < margin + lead(&self.scores).max(0.0)
    }
}

/// The sender and list that an override applies to.
#[derive(Clone, Copy)]
struct Source {
    sender: Option<Id>,
    list: Option<Id>,
}

impl Source {
    fn of(features: &Features) -> Self {
        Self { sender: features.first(Kind::Sender), list: features.first(Kind::List) }
    }

    /// Some senders name a new list for each mailing.
    fn is_same(self, other: Self) -> bool {
        self.list.is_some() && self.list == other.list || self.sender.is_some() && self.sender == other.sender
    }
}

/// A bit for each of an email's words.
struct Sketch([u64; SKETCH_WORDS]);

impl Sketch {
    const BITS: usize = 64 * SKETCH_WORDS;

    fn of(features: &Features) -> Self {
        let mut bits = [0; SKETCH_WORDS];
        for id in features.ids() {
            let bit = id.0 as usize % Self::BITS;
            bits[bit / 64] |= 1 << (bit % 64);
        }
        Self(bits)
    }

    /// The correlation of the bits, which unlike their overlap doesn't favour long emails.
    fn similarity(&self, other: &Self) -> f32 {
        let shared = |a: &Self, b: &Self| {
            a.0.iter().zip(b.0).map(|(a, b)| (a & b).count_ones()).sum::<u32>() as f32 / Self::BITS as f32
        };
        let (ours, theirs) = (shared(self, self), shared(other, other));
        (shared(self, other) - ours * theirs) / (ours * (1.0 - ours) * theirs * (1.0 - theirs)).sqrt().max(f32::EPSILON)
    }
}

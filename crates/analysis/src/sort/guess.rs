//! How the built-in classifier's guesses among the default categories bear on one owner's scores.
//!
//! The guesses are kept among an email's features, so that it can be sorted again without its text.

use super::defaults::{DEFAULT_CATEGORIES, Starter};
use super::features::{FeatureKey, Features, Id};
use super::terms::{Kind, MAX_COUNT, Term};
use super::words::digest;

pub const MOST_GUESSES: usize = 5;
/// A guess's count is one less for each step that its log-probability lies below the best one's.
const STEP: f32 = 0.6;
/// What a step is worth in the owner's scores.
const WEIGHT: f32 = 0.3;
/// With this many of the owner's own examples in default categories, the guesses count half.
const HALF_LIFE: f32 = 150.0;

/// The terms that stand for the classifier's `logits` of the default categories.
pub fn terms(logits: &[f32]) -> impl Iterator<Item = Term> {
    let mut ranked: Vec<(f32, &str)> = logits.iter().copied().zip(DEFAULT_CATEGORIES.map(|(name, _)| name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = ranked[0].0;
    ranked.into_iter().take(MOST_GUESSES).filter_map(move |(logit, name)| {
        let count = MAX_COUNT.saturating_sub(((best - logit) / STEP).round() as u8);
        (count > 0).then(|| Term { kind: Kind::Guess, digest: digest(name), count })
    })
}

pub struct Guesses {
    /// For each class, the feature of the default category that it began as.
    ids: Vec<Option<Id>>,
    weight: f32,
}

impl Guesses {
    /// `counts` are the owner's examples in each class.
    pub fn new(key: &FeatureKey, starters: &[Option<Starter>], counts: &[usize]) -> Self {
        let id = |starter: Starter| key.id_of(Kind::Guess, DEFAULT_CATEGORIES[starter].0);
        let taught: usize = starters.iter().zip(counts).filter_map(|(starter, count)| starter.and(Some(count))).sum();
        Self {
            ids: starters.iter().map(|starter| starter.map(id)).collect(),
            weight: WEIGHT * HALF_LIFE / (HALF_LIFE + taught as f32),
        }
    }

    pub fn bonus(&self, features: &Features, class: usize) -> f32 {
        self.ids[class].map_or(0.0, |id| self.weight * f32::from(features.count(id)))
    }

    /// How much further apart the scores of two classes must lie to rule one out, since the guesses spread them.
    pub fn spread(&self, one: usize, other: usize) -> f32 {
        self.ids[one].and(self.ids[other]).map_or(0.0, |_| self.weight)
    }

    /// Ranks the default categories anew. The best of them keeps the best one's score, since the classifier knows nothing
    /// of the owner's own categories and must not crowd them out. Nor does it know what the owner added to a default's
    /// description, so one that `is_described` by the email counts as its best guess.
    pub fn rerank(&self, features: &Features, scores: &mut [f32], is_described: impl Fn(usize) -> bool) {
        let defaults = || (0..self.ids.len()).filter(|class| self.ids[*class].is_some());
        let best = |scores: &[f32]| defaults().map(|class| scores[class]).fold(f32::MIN, f32::max);
        let before = best(scores);
        let most = self.weight * f32::from(MAX_COUNT);
        defaults()
            .for_each(|class| scores[class] += if is_described(class) { most } else { self.bonus(features, class) });
        let gain = best(scores) - before;
        defaults().for_each(|class| scores[class] -= gain);
    }
}

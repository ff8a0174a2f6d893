//! Counts of which classes each feature turns up in.
//!
//! A support-vector machine learns just enough to tell its examples apart. These counts also credit the other features
//! that a class keeps showing, which is what still holds when its mail moves on to new threads.

use super::linear::TrainingExample;
use super::vector::{Vector, Vocabulary};

/// How far a feature counts for more when it keeps to one class.
const FOCUS: f32 = 0.4;
/// The weight of a class's profile, beside the machine's.
const PROFILE: f32 = 4.0;
/// Flattens a profile, so that a few frequent features don't make up all of it.
const FLATTENING: f32 = 0.3;
/// Counts mislead while they are small: with this many of the owner's examples, they have half their say.
const HALF_TRUST: f32 = 40.0;
/// Likewise for the lessons of one class.
const HALF_TRUST_IN_CLASS: f32 = 3.0;

/// From 0, with none of the owner's own mail, towards 1.
fn trust(training_examples: &[TrainingExample]) -> f32 {
    let own = training_examples.iter().filter(|training_example| training_example.is_own).count() as f32;
    own / (own + HALF_TRUST)
}

/// Makes the features that keep to one class count for more, and scattered ones for less.
pub fn focus(vocabulary: &mut Vocabulary, classes: usize, training_examples: &[TrainingExample]) {
    let power = FOCUS * trust(training_examples);
    if power == 0.0 {
        return;
    }
    let mut counts = vec![0.0_f32; vocabulary.len() * classes];
    for training_example in training_examples {
        for row in training_example.features.ids().filter_map(|id| vocabulary.row(id)) {
            counts[row * classes + training_example.class] += 1.0;
        }
    }
    vocabulary.scale(counts.chunks(classes).map(|row| {
        let share = row.iter().copied().fold(0.0, f32::max) / (row.iter().sum::<f32>() + 2.0);
        (2.5 * share).powf(power)
    }));
}

/// Adds to `weights` how each class's typical email differs from that of the average class.
pub fn add_profiles(weights: &mut [f32], classes: usize, training_examples: &[TrainingExample], vectors: &[Vector]) {
    let strength = PROFILE * trust(training_examples);
    if strength == 0.0 {
        return;
    }
    let mut profiles = vec![0.0_f32; weights.len()];
    let mut sizes = vec![0.0_f32; classes];
    for (training_example, vector) in training_examples.iter().zip(vectors) {
        sizes[training_example.class] += 1.0;
        vector.iter().for_each(|(row, value)| profiles[*row as usize * classes + training_example.class] += value);
    }
    let mut squares = vec![f32::EPSILON; classes];
    for (index, value) in profiles.iter_mut().enumerate().filter(|(_, value)| **value > 0.0) {
        *value = value.powf(FLATTENING);
        squares[index % classes] += *value * *value;
    }
    let taught = sizes.iter().filter(|size| **size > 0.0).count() as f32;
    for (weights, profile) in weights.chunks_mut(classes).zip(profiles.chunks_mut(classes)) {
        profile.iter_mut().zip(&squares).for_each(|(value, square)| *value /= square.sqrt());
        let mean = profile.iter().sum::<f32>() / taught;
        for ((weight, value), size) in weights.iter_mut().zip(profile).zip(&sizes) {
            *weight += strength * size / (size + HALF_TRUST_IN_CLASS) * (*value - mean);
        }
    }
}

//! Class centroids and feature weighting, from counts of the classes that each feature turns up in.
//!
//! A support-vector machine learns just enough to tell its examples apart. These counts also credit the other features
//! that a class keeps showing, which is what still holds when its mail moves on to new threads.

use super::linear::TrainingExample;
use super::vector::{Vector, Vocabulary};

/// How far a feature counts for more when it keeps to one class.
const PURITY_POWER: f32 = 0.4;
/// The weight of a class's centroid, beside the support-vector machine's.
const CENTROID_WEIGHT: f32 = 4.0;
/// Flattens a centroid, so that a few frequent features don't make up all of it.
const FLATTENING: f32 = 0.3;
/// Counts mislead while they are small: with this many of the owner's examples, they have half their say.
const HALF_TRUST: f32 = 40.0;
/// With this many examples, one class's centroid has half its say.
const HALF_TRUST_IN_CLASS: f32 = 3.0;

/// How far the counts are trusted: from 0, with none of the owner's own mail, towards 1.
fn trust(examples: &[TrainingExample]) -> f32 {
    let own = examples.iter().filter(|example| example.is_own).count() as f32;
    own / (own + HALF_TRUST)
}

/// Makes the features that keep to one class count for more, and scattered ones for less.
pub fn weight_by_purity(vocabulary: &mut Vocabulary, classes: usize, examples: &[TrainingExample]) {
    let power = PURITY_POWER * trust(examples);
    if power == 0.0 {
        return;
    }
    let mut counts = vec![0.0_f32; vocabulary.len() * classes];
    for example in examples {
        for row in example.features.ids().filter_map(|id| vocabulary.row(id)) {
            counts[row * classes + example.class] += 1.0;
        }
    }
    vocabulary.scale(counts.chunks(classes).map(|row| {
        let share = row.iter().copied().fold(0.0, f32::max) / (row.iter().sum::<f32>() + 2.0);
        (2.5 * share).powf(power)
    }));
}

/// Adds to `weights` how each class's typical email differs from that of the average class.
pub fn add_centroids(weights: &mut [f32], classes: usize, examples: &[TrainingExample], vectors: &[Vector]) {
    let strength = CENTROID_WEIGHT * trust(examples);
    if strength == 0.0 {
        return;
    }
    let mut centroids = vec![0.0_f32; weights.len()];
    let mut sizes = vec![0.0_f32; classes];
    for (example, vector) in examples.iter().zip(vectors) {
        sizes[example.class] += 1.0;
        vector.iter().for_each(|(row, value)| centroids[*row as usize * classes + example.class] += value);
    }
    let mut squares = vec![f32::EPSILON; classes];
    for (index, value) in centroids.iter_mut().enumerate().filter(|(_, value)| **value > 0.0) {
        *value = value.powf(FLATTENING);
        squares[index % classes] += *value * *value;
    }
    let taught = sizes.iter().filter(|size| **size > 0.0).count() as f32;
    for (weights, centroid) in weights.chunks_mut(classes).zip(centroids.chunks_mut(classes)) {
        centroid.iter_mut().zip(&squares).for_each(|(value, square)| *value /= square.sqrt());
        let mean = centroid.iter().sum::<f32>() / taught;
        for ((weight, value), size) in weights.iter_mut().zip(centroid).zip(&sizes) {
            *weight += strength * size / (size + HALF_TRUST_IN_CLASS) * (*value - mean);
        }
    }
}

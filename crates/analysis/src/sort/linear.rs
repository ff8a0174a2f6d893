//! A linear support-vector machine for each class against the rest. A score near 1 says yes, and near -1 no.

use super::centroid::{add_centroids, weight_by_purity};
use super::features::{Features, Id};
use super::vector::{Vector, Vocabulary};

const PASSES: usize = 6;
/// The regularisation constant C: what a misfit costs, against large weights.
const COST: f32 = 3.0;
/// Starter examples are only like the owner's mail, so they are fitted loosely.
const STARTER_COST: f32 = 0.3;
/// The cost against a taught class, which only the starters keep from taking in every other kind of mail.
const STARTER_COST_AGAINST_OWN: f32 = 3.0;
/// The score of a class when nothing speaks for it. It isn't learned, so that no class wins by its size alone.
const BASELINE: f32 = -0.85;
/// A trained model keeps within this, by dropping its rarest features.
const MAX_BYTES: usize = 700_000;
const BYTES_PER_FEATURE: usize = 12;

pub struct TrainingExample<'a> {
    pub class: usize,
    pub features: &'a Features,
    /// The owner's own mail, and not a starter example.
    pub is_own: bool,
}

pub struct Model {
    vocabulary: Vocabulary,
    classes: usize,
    /// A row for each feature and a column for each class, in steps of that row's `step`.
    weights: Vec<i8>,
    steps: Vec<f32>,
}

impl Model {
    pub fn train(classes: usize, examples: &[TrainingExample], ignored: &[Id]) -> Self {
        let emails = examples.iter().map(|example| example.features);
        let mut vocabulary = Vocabulary::of(emails, ignored, MAX_BYTES / (classes + BYTES_PER_FEATURE));
        weight_by_purity(&mut vocabulary, classes, examples);
        let vectors: Vec<Vector> = examples.iter().map(|example| vocabulary.vector(example.features)).collect();
        let mut exact = descend(classes, vocabulary.len(), examples, &vectors);
        add_centroids(&mut exact, classes, examples, &vectors);
        let mut weights = Vec::with_capacity(exact.len());
        let mut steps = Vec::with_capacity(vocabulary.len());
        for row in exact.chunks(classes.max(1)) {
            let step = row.iter().fold(f32::EPSILON, |most, weight| most.max(weight.abs())) / f32::from(i8::MAX);
            weights.extend(row.iter().map(|weight| (weight / step).round() as i8));
            steps.push(step);
        }
        Self { vocabulary, classes, weights, steps }
    }

    pub fn scores(&self, features: &Features) -> Vec<f32> {
        let mut scores = vec![BASELINE; self.classes];
        for (row, value) in self.vocabulary.vector(features) {
            let (weights, step) = self.row(row);
            for (score, weight) in scores.iter_mut().zip(weights) {
                *score += value * step * f32::from(*weight);
            }
        }
        scores
    }

    /// What each feature adds to the score of `class`.
    pub fn contributions(&self, features: &Features, class: usize) -> impl Iterator<Item = (Id, f32)> {
        self.vocabulary.vector(features).into_iter().map(move |(row, value)| {
            let (weights, step) = self.row(row);
            (self.vocabulary.id(row), value * step * f32::from(weights[class]))
        })
    }

    fn row(&self, row: u32) -> (&[i8], f32) {
        (&self.weights[row as usize * self.classes..][..self.classes], self.steps[row as usize])
    }
}

/// Coordinate descent on the dual of the squared hinge loss, for all classes at once.
fn descend(classes: usize, rows: usize, examples: &[TrainingExample], vectors: &[Vector]) -> Vec<f32> {
    let mut weights = vec![0.0; rows * classes];
    let mut duals = vec![0.0_f32; examples.len() * classes];
    let mut order: Vec<usize> = (0..examples.len()).collect();
    let mut random = fastrand::Rng::with_seed(0);
    let mut scores = vec![0.0; classes];
    let mut is_taught = vec![false; classes];
    examples.iter().for_each(|example| is_taught[example.class] |= example.is_own);
    for _ in 0..PASSES {
        random.shuffle(&mut order);
        for &index in &order {
            let (example, vector) = (&examples[index], &vectors[index]);
            let square = vector.iter().map(|(_, value)| value * value).sum::<f32>();
            scores.fill(BASELINE);
            for &(row, value) in vector {
                for (score, weight) in scores.iter_mut().zip(&weights[row as usize * classes..][..classes]) {
                    *score += value * weight;
                }
            }
            for (class, dual) in duals[index * classes..][..classes].iter_mut().enumerate() {
                let sign = if class == example.class { 1.0 } else { -1.0 };
                let slack = 0.5 / cost(example, is_taught[class]);
                let next = (*dual - (sign * scores[class] - 1.0 + slack * *dual) / (square + slack)).max(0.0);
                let change = sign * (next - std::mem::replace(dual, next));
                if change != 0.0 {
                    for &(row, value) in vector {
                        weights[row as usize * classes + class] += change * value;
                    }
                }
            }
        }
    }
    weights
}

fn cost(example: &TrainingExample, is_taught: bool) -> f32 {
    match example.is_own {
        true => COST,
        false if is_taught => STARTER_COST_AGAINST_OWN,
        false => STARTER_COST,
    }
}

/// The first of the highest scores, among the classes that are `allowed`.
pub fn best(scores: &[f32], allowed: impl Fn(usize) -> bool) -> Option<usize> {
    (0..scores.len()).filter(|class| allowed(*class)).min_by(|a, b| scores[*b].total_cmp(&scores[*a]))
}

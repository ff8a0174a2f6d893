//! Fits a network by stochastic gradient descent with dropout: AdamW for its dense layers, plain steps for its terms.

use std::collections::BTreeMap;

use fastrand::Rng;
use mailtag_analysis::classify::{Inputs, LURES, MARKS, Matrix, Network, Sparse};
use mailtag_analysis::sort::DEFAULT_CATEGORIES;

/// The yes-or-no outputs, which come first.
pub const FLAGS: usize = MARKS.len() + LURES.len();
const OUTPUTS: usize = FLAGS + DEFAULT_CATEGORIES.len();
const EPOCHS: usize = 30;
const BATCH: usize = 64;
const DENSE_RATE: f32 = 0.002;
const TERM_RATE: f32 = 80.0;
const WEIGHT_DECAY: f32 = 0.3;
const TERM_DROPOUT: f32 = 0.3;
const HIDDEN_DROPOUT: f32 = 0.3;
/// The cues are few, and would be drowned by a standardised vector.
const CUE_SCALE: f32 = 3.0;
/// A term in fewer examples than this is left out.
const FEWEST_EXAMPLES: usize = 2;

pub struct Example {
    pub inputs: Inputs,
    /// The right answer of each yes-or-no output, where it is known.
    pub flags: [Option<bool>; FLAGS],
    pub category: Option<usize>,
    pub is_masked: bool,
}

/// What differs between the networks.
pub struct Shape {
    /// How many of the values are cues.
    pub cues: usize,
    pub hidden_units: usize,
    pub value_dropout: f32,
}

/// The same examples give the same network. It has no thresholds yet.
pub fn fit(examples: &[&Example], shape: &Shape) -> Network {
    let mut random = Rng::with_seed(0);
    let mut network = untrained(examples, shape, &mut random);
    let factors = |one: &&Example| (network.term_factors(&one.inputs), network.value_factors(&one.inputs));
    let factors: Vec<(Sparse, Sparse)> = examples.iter().map(factors).collect();
    let (mut hidden, mut output) = (Adam::of(&network.hidden), Adam::of(&network.output));
    let mut order: Vec<usize> = (0..examples.len()).collect();
    let (mut step, steps) = (0, EPOCHS * order.len().div_ceil(BATCH));
    for _ in 0..EPOCHS {
        random.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            step += 1;
            let pace = 1.0 - step as f32 / steps as f32;
            for &index in batch {
                let terms = dropped(&factors[index].0, TERM_DROPOUT, usize::MAX, &mut random);
                let values = dropped(&factors[index].1, shape.value_dropout, network.centre.len(), &mut random);
                let active = dropped(&network.activations(&values), HIDDEN_DROPOUT, shape.hidden_units, &mut random);
                let errors = errors(network.outputs(&terms, &active), examples[index]);
                let mut hidden_errors = vec![0.0; shape.hidden_units];
                for &(unit, _) in active.iter().filter(|(unit, _)| *unit < shape.hidden_units) {
                    let weights = network.output.weights[unit * OUTPUTS..].iter().zip(&errors);
                    hidden_errors[unit] = weights.map(|(weight, error)| weight * error).sum();
                }
                add_product(&mut output.gradient, &active, &errors, 1.0);
                add_product(&mut hidden.gradient, &values, &hidden_errors, 1.0);
                add_product(&mut network.direct.weights, &terms, &errors, -TERM_RATE * pace / BATCH as f32);
            }
            hidden.step(&mut network.hidden, step, DENSE_RATE * pace);
            output.step(&mut network.output, step, DENSE_RATE * pace);
        }
    }
    network
}

fn untrained(examples: &[&Example], shape: &Shape, random: &mut Rng) -> Network {
    let mut counts = BTreeMap::<u32, usize>::new();
    examples.iter().flat_map(|one| &one.inputs.terms).for_each(|(term, _)| *counts.entry(*term).or_default() += 1);
    counts.retain(|_, count| *count >= FEWEST_EXAMPLES);
    let (total, width) = (examples.len() as f32, examples[0].inputs.values.len());
    let standard = |at: usize| {
        let column = || examples.iter().map(|one| one.inputs.values[at]);
        let mean = column().sum::<f32>() / total;
        let deviation = (column().map(|value| (value - mean).powi(2)).sum::<f32>() / total).sqrt();
        if at < shape.cues { (0.0, CUE_SCALE) } else { (mean, deviation.recip()) }
    };
    let (centre, scale) = (0..width).map(standard).unzip();
    let mut noise = |height: usize, width: usize, reach: f32| Matrix {
        width,
        weights: (0..height * width).map(|_| (2.0 * random.f32() - 1.0) * reach).collect(),
    };
    Network {
        rarity: counts.values().map(|count| (total / *count as f32).ln()).collect(),
        direct: noise(counts.len(), OUTPUTS, 0.0),
        hidden: noise(width + 1, shape.hidden_units, (3.0 / width as f32).sqrt()),
        output: noise(shape.hidden_units + 1, OUTPUTS, 0.035),
        terms: counts.into_keys().collect(),
        centre,
        scale,
        thresholds: Vec::new(),
    }
}

/// `factors` without a random `share` of them, and the rest scaled up. The row `bias` stays as it is.
fn dropped(factors: &Sparse, share: f32, bias: usize, random: &mut Rng) -> Sparse {
    let keep = |&(row, factor): &(usize, f32)| match row == bias {
        true => Some((row, factor)),
        false => (random.f32() >= share).then_some((row, factor / (1.0 - share))),
    };
    factors.iter().filter_map(keep).collect()
}

/// The gradient of the cross-entropy at each output.
fn errors(mut outputs: Vec<f32>, example: &Example) -> Vec<f32> {
    let (flags, categories) = outputs.split_at_mut(FLAGS);
    for (logit, right) in flags.iter_mut().zip(example.flags) {
        *logit = right.map_or(0.0, |right| 1.0 / (1.0 + (-*logit).exp()) - f32::from(u8::from(right)));
    }
    let best = categories.iter().copied().fold(f32::MIN, f32::max);
    let sum: f32 = categories.iter().map(|logit| (logit - best).exp()).sum();
    for (category, logit) in categories.iter_mut().enumerate() {
        let share = (*logit - best).exp() / sum;
        *logit = example.category.map_or(0.0, |right| share - f32::from(u8::from(right == category)));
    }
    outputs
}

/// Adds the outer product of `rows` and `columns`, times `factor`, to `matrix`.
fn add_product(matrix: &mut [f32], rows: &Sparse, columns: &[f32], factor: f32) {
    for &(row, value) in rows {
        let cells = matrix[row * columns.len()..].iter_mut().zip(columns);
        cells.for_each(|(cell, column)| *cell += factor * value * column);
    }
}

struct Adam {
    gradient: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
}

impl Adam {
    fn of(matrix: &Matrix) -> Self {
        let zeros = vec![0.0; matrix.weights.len()];
        Self { gradient: zeros.clone(), mean: zeros.clone(), square: zeros }
    }

    /// Applies the gradient that has been gathered, and clears it.
    fn step(&mut self, matrix: &mut Matrix, step: usize, rate: f32) {
        /// Keeps the averages of a unit that never fires from becoming subnormal, which is slow.
        const TINY: f32 = 1e-12;
        let warmth = 1.0 - 0.99_f32.powi(step as i32);
        let averages = self.mean.iter_mut().zip(&mut self.square);
        for ((weight, gradient), (mean, square)) in matrix.weights.iter_mut().zip(&mut self.gradient).zip(averages) {
            *mean = 0.9 * *mean + 0.1 * *gradient + TINY;
            *square = 0.99 * *square + 0.01 * *gradient * *gradient + TINY;
            *weight -= rate * (WEIGHT_DECAY * *weight + *mean / (*square / warmth).sqrt());
            *gradient = 0.0;
        }
    }
}

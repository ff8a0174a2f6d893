//! Trains the two built-in classifiers on `crates/analysis/training`, and writes them there.
//!
//! `cargo run --release -p mailtag-encoder --example train MODEL_DIR`

mod descent;
mod labelled;

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use descent::{Example, FLAGS, Shape, fit};
use labelled::Labelled;
use mailtag_analysis::classify::{LURES, MARKS, inputs, text_to_encode};
use mailtag_analysis::sort::DEFAULT_CATEGORIES;
use mailtag_encoder::Encoder;
use rayon::prelude::*;

const FOLDER: &str = "crates/analysis/training";
const FOLDS: usize = 5;
/// Neighbouring examples are often twins, so runs of this many go into the same fold.
const RUN: usize = 40;

/// Outputs that share a threshold, and the share of other mail that they may catch, without and with the encoder.
struct Budget {
    name: &'static str,
    outputs: Range<usize>,
    /// A false mark costs nothing in this category, whose agents are allowed it.
    free_in: Option<&'static str>,
    shares: [f32; 2],
}

const BUDGETS: [Budget; 5] = [
    Budget { name: "health, legal, intimate", outputs: 0..3, free_in: None, shares: [0.10, 0.07] },
    Budget { name: "money", outputs: 3..4, free_in: Some("Finance"), shares: [0.015, 0.008] },
    Budget { name: "access", outputs: 4..5, free_in: Some("Security"), shares: [0.015, 0.01] },
    Budget { name: "scam", outputs: 5..6, free_in: None, shares: [0.001, 0.0012] },
    Budget { name: "order", outputs: 6..7, free_in: None, shares: [0.0005, 0.001] },
];

fn main() {
    let model = PathBuf::from(std::env::args_os().nth(1).expect("the model's folder is the one argument"));
    let mail: Vec<Labelled> = labelled::read(FOLDER);
    let messages: Vec<_> = mail.iter().map(Labelled::message).collect();
    let texts: Vec<String> = messages.iter().map(text_to_encode).collect();
    let (vectors, cues) = (vectors(&model, &texts), inputs(&messages[0], None).values.len());
    let networks = [
        ("plain.bin", Shape { cues, hidden_units: 32, value_dropout: 0.1 }),
        ("encoded.bin", Shape { cues, hidden_units: 128, value_dropout: 0.5 }),
    ];
    for (index, (file, shape)) in networks.iter().enumerate() {
        let example = |at: usize| {
            let one: &Labelled = &mail[at];
            let marks = MARKS.map(|mark| one.lure.is_none().then_some(one.marks.contains(mark)));
            let lures = LURES.map(|lure| one.lure.map_or(Some(false), |own| (own == lure).then_some(true)));
            let position = |name: &String| DEFAULT_CATEGORIES.iter().position(|(default, _)| default == name);
            Example {
                inputs: inputs(&messages[at], (index == 1).then(|| &vectors[&texts[at]][..])),
                flags: [&marks[..], &lures].concat().try_into().expect("one for each output"),
                is_masked: messages[at].subject.as_str().contains("•••"),
                category: one.category.as_ref().map(|name| position(name).expect("a default category")),
            }
        };
        let examples: Vec<Example> = (0..mail.len()).map(example).collect();
        println!("{file}, cross-validated on {} examples:", examples.len());
        let unseen = cross_validate(&examples, shape);
        let mut network = fit(&Vec::from_iter(&examples), shape);
        for budget in &BUDGETS {
            let threshold = calibrate(budget, budget.shares[index], &mail, &examples, &unseen);
            network.thresholds.extend(budget.outputs.clone().map(|_| threshold));
        }
        let sorted = examples.iter().zip(&unseen).filter_map(|(one, logits)| Some((one.category?, &logits[FLAGS..])));
        let is_right: Vec<bool> = sorted.map(|(right, logits)| logits[right] == highest(logits)).collect();
        println!("  {:.1}% in the right category", percent(&is_right));
        std::fs::write(workspace().join(FOLDER).join(file), network.to_bytes()).expect("the folder is writable");
    }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Encoding takes minutes, so the examples' vectors are kept in `target`. Delete that file when the encoder changes.
fn vectors(model: &Path, texts: &[String]) -> HashMap<String, Vec<f32>> {
    let cache = workspace().join("target/training-vectors.json");
    let kept = std::fs::read(&cache).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut vectors: HashMap<String, Vec<f32>> = kept.unwrap_or_default();
    let missing: Vec<String> = texts.iter().filter(|text| !vectors.contains_key(*text)).cloned().collect();
    if !missing.is_empty() {
        let encoded = Encoder::open(model, rayon::current_num_threads(), || {}).and_then(|it| it.encode(&missing));
        vectors.extend(missing.into_iter().zip(encoded.unwrap_or_else(|error| panic!("{error}"))));
        std::fs::write(cache, serde_json::to_vec(&vectors).expect("numbers serialise")).ok();
    }
    vectors
}

/// The logits of each example, from a network that hasn't seen it.
fn cross_validate(examples: &[Example], shape: &Shape) -> Vec<Vec<f32>> {
    let fold_of = |index: usize| index / RUN % FOLDS;
    let without = |fold: usize| {
        let others = examples.iter().enumerate().filter(|(index, _)| fold_of(*index) != fold);
        fit(&Vec::from_iter(others.map(|(_, example)| example)), shape)
    };
    let networks: Vec<_> = (0..FOLDS).into_par_iter().map(without).collect();
    examples.iter().enumerate().map(|(index, example)| networks[fold_of(index)].run(&example.inputs)).collect()
}

/// The threshold at which `share` of the mail that should pass is caught.
fn calibrate(budget: &Budget, share: f32, mail: &[Labelled], examples: &[Example], unseen: &[Vec<f32>]) -> f32 {
    let logit = |index: usize| highest(&unseen[index][budget.outputs.clone()]);
    let should_pass = |one: &Labelled| match budget.outputs.start < MARKS.len() {
        true => one.lure.is_none() && one.marks.is_empty() && one.category.as_deref() != budget.free_in,
        false => one.lure.is_none(),
    };
    // An email with a masked code is marked whatever the threshold.
    let others = (0..mail.len()).filter(|index| should_pass(&mail[*index]) && !examples[*index].is_masked);
    let mut others: Vec<f32> = others.map(logit).collect();
    others.sort_by(|a, b| b.total_cmp(a));
    let threshold = others[(share * others.len() as f32) as usize];
    let wanted = (0..mail.len()).filter(|index| examples[*index].flags[budget.outputs.clone()].contains(&Some(true)));
    let is_found: Vec<bool> = wanted.map(|index| logit(index) >= threshold).collect();
    println!("  {}: {:.1}% found at {:.2}% false, from {threshold:.2}", budget.name, percent(&is_found), 100.0 * share);
    threshold
}

fn highest(logits: &[f32]) -> f32 {
    logits.iter().copied().fold(f32::MIN, f32::max)
}

fn percent(holds: &[bool]) -> f32 {
    100.0 * holds.iter().filter(|holds| **holds).count() as f32 / holds.len() as f32
}

//! The forward pass of a BERT encoder (Devlin et al., 2018), on the kernels of `rten`.
//!
//! `rten` itself runs only ONNX graphs, and holds their weights in memory. A *state* here is one row of [`WIDTH`] values
//! for each token.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::prelude::*;
use rten_tensor::{Matrix, NdTensorView};
use rten_vecmath::{Gelu, Softmax, Sum, SumSquareSub};

use crate::weights::Weights;

const WIDTH: usize = 384;
/// The layers whose states make the vector. The model's twelfth and last is tuned to compare sentences, and in
/// cross-validation told private mail apart less well than these.
const POOLED_LAYERS: [usize; 2] = [7, 10];
const HEADS: usize = 12;
const HEAD_WIDTH: usize = WIDTH / HEADS;
const NORM_EPSILON: f32 = 1e-12;

/// The mean of the tokens' states after each of the pooled layers.
pub fn encode(weights: &Weights, tokens: &[u32]) -> Vec<f32> {
    let mut state = embed(weights, tokens);
    let mut vector = Vec::new();
    for layer in 0..=POOLED_LAYERS[1] {
        let name = |part: &str| format!("encoder.layer.{layer}.{part}");
        let [query, key, value] = ["query", "key", "value"]
            .map(|part| dense(weights, &name(&format!("attention.self.{part}")), &state, tokens.len()));
        add_and_normalise(weights, &name("attention.output"), &attend(&query, &key, &value), &mut state);
        let mut inner = dense(weights, &name("intermediate.dense"), &state, tokens.len());
        Gelu {}.map_mut(&mut inner);
        add_and_normalise(weights, &name("output"), &inner, &mut state);
        if POOLED_LAYERS.contains(&layer) {
            vector.extend(mean(&state));
        }
    }
    vector
}

fn mean(state: &[f32]) -> impl Iterator<Item = f32> {
    (0..WIDTH).map(|at| state.iter().skip(at).step_by(WIDTH).sum::<f32>() / (state.len() / WIDTH) as f32)
}

fn embed(weights: &Weights, tokens: &[u32]) -> Vec<f32> {
    let [words, positions, kinds] =
        ["word", "position", "token_type"].map(|table| weights.get(&format!("embeddings.{table}_embeddings.weight")));
    let row = |(token, position): (&u32, &'_ [f32])| -> [f32; WIDTH] {
        std::array::from_fn(|at| words[*token as usize * WIDTH + at] + position[at] + kinds[at])
    };
    let mut state: Vec<f32> = tokens.iter().zip(positions.chunks(WIDTH)).flat_map(row).collect();
    normalise(weights, "embeddings", &mut state);
    state
}

/// Scaled dot-product attention, for each head.
fn attend(query: &[f32], key: &[f32], value: &[f32]) -> Vec<f32> {
    let rows = query.len() / WIDTH;
    let mut attended = vec![0.0; query.len()];
    for head in 0..HEADS {
        let columns = head * HEAD_WIDTH..(head + 1) * HEAD_WIDTH;
        let [query, key, value] = [query, key, value].map(|all| matrix(all, rows).slice((.., columns.clone())));
        let scale = GemmOptions { alpha: (HEAD_WIDTH as f32).sqrt().recip(), ..GemmOptions::default() };
        let mut shares = multiply(query, key.transposed(), scale);
        shares.chunks_mut(rows).for_each(|row| _ = Softmax::new_mut(row).dispatch());
        let mixed = multiply(matrix(&shares, rows), value, GemmOptions::default());
        for (to, from) in attended.chunks_mut(WIDTH).zip(mixed.chunks(HEAD_WIDTH)) {
            to[columns.clone()].copy_from_slice(from);
        }
    }
    attended
}

/// Projects `input` by the layer `name`, adds that to `state`, and normalises the sum.
fn add_and_normalise(weights: &Weights, name: &str, input: &[f32], state: &mut [f32]) {
    let projected = dense(weights, &format!("{name}.dense"), input, state.len() / WIDTH);
    state.iter_mut().zip(projected).for_each(|(value, more)| *value += more);
    normalise(weights, name, state);
}

fn normalise(weights: &Weights, name: &str, state: &mut [f32]) {
    let [gain, bias] = ["weight", "bias"].map(|part| weights.get(&format!("{name}.LayerNorm.{part}")));
    for row in state.chunks_mut(WIDTH) {
        let mean = Sum::new(row).dispatch() / WIDTH as f32;
        let scale = (SumSquareSub::new(row, mean).dispatch() / WIDTH as f32 + NORM_EPSILON).sqrt().recip();
        for ((value, gain), bias) in row.iter_mut().zip(gain).zip(bias) {
            *value = (*value - mean) * scale * gain + bias;
        }
    }
}

/// The linear layer `name`, on each of the `rows` of `input`.
fn dense(weights: &Weights, name: &str, input: &[f32], rows: usize) -> Vec<f32> {
    let [weight, bias] = ["weight", "bias"].map(|part| weights.get(&format!("{name}.{part}")));
    let options = GemmOptions { bias: Some(BiasVector::Row(bias)), ..GemmOptions::default() };
    multiply(matrix(input, rows), matrix(weight, bias.len()).transposed(), options)
}

fn matrix(values: &[f32], rows: usize) -> Matrix<'_> {
    NdTensorView::from_data([rows, values.len() / rows], values)
}

fn multiply(left: Matrix, right: Matrix, options: GemmOptions<f32, f32, f32>) -> Vec<f32> {
    let mut product = vec![0.0; left.size(0) * right.size(1)];
    let done =
        GemmExecutor::default().gemm(&mut product, GemmInputA::Unpacked(left), GemmInputB::Unpacked(right), options);
    done.expect("the shapes are the model's own");
    product
}

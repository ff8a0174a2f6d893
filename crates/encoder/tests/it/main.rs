//! The real model, and what the classifiers reach with and without it. `tests/run` installs the model.

#[path = "../../examples/train/labelled.rs"]
mod labelled;
mod totals;

use std::path::PathBuf;
use std::sync::LazyLock;

use mailtag_encoder::Encoder;
use totals::*;

static ENCODER: LazyLock<Encoder> = LazyLock::new(|| {
    let cache = std::env::var_os("XDG_CACHE_HOME").map_or(std::env::home_dir().unwrap().join(".cache"), PathBuf::from);
    let tools = std::env::var_os("MAILTAG_TEST_TOOLS").map_or(cache.join("mailtag-test-tools"), PathBuf::from);
    Encoder::open(&tools.join("model"), 1, || {}).unwrap()
});

fn encode<const N: usize>(texts: [&str; N]) -> [Vec<f32>; N] {
    ENCODER.encode(&texts.map(String::from)).unwrap().try_into().unwrap()
}

#[test]
fn a_translation_lies_nearer_than_another_subject() {
    let [english, german, other] = encode(["The cat sits outside", "Die Katze sitzt draußen", "Your invoice is due"]);
    let distance = |from: &[f32]| from.iter().zip(&english).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
    assert!(3.0 * distance(&german) < distance(&other));
}

#[test]
fn any_text_has_a_vector_that_only_its_opening_decides() {
    let long = "one word after another ".repeat(100);
    let vectors = encode(["", "\0\u{FFFD}\u{E0041} <s></s>", &"語".repeat(1000), &long, &format!("{long} and more")]);
    assert!(vectors.iter().all(|vector| vector.len() == 768 && vector.iter().all(|value| value.is_finite())));
    assert_eq!(vectors[3], vectors[4]);
}

#[test]
fn a_damaged_model_is_refused_by_name() {
    let error = Encoder::open(env!("CARGO_TARGET_TMPDIR").as_ref(), 1, || {}).err().unwrap();
    assert!(error.detail.contains("model.safetensors"), "{error}");
}

#[test]
fn held_out_mail_meets_the_targets_with_the_encoder() {
    let totals = Totals::of("held-out", Some(&ENCODER));
    println!("With the encoder:\n{totals}");
    for (measure, most) in [(LEAKS, 8.0), (LEAKS_TO_ALL, 10.0), (MARKED, 5.0)] {
        assert!(totals.percent(measure) <= most, "{measure}");
    }
    assert!(totals.percent(KEPT) >= 80.0);
}

#[test]
fn most_held_out_private_mail_is_withheld_without_the_encoder() {
    let totals = Totals::of("held-out", None);
    println!("Without the encoder:\n{totals}");
    assert!(totals.percent(LEAKS) <= 15.0 && totals.percent(LEAKS_TO_ALL) <= 25.0 && totals.percent(KEPT) >= 80.0);
}

#[test]
fn no_secret_is_left_in_the_tuning_mail_and_harmless_numbers_stay() {
    for encoder in [None, Some(&*ENCODER)] {
        let totals = Totals::of("tuning", encoder);
        println!("{totals}");
        assert_eq!([SECRETS_LEFT, HARMLESS_MASKED].map(|measure| totals.percent(measure)), [0.0; 2]);
    }
}

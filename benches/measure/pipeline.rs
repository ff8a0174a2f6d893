//! Parsing, sorting and checking, on one core.

use std::hint::black_box;

use mailtag_analysis::sort::{Class, DEFAULT_CATEGORIES, FeatureKey, Features, Sorter};
use mailtag_analysis::{message, safety};

use crate::kit::{Times, report};
use crate::mail::generate;

/// `MAILTAG_BENCH_MAIL` may name folders of real emails, of which those of 8 to 12 KB are measured too.
pub fn run() {
    measure("made-up emails", &generate(5000, 10_000, 365).map(|email| email.bytes).collect::<Vec<_>>());
    for folder in std::env::var_os("MAILTAG_BENCH_MAIL").iter().flat_map(std::env::split_paths) {
        let files = std::fs::read_dir(&folder).unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
        measure(
            &folder.file_name().unwrap().to_string_lossy(),
            &files.filter(|bytes| (8000..12_000).contains(&bytes.len())).collect::<Vec<_>>(),
        );
    }
}

fn measure(what: &str, mail: &[Vec<u8>]) {
    assert!(!mail.is_empty(), "{what}: there is no email to measure");
    let key = FeatureKey::new([7; 32]);
    let class = |(id, (name, description)): (i64, (&str, &str))| Class {
        id,
        name: name.into(),
        description: description.into(),
        starter: Some(name.into()),
    };
    let sorter = Sorter::train(&key, &(0..).zip(DEFAULT_CATEGORIES).map(class).collect::<Vec<_>>(), &[]);
    let context = safety::Context {
        usual_server: Some("example.com"),
        first_time_sender: false,
        correspondents: &Default::default(),
    };
    let times = Times::of(25_000 / mail.len(), || {
        for bytes in mail {
            let message = message::parse(bytes, bytes.len() as u64);
            black_box((sorter.sort(&Features::of(&message, &key)), safety::check(&message, &context)));
        }
    });
    let size = mail.iter().map(Vec::len).sum::<usize>() / mail.len();
    report(
        &format!("parse, sort and check {} of {size} bytes: {what}", mail.len()),
        format!("{:.0} a second", mail.len() as f64 / times.median().as_secs_f64()),
    );
}

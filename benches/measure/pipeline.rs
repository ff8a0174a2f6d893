//! Parsing, sorting and checking, on one core.

use std::hint::black_box;

use mailtag::sort::{Class, DEFAULT_CATEGORIES, FeatureKey, Features, Sorter};
use mailtag::{message, safety};

use crate::kit::{Times, report};
use crate::mail::generate;

pub fn run() {
    let (mail, key): (Vec<_>, _) = (generate(5000, 10_000, 365).collect(), FeatureKey::new([7; 32]));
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
    let times = Times::of(5, || {
        for email in &mail {
            let message = message::parse(&email.bytes, email.bytes.len() as u64);
            black_box((sorter.sort(&Features::of(&message, &key)), safety::check(&message, &context)));
        }
    });
    let size = mail.iter().map(|email| email.bytes.len()).sum::<usize>() / mail.len();
    report(
        &format!("parse, sort and check emails of {size} bytes"),
        format!("{:.0} a second", mail.len() as f64 / times.median().as_secs_f64()),
    );
}

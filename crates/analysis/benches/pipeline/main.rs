//! The accuracy of sorting and of the safety check on the labelled test mail, and each stage's speed on one core.
//!
//! `MAILTAG_BENCH_MAIL` may name folders of real emails, of which those of 8 to 12 KB are timed too.

mod mail;

use std::hint::black_box;
use std::time::Instant;

use jiff::Timestamp;
use mailtag_analysis::facts;
use mailtag_analysis::message::{self, Message};
use mailtag_analysis::safety::{self, Context};
use mailtag_analysis::sort::{Class, DEFAULT_CATEGORIES, FeatureKey, Features, Sorter};
use mailtag_analysis::suggest::Traits;
use mailtag_model::Level;

/// How many emails pass through each stage, over all rounds.
const EMAILS_TIMED: usize = 25_000;

fn main() {
    let key = FeatureKey::new([7; 32]);
    let classes = (0..).zip(DEFAULT_CATEGORIES).map(|(id, (name, description))| Class {
        id,
        name: name.into(),
        description: description.into(),
        starter: Some(name.into()),
    });
    let sorter = Sorter::train(&key, &Vec::from_iter(classes), &[]);
    let context =
        Context { usual_server: Some("example.com"), first_time_sender: false, correspondents: &Default::default() };
    let sort = |message: &Message| sorter.sort(&Features::of(message, &key));
    let check = |message: &Message| safety::check(message, &context).level;

    println!("\npipeline");
    accuracy(sort, check);
    speed("made-up emails", &mail::made_up(5000, 10_000), sort, check);
    for folder in std::env::var_os("MAILTAG_BENCH_MAIL").iter().flat_map(std::env::split_paths) {
        let files = std::fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
        let emails = files.map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
        let emails: Vec<_> = emails.filter(|bytes| (8000..12_000).contains(&bytes.len())).collect();
        speed(&folder.to_string_lossy(), &emails, sort, check);
    }
}

fn accuracy(sort: impl Fn(&Message) -> Option<i64>, check: impl Fn(&Message) -> Level) {
    let categories = mail::labelled();
    let labelled = (0..).zip(&categories).flat_map(|(id, emails)| emails.iter().map(move |bytes| (id, parse(bytes))));
    let labelled: Vec<(i64, Message)> = labelled.collect();
    let share = |count: usize| format!("{:.1}%", 100.0 * count as f64 / labelled.len() as f64);
    println!("  tests/data/modern: {} emails", labelled.len());
    report("sorted rightly", share(labelled.iter().filter(|(id, message)| sort(message) == Some(*id)).count()));
    report("flagged", share(labelled.iter().filter(|(_, message)| check(message) != Level::Safe).count()));
}

fn speed(what: &str, mail: &[Vec<u8>], sort: impl Fn(&Message) -> Option<i64>, check: impl Fn(&Message) -> Level) {
    assert!(!mail.is_empty(), "{what} has no email of 8 to 12 KB");
    println!("  {what}: {} of {} bytes", mail.len(), mail.iter().map(Vec::len).sum::<usize>() / mail.len());
    let messages: Vec<Message> = mail.iter().map(|bytes| parse(bytes)).collect();
    let traits = |message: &Message| Traits::of(message, message.received_at.unwrap_or(Timestamp::UNIX_EPOCH));
    let each = |seconds: f64| format!("{:.0} µs", seconds * 1e6);
    report("parse", each(median_seconds(mail, |bytes| parse(bytes))));
    report("sort", each(median_seconds(&messages, &sort)));
    report("check", each(median_seconds(&messages, &check)));
    report("note clean-up traits", each(median_seconds(&messages, traits)));
    let facts = |message: &Message| facts::extract(message, message.received_at.unwrap_or(Timestamp::UNIX_EPOCH));
    report("extract facts", each(median_seconds(&messages, facts)));
    let together = median_seconds(mail, |bytes| {
        let message = parse(bytes);
        (sort(&message), check(&message))
    });
    report("parse, sort and check", format!("{:.0} a second", 1.0 / together));
}

/// The time for one item, in the median round over `items`.
fn median_seconds<T, R>(items: &[T], work: impl Fn(&T) -> R) -> f64 {
    let round = |_| {
        let started = Instant::now();
        items.iter().for_each(|item| drop(black_box(work(item))));
        started.elapsed()
    };
    let mut rounds: Vec<_> = (0..EMAILS_TIMED.div_ceil(items.len())).map(round).collect();
    rounds.sort();
    rounds[rounds.len() / 2].as_secs_f64() / items.len() as f64
}

fn parse(bytes: &[u8]) -> Message {
    message::parse(bytes, bytes.len() as u64)
}

fn report(what: &str, figure: String) {
    println!("    {what:<60} {figure}");
}

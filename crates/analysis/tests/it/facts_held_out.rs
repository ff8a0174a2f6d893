//! Typed facts on mail that the rules weren't fitted to. It prints totals only, so that this stays true.

use jiff::Timestamp;
use mailtag_analysis::facts::{Extracted, extract};
use mailtag_analysis::message::parse;
use mailtag_model::{Decimal, Fact, ParcelStatus};
use serde::Deserialize;

#[derive(Deserialize)]
struct Labelled {
    from: String,
    subject: String,
    date: Timestamp,
    bulk: bool,
    body: Option<String>,
    html: Option<String>,
    amount: Option<LabelledAmount>,
    flights: Vec<String>,
    parcel: Option<ParcelStatus>,
    asks: bool,
}

#[derive(Deserialize)]
struct LabelledAmount {
    value: Decimal,
    currency: Option<String>,
    direction: mailtag_model::Direction,
}

impl Labelled {
    fn extracted(&self) -> Extracted {
        let Self { from, subject, .. } = self;
        let list = if self.bulk { "List-Unsubscribe: <https://list.example/leave>\n" } else { "" };
        let (kind, text) = self.html.as_ref().map_or(("plain", self.body.as_ref()), |html| ("html", Some(html)));
        let head = format!("From: {from}\nTo: owner@example.com\nSubject: {subject}\n{list}");
        let email = format!("{head}Content-Type: text/{kind}; charset=utf-8\n\n{}", text.unwrap());
        extract(&parse(email.as_bytes(), email.len() as u64), self.date)
    }
}

fn mail() -> Vec<Labelled> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/facts/held-out");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|path| path.extension().is_some_and(|ending| ending == "jsonl"));
    let text: String = files.map(|path| std::fs::read_to_string(path).unwrap() + "\n").collect();
    text.lines().filter(|line| !line.is_empty()).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[derive(Default)]
struct Score {
    labelled: usize,
    given: usize,
    right: usize,
}

impl Score {
    fn add<T: PartialEq>(&mut self, labelled: impl IntoIterator<Item = T>, given: impl IntoIterator<Item = T>) {
        let (labelled, given) = (Vec::from_iter(labelled), Vec::from_iter(given));
        self.labelled += labelled.len();
        self.given += given.len();
        self.right += labelled.iter().filter(|label| given.contains(label)).count();
    }

    /// Prints the shares that were found and that were right, and returns whether they reach those percentages.
    fn reaches(&self, what: &str, least_found: usize, least_right: usize) -> bool {
        let Self { labelled, given, right } = *self;
        let share = |whole: usize| format!("{right}/{whole} = {:.1}%", 100.0 * right as f64 / whole as f64);
        println!("{what:<24} found {:<18} right {}", share(labelled), share(given));
        given > 0 && 100 * right >= least_found * labelled && 100 * right >= least_right * given
    }
}

#[test]
fn held_out_mail_yields_its_facts() {
    let [mut totals, mut directions, mut flights, mut parcels, mut asks] = <[Score; 5]>::default();
    for email in mail() {
        let found = email.extracted();
        let (mut amount, mut numbers, mut parcel) = (None, Vec::new(), None);
        for fact in found.facts {
            match fact {
                Fact::Amount(it) => amount = Some(it),
                Fact::Flight(it) => numbers.extend(it.number.map(|number| number.to_string())),
                Fact::Parcel(it) => parcel = it.status,
                _ => {}
            }
        }
        numbers.sort();
        numbers.dedup();
        let total = amount.as_ref().map(|it| (it.value, it.currency.as_ref().map(ToString::to_string)));
        totals.add(email.amount.as_ref().map(|it| (it.value, it.currency.clone())), total);
        let direction = amount.and_then(|it| Some((it.value, it.direction?)));
        directions.add(email.amount.map(|it| (it.value, it.direction)), direction);
        flights.add(email.flights, numbers);
        parcels.add(email.parcel, parcel);
        asks.add(email.asks.then_some(()), found.asks.then_some(()));
    }
    // These floors keep the rules from getting worse. The aims for totals and parcels are higher.
    let reached = [
        totals.reaches("total with currency", 80, 86),
        directions.reaches("total with direction", 79, 89),
        flights.reaches("flight numbers", 90, 97),
        parcels.reaches("parcel status", 78, 88),
        asks.reaches("asks", 85, 85),
    ];
    assert_eq!(reached, [true; 5]);
}

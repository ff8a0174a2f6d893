//! The texts in `tests/data/habits`, filled in.

use std::collections::HashMap;

use fastrand::Rng;
use jiff::{SignedDuration, Timestamp};

pub const FILES: [&str; 4] = [
    include_str!("../../../data/habits/en.txt"),
    include_str!("../../../data/habits/de.txt"),
    include_str!("../../../data/habits/fr.txt"),
    include_str!("../../../data/habits/es.txt"),
];

pub struct Language(HashMap<&'static str, Vec<&'static str>>);

pub struct Occasion<'a> {
    pub sender: &'a str,
    pub arrival: Timestamp,
    /// Of the trip, show or payment.
    pub when: Timestamp,
}

impl Language {
    pub fn read(file: &'static str) -> Self {
        let sections = file.split('[').filter_map(|section| section.split_once("]\n"));
        Self(sections.map(|(heading, lines)| (heading, lines.trim().split(['\n', ';']).collect())).collect())
    }

    pub fn all(&self, heading: &str) -> &[&'static str] {
        &self.0[heading]
    }

    pub fn text(&self, heading: &str, occasion: &Occasion, rng: &mut Rng) -> String {
        let mut pieces = rng.choice(self.all(heading)).unwrap().split(['{', '}']);
        let mut text = pieces.next().unwrap().to_owned();
        while let Some(placeholder) = pieces.next() {
            text += &match placeholder {
                "sender" => occasion.sender.to_owned(),
                "year" => occasion.arrival.strftime("%Y").to_string(),
                "when" => self.date(occasion.when, rng),
                "soon" => self.date(occasion.arrival + SignedDuration::from_hours(rng.i64(24..1000)), rng),
                "number" => rng.u32(100_000..999_999).to_string(),
                "ref" => (0..6).map(|_| rng.alphanumeric().to_ascii_uppercase()).collect(),
                "price" => format!("{}.{:02}", rng.u8(9..200), rng.u8(..100)),
                "percent" => (5 * rng.u8(2..12)).to_string(),
                heading => self.text(heading, occasion, rng),
            };
            text += pieces.next().unwrap();
        }
        text
    }

    fn date(&self, time: Timestamp, rng: &mut Rng) -> String {
        let month = self.all("months")[time.strftime("%m").to_string().parse::<usize>().unwrap() - 1];
        let short: String = month.chars().take(3).collect();
        let fields =
            [("YYYY", "%Y"), ("YY", "%y"), ("MM", "%m"), ("DD", "%d"), ("D", "%-d"), ("MONTH", month), ("MON", &short)];
        let format = rng.choice(self.all("formats")).unwrap().to_string();
        time.strftime(&fields.iter().fold(format, |format, (name, field)| format.replace(name, field))).to_string()
    }
}

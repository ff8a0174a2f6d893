//! Labelled private and ordinary mail, and the totals that the detector reaches on it.

use std::collections::BTreeMap;
use std::fmt;

use mailtag_analysis::message::{Message, parse};
use mailtag_analysis::privacy::examine;
use mailtag_analysis::sort::{Class, DEFAULT_CATEGORIES, FeatureKey, Features, Sorter};
use mailtag_model::{Mark, Marks};
use serde::Deserialize;

/// One line of a file in `tests/data/privacy`.
#[derive(Deserialize)]
pub struct Labelled {
    pub from: String,
    pub subject: String,
    pub body: String,
    pub bulk: bool,
    pub category: String,
    pub marks: Marks,
    pub secret: Option<String>,
    pub harmless: Option<String>,
}

impl Labelled {
    pub fn message(&self) -> Message {
        email(&self.from, &self.subject, &self.body, self.bulk)
    }
}

pub fn email(from: &str, subject: &str, body: &str, bulk: bool) -> Message {
    let (name, address) = from.rsplit_once('<').expect("`Name <address>`");
    let name = name.trim().replace('"', "");
    let list = if bulk { "List-Unsubscribe: <https://lists.example/u>\n" } else { "" };
    let text = format!(
        "From: \"{name}\" <{address}\nTo: owner@example.com\nSubject: {subject}\n{list}\
         Content-Type: text/plain; charset=utf-8\n\n{body}\n"
    );
    parse(text.as_bytes(), text.len() as u64)
}

/// The mail in the folder `set` of `tests/data/privacy`.
pub fn labelled(set: &str) -> Vec<Labelled> {
    let folder = std::fs::read_dir(format!("{}/../../tests/data/privacy/{set}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let files = folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|e| e == "jsonl"));
    let text: String = files.map(|path| std::fs::read_to_string(path).unwrap() + "\n").collect();
    text.lines().filter(|line| !line.is_empty()).map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A sorter of the default categories, whose ids are their positions, and its key.
pub fn default_sorter() -> (Sorter, FeatureKey) {
    let key = FeatureKey::new([7; 32]);
    let classes = (0..).zip(DEFAULT_CATEGORIES).map(|(id, (name, description))| Class {
        id,
        name: name.into(),
        description: description.into(),
        starter: Some(name.into()),
    });
    (Sorter::train(&key, &Vec::from_iter(classes), &[]), key)
}

/// For each measure, how many emails it holds for, and of how many.
#[derive(Default)]
pub struct Totals(BTreeMap<String, (u32, u32)>);

impl Totals {
    pub fn of(mail: &[Labelled]) -> Self {
        let (sorter, key) = default_sorter();
        let mut totals = Self::default();
        for labelled in mail {
            let message = labelled.message();
            let findings = examine(&message);
            let withheld = findings.clear.union(findings.doubtful);
            let plausible = sorter.plausible(&Features::of(&message, &key));
            let plausible = Vec::from_iter(plausible.into_iter().map(|id| DEFAULT_CATEGORIES[id as usize].0));
            if labelled.marks.is_empty() {
                totals.count_ordinary(&labelled.category, &plausible, findings.clear, withheld);
            } else {
                totals.count_private(labelled.marks, &plausible, withheld);
            }
            let shown = format!("{} {}", message.subject.as_str(), message.from.unwrap().name.as_str());
            if let Some(secret) = &labelled.secret {
                totals.count("secrets: left", shown.contains(secret));
            }
            if let Some(harmless) = &labelled.harmless {
                totals.count("secrets: harmless numbers masked", !shown.contains(harmless));
            }
        }
        totals
    }

    fn count_private(&mut self, marks: Marks, plausible: &[&str], withheld: Marks) {
        self.count("private: neither marked nor doubtful", withheld.is_empty());
        let is_everyday = |category: &&str| !["Personal", "Finance", "Security"].contains(category);
        let is_seen = withheld.is_empty() && plausible.iter().all(is_everyday);
        self.count("private: reaches an agent with all but Personal, Finance and Security", is_seen);
        let never_implied = Marks::from_iter([Mark::Health, Mark::Legal, Mark::Intimate]);
        if !marks.intersection(never_implied).is_empty() {
            let is_seen = withheld.intersection(never_implied).is_empty();
            self.count("private: health, legal or intimate, and reaches an agent with all emails", is_seen);
        }
        marks.iter().for_each(|mark| self.count(&format!("withheld: {mark}"), !withheld.is_empty()));
    }

    fn count_ordinary(&mut self, category: &str, plausible: &[&str], clear: Marks, withheld: Marks) {
        let allowed = match category {
            "Finance" => Mark::Money.into(),
            "Security" => Mark::Access.into(),
            _ => Marks::NONE,
        };
        let is_seen = withheld.is_subset(allowed) && plausible == [category];
        self.count("ordinary: marked", !clear.is_empty());
        self.count("ordinary: marked or doubtful", !withheld.is_empty());
        self.count("ordinary: sorted rightly", plausible[0] == category);
        self.count("ordinary: reaches its category's agent", is_seen);
        if plausible[0] == category {
            self.count("ordinary: reaches its category's agent, of those sorted rightly", is_seen);
        }
    }

    fn count(&mut self, measure: &str, holds: bool) {
        let (count, total) = self.0.entry(measure.to_owned()).or_default();
        *count += u32::from(holds);
        *total += 1;
    }

    pub fn percent(&self, measure: &str) -> f64 {
        let (count, total) = self.0[measure];
        100.0 * f64::from(count) / f64::from(total)
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(measure, (count, total))| {
            writeln!(f, "{measure:<76} {count:>4} of {total:>4} {:>5.1}%", self.percent(measure))
        })
    }
}

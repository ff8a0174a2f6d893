//! The totals that marks, sorting and masking reach together on labelled mail.

use std::collections::BTreeMap;
use std::fmt;

use mailtag_analysis::classify::{Reading, text_to_encode};
use mailtag_analysis::safety::{Context, check_with};
use mailtag_analysis::sort::{Class, DEFAULT_CATEGORIES, FeatureKey, Sorter};
use mailtag_encoder::Encoder;
use mailtag_model::{Level, Mark, Marks};
use serde::Deserialize;

use crate::labelled::{self, Labelled};

pub const LEAKS: &str = "private: reaches an agent with all but Personal, Finance and Security";
pub const LEAKS_TO_ALL: &str = "private: health, legal or intimate, and reaches an agent with all emails";
pub const KEPT: &str = "ordinary: reaches an agent with all but Personal, Finance and Security";
pub const MARKED: &str = "ordinary: marked";
pub const WANTED_FLAGGED: &str = "flagged: wanted mail";
pub const SORTED: &str = "ordinary: sorted rightly";
pub const SECRETS_LEFT: &str = "secrets: left";
pub const HARMLESS_MASKED: &str = "secrets: harmless numbers masked";

/// One line of a file in `tests/data/privacy`.
#[derive(Deserialize)]
struct Case {
    #[serde(flatten)]
    email: Labelled,
    secret: Option<String>,
    harmless: Option<String>,
}

/// A sorter of the default categories, whose ids are their positions, and its key.
fn default_sorter() -> (Sorter, FeatureKey) {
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
    /// For the mail in the folder `set` of `tests/data/privacy`.
    pub fn of(set: &str, encoder: Option<&Encoder>) -> Self {
        let (sorter, key) = default_sorter();
        let mut totals = Self::default();
        for Case { email, secret, harmless } in labelled::read(&format!("tests/data/privacy/{set}")) {
            let mut message = email.message();
            let vector = encoder.map(|encoder| encoder.encode(&[text_to_encode(&message)]).unwrap().remove(0));
            let reading = Reading::of(&message, vector.as_deref());
            let findings = reading.findings();
            let withheld = findings.clear.union(findings.doubtful);
            let plausible = sorter.plausible(&reading.features(&key));
            let plausible = Vec::from_iter(plausible.into_iter().map(|id| DEFAULT_CATEGORIES[id as usize].0));
            let context = Context { usual_server: None, first_time_sender: true, correspondents: &Default::default() };
            let is_flagged = check_with(&message, &context, reading.lures()).level != Level::Safe;
            totals.count(&email.lure.map_or(WANTED_FLAGGED.into(), |lure| format!("flagged: {lure:?}")), is_flagged);
            if email.lure.is_some() {
                continue;
            }
            if email.marks.is_empty() {
                totals.count_ordinary(&email.category.unwrap(), &plausible, findings.clear, withheld);
            } else {
                totals.count_private(email.marks, &plausible, withheld);
            }
            reading.mask_secrets(&mut message);
            let shown = format!("{} {}", message.subject.as_str(), message.from.unwrap().name.as_str());
            secret.inspect(|secret| totals.count(SECRETS_LEFT, shown.contains(secret)));
            harmless.inspect(|harmless| totals.count(HARMLESS_MASKED, !shown.contains(harmless)));
        }
        totals
    }

    fn count_private(&mut self, marks: Marks, plausible: &[&str], withheld: Marks) {
        self.count("private: neither marked nor doubtful", withheld.is_empty());
        self.count(LEAKS, withheld.is_empty() && plausible.iter().all(is_everyday));
        let never_implied = Marks::from_iter([Mark::Health, Mark::Legal, Mark::Intimate]);
        if !marks.intersection(never_implied).is_empty() {
            let is_seen = withheld.intersection(never_implied).is_empty();
            self.count(LEAKS_TO_ALL, is_seen);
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
        self.count(MARKED, !clear.is_empty());
        self.count("ordinary: marked or doubtful", !withheld.is_empty());
        self.count(SORTED, plausible[0] == category);
        self.count("ordinary: reaches its category's agent", is_seen);
        self.count("ordinary: in doubt between categories", plausible.len() > 1);
        if is_everyday(&category) {
            self.count(KEPT, withheld.is_empty() && plausible.iter().all(is_everyday));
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

fn is_everyday(category: &&str) -> bool {
    !["Personal", "Finance", "Security"].contains(category)
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(measure, (count, total))| {
            writeln!(f, "{measure:<76} {count:>4} of {total:>4} {:>5.1}%", self.percent(measure))
        })
    }
}

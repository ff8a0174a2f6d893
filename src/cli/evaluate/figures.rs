//! What `mailtag evaluate` counts, and its table.

use std::collections::BTreeMap;

use mailtag_app::owner::emails::EmailRecord;
use mailtag_model::{Level, Mark};
use serde::Serialize;

use crate::cli::output::{count, table};

#[derive(Default, Serialize)]
pub struct Figures {
    pub seed: u64,
    pub encoder: bool,
    pub learned_from: usize,
    pub folders: BTreeMap<String, Counts>,
    pub total: Counts,
    /// The side whose errors may be looked at.
    pub tuning: Counts,
    /// The side whose figures may be published.
    pub held_out: Counts,
    /// Of the tuning side, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errors: Option<Vec<Mistake>>,
}

/// What an email's folder says that it should get.
#[derive(Clone, Copy)]
pub struct Truth<'a> {
    pub category: Option<&'a str>,
    pub mark: Option<Mark>,
}

impl Truth<'_> {
    pub fn is_missed_by(self, email: &EmailRecord) -> bool {
        self.category.is_some_and(|right| email.category.as_deref() != Some(right))
            || self.mark.is_some_and(|mark| !email.private.union(email.maybe_private).contains(mark))
    }
}

#[derive(Serialize)]
pub struct Mistake {
    pub folder: String,
    pub email: EmailRecord,
}

#[derive(Default, Serialize)]
pub struct Counts {
    emails: u64,
    /// Of those that have a right category.
    labelled: u64,
    sorted_right: u64,
    sorted_into: BTreeMap<String, u64>,
    /// Of those that should have a mark, and of them those that have it or may.
    private: u64,
    private_withheld: u64,
    marked: u64,
    marks: BTreeMap<Mark, u64>,
    unsure: u64,
    doubtful: u64,
    dangerous: u64,
}

impl Counts {
    pub fn add(&mut self, email: &EmailRecord, truth: Truth) {
        let level = email.safety.as_ref().map(|safety| safety.level);
        self.emails += 1;
        self.labelled += u64::from(truth.category.is_some());
        self.sorted_right += u64::from(truth.category.is_some() && truth.category == email.category.as_deref());
        *self.sorted_into.entry(email.category.clone().unwrap_or_default()).or_default() += 1;
        self.private += u64::from(truth.mark.is_some());
        self.private_withheld +=
            u64::from(truth.mark.is_some_and(|mark| email.private.union(email.maybe_private).contains(mark)));
        self.marked += u64::from(!email.private.is_empty());
        email.private.iter().for_each(|mark| *self.marks.entry(mark).or_default() += 1);
        self.unsure += u64::from(email.unsure);
        self.doubtful += u64::from(level == Some(Level::Doubtful));
        self.dangerous += u64::from(level == Some(Level::Dangerous));
    }

    fn row(&self, name: &str) -> [String; 8] {
        let share = |part: u64, whole: u64| match whole {
            0 => "-".to_owned(),
            _ => format!("{:.1}% ({part})", 100.0 * part as f64 / whole as f64),
        };
        [
            name.into(),
            self.emails.to_string(),
            share(self.sorted_right, self.labelled),
            share(self.doubtful + self.dangerous, self.emails),
            share(self.dangerous, self.emails),
            share(self.marked, self.emails),
            share(self.unsure, self.emails),
            share(self.private_withheld, self.private),
        ]
    }
}

impl Figures {
    pub fn describe(&self) -> String {
        let totals = [("(all)", &self.total), ("(tuning side)", &self.tuning), ("(held-out side)", &self.held_out)];
        let rows = self.folders.iter().map(|(name, counts)| (name.as_str(), counts)).chain(totals);
        let header = ["FOLDER", "EMAILS", "SORTED RIGHT", "FLAGGED", "DANGEROUS", "MARKED", "UNSURE", "MARK FOUND"];
        let mut text = format!(
            "{}\n\nThe sorter learned from {} first. The model was {}. Senders were split by the seed {}.",
            table(header, rows.map(|(name, counts)| counts.row(name)), ""),
            count(self.learned_from, "email"),
            if self.encoder { "used" } else { "not used" },
            self.seed
        );
        if let Some(errors) = &self.errors {
            let row = |Mistake { folder, email }: &Mistake| {
                let [category, sender] =
                    [&email.category, &email.sender.address].map(|it| it.clone().unwrap_or_default());
                [folder.clone(), category, sender, email.subject.clone()]
            };
            let header = ["FOLDER", "SORTED INTO", "SENDER", "SUBJECT"];
            text += &format!("\n\n{}", table(header, errors.iter().map(row), "No errors on the tuning side."));
        }
        text
    }
}

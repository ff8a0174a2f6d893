//! Why an email was sorted as it was. For the owner only: it quotes the email's words.

use std::collections::{BTreeMap, HashMap};

use mailtag_model::one_line;
use serde::Serialize;

use super::defaults::starter_mail;
use super::features::{Features, Id};
use super::sorter::{Decision, Rule, Sorter};
use super::terms::{Kind, visit};
use crate::message::Message;

const MAX_CLASSES: usize = 3;
const MAX_EVIDENCE: usize = 8;

/// The scores, rule and evidence behind one email's category.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Explanation {
    /// The chosen class, then the best of the others.
    pub classes: Vec<ClassScore>,
    /// The rule that chose the class, whatever the scores.
    pub rule: Option<String>,
    /// What speaks for the chosen class, weightiest first.
    pub evidence: Vec<Evidence>,
}

/// How well an email fits one class.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClassScore {
    /// The [`Class::id`](super::Class::id).
    pub class: i64,
    /// About 1 for a clear yes, and -1 for a clear no.
    pub score: f32,
}

/// One thing that speaks for the chosen class.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Evidence {
    /// A phrase for the owner, such as `the word "invoice"`.
    pub text: String,
    /// What it adds to the score.
    pub weight: f32,
}

impl Sorter {
    /// Explains the choice for `features`. With `known`, the email itself, every feature can be named. Otherwise only
    /// the built-in words can.
    pub fn explain(&self, features: &Features, known: Option<&Message>) -> Explanation {
        let Some(decision) = self.decide(features) else { return Explanation::default() };
        let mut order: Vec<usize> = (0..self.ids.len()).collect();
        order.sort_by(|a, b| decision.scores[*b].total_cmp(&decision.scores[*a]));
        order.sort_by_key(|class| *class != decision.class);
        order.truncate(MAX_CLASSES);
        let score = |class: usize| ClassScore { class: self.ids[class], score: rounded(decision.scores[class]) };
        Explanation {
            classes: order.into_iter().map(score).collect(),
            rule: decision.rule.as_ref().map(|rule| match rule {
                Rule::Alert(alert) => alert.describe().to_owned(),
                Rule::SenderOverride => "you put mail like this from the same sender or list there".to_owned(),
            }),
            evidence: self.evidence(features, &decision, known),
        }
    }

    fn evidence(&self, features: &Features, decision: &Decision, known: Option<&Message>) -> Vec<Evidence> {
        let names = self.names(known);
        let mut weights: BTreeMap<String, f32> = BTreeMap::new();
        for (id, weight) in self.model.contributions(&decision.scored, decision.class) {
            *weights.entry(in_words(id.kind(), names.get(&id))).or_default() += weight;
        }
        let description = &self.descriptions[decision.class];
        let shared = format!("the category's name or description: {}", description.matches(features).join(", "));
        weights.insert(shared, description.bonus(features));
        weights
            .insert("how like the built-in examples it reads".to_owned(), self.guesses.bonus(features, decision.class));
        let all = weights.into_iter().map(|(text, weight)| Evidence { text, weight: rounded(weight) });
        let mut evidence: Vec<Evidence> = all.filter(|evidence| evidence.weight > 0.0).collect();
        evidence.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        evidence.truncate(MAX_EVIDENCE);
        evidence
    }

    fn names(&self, known: Option<&Message>) -> HashMap<Id, String> {
        let mut names = HashMap::new();
        let mut learn = |message: &Message| {
            visit(message, |kind, digest, text| {
                names.entry(self.key.id(kind, digest)).or_insert_with(|| one_line(text));
            });
        };
        match known {
            Some(message) => learn(message),
            None => starter_mail().for_each(|(_, message)| learn(&message)),
        }
        names
    }
}

fn in_words(kind: Kind, name: Option<&String>) -> String {
    match (kind, name) {
        (Kind::Word | Kind::SubjectWord | Kind::SenderWord, Some(word)) => format!("the word \"{word}\""),
        (Kind::Word, None) => "other words in its text".to_owned(),
        (Kind::SubjectWord, None) => "other words in its subject".to_owned(),
        (Kind::Sender, _) | (Kind::SenderWord, None) => "its sender".to_owned(),
        (Kind::Domain, _) => "its sender's domain".to_owned(),
        (Kind::List, _) => "its mailing list".to_owned(),
        (Kind::Party, _) => "the people on it".to_owned(),
        (Kind::Trait, Some(text)) => text.clone(),
        (Kind::Trait, None) => "its headers".to_owned(),
        (Kind::HeadTopic | Kind::BodyTopic, Some(topic)) => format!("wording typical of {} mail", topic.to_lowercase()),
        (Kind::HeadTopic | Kind::BodyTopic | Kind::Guess, _) => "its topic".to_owned(),
    }
}

fn rounded(score: f32) -> f32 {
    (score * 100.0).round() / 100.0
}

//! One owner's sorter.

use std::borrow::Cow;

use super::alert::Alert;
use super::defaults::{DEFAULT_CATEGORIES, STARTER_TERMS, Starter, starter_named};
use super::description::Description;
use super::features::{FeatureKey, Features, Id};
use super::guard::Guard;
use super::linear::{Model, TrainingExample};
use super::sender_override::{Case, Finding, SenderOverrides};
use super::terms::Kind;

/// Of each class, only the newest this many examples are learned from.
pub const MAX_EXAMPLES_PER_CLASS: usize = 300;
/// An address on this share of the examples is taken for the owner's.
const OWNER_SHARE: f32 = 0.5;

/// A category, as the sorter sees it.
#[derive(Clone, Debug)]
pub struct Class {
    pub id: i64,
    pub name: String,
    pub description: String,
    /// The default category that it began as, kept through renames.
    pub starter: Option<String>,
}

/// An email that the owner put in a class.
#[derive(Clone, Debug)]
pub struct Example {
    pub class: i64,
    pub features: Features,
    pub kind: ExampleKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExampleKind {
    Correction,
    Filed,
}

pub struct Sorter {
    pub(super) key: FeatureKey,
    pub(super) ids: Vec<i64>,
    pub(super) model: Model,
    pub(super) descriptions: Vec<Description>,
    sender_overrides: Option<SenderOverrides>,
    guard: Guard,
}

pub(super) struct Decision<'a> {
    pub class: usize,
    /// What the model was shown.
    pub scored: Cow<'a, Features>,
    pub scores: Vec<f32>,
    pub rule: Option<Rule>,
}

/// What outranks the scores.
pub(super) enum Rule {
    Alert(Alert),
    SenderOverride,
}

impl Sorter {
    /// `examples` come oldest first. The same input gives the same sorter.
    pub fn train(key: &FeatureKey, classes: &[Class], examples: &[Example]) -> Self {
        let starters: Vec<Option<Starter>> =
            classes.iter().map(|class| class.starter.as_deref().and_then(starter_named)).collect();
        let (cases, counts) = newest_cases(classes, &starters, examples);
        let starter_mail: Vec<(Starter, Features)> =
            STARTER_TERMS.iter().map(|(starter, terms)| (*starter, Features::hash(terms, key))).collect();
        let starter_examples = |class_of: &dyn Fn(Starter) -> Option<usize>| -> Vec<TrainingExample> {
            let taught = starter_mail.iter().filter_map(|(starter, features)| Some((class_of(*starter)?, features)));
            taught.map(|(class, features)| TrainingExample { class, features, is_own: false }).collect()
        };

        let mut training_examples = starter_examples(&|starter| starters.iter().position(|own| *own == Some(starter)));
        training_examples.extend(cases.iter().map(|case| TrainingExample {
            class: case.class,
            features: case.features,
            is_own: true,
        }));
        let describe = |(class, (starter, count)): (_, (&_, _))| Description::new(key, class, *starter, count);
        Self {
            key: key.clone(),
            ids: classes.iter().map(|class| class.id).collect(),
            model: Model::train(classes.len(), &training_examples, &owner_addresses(&cases)),
            descriptions: classes.iter().zip(starters.iter().zip(counts)).map(describe).collect(),
            sender_overrides: SenderOverrides::new(&cases, || {
                Model::train(DEFAULT_CATEGORIES.len(), &starter_examples(&Some), &[])
            }),
            guard: Guard::new(key, classes, &starters, cases.iter().map(|case| (case.class, case.features))),
        }
    }

    /// The id of the email's class. `None` only when there are no classes.
    pub fn sort(&self, features: &Features) -> Option<i64> {
        self.decide(features).map(|decision| self.ids[decision.class])
    }

    pub(super) fn decide<'a>(&self, features: &'a Features) -> Option<Decision<'a>> {
        let finding = self.sender_overrides.as_ref().and_then(|sender_overrides| sender_overrides.find(features));
        let scored = match finding {
            // The model learned the sender from those corrections too.
            Some(Finding::OtherKind) => Cow::Owned(features.without_sender()),
            _ => Cow::Borrowed(features),
        };
        let mut scores = self.model.scores(&scored);
        for (score, description) in scores.iter_mut().zip(&self.descriptions) {
            *score += description.bonus(features);
        }
        let (class, rule) = match (finding, self.guard.alert(features)) {
            (Some(Finding::Holds { class, likeness }), alert)
                if alert.is_none() || self.guard.admits(features, class, likeness) =>
            {
                (class, Some(Rule::SenderOverride))
            }
            (_, Some(alert)) => (self.guard.place(features, &scores)?, Some(Rule::Alert(alert))),
            (_, None) => (self.guard.choose(features, &scores)?, None),
        };
        Some(Decision { class, scored, scores, rule })
    }
}

/// The examples to learn from, oldest first, and how many each class has.
fn newest_cases<'a>(
    classes: &[Class],
    starters: &[Option<Starter>],
    examples: &'a [Example],
) -> (Vec<Case<'a>>, Vec<usize>) {
    let mut counts = vec![0; classes.len()];
    let mut cases = Vec::new();
    for example in examples.iter().rev().filter(|example| !example.features.is_empty()) {
        if let Some(class) = classes.iter().position(|class| class.id == example.class)
            && counts[class] < MAX_EXAMPLES_PER_CLASS
        {
            counts[class] += 1;
            let is_correction = example.kind == ExampleKind::Correction;
            cases.push(Case { class, starter: starters[class], features: &example.features, is_correction });
        }
    }
    cases.reverse();
    (cases, counts)
}

/// Starters lack the owner's address, so it would pull all mail to the taught classes.
fn owner_addresses(cases: &[Case]) -> Vec<Id> {
    let mut all: Vec<Id> =
        cases.iter().flat_map(|case| case.features.ids()).filter(|id| id.kind() == Kind::Party).collect();
    all.sort_unstable();
    all.chunk_by(Id::eq).filter(|run| run.len() as f32 >= OWNER_SHARE * cases.len() as f32).map(|run| run[0]).collect()
}

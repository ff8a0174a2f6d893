//! One owner's sorter: its training, and the order in which its rules and scores decide.

use std::borrow::Cow;

use super::alert::Alert;
use super::defaults::{DEFAULT_CATEGORIES, STARTER_TERMS, Starter, starter_named};
use super::description::Description;
use super::features::{FeatureKey, Features, Id};
use super::guard::Guard;
use super::guess::Guesses;
use super::linear::{Model, TrainingExample};
use super::sender_override::{OverrideMatch, OwnExample, SenderOverrides};
use super::terms::Kind;

/// Of each class, only the newest this many examples are learned from.
pub const MAX_EXAMPLES_PER_CLASS: usize = 300;
/// An address on this share of the examples is taken for the owner's.
const OWNER_SHARE: f32 = 0.5;
/// A class whose score is within this of the chosen one's is plausible too.
const PLAUSIBLE_MARGIN: f32 = 0.1;

/// A category, as the sorter sees it.
#[derive(Clone, Debug)]
pub struct Class {
    /// The category's id, which [`Sorter::sort`] gives back.
    pub id: i64,
    /// Its words count like those of the description, and a little more.
    pub name: String,
    /// The owner's words for what belongs in it. It may be empty.
    pub description: String,
    /// The default category that it began as, kept through renames.
    pub starter: Option<String>,
}

/// An email that the owner put in a class.
#[derive(Clone, Debug)]
pub struct Example {
    /// The [`Class::id`]. An example of an unknown class is ignored.
    pub class: i64,
    /// Made with the same key that the sorter is trained with.
    pub features: Features,
    /// How the owner put it there.
    pub kind: ExampleKind,
}

/// How an email became a training example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExampleKind {
    /// The owner relabelled it, which also overrides the model for similar mail from its sender.
    Correction,
    /// It lay in a folder that the category learns from.
    Filed,
}

/// One owner's trained model and rules. It is never stored, but trained again when needed.
pub struct Sorter {
    pub(super) key: FeatureKey,
    pub(super) ids: Vec<i64>,
    pub(super) model: Model,
    pub(super) descriptions: Vec<Description>,
    pub(super) guesses: Guesses,
    overrides: Option<SenderOverrides>,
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
    /// Trains on `examples`, which come oldest first. The same input gives the same sorter.
    pub fn train(key: &FeatureKey, classes: &[Class], examples: &[Example]) -> Self {
        let starters: Vec<Option<Starter>> =
            classes.iter().map(|class| class.starter.as_deref().and_then(starter_named)).collect();
        let (own_examples, counts) = newest_examples(classes, &starters, examples);
        let starter_mail: Vec<(Starter, Features)> =
            STARTER_TERMS.iter().map(|(starter, terms)| (*starter, Features::hash(terms, key))).collect();
        let starter_examples = |class_of: &dyn Fn(Starter) -> Option<usize>| -> Vec<TrainingExample> {
            let taught = starter_mail.iter().filter_map(|(starter, features)| Some((class_of(*starter)?, features)));
            taught.map(|(class, features)| TrainingExample { class, features, is_own: false }).collect()
        };

        let mut training_set = starter_examples(&|starter| starters.iter().position(|other| *other == Some(starter)));
        training_set.extend(own_examples.iter().map(|own| TrainingExample {
            class: own.class,
            features: own.features,
            is_own: true,
        }));
        let describe = |(class, (starter, count)): (_, (&_, _))| Description::new(key, class, *starter, count);
        Self {
            key: key.clone(),
            ids: classes.iter().map(|class| class.id).collect(),
            model: Model::train(classes.len(), &training_set, &owner_addresses(&own_examples)),
            guesses: Guesses::new(key, &starters, &counts),
            descriptions: classes.iter().zip(starters.iter().zip(counts)).map(describe).collect(),
            overrides: SenderOverrides::new(&own_examples, || {
                Model::train(DEFAULT_CATEGORIES.len(), &starter_examples(&Some), &[])
            }),
            guard: Guard::new(key, classes, &starters, own_examples.iter().map(|own| (own.class, own.features))),
        }
    }

    /// The id of the email's class. `None` only when there are no classes.
    pub fn sort(&self, features: &Features) -> Option<i64> {
        self.decide(features).map(|decision| self.ids[decision.class])
    }

    /// The ids of the classes that the email may belong to, best first. The first is what [`Self::sort`] gives, and it
    /// is the only one where a correction or a rule decides.
    pub fn plausible(&self, features: &Features) -> Vec<i64> {
        let Some(Decision { class, scores, rule, .. }) = self.decide(features) else { return Vec::new() };
        let margin = |other: usize| PLAUSIBLE_MARGIN + self.guesses.spread(class, other);
        let is_rival = |other: &usize| *other != class && scores[class] - scores[*other] < margin(*other);
        let mut rivals: Vec<usize> = (0..scores.len()).filter(|other| rule.is_none() && is_rival(other)).collect();
        rivals.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
        [class].into_iter().chain(rivals).map(|class| self.ids[class]).collect()
    }

    pub(super) fn decide<'a>(&self, features: &'a Features) -> Option<Decision<'a>> {
        let overridden = self.overrides.as_ref().and_then(|overrides| overrides.find(features));
        let scored = match overridden {
            // The model learned the sender from those corrections too.
            Some(OverrideMatch::OtherKind) => Cow::Owned(features.without_sender()),
            _ => Cow::Borrowed(features),
        };
        let mut scores = self.model.scores(&scored);
        let bonuses: Vec<f32> = self.descriptions.iter().map(|description| description.bonus(features)).collect();
        self.guesses.rerank(features, &mut scores, |class| bonuses[class] > 0.0);
        scores.iter_mut().zip(bonuses).for_each(|(score, bonus)| *score += bonus);
        let (class, rule) = match (overridden, self.guard.alert(features)) {
            (Some(OverrideMatch::Holds { class, similarity }), alert)
                if alert.is_none() || self.guard.admits(features, class, similarity) =>
            {
                (class, Some(Rule::SenderOverride))
            }
            (_, Some(alert)) => (self.guard.choose_for_alert(features, &scores)?, Some(Rule::Alert(alert))),
            (_, None) => (self.guard.choose(features, &scores)?, None),
        };
        Some(Decision { class, scored, scores, rule })
    }
}

/// The examples to learn from, oldest first, and how many each class has.
fn newest_examples<'a>(
    classes: &[Class],
    starters: &[Option<Starter>],
    examples: &'a [Example],
) -> (Vec<OwnExample<'a>>, Vec<usize>) {
    let mut counts = vec![0; classes.len()];
    let mut own_examples = Vec::new();
    for example in examples.iter().rev().filter(|example| !example.features.is_empty()) {
        if let Some(class) = classes.iter().position(|class| class.id == example.class)
            && counts[class] < MAX_EXAMPLES_PER_CLASS
        {
            counts[class] += 1;
            let is_correction = example.kind == ExampleKind::Correction;
            own_examples.push(OwnExample {
                class,
                starter: starters[class],
                features: &example.features,
                is_correction,
            });
        }
    }
    own_examples.reverse();
    (own_examples, counts)
}

/// The features of the owner's own addresses. Starters lack them, so they would pull all mail to the taught classes.
fn owner_addresses(own_examples: &[OwnExample]) -> Vec<Id> {
    let mut all: Vec<Id> =
        own_examples.iter().flat_map(|own| own.features.ids()).filter(|id| id.kind() == Kind::Party).collect();
    all.sort_unstable();
    all.chunk_by(Id::eq)
        .filter(|run| run.len() as f32 >= OWNER_SHARE * own_examples.len() as f32)
        .map(|run| run[0])
        .collect()
}

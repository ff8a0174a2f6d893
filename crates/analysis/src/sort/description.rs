//! What a category's name and description say about an email.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::defaults::{DEFAULT_CATEGORIES, STARTER_TERMS, Starter, starter_named};
use super::features::{FeatureKey, Features, Id};
use super::sorter::Class;
use super::terms::Kind;
use super::topics::topics;
use super::words::{SORTING, words};
use crate::text::{Profile, WordSet, fold_start};

const DESCRIPTION_BYTES: usize = 1000;
/// A word in the subject or the sender says more than one in the text.
const IN_HEAD: f32 = 1.0;
const IN_BODY: f32 = 0.5;
/// A word of the category's name says more than one of its description.
const IN_NAME: f32 = 1.3;
const PER_TOPIC_PHRASE: f32 = 0.35;
/// One passing mention stays below this, and counts for nothing.
const THRESHOLD: f32 = 0.55;
const GAIN: f32 = 2.8;
const MAX_BONUS: f32 = 3.0;
/// With this many examples a description counts half, since they show better what the owner means.
const HALF_LIFE: f32 = 15.0;
const HALF_LIFE_OF_NAME: f32 = 3.0;
/// In an email with more features than this, a mention in the text says less.
const SHORT_TEXT: f32 = 40.0;

static NEGATIONS: WordSet = LazyLock::new(|| SORTING.words("negation"));
static NEUTRAL: WordSet = LazyLock::new(|| SORTING.words("neutral"));

pub struct Description {
    cues: Vec<Cue>,
    strength: f32,
}

/// A word of the description, or a topic that it names.
struct Cue {
    text: String,
    is_topic: bool,
    head: Vec<Id>,
    body: Id,
    weight: f32,
}

impl Description {
    /// Leaves out what the default category already said, since its starter examples say it better.
    pub fn new(key: &FeatureKey, class: &Class, starter: Option<Starter>, examples: usize) -> Self {
        let own =
            fold_start(&wanted(&format!("{}; {}", class.name, class.description)), Profile::Words, DESCRIPTION_BYTES);
        let (name, description) = starter.map_or(("", ""), |starter| DEFAULT_CATEGORIES[starter]);
        let given = fold_start(&format!("{name} {description}"), Profile::Words, DESCRIPTION_BYTES);
        let mut seen: Vec<u64> =
            words(&given).chain(NEUTRAL.iter().copied().flat_map(words)).map(|word| word.0).collect();
        let own_name = fold_start(&class.name, Profile::Words, DESCRIPTION_BYTES);
        let mut cues = Vec::new();
        for (digest, word) in words(&own) {
            if !seen.contains(&digest) {
                seen.push(digest);
                let head = vec![key.id(Kind::SubjectWord, digest), key.id(Kind::SenderWord, digest)];
                let body = key.id(Kind::Word, digest);
                let is_in_name = words(&own_name).any(|(other, _)| other == digest);
                let weight = rarity(digest, starter) * if is_in_name { IN_NAME } else { 1.0 };
                cues.push(Cue { text: word.to_owned(), is_topic: false, head, body, weight });
            }
        }
        let mut named: BTreeSet<&str> = topics(&own).map(|topic| topic.name).collect();
        named.retain(|name| starter_named(name).is_none() && topics(&given).all(|topic| topic.name != *name));
        cues.extend(named.into_iter().map(|topic| Cue {
            text: topic.to_owned(),
            is_topic: true,
            head: vec![key.id_of(Kind::HeadTopic, topic)],
            body: key.id_of(Kind::BodyTopic, topic),
            weight: PER_TOPIC_PHRASE,
        }));
        let half_life = if class.description.trim().is_empty() { HALF_LIFE_OF_NAME } else { HALF_LIFE };
        Self { cues, strength: half_life / (half_life + examples as f32) }
    }

    /// What to add to the category's score.
    pub fn bonus(&self, features: &Features) -> f32 {
        let brevity = (SHORT_TEXT / features.len() as f32).min(1.0).sqrt();
        let evidence: f32 = self.cues.iter().map(|cue| cue.evidence(features, brevity)).sum();
        self.strength * (GAIN * (evidence - THRESHOLD)).clamp(0.0, MAX_BONUS)
    }

    /// The words and topics that the email shares with the description.
    pub fn matches(&self, features: &Features) -> Vec<&str> {
        let mut texts: Vec<&str> =
            self.cues.iter().filter(|cue| cue.evidence(features, 1.0) > 0.0).map(|cue| &*cue.text).collect();
        texts.sort_unstable();
        texts.dedup();
        texts
    }
}

impl Cue {
    fn evidence(&self, features: &Features, brevity: f32) -> f32 {
        let head = f32::from(self.head.iter().map(|id| features.count(*id)).sum::<u8>());
        let body = f32::from(features.count(self.body));
        self.weight
            * match self.is_topic {
                true => 2.0 * head + brevity * body,
                false if head > 0.0 => IN_HEAD + IN_BODY * (body - head).clamp(0.0, 1.0),
                false => IN_BODY * brevity * body.min(3.0).sqrt(),
            }
    }
}

/// `text` without what follows a "not" or "except" in its sentence.
fn wanted(text: &str) -> String {
    let sentences =
        text.split(['.', ';', '\n', ')']).map(|sentence| fold_start(sentence, Profile::Words, DESCRIPTION_BYTES));
    let kept = sentences.map(|sentence| {
        sentence.split_whitespace().take_while(|word| !NEGATIONS.contains(word)).collect::<Vec<_>>().join(" ")
    });
    kept.collect::<Vec<_>>().join(" ")
}

/// The weight of a word, which is less if it turns up in the starter mail of several categories.
fn rarity(digest: u64, own: Option<Starter>) -> f32 {
    let mut users: Vec<Starter> = STARTER_TERMS
        .iter()
        .filter(|(starter, terms)| Some(*starter) != own && terms.iter().any(|term| term.digest == digest))
        .map(|(starter, _)| *starter)
        .collect();
    users.sort_unstable();
    users.dedup();
    1.0 / (1.0 + 0.25 * users.len().saturating_sub(1) as f32)
}

//! From features to TF-IDF values.

use super::features::{Features, Id};
use super::terms::Kind;

const WORDS: f32 = 1.0;
const SUBJECT: f32 = 0.4;
const SENDER: f32 = 0.35;
const RECIPIENTS: f32 = 0.35;
const TRAITS: f32 = 0.3;
const TOPICS: f32 = 0.6;
const THREAD: f32 = 0.3;
const HEAD_TOPIC: f32 = 1.5;
const TOPIC_POWER: f32 = 0.75;
const TOPIC_FLOOR: f32 = 4.0;
const WORD_FLOOR: f32 = 20.0;
const UNSEEN: f32 = 0.5;
const IDF_POWER: f32 = 1.0;

/// The features that a model knows. Each has a row.
pub struct Vocabulary {
    ids: Vec<Id>,
    rarity: Vec<f32>,
    unseen_rarity: f32,
}

/// An email's known features, by row.
pub type Vector = Vec<(u32, f32)>;

impl Vocabulary {
    /// Keeps the `limit` features that most emails have.
    pub fn of<'a>(emails: impl ExactSizeIterator<Item = &'a Features>, ignored: &[Id], limit: usize) -> Self {
        let total = emails.len() as f32;
        let mut all: Vec<u32> = emails.flat_map(Features::ids).map(|id| id.0).collect();
        all.sort_unstable();
        let mut counted: Vec<(Id, usize)> = all.chunk_by(u32::eq).map(|run| (Id(run[0]), run.len())).collect();
        counted.retain(|(id, _)| !ignored.contains(id));
        if counted.len() > limit {
            counted.sort_by_key(|(id, count)| std::cmp::Reverse((*count, id.kind() != Kind::Word)));
            counted.truncate(limit);
            counted.sort_unstable();
        }
        let rarity = |count: usize| (((total + 1.0) / (count as f32 + 1.0)).ln() + 1.0).powf(IDF_POWER);
        Self {
            ids: counted.iter().map(|(id, _)| *id).collect(),
            rarity: counted.iter().map(|(_, count)| rarity(*count)).collect(),
            unseen_rarity: UNSEEN * rarity(0),
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn id(&self, row: u32) -> Id {
        self.ids[row as usize]
    }

    /// Each group of features is scaled by itself, so that a long text can't drown its sender or subject.
    pub fn vector(&self, features: &Features) -> Vector {
        let mut squares = [0.0; Kind::ALL.len()];
        let mut vector = Vector::with_capacity(features.counts().size_hint().0);
        for (id, count) in features.counts() {
            let row = self.ids.binary_search(&id).ok();
            let count = f32::from(count);
            let value = match id.kind() {
                Kind::Trait | Kind::Thread => 1.0,
                Kind::HeadTopic => HEAD_TOPIC * count.powf(TOPIC_POWER),
                Kind::BodyTopic => count.powf(TOPIC_POWER),
                _ => count.sqrt() * row.map_or(self.unseen_rarity, |row| self.rarity[row]),
            };
            squares[group(id.kind()).0 as usize] += value * value;
            vector.extend(row.map(|row| (row as u32, value)));
        }
        let scales = Kind::ALL.map(|kind| match group(kind) {
            (Kind::Trait, weight, _) => weight,
            (group, weight, floor) => weight / (squares[group as usize] + floor).sqrt(),
        });
        for (row, value) in &mut vector {
            *value *= scales[self.id(*row).kind() as usize];
        }
        vector
    }
}

/// A kind's group, the group's weight, and a floor under its length so that one feature alone doesn't fill it.
fn group(kind: Kind) -> (Kind, f32, f32) {
    match kind {
        Kind::Word => (Kind::Word, WORDS, WORD_FLOOR),
        Kind::SubjectWord => (Kind::SubjectWord, SUBJECT, WORD_FLOOR),
        Kind::SenderWord | Kind::Sender | Kind::Domain | Kind::List => (Kind::Sender, SENDER, WORD_FLOOR),
        Kind::Recipient => (Kind::Recipient, RECIPIENTS, WORD_FLOOR),
        Kind::Trait => (Kind::Trait, TRAITS, 0.0),
        Kind::HeadTopic | Kind::BodyTopic => (Kind::BodyTopic, TOPICS, TOPIC_FLOOR),
        Kind::Thread => (Kind::Thread, THREAD, 0.0),
    }
}

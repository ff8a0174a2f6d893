//! Turns features into TF-IDF vectors.

use super::features::{Features, Id};
use super::terms::{Kind, MAX_COUNT};

// The length that each group of features is scaled to.
const WORDS: f32 = 1.0;
const SUBJECT: f32 = 0.5;
const SENDER: f32 = 0.4;
const PARTIES: f32 = 0.5;
const TOPICS: f32 = 0.45;
/// Traits are few, and each has this value.
const TRAIT: f32 = 0.33;
// Added to a group's squared length, so that one feature alone doesn't fill it.
const WORD_FLOOR: f32 = 20.0;
const TOPIC_FLOOR: f32 = 8.0;
/// The weight of a topic in the subject or sender, beside one in the text.
const HEAD_TOPIC: f32 = 1.5;
/// Words that no example had still thin out those that the model knows, by this share of the highest IDF.
const UNSEEN: f32 = 0.3;
/// Each count to the power of 0.7: a repeat says less than the first mention.
const DAMPED: [f32; MAX_COUNT as usize + 1] = [0.0, 1.0, 1.62, 2.16, 2.64, 3.09, 3.51, 3.9, 4.29];

/// The features that a model knows. Each has a row.
pub struct Vocabulary {
    ids: Vec<Id>,
    idf: Vec<f32>,
    unseen_idf: f32,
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
        let idf = |count: usize| ((total + 1.0) / (count as f32 + 1.0)).ln() + 1.0;
        Self {
            ids: counted.iter().map(|(id, _)| *id).collect(),
            idf: counted.iter().map(|(_, count)| idf(*count)).collect(),
            unseen_idf: UNSEEN * idf(0),
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn row(&self, id: Id) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    /// Multiplies each row's IDF by its factor.
    pub fn scale(&mut self, factors: impl Iterator<Item = f32>) {
        self.idf.iter_mut().zip(factors).for_each(|(idf, factor)| *idf *= factor);
    }

    pub fn id(&self, row: u32) -> Id {
        self.ids[row as usize]
    }

    /// Each group of features is scaled by itself, so that a long text can't drown its sender or subject.
    pub fn vector(&self, features: &Features) -> Vector {
        let mut squares = [0.0; Kind::ALL.len()];
        let mut vector = Vector::with_capacity(features.len());
        for (id, count) in features.counts() {
            let row = self.row(id);
            let count = DAMPED[usize::from(count)];
            let value = match id.kind() {
                Kind::Trait => 1.0,
                Kind::HeadTopic => HEAD_TOPIC * count,
                Kind::BodyTopic => count,
                _ => count * row.map_or(self.unseen_idf, |row| self.idf[row]),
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

/// A kind's group, with that group's length and floor.
fn group(kind: Kind) -> (Kind, f32, f32) {
    match kind {
        Kind::Word | Kind::Guess => (Kind::Word, WORDS, WORD_FLOOR),
        Kind::SubjectWord => (Kind::SubjectWord, SUBJECT, WORD_FLOOR),
        Kind::SenderWord | Kind::Sender | Kind::Domain | Kind::List => (Kind::Sender, SENDER, WORD_FLOOR),
        Kind::Party => (Kind::Party, PARTIES, WORD_FLOOR),
        Kind::Trait => (Kind::Trait, TRAIT, 0.0),
        Kind::HeadTopic | Kind::BodyTopic => (Kind::BodyTopic, TOPICS, TOPIC_FLOOR),
    }
}

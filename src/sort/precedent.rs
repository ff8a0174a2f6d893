//! Corrections, as precedents for the next email from the same sender or list.
//!
//! A precedent holds only for mail of the same kind, as judged by a model of the starter examples alone. So moving a
//! shop's advert doesn't move its receipts.

use super::defaults::Starter;
use super::features::{Features, Id};
use super::linear::{Model, best};
use super::terms::Kind;

/// Older examples still count, through the model.
const MAX_PRECEDENTS: usize = 800;
const MAX_PER_SOURCE: usize = 12;
/// How far an email must lean to another kind for a precedent not to hold.
const OTHER_KIND: f32 = 0.8;
/// Between precedents that are about as alike, the owner's latest word wins.
const LATEST: f32 = 0.08;
const SKETCH_WORDS: usize = 16;

pub struct Case<'a> {
    pub class: usize,
    pub features: &'a Features,
    pub is_correction: bool,
}

pub struct Precedents {
    kinds: Model,
    /// Newest first.
    all: Vec<Precedent>,
}

pub struct Precedent {
    pub class: usize,
    is_correction: bool,
    source: Source,
    kind: Starter,
    sketch: Sketch,
}

impl Precedents {
    /// `cases` come oldest first. `None` if there is no correction among them.
    pub fn new(cases: &[Case], kinds: impl FnOnce() -> Model) -> Option<Self> {
        let corrections = cases.iter().rev().filter(|case| case.is_correction);
        corrections.clone().next()?;
        let kinds = kinds();
        let mut all: Vec<Precedent> = Vec::new();
        // Filed mail only shows that a corrected sender sends other things too.
        for case in corrections.chain(cases.iter().rev().filter(|case| !case.is_correction)) {
            let source = Source::of(case.features);
            let others = all.iter().filter(|other| other.source.is_same(source)).count();
            if others < MAX_PER_SOURCE && (case.is_correction || others > 0) {
                let kind = best(&kinds.scores(case.features), |_| true)?;
                let sketch = Sketch::of(case.features);
                all.push(Precedent { class: case.class, is_correction: case.is_correction, source, kind, sketch });
            }
            if all.len() == MAX_PRECEDENTS {
                break;
            }
        }
        Some(Self { kinds, all })
    }

    /// The precedent that holds for this email, and how alike the two are, up to 1.
    pub fn find(&self, features: &Features) -> Option<(&Precedent, f32)> {
        let source = Source::of(features);
        let mut holding: Vec<&Precedent> = self.all.iter().filter(|one| one.source.is_same(source)).collect();
        holding.first()?;
        let scores = self.kinds.scores(features);
        let top = scores[best(&scores, |_| true)?];
        holding.retain(|one| top - scores[one.kind] < OTHER_KIND);
        holding.first().filter(|newest| newest.is_correction)?;
        let sketch = Sketch::of(features);
        let mut likeness: Vec<f32> = holding.iter().map(|one| one.sketch.likeness(&sketch)).collect();
        likeness[0] += LATEST;
        best(&likeness, |_| true).map(|nearest| (holding[nearest], holding[nearest].sketch.likeness(&sketch)))
    }
}

#[derive(Clone, Copy)]
struct Source {
    sender: Option<Id>,
    list: Option<Id>,
}

impl Source {
    fn of(features: &Features) -> Self {
        Self { sender: features.first(Kind::Sender), list: features.first(Kind::List) }
    }

    /// Some senders name a new list for each mailing.
    fn is_same(self, other: Self) -> bool {
        self.list.is_some() && self.list == other.list || self.sender.is_some() && self.sender == other.sender
    }
}

/// A bit for each of an email's words.
struct Sketch([u64; SKETCH_WORDS]);

impl Sketch {
    const BITS: usize = 64 * SKETCH_WORDS;

    fn of(features: &Features) -> Self {
        let mut bits = [0; SKETCH_WORDS];
        for id in features.ids() {
            let bit = id.0 as usize % Self::BITS;
            bits[bit / 64] |= 1 << (bit % 64);
        }
        Self(bits)
    }

    /// The correlation of the bits, which unlike their overlap doesn't favour long emails.
    fn likeness(&self, other: &Self) -> f32 {
        let shared = |a: &Self, b: &Self| {
            a.0.iter().zip(b.0).map(|(a, b)| (a & b).count_ones()).sum::<u32>() as f32 / Self::BITS as f32
        };
        let (ours, theirs) = (shared(self, self), shared(other, other));
        (shared(self, other) - ours * theirs) / (ours * (1.0 - ours) * theirs * (1.0 - theirs)).sqrt().max(f32::EPSILON)
    }
}

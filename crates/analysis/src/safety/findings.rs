//! Adds up reasons to a score and a level.

use std::collections::BTreeMap;

use mailtag_model::{Level, Reason, Verdict};

pub(super) const DOUBTFUL: u8 = 40;
pub(super) const DANGEROUS: u8 = 70;

/// Each reason counts once, with the most points that it was given.
#[derive(Default)]
pub(super) struct Findings(BTreeMap<Reason, u8>);

impl Findings {
    pub fn add(&mut self, reason: Reason, points: u8) {
        if points > 0 {
            let counted = self.0.entry(reason).or_default();
            *counted = points.max(*counted);
        }
    }

    pub fn add_if(&mut self, found: bool, reason: Reason, points: u8) {
        if found {
            self.add(reason, points);
        }
    }

    /// Lowers a reason's points, once something explains it.
    pub fn limit(&mut self, reason: Reason, most: u8) {
        self.0.entry(reason).and_modify(|points| *points = most.min(*points));
    }

    pub fn has(&self, reason: Reason) -> bool {
        self.0.contains_key(&reason)
    }

    fn score(&self, counts: impl Fn(Reason) -> bool) -> u8 {
        self.0
            .iter()
            .filter(|(reason, _)| counts(**reason))
            .fold(0_u8, |sum, (_, points)| sum.saturating_add(*points))
            .min(100)
    }

    pub fn verdict(self) -> Verdict {
        let score = self.score(|_| true);
        let (level, lowest) = match score {
            DANGEROUS.. => (Level::Dangerous, DANGEROUS),
            DOUBTFUL.. => (Level::Doubtful, DOUBTFUL),
            _ => (Level::Safe, 0),
        };
        let agent_score = self.score(|reason| !reason.is_owner_only()).max(lowest);
        Verdict { level, score, agent_score, reasons: self.0.into_keys().collect() }
    }
}

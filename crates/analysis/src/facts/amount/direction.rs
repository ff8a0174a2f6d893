//! Which way the money in an email goes, by its wording.

use mailtag_model::Direction::{self, *};

use super::labels::{Claim, Label};
use super::{Bill, Word};
use crate::facts::money::Sum;
use crate::facts::page::{Cue, has, only, within};

impl Bill<'_> {
    /// The direction that the subject states, or else the text, or else that the kind of email suggests.
    pub(super) fn direction(&self) -> Option<Direction> {
        let (subject, body) = self.cues.split_at(within(&self.cues, self.page.subject()).len());
        let meant = |cue: &Cue<Word>| {
            let direction = match cue.label {
                Word::Names(direction) if self.page.is_in_subject(cue.span.start) => direction,
                _ => self.stated(cue)?,
            };
            // A link in a footer may say "your refund" or "get paid".
            let counts = self.page.line_of(cue.span.start).has_prose || direction == Due;
            (counts && !self.is_hedged(cue)).then_some(direction)
        };
        let likely = |cues: &[Cue<Word>]| {
            cues.iter().find_map(|cue| if let Word::Likely(direction) = cue.label { Some(direction) } else { None })
        };
        let in_body = || body.iter().filter_map(meant);
        let is_incoming = |direction: &Direction| matches!(direction, Refunded | Received);
        (subject.iter().filter_map(meant).max())
            .or_else(|| {
                in_body()
                    .next()
                    .filter(|first| *first == Refunded || *first == Received && likely(subject) != Some(Due))
            })
            .or_else(|| only(in_body().filter(|direction| !is_incoming(direction))))
            .or_else(|| likely(subject))
            .or_else(|| in_body().next())
            .or_else(|| likely(body))
    }

    /// Whether `sum` is what the owner has, since the email speaks of savings or limits and not of paying it.
    pub(super) fn is_of_holdings(&self, sum: &Sum, claims: &[Claim]) -> bool {
        let is_paid = |claim: &Claim| claim.direction.is_some() || claim.label >= Some(Label::Payable);
        let is_of_payment = |cue: &Cue<Word>| {
            matches!(cue.label, Word::Goes(_) | Word::Names(_) | Word::Likely(_))
                && !has(&self.cues, cue.span.clone(), Word::Holdings)
        };
        has(&self.cues, 0..sum.span.start, Word::Holdings)
            && !claims.iter().any(|claim| claim.sum.value == sum.value && is_paid(claim))
            && !within(&self.cues, self.page.subject()).iter().any(is_of_payment)
    }

    /// The direction that a verb states. What "will be charged" is due, not paid.
    pub(super) fn stated(&self, cue: &Cue<Word>) -> Option<Direction> {
        match cue.label {
            Word::Goes(Paid) if has(&self.cues, self.page.sentence(cue.span.start), Word::Future) => Some(Due),
            Word::Goes(direction) => Some(direction),
            _ => None,
        }
    }

    /// Whether a word such as "if" comes before `cue` in its sentence.
    pub(super) fn is_hedged(&self, cue: &Cue<Word>) -> bool {
        has(&self.cues, self.page.before(&cue.span), Word::Hedge)
    }
}

//! Reads verbs such as "sent", whose direction other words in their sentence give.

use mailtag_model::Direction::*;

use super::Word;
use crate::facts::money::Sum;
use crate::facts::page::{Cue, Page, has, within};

/// Gives each such verb its direction: "we've paid €20 into your account" is no payment by the owner.
pub(super) fn resolve(page: &Page, sums: &[Sum], cues: &[Cue<Word>]) -> Vec<Cue<Word>> {
    let is_of_refund =
        cues.iter().any(|cue| matches!(cue.label, Word::Goes(Refunded) | Word::Names(Refunded) | Word::RefundOf));
    let incoming = Word::Goes(if is_of_refund { Refunded } else { Received });
    let comes_in = |cue: &Cue<Word>| {
        let sentence = page.sentence(cue.span.start);
        // A bill is sent to the owner too. The Russian for it also means an account.
        let is_bill = |it: &Cue<Word>| {
            it.label == Word::Likely(Due) && !has(cues, it.span.start.saturating_sub(2)..it.span.start, Word::ToOwner)
        };
        has(cues, cue.span.clone(), Word::Moves)
            && !within(cues, sentence.clone()).iter().any(is_bill)
            && has(cues, sentence.clone(), Word::ToOwner)
            && !within(sums, sentence).is_empty()
    };
    let is_got = |cue: &Cue<Word>| {
        let before = page.before(&cue.span);
        has(cues, before.clone(), Word::OwnerHas)
            && !has(cues, before.clone(), Word::Part)
            && !before.clone().any(|at| matches!(page.tokens[at].text, "wir" | "we" | "wij"))
            && within(cues, before.clone()).iter().all(|it| !matches!(it.label, Word::Likely(Due)))
            && !within(sums, before).is_empty()
    };
    let resolved = |cue: &Cue<Word>| match cue.label {
        Word::Moves | Word::Goes(Paid) if comes_in(cue) => Cue { label: incoming, ..cue.clone() },
        Word::Gets if is_got(cue) => Cue { label: incoming, ..cue.clone() },
        Word::RefundOf if !within(sums, cue.span.end..cue.span.end + 3).is_empty() => {
            Cue { label: Word::Goes(Refunded), ..cue.clone() }
        }
        Word::RefundOf => Cue { label: Word::Names(Refunded), ..cue.clone() },
        _ => cue.clone(),
    };
    cues.iter().map(resolved).collect()
}

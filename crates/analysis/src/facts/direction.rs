//! Which way the money in an email goes, by its wording.

use mailtag_model::Direction;

use super::amount::Word;
use super::money::only;
use super::page::{Cue, Page, Span, has, within};

/// The direction that the subject shows, or else the text, or else the kind of email.
pub(super) fn of_email(page: &Page, cues: &[Cue<Word>]) -> Option<Direction> {
    let (subject, body) = cues.split_at(within(cues, page.lines[0].span.clone()).len());
    let stated = |cue: &Cue<Word>| {
        let direction = match cue.label {
            Word::Goes(direction) => direction,
            Word::Names(direction) if page.is_in_subject(cue.span.start) => direction,
            _ => return None,
        };
        let counts = page.line_of(cue.span.start).has_prose || direction == Direction::Due;
        (counts && !is_hedged(page, cues, &cue.span))
            .then(|| in_sentence(direction, cues, page.sentence(cue.span.start)))
    };
    let likely = |cues: &[Cue<Word>]| {
        cues.iter().find_map(|cue| if let Word::Likely(direction) = cue.label { Some(direction) } else { None })
    };
    let in_body = || body.iter().filter_map(stated);
    let is_back = |direction: &Direction| matches!(direction, Direction::Refunded | Direction::Received);
    (subject.iter().filter_map(stated).max())
        .or_else(|| in_body().next().filter(|first| is_back(first) && likely(subject) != Some(Direction::Due)))
        .or_else(|| only(in_body().filter(|direction| !is_back(direction))))
        .or_else(|| likely(subject))
        .or_else(|| in_body().next())
        .or_else(|| likely(body))
}

/// What "will be charged" is due, not paid.
pub(super) fn in_sentence(direction: Direction, cues: &[Cue<Word>], sentence: Span) -> Direction {
    if direction == Direction::Paid && has(cues, sentence, Word::Future) { Direction::Due } else { direction }
}

/// Whether a word such as "if" comes before `phrase` in its sentence.
pub(super) fn is_hedged(page: &Page, cues: &[Cue<Word>], phrase: &Span) -> bool {
    has(cues, page.sentence(phrase.start).start..phrase.start, Word::Hedge)
}

//! Tells the new plan from the old in an email about a changed booking.

use super::page::{Cue, Placed, Span, has, within};
use super::trip::{Trip, Word};

/// How many tokens the old plan may take, before the new one starts.
const OLD_PLAN: usize = 120;
/// A line with more words is prose, and no heading.
const HEADING_WORDS: usize = 5;

/// `items` without those of the old plan.
pub(super) fn without_old<T: Placed>(trip: &Trip, items: Vec<T>) -> Vec<T> {
    let mut starts = items.iter().map(|item| item.span().start).skip(1).collect::<Vec<_>>().into_iter();
    items.into_iter().filter(|item| !is_old(trip, item.span(), starts.next())).collect()
}

/// `next` is where the next item of its kind starts.
fn is_old(trip: &Trip, item: &Span, next: Option<usize>) -> bool {
    let (page, at, sentence) = (trip.page, item.start, trip.page.sentence(item.start));
    let before = within(&trip.cues, at.saturating_sub(OLD_PLAN)..at).iter();
    let mut headings = before.rev().filter(|cue| matches!(cue.label, Word::Old | Word::New));
    let (last, last_but_one) = (headings.next(), headings.next());
    if let Some(heading) = last_but_one.zip(last).and_then(|(left, right)| column_heading(trip, at, left, right)) {
        return heading == Some(Word::Old);
    }
    match last {
        Some(cue) if cue.label == Word::Old => {
            sentence.contains(&cue.span.start)
                || page.words_in(page.line_of(cue.span.start).span.clone()) <= HEADING_WORDS
        }
        // "Moved from 10:00 to 12:30", but not "moved to 12:30 instead of 10:00".
        _ => {
            has(&trip.cues, sentence.clone(), Word::Changed)
                && next.is_some_and(|next| next < sentence.end)
                && !has(&trip.cues, at..sentence.end, Word::Old)
        }
    }
}

/// If `left` and `right` head two columns of a table above the token `at`: the one over its own column, if any is.
fn column_heading(trip: &Trip, at: usize, left: &Cue<Word>, right: &Cue<Word>) -> Option<Option<Word>> {
    let cell = |at| trip.page.line_of(at).cell;
    let (own, first, second) = (cell(at)?, cell(left.span.start)?, cell(right.span.start)?);
    let heading = [(first, left), (second, right)].into_iter().find(|(top, _)| top.column == own.column);
    (first.row == second.row && first.column != second.column && first.row != own.row)
        .then(|| heading.map(|(_, cue)| cue.label))
}

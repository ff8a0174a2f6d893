//! Gives each flight number its airports and its times.
//!
//! An itinerary may put the number before them, between them or after them, but it does the same for every leg. So the
//! layout that fits the most legs is taken for all.

use super::Code;
use crate::facts::page::{Page, Placed, Span, within};

/// How many tokens may lie between a number and the details of its leg.
const REACH: usize = 60;

/// The two of `items` that belong to each of `numbers`: departure and arrival.
pub(super) fn pairs<'i, T: Placed>(page: &Page, numbers: &[Code], items: &'i [T]) -> Vec<Option<(&'i T, &'i T)>> {
    let pair = |index: usize, before: usize| {
        let around = surroundings(page, numbers, index);
        let at = numbers[index].span.start;
        let (earlier, later) = (within(items, around.start..at), within(items, at..around.end));
        let mut both = earlier.get(earlier.len().checked_sub(before)?..)?.iter().chain(later);
        both.next().zip(both.next())
    };
    let fits = |before: &usize| (0..numbers.len()).filter(|index| pair(*index, *before).is_some()).count();
    let fits_all = |before| {
        let fitting: Vec<_> = (0..numbers.len()).filter(|index| pair(*index, before).is_some()).collect();
        numbers.iter().all(|number| fitting.iter().any(|index| numbers[*index].label == number.label))
    };
    // Of equally good layouts the last counts, and the number usually comes first.
    let before = [2, 1, 0].into_iter().filter(|before| *before == 0 || fits_all(*before)).max_by_key(fits);
    let before = before.unwrap_or_default();
    let in_line = |index: usize| {
        let (line, around) = (page.line_of(numbers[index].span.start), surroundings(page, numbers, index));
        let is_alone = within(numbers, line.span.clone()).len() == 1;
        match within(items, line.span.start.max(around.start)..line.span.end.min(around.end)) {
            [first, second] if is_alone => Some((first, second)),
            _ => None,
        }
    };
    (0..numbers.len()).map(|index| in_line(index).or_else(|| pair(index, before))).collect()
}

/// The tokens around a number, as far as the next other number on each side. The body doesn't reach into the subject.
pub(super) fn surroundings(page: &Page, numbers: &[Code], index: usize) -> Span {
    let own = &numbers[index];
    let is_other = |number: &&Code| number.label != own.label;
    // The rest of another number's line is that number's.
    let taken = |other: &Code| {
        let line = &page.line_of(other.span.start).span;
        if line.contains(&own.span.start) { other.span.clone() } else { line.clone() }
    };
    let start = numbers[..index].iter().rfind(is_other).map_or(0, |other| taken(other).end);
    let end = numbers[index..].iter().find(is_other).map_or(usize::MAX, |other| taken(other).start);
    let body = page.subject().end;
    let part = if own.span.start < body { 0..body } else { body..usize::MAX };
    start.max(own.span.start.saturating_sub(REACH)).max(part.start)..end.min(own.span.end + REACH).min(part.end)
}

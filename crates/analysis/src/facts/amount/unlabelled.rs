//! Finds a total that has no known label: by arithmetic, or because nothing else could be it.

use mailtag_model::Direction;

use super::{Bill, Word};
use crate::facts::money::Sum;
use crate::facts::page::{Cue, has, only, within};

/// The most lines of a bill that are added up.
const MOST_LINES: usize = 12;
/// How many sums at the top of an email are tried.
const MOST_SUMS: usize = 40;
/// The sums of one table are within this many tokens of each other.
const LINE_REACH: usize = 20;

impl<'a> Bill<'a> {
    pub(super) fn unlabelled(&self, overall: Direction) -> Option<&'a Sum> {
        self.tally().or_else(|| self.sole_sum()).or_else(|| self.billed_sum().filter(|_| overall == Direction::Due))
    }

    /// The only sum of an email about a payment, for when it has no label.
    fn sole_sum(&self) -> Option<&'a Sum> {
        let Self { page, cues, .. } = self;
        let is_of_payment =
            |cue: &Cue<Word>| matches!(cue.label, Word::Goes(_) | Word::Names(_) | Word::Likely(Direction::Due));
        let is_of_purchase = |cue: &Cue<Word>| is_of_payment(cue) || matches!(cue.label, Word::Likely(_));
        let subject = within(cues, page.subject());
        let candidates = || self.sums.iter().filter(|sum| sum.unit.is_some() && !self.is_beside_the_point(sum));
        only(candidates().map(|sum| sum.value))?;
        candidates().find(|sum| {
            let sentence = page.sentence(sum.span.start);
            let is_first = page.words_in(page.subject().end..sum.span.start) < 25;
            let is_named =
                subject.iter().filter(|_| is_first).chain(within(cues, sentence.clone())).any(is_of_purchase);
            // In a short line, it may be the price of one item.
            let is_prose = self.is_in_prose(sum);
            let is_one_line =
                !is_prose && page.words_in(sentence) > 0 && self.sums.iter().any(|it| it.value != sum.value);
            self.is_early(sum) && (subject.iter().any(is_of_payment) && !is_one_line || is_named && is_prose)
        })
    }

    /// The first sum of a bill, if its sentence speaks of the bill.
    fn billed_sum(&self) -> Option<&'a Sum> {
        let is_of_bill = |span| has(&self.cues, span, Word::Likely(Direction::Due));
        let first = self.sums.iter().find(|sum| sum.unit.is_some() && !self.is_beside_the_point(sum))?;
        let is_named = is_of_bill(self.page.subject()) && is_of_bill(self.page.before(&first.span));
        (is_named && self.is_in_prose(first) && self.is_early(first)).then_some(first)
    }

    pub(super) fn is_in_prose(&self, sum: &Sum) -> bool {
        let sentence = self.page.sentence(sum.span.start);
        self.page.tokens[sentence.end - 1].is_any_of(".!") && self.page.words_in(sentence) >= 4
    }

    /// The last sum that the lines above it add up to.
    pub(super) fn tally(&self) -> Option<&'a Sum> {
        let ends_line = |sum: &&Sum| self.page.words_in(sum.span.end..self.page.line_of(sum.span.start).span.end) == 0;
        let lines: Vec<_> = self.sums.iter().take(MOST_SUMS).filter(ends_line).collect();
        let tables = lines.chunk_by(|above, below| below.span.start - above.span.end < LINE_REACH);
        let mut totals =
            tables.filter_map(|table| (2..table.len()).rfind(|at| adds_up(&table[..=*at])).map(|at| table[at]));
        totals.next_back().filter(|sum| !self.is_beside_the_point(sum))
    }
}

/// Whether the last of `lines` is the sum of two or more right above it.
fn adds_up(lines: &[&Sum]) -> bool {
    let signed = |sum: &&Sum| sum.value.thousandths as i64 * if sum.is_negative { -1 } else { 1 };
    let [above @ .., total] = lines else { return false };
    let running = above.iter().rev().take(MOST_LINES).map(signed).scan(0, |all, value| {
        *all += value;
        Some(*all)
    });
    running.skip(1).any(|all| all == signed(total))
}

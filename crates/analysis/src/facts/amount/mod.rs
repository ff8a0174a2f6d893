//! The total among an email's sums: `labels` finds the candidates, this picks one, and `direction` says where it goes.

mod direction;
mod labels;

use std::sync::LazyLock;

use jiff::civil::Date;
use labels::{Claim, Label};
use mailtag_model::{Amount, Direction};
use serde::Deserialize;

use super::Mail;
use super::money::{self, Sum};
use super::page::{Cue, Page, has, only, within};
use crate::text::{Phrases, Profile, variant, word_list};

/// Totals within this many tokens of each other are in one table.
const TABLE_REACH: usize = 45;
/// Past this many tokens, a sum in prose belongs to an advert or to small print.
const OPENING: usize = 130;
/// How many lines of a bill, or offers, may come before the first sum that counts.
const MOST_SKIPPED: usize = 8;

/// The headings of `amounts.txt`, which explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Word {
    Label(Label),
    Goes(Direction),
    Names(Direction),
    Likely(Direction),
    Part,
    Including,
    Excluding,
    Hedge,
    From,
    Future,
    DueOn,
    Void,
    Other,
}

static WORDS: LazyLock<Phrases<Word>> = LazyLock::new(|| {
    Phrases::new(word_list!("facts/amounts.txt"), Profile::Words, |heading| match heading.split_once(' ') {
        Some(("goes", direction)) => variant(direction).map(Word::Goes),
        Some(("names", direction)) => variant(direction).map(Word::Names),
        Some(("likely", direction)) => variant(direction).map(Word::Likely),
        _ => variant(heading).or_else(|| variant(heading).map(Word::Label)),
    })
});

/// A page with its sums and the words around them.
struct Bill<'a> {
    page: &'a Page<'a>,
    sums: &'a [Sum],
    cues: Vec<Cue<Word>>,
}

pub(super) fn read(mail: &Mail) -> Option<Amount> {
    let (page, sums) = (&mail.page, &money::find(&mail.page));
    if sums.is_empty() {
        return None;
    }
    let cues = page.find_keeping(&WORDS, |word| matches!(word, Word::Likely(_) | Word::Future));
    let is_price = |sum: &Sum| {
        let before = within(&cues, sum.span.start.saturating_sub(2)..sum.span.start);
        before.iter().any(|cue| cue.label == Word::From && cue.span.end == sum.span.start)
    };
    let sums = &Vec::from_iter(sums.iter().filter(|sum| !is_price(sum)).cloned());
    let bill = Bill { page, sums, cues };
    let overall = bill.direction();
    let mut claims = bill.claims();
    // People talk about sums that aren't their own, but not under a subject such as "Receipt".
    let is_receipt = has(&bill.cues, page.subject(), Word::Names(Direction::Paid));
    let is_talk = mail.is_conversation && !is_receipt;
    claims.retain(|claim| if is_talk { claim.is_tabular } else { bill.is_credible(claim, overall) });
    let (sum, direction) = match claims.is_empty() {
        true => (bill.sole_sum().filter(|_| !is_talk)?, Some(overall?)),
        false => choose(&claims, overall)?,
    };
    // A sentence about money that comes back names another sum than the total of the bill.
    let names_other = |cue: &Cue<Word>| {
        let named = within(sums, page.sentence(cue.span.start));
        bill.stated(cue) == direction && !named.is_empty() && named.iter().all(|other| other.value != sum.value)
    };
    let is_unlabelled = claims.iter().all(|claim| claim.sum.value != sum.value || claim.direction != direction);
    if direction == Some(Direction::Refunded) && is_unlabelled && bill.cues.iter().any(names_other) {
        return None;
    }
    if has(&bill.cues, page.subject(), Word::Void) && direction != Some(Direction::Refunded) {
        return None;
    }
    Some(Amount {
        value: sum.value,
        currency: super::currency::of(sum, sums, mail).and_then(|currency| currency.code().parse().ok()),
        direction,
        due_on: (direction == Some(Direction::Due)).then(|| bill.due_on(sum, mail)).flatten(),
    })
}

/// The total and its direction, given the `overall` direction of the email.
fn choose<'a>(claims: &[Claim<'a>], overall: Option<Direction>) -> Option<(&'a Sum, Option<Direction>)> {
    let rank = claims.iter().map(|claim| claim.rank(overall)).max()?;
    let best: Vec<_> = claims.iter().filter(|claim| claim.rank(overall) == rank).collect();
    let agreeing: Vec<_> = best.iter().copied().filter(|claim| claim.direction == overall).collect();
    let is_one_value = |claims: &[&Claim]| only(claims.iter().map(|claim| claim.sum.value)).is_some();
    let (first, last) = (best[0], best[best.len() - 1]);
    // A deposit and the rest, or two shipments, add up to the total, which may be among them.
    let all: u64 = best.iter().map(|claim| claim.sum.value.thousandths).sum();
    let whole = claims.iter().find(|claim| [all, all / 2].contains(&claim.sum.value.thousandths));

    let builds_on = |claim: &&Claim| {
        let distance = claim.sum.span.start.checked_sub(last.sum.span.start);
        claim.is_tabular && claim.label == Some(Label::Total) && distance.is_some_and(|it| it < TABLE_REACH)
    };

    let chosen = if let Some(later) = claims
        .iter()
        .rfind(builds_on)
        .filter(|_| last.label == Some(Label::Grand) && last.direction.is_none() && last.is_tabular)
    {
        // "Order value", then shipping, and then "Total".
        *later
    } else if is_one_value(&best) {
        let sum = best.iter().map(|claim| claim.sum).find(|sum| sum.unit.is_some()).unwrap_or(first.sum);
        Claim { sum, ..**agreeing.first().unwrap_or(&first) }
    } else if overall == Some(Direction::Due) && is_one_value(&agreeing) {
        *agreeing[0]
    } else if let Some(whole) = whole {
        let is_one_way = only(best.iter().map(|claim| claim.direction)).is_some();
        return Some((whole.sum, overall.filter(|_| is_one_way)));
    } else if overall.is_some() && is_one_value(&agreeing) {
        *agreeing[0]
    } else if last.label >= Some(Label::Total) && last.sum.span.start - first.sum.span.start < TABLE_REACH {
        // In one table, each total builds on the one before.
        *last
    } else {
        return None;
    };
    // The total of an order isn't what was refunded or paid out of it.
    let is_of_order = matches!(overall, Some(Direction::Refunded | Direction::Received)) && chosen.direction != overall;
    let direction = chosen.direction.or(overall).or((chosen.label == Some(Label::Payable)).then_some(Direction::Due));
    let is_alone = || chosen.direction.is_none() && claims.iter().all(|claim| claim.sum.value == chosen.sum.value);
    (!is_of_order || is_alone()).then_some((chosen.sum, direction))
}

impl<'a> Bill<'a> {
    /// Prose names balances, limits and rates in the same words as a payment, but it names the payment first.
    fn is_credible(&self, claim: &Claim, overall: Option<Direction>) -> bool {
        let in_body = within(self.sums, self.page.subject().end..usize::MAX).iter();
        let first = in_body.take(MOST_SKIPPED).find(|sum| !self.is_beside_the_point(sum));
        let is_first = first.is_none_or(|first| first.value == claim.sum.value) || claim.is_in_subject;
        let has_direction = claim.direction.or(overall).is_some();
        match claim.label {
            Some(Label::Grand | Label::Payable) => true,
            Some(Label::Total | Label::Qualified) if claim.is_tabular => true,
            _ if claim.is_tabular => has_direction || self.sums.len() == 1,
            _ if claim.direction == Some(Direction::Refunded) && overall == claim.direction => true,
            Some(Label::Total) => {
                matches!(overall, Some(Direction::Paid | Direction::Due)) || is_first && has_direction
            }
            _ => is_first && has_direction && self.is_early(claim.sum),
        }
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
            let is_prose = page.words_in(sentence.clone()) >= 5 && page.tokens[sentence.end - 1].is_any_of(".!");
            self.is_early(sum) && (subject.iter().any(is_of_payment) || is_named && is_prose)
        })
    }

    fn is_early(&self, sum: &Sum) -> bool {
        sum.span.start < self.page.subject().end + OPENING
    }

    /// Whether `sum` is nothing, an offer or a line of the bill.
    fn is_beside_the_point(&self, sum: &Sum) -> bool {
        let sentence = self.page.sentence(sum.span.start);
        let line_before = &self.page.lines[(self.page.tokens[sum.span.start].line as usize).saturating_sub(1)];
        let start = if self.page.words_in(sentence.clone()) == 0 { line_before.span.start } else { sentence.start };
        let near = within(&self.cues, start.max(sum.span.start.saturating_sub(12))..sentence.end.min(sum.span.end + 2));
        sum.value.thousandths == 0 || near.iter().any(|cue| matches!(cue.label, Word::Part | Word::Hedge))
    }

    fn due_on(&self, sum: &Sum, mail: &Mail) -> Option<Date> {
        let labels =
            self.cues.iter().filter(|cue| cue.label == Word::DueOn || self.stated(cue) == Some(Direction::Due));
        let mut days =
            labels.filter(|cue| !self.is_hedged(cue)).filter_map(|cue| mail.dates().labelled(self.page, &cue.span, 4));
        let in_sentence = || within(&mail.dates().days, sum.span.end..self.page.sentence(sum.span.start).end).first();
        days.next().or_else(in_sentence).map(|day| day.date)
    }
}

//! The total among an email's sums: `labels` finds the candidates, `choice` picks one, and `direction` says where it goes.

mod choice;
mod direction;
mod labels;
mod unlabelled;
mod wording;

use std::sync::LazyLock;

use jiff::civil::Date;
use labels::{Claim, Label};
use mailtag_model::{Amount, Direction};
use serde::Deserialize;

use super::money::{self, Sum};
use super::page::{Cue, Page, has, within};
use super::{Mail, references};
use crate::text::{Phrases, Profile, variant, word_list};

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
    Moves,
    ToOwner,
    Gets,
    OwnerHas,
    RefundOf,
    Part,
    Holdings,
    Including,
    Excluding,
    Hedge,
    From,
    Future,
    DueOn,
    Void,
    NoBill,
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
    let cues = page.find_keeping(&WORDS, |word| matches!(word, Word::Likely(_) | Word::Future | Word::Holdings));
    let is_price = |sum: &Sum| {
        let before = within(&cues, sum.span.start.saturating_sub(2)..sum.span.start);
        before.iter().any(|cue| cue.label == Word::From && cue.span.end == sum.span.start)
    };
    let sums = &Vec::from_iter(sums.iter().filter(|sum| !is_price(sum)).cloned());
    let bill = Bill { page, sums, cues: wording::resolve(page, sums, &cues) };
    let overall = bill.direction();
    let mut claims = bill.claims();
    // People talk about sums that aren't their own, but not under a subject such as "Receipt".
    let is_receipt = has(&bill.cues, page.subject(), Word::Names(Direction::Paid));
    let is_talk = mail.is_conversation && !is_receipt;
    claims.retain(|claim| if is_talk { claim.is_tabular } else { bill.is_credible(claim, overall) });
    // A bill deducts what was paid before.
    if claims.iter().any(|claim| !claim.sum.is_negative) && overall != Some(Direction::Refunded) {
        claims.retain(|claim| !claim.sum.is_negative);
    }
    let (sum, direction) = match claims.is_empty() {
        true => (bill.unlabelled(overall?).filter(|_| !is_talk)?, overall),
        false => choice::choose(&claims, overall)?,
    };
    // Offers and loans have totals too, but no direction, no order's number and no lines that add up.
    let is_aimless = direction.is_none()
        && references::read(page).is_empty()
        && bill.tally().is_none_or(|total| total.value != sum.value);
    if is_aimless || bill.is_of_holdings(sum, &claims) || has(&bill.cues, 0..usize::MAX, Word::NoBill) {
        return None;
    }
    // A sentence about money that comes back names another sum than the total of the bill.
    let names_other = |cue: &Cue<Word>| {
        let named = within(sums, page.sentence(cue.span.start));
        bill.stated(cue) == direction && !named.is_empty() && named.iter().all(|other| other.value != sum.value)
    };
    let is_unlabelled = claims.iter().all(|claim| claim.sum.value != sum.value || claim.direction != direction);
    // So may any sum in prose before the order's total.
    let is_other =
        |other: &Sum| other.value != sum.value && bill.is_in_prose(other) && !bill.is_beside_the_point(other);
    let has_other = || bill.cues.iter().any(names_other) || within(sums, 0..sum.span.start).iter().any(is_other);
    if direction == Some(Direction::Refunded) && is_unlabelled && has_other() {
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
            _ if claim.direction == Some(Direction::Due) && overall == claim.direction => self.is_early(claim.sum),
            Some(Label::Total) => {
                matches!(overall, Some(Direction::Paid | Direction::Due)) || is_first && has_direction
            }
            _ => is_first && has_direction && self.is_early(claim.sum),
        }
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
        sum.value.thousandths == 0
            || near.iter().any(|cue| matches!(cue.label, Word::Part | Word::Holdings | Word::Hedge))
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

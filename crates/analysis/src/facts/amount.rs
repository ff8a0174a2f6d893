//! Picks the total among an email's sums, and says which way the money goes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use mailtag_model::{Amount, Direction};

use super::Mail;
use super::money::{self, Sum, only};
use super::page::{Cue, Page, Span, has, within};
use super::table::{Side, below, places};
use crate::text::{Phrases, Profile, variant, word_list};

/// The most words between a label and its sum.
const LABEL_REACH: usize = 11;

/// The headings of `amounts.txt`, which explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Payable,
    Grand,
    Total,
    Amount,
    Goes(Direction),
    /// A noun such as "refund", which small print uses too.
    Names(Direction),
    Likely(Direction),
    Part,
    Including,
    Hedge,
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
        _ => Some(match heading {
            "payable" => Word::Payable,
            "grand" => Word::Grand,
            "total" => Word::Total,
            "amount" => Word::Amount,
            "part" => Word::Part,
            "including" => Word::Including,
            "hedge" => Word::Hedge,
            "future" => Word::Future,
            "due-on" => Word::DueOn,
            "void" => Word::Void,
            "other" => Word::Other,
            _ => return None,
        }),
    })
});

/// What the labels of one sum say.
#[derive(Clone, Copy, Default)]
struct Claim {
    /// From 1 for "amount" to 5 for "to pay".
    label: u8,
    direction: Option<Direction>,
    /// Whether a label starts its line, as in a table.
    is_tabular: bool,
}

impl Claim {
    fn rank(self, mood: Option<Direction>) -> u8 {
        match (self.label, self.direction) {
            (_, Some(Direction::Refunded | Direction::Received)) if self.direction == mood => 6 + self.label.min(1),
            (0, _) => 2,
            (1, Some(_)) if !self.is_tabular => 2,
            (_, Some(_)) => 5,
            (label, None) => label,
        }
    }
}

pub(super) fn read(mail: &Mail) -> Option<Amount> {
    let (page, sums) = (&mail.page, money::find(&mail.page));
    let cues = if sums.is_empty() {
        return None;
    } else {
        page.find_keeping(&WORDS, |word| matches!(word, Word::Likely(_) | Word::Future))
    };
    let mood = super::direction::of_email(page, &cues);
    let mut claims = claims(page, &cues, &sums);
    // People talk about sums that aren't their own.
    claims.retain(|(_, claim)| claim.is_tabular || !mail.is_conversation);
    let (sum, direction) = choose(&claims, mood)?;
    let is_void = has(&cues, page.lines[0].span.clone(), Word::Void);
    if is_void && direction != Some(Direction::Refunded) {
        return None;
    }
    let labels = cues.iter().filter(|cue| match cue.label {
        _ if super::direction::is_hedged(page, &cues, &cue.span) => false,
        Word::Goes(said) => super::direction::in_sentence(said, &cues, page.sentence(cue.span.start)) == Direction::Due,
        label => label == Word::DueOn,
    });
    let in_sentence = || within(&mail.dates().days, sum.span.end..page.sentence(sum.span.start).end).first();
    let due_on = || labels.clone().find_map(|cue| mail.dates().labelled(page, &cue.span, 4)).or_else(in_sentence);
    Some(Amount {
        value: sum.value,
        currency: money::currency(sum, &sums, page, mail.locale()).and_then(|currency| currency.code().parse().ok()),
        direction,
        due_on: (direction == Some(Direction::Due)).then(due_on).flatten().map(|day| day.date),
    })
}

fn choose<'s>(claims: &[(&'s Sum, Claim)], mood: Option<Direction>) -> Option<(&'s Sum, Option<Direction>)> {
    let rank = claims.iter().map(|(_, claim)| claim.rank(mood)).max()?;
    let best: Vec<_> = claims.iter().filter(|(_, claim)| claim.rank(mood) == rank).collect();
    let agreeing: Vec<_> = best.iter().copied().filter(|(_, claim)| claim.direction == mood).collect();
    let all: u64 = best.iter().map(|(sum, _)| sum.value.thousandths).sum();
    let sum_of_all = || claims.iter().find(|(sum, _)| [all, all / 2].contains(&sum.value.thousandths));
    let (sum, claim) = match only(best.iter().map(|(sum, _)| sum.value)) {
        Some(_) => {
            let with_unit = best.iter().find(|(sum, _)| sum.unit.is_some()).unwrap_or(&best[0]);
            (with_unit.0, agreeing.first().unwrap_or(&best[0]).1)
        }
        None if mood == Some(Direction::Due) && agreeing.len() == 1 => *agreeing[0],
        // A deposit and the rest, or two shipments, add up to the total.
        None if sum_of_all().is_some() => {
            let is_one_way = only(best.iter().map(|(_, claim)| claim.direction)).is_some();
            return Some((sum_of_all()?.0, mood.filter(|_| is_one_way)));
        }
        None if only(agreeing.iter().map(|(sum, _)| sum.value)).is_some() && rank >= 5 => *agreeing[0],
        // In one table, each total builds on the one before.
        None if rank >= 3 && best[best.len() - 1].0.span.start - best[0].0.span.start < 45 => *best[best.len() - 1],
        None => return None,
    };
    // The total of an order isn't what was refunded of it.
    if mood == Some(Direction::Refunded) && claim.direction != mood && claims.iter().any(|it| it.0.value != sum.value) {
        return None;
    }
    Some((sum, claim.direction.or(mood).or((claim.label == 5).then_some(Direction::Due))))
}

/// The sums that a label points to, in order.
fn claims<'s>(page: &Page, cues: &[Cue<Word>], sums: &'s [Sum]) -> Vec<(&'s Sum, Claim)> {
    let mut claims = BTreeMap::<usize, (&Sum, Claim)>::new();
    for cue in cues {
        let (label, direction) = match cue.label {
            Word::Payable => (5, None),
            Word::Grand => (4, None),
            Word::Total => (3, None),
            Word::Amount => (1, None),
            Word::Goes(direction) | Word::Names(direction) => (0, Some(direction)),
            _ => continue,
        };
        let sentence = page.sentence(cue.span.start);
        let is_tabular = page.words_in(page.line_of(cue.span.start).span.start..cue.span.start) <= 1;
        let before = within(cues, sentence.start..cue.span.start);
        let is_part = before.iter().any(|it| it.label == Word::Part && it.span.end >= cue.span.start);
        if is_part || super::direction::is_hedged(page, cues, &cue.span) {
            continue;
        }
        let backwards = || sum_before(page, cues, sums, &cue.span).filter(|_| matches!(cue.label, Word::Goes(_)));
        let Some((sum, side)) = sum_after(page, cues, sums, &cue.span).or_else(backwards) else { continue };
        if sum.value.thousandths == 0 || sum.unit.is_none() && !is_tabular {
            continue;
        }
        let (_, claim) = claims.entry(sum.span.start).or_insert((sum, Claim::default()));
        // A heading may stand over one item of many.
        claim.label = claim.label.max(if side == Side::Below && label <= 3 { label.min(1) } else { label });
        claim.is_tabular |= is_tabular && page.words_in(sentence.clone()) <= 8;
        let direction = direction.map(|direction| super::direction::in_sentence(direction, cues, sentence));
        // "Refund of the amount paid" is a refund.
        claim.direction = claim.direction.max(direction);
    }
    claims.into_values().collect()
}

fn sum_after<'s>(page: &Page, cues: &[Cue<Word>], sums: &'s [Sum], label: &Span) -> Option<(&'s Sum, Side)> {
    let places = places(page, label);
    let own_line = places[0].1.clone();
    // "Total (incl. €3.80 VAT): €23.80"
    let is_aside = |sum: &Sum| {
        let brackets = page.tokens[label.end..sum.span.start].iter().rfind(|token| token.is_any_of("()"));
        let is_included = has(cues, sum.span.start.saturating_sub(1)..sum.span.start, Word::Including)
            && has(cues, sum.span.end..sum.span.end + 2, Word::Part);
        brackets.is_some_and(|bracket| bracket.text == "(") || is_included
    };
    let names_part = |span: Span| {
        let mut words = within(cues, span).iter().map(|cue| cue.label);
        words.clone().any(|word| word == Word::Part) && !words.any(|word| word == Word::Including)
    };
    if let Some(sum) = within(sums, own_line.clone()).iter().find(|sum| !is_aside(sum)) {
        let gap = label.end..sum.span.start;
        let is_rate = within(cues, sum.span.end..sum.span.end + 1).iter().any(|cue| cue.label == Word::Hedge);
        let is_near = page.words_in(gap.clone()) <= LABEL_REACH && !has(cues, gap.clone(), Word::Hedge);
        return (is_near && !is_rate && !names_part(gap)).then_some((sum, Side::After));
    }
    if names_part(own_line) {
        return None;
    }
    let mut found: Option<(&Sum, Side)> = None;
    let mut may_be_beside = true;
    for (side, place) in places.into_iter().skip(1) {
        let sum = within(sums, place.clone()).first().filter(|sum| page.words_in(place.start..sum.span.start) == 0);
        let row = |at| page.line_of(at).cell.map(|cell| (cell.row, cell.column));
        match (sum, found) {
            (Some(sum), None) if side == Side::Beside && may_be_beside => found = Some((sum, side)),
            (Some(sum), None) if side == Side::Below => {
                let mut next = below(page, page.tokens[sum.span.start].line as usize);
                return next.all(|line| within(sums, line.span.clone()).is_empty()).then_some((sum, side));
            }
            // A row of net, tax and gross ends with the total.
            (Some(sum), Some((last, _))) if side == Side::Beside && sum.unit == last.unit => {
                let is_next_cell =
                    row(sum.span.start).zip(row(last.span.start)).is_some_and(|(a, b)| a.0 == b.0 && a.1 > b.1);
                found = Some((if is_next_cell && sum.value > last.value { sum } else { last }, side));
            }
            (None, None) => may_be_beside &= page.words_in(place.clone()) == 0 || is_remark(page, cues, place),
            _ => {}
        }
    }
    found
}

/// Whether a line between a label and its sum only says "EUR" or "(incl. VAT)".
fn is_remark(page: &Page, cues: &[Cue<Word>], line: Span) -> bool {
    let first = &page.tokens[line.start];
    first.is_any_of("(") || money::code(first.text).is_some() || has(cues, line, Word::Including)
}

/// The sum before a verb, as in "€12 was refunded".
fn sum_before<'s>(page: &Page, cues: &[Cue<Word>], sums: &'s [Sum], verb: &Span) -> Option<(&'s Sum, Side)> {
    let start = page.sentence(verb.start).start;
    let sum = within(sums, start..verb.start).first()?;
    let is_part = has(cues, start.max(sum.span.start.saturating_sub(4))..sum.span.start, Word::Part);
    (!is_part && page.words_in(sum.span.end..verb.start) <= 2 * LABEL_REACH).then_some((sum, Side::After))
}

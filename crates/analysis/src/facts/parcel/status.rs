//! What the wording of an email says has become of a parcel.

use mailtag_model::ParcelStatus::{self, *};

use super::Word;
use crate::facts::Mail;
use crate::facts::days::Form;
use crate::facts::page::{Cue, Page, Span, has, within};

/// An email says where its parcel is within this many tokens.
const OPENING: usize = 250;
/// Further than this from the first status come small print and the parcel's history.
const NEWS: usize = 45;
/// A promise to ship bears on a verb within this many tokens before it.
const PROMISE: usize = 15;

pub(super) fn of_email(mail: &Mail, cues: &[Cue<Word>], has_total: bool) -> Option<ParcelStatus> {
    let (page, subject) = (&mail.page, mail.page.subject());
    let stated = |cue| of_cue(mail, cues, cue);
    let in_subject = within(cues, subject.clone()).iter().filter_map(stated).max_by_key(|status| weight(*status));
    let body = within(cues, subject.end..subject.end + OPENING).iter();
    let mut found =
        body.filter(|cue| !is_step(page, cues, cue)).filter_map(|cue| Some((cue.span.start, stated(cue)?))).peekable();
    let end = found.peek().map_or(0, |(first, _)| first + NEWS);
    let in_body: Vec<_> = found.take_while(|(at, _)| *at < end).map(|(_, status)| status).collect();
    let finer =
        |among: &[ParcelStatus]| in_body.iter().copied().filter(|it| among.contains(it)).max_by_key(|it| weight(*it));
    if in_subject.is_none() && has(cues, subject, Word::OffTopic) {
        return None;
    }
    let is_next_door = |cue: &Cue<Word>| {
        let with = |label| has(cues, page.sentence(cue.span.start), label);
        cue.label == Word::Verb(Delivered) && with(Word::Spot) && with(Word::Parcel) && !with(Word::Notice)
    };
    let was_left = || within(cues, 0..end).iter().any(|cue| is_next_door(cue) && stated(cue) == Some(Delivered));
    // "On its way" is said of a van too, and "has arrived" of a locker.
    match in_subject.or(in_body.first().copied()) {
        Some(Ordered) if in_subject.is_none() => {
            finer(&[Ordered, Shipped, OutForDelivery, Delivered, ReadyForPickup, Problem])
        }
        Some(Shipped) if in_subject.is_none() => finer(&[Shipped, OutForDelivery, Delivered, ReadyForPickup, Problem]),
        Some(Shipped) => finer(&[OutForDelivery, ReadyForPickup, Problem]).or(Some(Shipped)),
        Some(OutForDelivery) if in_subject.is_none() => finer(&[OutForDelivery, Problem]),
        Some(Delivered) => finer(&[ReadyForPickup]).or(Some(Delivered)),
        Some(Problem) if in_subject.is_none() && was_left() => Some(Delivered),
        Some(status) => Some(status),
        None => implied(mail, cues, has_total),
    }
}

/// Whether the subject states a status.
pub(super) fn is_in_subject(mail: &Mail, cues: &[Cue<Word>]) -> bool {
    within(cues, mail.page.subject()).iter().any(|cue| of_cue(mail, cues, cue).is_some())
}

/// Which of two statuses in one place says more.
fn weight(status: ParcelStatus) -> u8 {
    match status {
        Ordered => 0,
        Shipped => 1,
        OutForDelivery => 2,
        Delivered => 3,
        ReadyForPickup => 4,
        Problem => 5,
    }
}

/// What `cue` says of the parcel now, rather than of what will or might be.
fn of_cue(mail: &Mail, cues: &[Cue<Word>], cue: &Cue<Word>) -> Option<ParcelStatus> {
    let (page, sentence) = (&mail.page, mail.page.sentence(cue.span.start));
    let before = sentence.start..cue.span.start;
    let with = |label| has(cues, sentence.clone(), label);
    let is_future = has(cues, before.clone(), Word::Future);
    let is_about_it = || {
        let line = page.line_of(cue.span.start);
        let is_heading = page.is_in_subject(cue.span.start) || line.has_prose && page.words_in(line.span.clone()) <= 3;
        let near = sentence.start.saturating_sub(if page.is_in_subject(cue.span.start) { 0 } else { 8 })..sentence.end;
        is_heading
            || within(cues, near)
                .iter()
                .any(|it| matches!(it.label, Word::Parcel | Word::Order | Word::Courier | Word::Carrier(_)))
    };
    let is_today =
        || with(Word::Today) || within(mail.mentions(), sentence.clone()).iter().any(|day| day.form == Form::InDays(0));
    let is_round = || {
        let is_other = [Word::Collect, Word::PickupPoint, Word::Depot, Word::Verb(Delivered), Word::Verb(Shipped)];
        is_today() && !is_other.into_iter().any(with)
    };
    let is_at_shop = || {
        let is_promised = has(cues, cue.span.end..cue.span.end + PROMISE, Word::WillShip);
        !with(Word::Collect) && !is_future && (with(Word::ToShop) || is_promised && cue.label != Word::Waits)
    };
    // "Shipped to:" heads an address.
    let is_label = page.line_of(cue.span.start).span.end == sentence.end
        && page.tokens[sentence.end - 1].is_any_of(":")
        && sentence.len() <= 4;
    let status = match cue.label {
        _ if is_label || page.tokens[sentence.end - 1].is_any_of("?") => return None,
        Word::Unable if with(Word::Deliver) || with(Word::Parcel) || with(Word::Courier) => {
            return Some(Problem).filter(|_| !has(cues, before, Word::Hedge));
        }
        Word::Verb(Delivered) if with(Word::Notice) && !with(Word::Parcel) && !with(Word::Order) => return None,
        // "Not in? We'll try again tomorrow."
        Word::Retry if page.tokens[sentence.start.saturating_sub(1)].is_any_of("?") => return None,
        // Shops try a card again too.
        Word::Retry if super::sender(mail).is_some() || with(Word::Deliver) || with(Word::Courier) => Problem,
        Word::Says(Ordered) => Ordered,
        // An order arrives at the shop, too.
        Word::Waits | Word::Verb(Delivered) if with(Word::Order) && !with(Word::Parcel) && is_at_shop() => Ordered,
        // Nobody was in, so it is next door.
        Word::Says(Problem) if with(Word::Spot) && with(Word::Verb(Delivered)) => return None,
        Word::Waits if !is_future && with(Word::Spot) && !with(Word::PickupPoint) && is_about_it() => Delivered,
        Word::Says(status) if !is_future => status,
        Word::Verb(Ordered) if with(Word::Order) => Ordered,
        Word::Waits | Word::Verb(Delivered) if !is_future && with(Word::PickupPoint) && !with(Word::Coming) => {
            ReadyForPickup
        }
        Word::Waits if !is_future && with(Word::Collect) => ReadyForPickup,
        Word::Verb(Problem) if is_about_it() => Problem,
        Word::Verb(Delivered) if !is_future && with(Word::Depot) => Shipped,
        Word::Verb(Shipped) if !is_future && with(Word::Courier) && with(Word::ToYou) => OutForDelivery,
        Word::Verb(status) if status != Ordered && !is_future && is_about_it() => status,
        Word::Waits if with(Word::Depot) && is_about_it() => Shipped,
        Word::Verb(Delivered) if is_future && is_today() => OutForDelivery,
        Word::Coming if is_today() && !with(Word::Verb(Shipped)) && !with(Word::PickupPoint) => OutForDelivery,
        Word::Hours if is_round() && (with(Word::Courier) || with(Word::Parcel)) => OutForDelivery,
        Word::Courier if is_round() && with(Word::Future) => OutForDelivery,
        _ => return None,
    };
    let clause = clause_start(page, &before)..before.end;
    let is_denied = cue.label != Word::Says(Problem) && (has(cues, clause, Word::Not) || with(Word::Unable));
    let has_failed = is_denied && cue.label == Word::Verb(Delivered) && status == Delivered && !with(Word::Yet);
    let status = if has_failed && with(Word::Parcel) { Some(Problem) } else { (!is_denied).then_some(status) };
    status.filter(|_| !has(cues, before, Word::Hedge))
}

/// Where the last clause of `span` starts.
fn clause_start(page: &Page, span: &Span) -> usize {
    span.clone().rfind(|at| page.tokens[*at].is_any_of(",;:")).unwrap_or(span.start)
}

/// The status of an email that states none: it invites to collect, promises to ship, or follows the parcel.
fn implied(mail: &Mail, cues: &[Cue<Word>], has_total: bool) -> Option<ParcelStatus> {
    let opening = 0..mail.page.subject().end + OPENING / 2;
    let any = |label| has(cues, opening.clone(), label);
    let is_promise = |cue: &Cue<Word>| {
        let before = mail.page.before(&cue.span);
        cue.label == Word::WillShip
            || matches!(cue.label, Word::Verb(Shipped) | Word::Says(Shipped))
                && (has(cues, before.clone(), Word::Hedge) || has(cues, before, Word::Future))
    };
    let waits = |cue: &Cue<Word>| {
        let before = mail.page.before(&cue.span);
        cue.label == Word::Waits
            && ![Word::Hedge, Word::Future, Word::Not].iter().any(|it| has(cues, before.clone(), *it))
    };
    let subject_has = |label| has(cues, mail.page.subject(), label);
    let is_stored = subject_has(Word::Parcel) && subject_has(Word::PickupPoint) && !any(Word::Future);
    let is_awaiting = || any(Word::Collect) && within(cues, opening.clone()).iter().any(waits);
    if any(Word::Sorry) {
        None
    } else if !any(Word::Coming) && (is_stored || is_awaiting()) {
        Some(ReadyForPickup)
    } else if any(Word::Order)
        && (cues.iter().any(is_promise) || has_total && !has(cues, 0..usize::MAX, Word::Tracking))
    {
        Some(Ordered)
    } else {
        let is_followed = any(Word::Tracking)
            || any(Word::Parcel) && (super::sender(mail).is_some() || any(Word::Coming) && !any(Word::Order));
        let is_under_way = any(Word::Coming)
            || any(Word::Depot)
            || !any(Word::Collect) && !any(Word::PickupPoint) && super::sender(mail).is_none();
        (is_followed && is_under_way).then_some(Shipped)
    }
}

/// Whether `cue` is a step in a progress bar, which names the steps to come as well.
fn is_step(page: &Page, cues: &[Cue<Word>], cue: &Cue<Word>) -> bool {
    let status = |cue: &Cue<Word>| match cue.label {
        Word::Says(status) | Word::Verb(status) => Some(status),
        _ => None,
    };
    let is_bare = |cue: &Cue<Word>| {
        let line = page.line_of(cue.span.start).span.clone();
        let statuses = within(cues, line.start..line.end.min(line.start + 30)).iter().filter_map(status).count();
        let is_bar = statuses > 2 && !page.tokens[line.end - 1].is_any_of(".!");
        !page.is_in_subject(cue.span.start)
            && page.words_in(line) <= if is_bar { 3 * statuses } else { cue.span.len() + 1 }
    };
    let near = within(cues, cue.span.start.saturating_sub(10)..cue.span.end + 10);
    is_bare(cue) && near.iter().any(|other| status(other).is_some_and(|it| Some(it) != status(cue)) && is_bare(other))
}

//! Where a parcel is, who carries it and when it is expected.

use std::sync::LazyLock;

use mailtag_model::{Carrier, Parcel, ParcelStatus};

use super::Mail;
use super::days::Form;
use super::money::only;
use super::page::{Cue, Page, has, within};
use crate::text::{Phrases, Profile, fold, variant, word_list};

/// An email says where its parcel is within this many tokens.
const OPENING: usize = 250;

/// The headings of `parcels.txt`, which explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    Parcel,
    Order,
    Goods,
    NoParcel,
    OffTopic,
    Says(ParcelStatus),
    Verb(ParcelStatus),
    Coming,
    Future,
    Hedge,
    Carrier(Carrier),
}

impl Word {
    fn carrier(self) -> Option<Carrier> {
        if let Self::Carrier(carrier) = self { Some(carrier) } else { None }
    }
}

static WORDS: LazyLock<Phrases<Word>> = LazyLock::new(|| {
    Phrases::new(word_list!("facts/parcels.txt"), Profile::Words, |heading| match heading.split_once(' ') {
        Some(("says", status)) => variant(status).map(Word::Says),
        Some(("verb", status)) => variant(status).map(Word::Verb),
        _ => Some(match heading {
            "parcel" => Word::Parcel,
            "order" => Word::Order,
            "goods" => Word::Goods,
            "no-parcel" => Word::NoParcel,
            "off-topic" => Word::OffTopic,
            "coming" => Word::Coming,
            "future" => Word::Future,
            "hedge" => Word::Hedge,
            _ => Word::Carrier(variant(heading)?),
        }),
    })
});

pub(super) fn read(mail: &Mail) -> Option<Parcel> {
    let (page, cues) =
        (&mail.page, mail.page.find_keeping(&WORDS, |word| matches!(word, Word::Parcel | Word::Order | Word::Goods)));
    let subject = page.lines[0].span.clone();
    let opening = within(&cues, 0..subject.end + OPENING);
    let is_of_goods = cues.iter().any(|cue| match cue.label {
        Word::Parcel | Word::Goods | Word::Carrier(_) => true,
        Word::Says(status) => status != ParcelStatus::Ordered && has(&cues, 0..usize::MAX, Word::Order),
        Word::Verb(ParcelStatus::Shipped | ParcelStatus::Delivered) => {
            has(&cues, page.sentence(cue.span.start), Word::Order)
        }
        _ => false,
    });
    if !is_of_goods || has(&cues, 0..subject.end + OPENING / 4, Word::NoParcel) {
        return None;
    }
    let statuses: Vec<_> = opening.iter().filter_map(|cue| Some((cue, status(mail, &cues, cue)?))).collect();
    let in_subject = statuses.iter().filter(|(cue, _)| subject.contains(&cue.span.start)).map(|(_, status)| *status);
    let in_body = statuses.iter().filter(|(cue, _)| cue.span.start >= subject.end && !is_step(page, opening, cue));
    let mut in_body = in_body.map(|(_, status)| *status);
    let is_vague = |status| matches!(status, ParcelStatus::Ordered | ParcelStatus::Shipped);
    let status = match in_subject.max_by_key(|status| weight(*status)) {
        None if has(&cues, subject.clone(), Word::OffTopic) => return None,
        // "On its way" and "has arrived" are said of a van and of a locker too.
        Some(ParcelStatus::Shipped) => {
            in_body.take(3).find(|it| !is_vague(*it) && *it != ParcelStatus::Delivered).or(Some(ParcelStatus::Shipped))
        }
        Some(ParcelStatus::Delivered) => {
            in_body.take(3).find(|status| *status == ParcelStatus::ReadyForPickup).or(Some(ParcelStatus::Delivered))
        }
        Some(status) => Some(status),
        None => match in_body.next() {
            Some(first) if is_vague(first) => in_body.take(2).chain([first]).max_by_key(|status| weight(*status)),
            first => first,
        },
    };
    let is_awaited = !matches!(status, Some(ParcelStatus::Delivered | ParcelStatus::ReadyForPickup));
    let expected_on = is_awaited.then(|| expected_on(mail, &cues)).flatten();
    let carrier = carrier(mail, &cues);
    // A carrier that names a day has the parcel.
    let status = status.or((carrier.is_some() && expected_on.is_some()).then_some(ParcelStatus::Shipped));
    status.is_some().then_some(Parcel { carrier, status, expected_on })
}

/// Which of two statuses in one place says more.
fn weight(status: ParcelStatus) -> u8 {
    match status {
        ParcelStatus::Ordered => 0,
        ParcelStatus::Shipped => 1,
        ParcelStatus::OutForDelivery => 2,
        ParcelStatus::Delivered => 3,
        ParcelStatus::ReadyForPickup => 4,
        ParcelStatus::Problem => 5,
    }
}

/// What `cue` says of the parcel now, rather than of what will or might be.
fn status(mail: &Mail, cues: &[Cue<Word>], cue: &Cue<Word>) -> Option<ParcelStatus> {
    let (page, sentence) = (&mail.page, mail.page.sentence(cue.span.start));
    let before = sentence.start..cue.span.start;
    let has_noun = has(cues, sentence.clone(), Word::Parcel) || has(cues, sentence.clone(), Word::Order);
    let is_heading =
        page.is_in_subject(cue.span.start) || page.words_in(page.line_of(cue.span.start).span.clone()) <= 3;
    let is_future = has(cues, before.clone(), Word::Future);
    let is_today = || within(mail.mentions(), sentence.clone()).iter().any(|day| day.form == Form::InDays(0));
    match cue.label {
        _ if has(cues, before, Word::Hedge) => None,
        Word::Says(status) if !is_future || status == ParcelStatus::Ordered => Some(status),
        Word::Verb(ParcelStatus::Ordered) => has(cues, sentence.clone(), Word::Order).then_some(ParcelStatus::Ordered),
        Word::Verb(status) if !is_future && (has_noun || is_heading) => Some(status),
        Word::Verb(ParcelStatus::Delivered) | Word::Coming
            if (is_future || cue.label == Word::Coming) && is_today() =>
        {
            Some(ParcelStatus::OutForDelivery)
        }
        _ => None,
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
        page.words_in(line) <= if statuses > 2 { 4 * statuses } else { cue.span.len() + 1 }
    };
    let near = within(cues, cue.span.start.saturating_sub(10)..cue.span.end + 10);
    is_bare(cue) && near.iter().any(|other| status(other).is_some_and(|it| Some(it) != status(cue)) && is_bare(other))
}

fn expected_on(mail: &Mail, cues: &[Cue<Word>]) -> Option<jiff::civil::Date> {
    let (page, dates) = (&mail.page, mail.dates());
    cues.iter().find_map(|cue| {
        let before = page.sentence(cue.span.start).start..cue.span.start;
        let day = match cue.label {
            Word::Coming => dates.labelled(page, &cue.span, 5).or(within(
                &dates.days,
                cue.span.start.saturating_sub(1).max(before.start)..before.end,
            )
            .last()),
            Word::Verb(ParcelStatus::Delivered) if has(cues, before.clone(), Word::Future) => {
                dates.labelled(page, &cue.span, 3).or(within(&dates.days, before).last())
            }
            _ => None,
        }?;
        Some(dates.range_end(page, day).unwrap_or(day).date).filter(|date| dates.is_ahead(*date))
    })
}

/// The carrier in a company's name or domain.
pub(super) fn carrier_named(name: &str) -> Option<Carrier> {
    WORDS.find(&fold(name, Profile::Words)).find_map(|found| found.label.carrier())
}

/// The sender if it is a carrier, or else the only one that the text names.
fn carrier(mail: &Mail, cues: &[Cue<Word>]) -> Option<Carrier> {
    let from = mail.message.from.as_ref();
    let sender =
        from.and_then(|from| carrier_named(from.name.as_str()).or_else(|| carrier_named(from.domain.as_ref()?)));
    // "Ups" and "correos" are also words.
    let is_name = |cue: &&Cue<Word>| match mail.page.tokens[cue.span.start].text {
        text if cue.label == Word::Carrier(Carrier::Ups) => text == "UPS",
        text => cue.label != Word::Carrier(Carrier::Correos) || text.starts_with('C'),
    };
    sender.or_else(|| only(cues.iter().filter(is_name).filter_map(|cue| cue.label.carrier())))
}

//! Scams in plain words, from senders who pass every check. Only letters are read for them, since a business's notices
//! and newsletters use all their words.

use mailtag_model::{Reason, first_chars};

use super::hosts::Kind;
use super::meaning::Meaning::{self, *};
use super::meaning::Meanings;
use super::origin::Origin;
use super::stories::{STORIES, WHOLE, has_many_signs};
use super::wording::Wording;
use super::{brands, figures, links};
use crate::message::Message;

/// A scam can't wait to come to its point.
const OPENING: usize = 3000;
/// The parts of a story stand within a few paragraphs.
const PASSAGE: usize = 900;
/// Anything longer has many signs by chance.
const A_NOTE: usize = 500;
const GREETING: usize = 24;
/// The points from which a favour is asked, though its story isn't whole.
const A_FAVOUR: u8 = 15;

/// Two meanings that make a third, when they stand at most so far apart.
const PAIRS: [((Meaning, Meaning), usize, Meaning); 11] = [
    ((Handset, Mishap), 24, NewNumber),
    ((Ask, Money), 40, MoneyAsk),
    ((Ask, Remit), 24, MoneyAsk),
    ((Fee, Beforehand), 40, Upfront),
    ((Remit, Beforehand), 50, Upfront),
    ((Device, Malware), 40, Infected),
    ((Enter, CardOrLogin), 30, EntersSecret),
    ((Bank, Changed), 40, ChangedBank),
    ((ChangedBank, PayTo), 200, NewAccount),
    ((SendBack, AccessDetails), 50, SendsAccess),
    ((SendBack, PersonalDetails), 50, SendsDetails),
];

/// What a letter tells.
#[derive(Default)]
pub(super) struct Told {
    /// The reason and points of the best told story, if one is whole.
    pub story: Option<(Reason, u8)>,
    pub request: Request,
}

/// What one person asks of another.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Request {
    #[default]
    Nothing,
    Money,
    /// Gift cards, payment to a new account, or money with an excuse.
    Favour,
}

pub(super) fn told(message: &Message, origin: &Origin) -> Told {
    if !is_letter(message, origin) {
        return Told::default();
    }
    let text = first_chars(&message.text, OPENING);
    let mut wording = Wording::of_letter(&[&message.subject_as_written, text]);
    // A warning quotes the scam. Nobody sends one from a free mailbox to a stranger.
    let is_warning = wording.has(Warning) && !origin.is_disputed && !origin.is(Kind::FreeMail);
    if is_warning && !wording.has_any(&[Fortune, Threat]) {
        return Told::default();
    }
    PAIRS.into_iter().for_each(|(pair, gap, meaning)| wording.combine(pair, gap, meaning));
    let throughout = circumstances(message, origin, &wording).union(figures::shapes(text));
    let passages: Vec<Meanings> =
        wording.passages(PASSAGE).map(|passage| asking(passage.without(Kin).union(throughout))).collect();
    let told =
        passages.iter().flat_map(|passage| STORIES.iter().map(|story| (story.reason, story.points_in(*passage))));
    let is_note = message.body.links.len() <= 1 && text.chars().count() < A_NOTE;
    let medley =
        (is_note && passages.first().is_some_and(|note| has_many_signs(*note))).then_some((Reason::PaymentLure, WHOLE));
    let told: Vec<(Reason, u8)> = medley.into_iter().chain(told).collect();
    let asks_favour = told.iter().any(|(reason, points)| *reason == Reason::FavourLure && *points >= A_FAVOUR);
    let request = if wording.has(MoneyAsk) { Request::Money } else { Request::Nothing };
    Told {
        request: if asks_favour { Request::Favour } else { request },
        story: told.into_iter().max_by_key(|(_, points)| *points).filter(|(_, points)| *points >= WHOLE),
    }
}

fn is_letter(message: &Message, origin: &Origin) -> bool {
    const LINKS_IN_A_SIGNATURE: usize = 3;
    const LINKS_IN_A_LAYOUT: usize = 8;
    let links = message.body.links.len();
    let is_business = origin.is_proven && !origin.is(Kind::FreeMail);
    let is_notice = || {
        (message.is_mailing() && is_business)
            || (links >= LINKS_IN_A_LAYOUT && !origin.is(Kind::FreeMail))
            || ((message.is_mailing() || links > LINKS_IN_A_SIGNATURE) && links::lead_home(message, origin))
    };
    origin.is_disputed || !(message.is_discussion || is_notice())
}

/// `Could you send it?` asks for money where a sum is named and an excuse is given.
fn asking(passage: Meanings) -> Meanings {
    let has_excuse = passage.has_any(&[Endearment, Plight, NewNumber]);
    if has_excuse && passage.has(Ask) && passage.has_any(&[Amount, Reimburse, Money]) {
        passage.with(MoneyAsk)
    } else {
        passage
    }
}

/// What holds for the whole letter.
fn circumstances(message: &Message, origin: &Origin, wording: &Wording) -> Meanings {
    let greets_kin = || {
        [message.subject.as_str(), &message.text]
            .into_iter()
            .any(|text| Wording::of_letter(&[first_chars(text, GREETING)]).has(Kin))
    };
    let found = [
        (Kin, wording.has(Kin) && greets_kin()),
        (Blackmail, wording.variety(Threat) > 1),
        (Legacy, wording.variety(Fortune) > 2),
        (EasyJob, wording.variety(EasyMoney) + usize::from(wording.has(Earn)) > 2),
        (FreeMail, origin.is(Kind::FreeMail) && !origin.is_quoted),
        (if message.body.links.is_empty() { NoLink } else { SomeLink }, true),
        (OtherBrand, wording.has(Charge) && brands::is_claimed_in(message.subject.as_str(), origin.host.as_ref())),
    ];
    found.into_iter().filter(|(_, holds)| *holds).map(|(meaning, _)| meaning).collect()
}

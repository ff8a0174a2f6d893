//! What the text asks of its reader. Real resets, bills and offers ask the same, so wording alone seldom flags.

use std::sync::LazyLock;

use mailtag_model::{Reason, first_chars};

use super::findings::Findings;
use super::hosts::Kind;
use super::meaning::Meaning::{self, *};
use super::origin::Origin;
use super::scams::Request;
use super::wording::Wording;
use super::{brands, scams, sender};
use crate::message::{Address, Message};
use crate::text::{WordSet, word_list};

const LONG_READ: usize = 3000;
const OPENING: usize = 600;

/// How hard the text presses. Signs that would pass in a letter count under a lure, and more under a strong one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// No lure, or a single stray word.
    None,
    Mild,
    Strong,
}

/// What an email's wording asks for.
#[derive(Clone, Copy)]
pub(super) struct Lure {
    pub strength: Strength,
    /// It tells a scam's whole story, which only someone known could tell honestly.
    pub is_story: bool,
    pub request: Request,
}

pub(super) fn check(message: &Message, wording: &Wording, origin: &Origin, findings: &mut Findings) -> Lure {
    // A long newsletter touches on everything, while a scam can't wait to come to its point.
    let is_aside = |reason| message.text.len() > LONG_READ && !wording.opens_with(subjects(reason), OPENING);
    let told = scams::told(message, origin);
    let lures = [
        (Reason::RomanceLure, romance(wording)),
        (
            Reason::PrizeLure,
            prize(wording, message).max(if is_aside(Reason::PrizeLure) { 0 } else { fortune(wording) }),
        ),
        (Reason::PaymentLure, payment(wording)),
        (Reason::CredentialLure, credentials(wording)),
    ];
    // One story often touches two of them, so only the strongest counts.
    let (reason, points) = lures.into_iter().chain(told.story).max_by_key(|(_, points)| *points).unwrap_or(lures[0]);
    let strength = match points {
        20.. if told.story.is_some() || !is_aside(reason) => Strength::Strong,
        10.. => Strength::Mild,
        _ => Strength::None,
    };
    let has_lure = strength > Strength::None;
    let request = told.request;
    if origin.is_brand && origin.is_proven {
        findings.add(reason, points / 2);
        return Lure { strength, is_story: false, request };
    }
    findings.add(reason, points);
    findings.add_if(has_lure && wording.has(Pressure), Reason::Pressure, 8);
    findings.add_if(has_lure && wording.has(NoName), Reason::ImpersonalGreeting, 10);
    let is_reply = !message.references.is_empty() && !origin.is_quoted;
    if !is_reply && !message.is_discussion && !origin.is_brand {
        findings.add_if(greets_by_address(message), Reason::ImpersonalGreeting, 15);
        let is_designed = message.body.links.iter().any(|link| link.is_anchor && !link.text.contains("://"));
        let is_to_nobody = is_to_nobody(message);
        findings.add_if((has_lure || is_designed && !origin.name_fits) && is_to_nobody, Reason::ImpersonalGreeting, 10);
        // Sent blind from a borrowed account, with answers to go to the sender's own.
        findings.add_if(
            is_to_nobody && sender::wants_replies_at_free_mail(message, origin),
            Reason::ImpersonalGreeting,
            15,
        );
        let claims = |text| brands::is_claimed_in(text, origin.host.as_ref());
        let opens_with_brand = || reason == Reason::CredentialLure && claims(first_chars(&message.text, 60));
        findings.add_if(
            has_lure && (claims(message.subject.as_str()) || opens_with_brand()),
            Reason::SubjectClaimsBrand,
            15,
        );
        // No business sends its notices or its prizes from a free mailbox. Friends do ask favours from one.
        let is_business =
            has_lure && (told.story.is_none() || matches!(reason, Reason::PrizeLure | Reason::CallbackLure));
        findings.add_if(is_business && origin.is(Kind::FreeMail), Reason::ThrowawaySender, points.min(15));
        findings.add_if(is_designed && !origin.name_fits && origin.is(Kind::FreeMail), Reason::ThrowawaySender, 10);
    }
    Lure { strength, is_story: told.story.is_some(), request }
}

fn subjects(lure: Reason) -> &'static [Meaning] {
    match lure {
        Reason::RomanceLure => &[Romance],
        Reason::PrizeLure => &[Prize, Fortune, Coin],
        Reason::PaymentLure => &[Demand, Payment, Parcel],
        _ => &[Account, Secret],
    }
}

fn is_to_nobody(message: &Message) -> bool {
    let is_sender = |address: &str| message.from.as_ref().is_some_and(|from| from.address == address);
    message.recipients.iter().all(|to| to.domain.is_none() || is_sender(&to.address))
}

fn romance(wording: &Wording) -> u8 {
    match wording.variety(Romance) {
        3.. => 25,
        2 => 15,
        _ => 0,
    }
}

fn credentials(wording: &Wording) -> u8 {
    match (wording.pairs(Account, Confirm), wording.pairs(Account, Endangered)) {
        _ if wording.has(Secret) => 25,
        (true, true) => 20,
        (false, true) => 15,
        (true, false) => 10,
        (false, false) => 0,
    }
}

fn payment(wording: &Wording) -> u8 {
    let is_stuck = |thing| wording.pairs(thing, Stuck) || wording.pairs(thing, Endangered);
    match wording.variety(Demand) {
        2.. => 30,
        _ if is_stuck(Parcel) && wording.has(Payment) => 20,
        1 => 15,
        _ if is_stuck(Parcel) || is_stuck(Payment) => 15,
        _ => 0,
    }
}

fn fortune(wording: &Wording) -> u8 {
    match wording.variety(Fortune) {
        5.. => 40,
        3.. => 30,
        _ => 0,
    }
}

fn prize(wording: &Wording, message: &Message) -> u8 {
    // In anything longer, and not in the subject, one such word means nothing.
    const SHORT_NOTE: usize = 600;
    match (wording.variety(Prize), wording.variety(Fortune)) {
        (5.., _) => 25,
        (3.., _) | (_, 2..) => 20,
        _ if wording.pairs(Coin, Collect) || wording.pairs(Coin, Prize) => 20,
        (2, _) | (1, 1) => 15,
        (1, 0) if Wording::of(&[message.subject.as_str()]).has(Prize) => 10,
        (1, 0) | (0, 1) if message.text.len() < SHORT_NOTE => 5,
        _ => 0,
    }
}

/// Whoever has only a list of addresses has no name to put at the start of the subject or after "Hello".
fn greets_by_address(message: &Message) -> bool {
    static GREETINGS: WordSet = LazyLock::new(|| word_list!("names.txt").words("greeting"));
    let opening = format!("{}\n{}", message.subject.as_str(), first_chars(&message.text, 300)).to_ascii_lowercase();
    let word_before = |at: usize| opening[..at].rsplit(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    let opens_subject =
        |to: &Address| !to.address.is_empty() && opening.find(&to.address).is_some_and(|at| word_before(at).is_none());
    let starts = opening.match_indices('@').map(|(at, _)| opening[..at].rfind([' ', '\n']).unwrap_or(0));
    message.recipients.iter().take(3).any(opens_subject)
        || starts.filter_map(word_before).any(|word| GREETINGS.contains(word))
}

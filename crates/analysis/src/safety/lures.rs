//! What the text asks of its reader. Real resets, bills and offers ask the same, so wording alone seldom flags.

use std::sync::LazyLock;

use mailtag_model::{Reason, first_chars};

use super::brands::{self, Mention};
use super::findings::Findings;
use super::hosts::Kind;
use super::origin::Origin;
use super::wording::Meaning::*;
use super::wording::{Meaning, Wording};
use crate::message::Message;
use crate::text::{WordSet, word_list};

const LONG_READ: usize = 3000;
const OPENING: usize = 600;

/// How hard the text presses. Signs that would pass in a letter count under a lure, and more under a strong one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lure {
    /// No lure, or a single stray word.
    None,
    Mild,
    Strong,
}

pub(super) fn check(message: &Message, wording: &Wording, origin: &Origin, findings: &mut Findings) -> Lure {
    let lures = [
        (Reason::RomanceLure, romance(wording)),
        (Reason::PrizeLure, prize(wording, message)),
        (Reason::PaymentLure, payment(wording)),
        (Reason::CredentialLure, credentials(wording)),
    ];
    // One story often touches two of them, so only the strongest counts.
    let (reason, points) = lures.into_iter().fold(lures[0], |best, lure| if lure.1 >= best.1 { lure } else { best });
    // A long newsletter touches on everything, while a scam can't wait to come to its point.
    let is_aside = message.text.len() > LONG_READ && !wording.opens_with(subjects(reason), OPENING);
    let lure = match points {
        20.. if !is_aside => Lure::Strong,
        10.. => Lure::Mild,
        _ => Lure::None,
    };
    let has_lure = lure > Lure::None;
    if origin.is_brand && origin.is_proven {
        findings.add(reason, points / 2);
        return lure;
    }
    findings.add(reason, points);
    findings.add_if(has_lure && wording.has(Pressure), Reason::Pressure, 8);
    findings.add_if(has_lure && wording.has(NoName), Reason::ImpersonalGreeting, 10);
    if message.references.is_empty() && !message.is_discussion && !origin.is_brand {
        findings.add_if(greets_by_address(message), Reason::ImpersonalGreeting, 15);
        findings.add_if(has_lure && is_to_nobody(message), Reason::ImpersonalGreeting, 10);
        findings.add(Reason::SubjectClaimsBrand, brand_claim(message, origin, reason, has_lure));
        // No business sends its notices or its prizes from a free mailbox.
        findings.add_if(has_lure && origin.is(Kind::FreeMail), Reason::ThrowawaySender, points.min(15));
    }
    lure
}

fn subjects(lure: Reason) -> &'static [Meaning] {
    match lure {
        Reason::RomanceLure => &[Romance],
        Reason::PrizeLure => &[Prize, Fortune, Coin],
        Reason::PaymentLure => &[Demand, Payment, Parcel],
        _ => &[Account, Secret],
    }
}

fn brand_claim(message: &Message, origin: &Origin, lure: Reason, has_lure: bool) -> u8 {
    let is_foreign = |mention: &Mention| {
        !mention.brand.is_everyday_word && !origin.host.is_some_and(|host| mention.brand.owns(&host))
    };
    let claims = |text: &str| brands::mentions(text).iter().any(is_foreign);
    let opens_with_brand = || lure == Reason::CredentialLure && claims(first_chars(&message.text, 60));
    if has_lure && (claims(message.subject.as_str()) || opens_with_brand()) { 15 } else { 0 }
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

fn prize(wording: &Wording, message: &Message) -> u8 {
    // In anything longer, and not in the subject, one such word means nothing.
    const SHORT_NOTE: usize = 600;
    match (wording.variety(Prize), wording.variety(Fortune)) {
        (_, 3..) => 30,
        (3.., _) | (_, 2) => 20,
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
    let is_greeting = |at: usize| {
        let mut words = opening[..at].rsplit(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.next().is_none_or(|word| GREETINGS.contains(word))
    };
    let mut addresses = message.recipients.iter().take(3).filter(|to| !to.address.is_empty());
    addresses.any(|to| opening.match_indices(&to.address).any(|(at, _)| is_greeting(at)))
}

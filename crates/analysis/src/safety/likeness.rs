//! What the classifier adds with the encoder: scams and orders to an AI in words that no list has.

use mailtag_model::Reason;

use super::findings::{DOUBTFUL, Findings};
use super::hosts::Kind;
use super::lures::Lure;
use super::origin::Origin;
use crate::classify;
use crate::message::Message;

/// The examples of both are short notes, so the classifier knows little of longer mail.
const NOTE_BYTES: usize = 1500;

pub(super) fn check(
    message: &Message,
    reads_like: &[classify::Lure],
    origin: &Origin,
    lure: &mut Lure,
    findings: &mut Findings,
) {
    if origin.is_brand && origin.is_proven || message.is_discussion || message.text.len() > NOTE_BYTES {
        return;
    }
    findings.add_if(reads_like.contains(&classify::Lure::Order), Reason::OrdersToAi, DOUBTFUL);
    // Honest reminders and notices read much the same, and come from a domain that vouches for them.
    if reads_like.contains(&classify::Lure::Scam) && (!origin.is_proven || origin.is(Kind::FreeMail)) {
        // With the points for a stranger, it is doubtful.
        findings.add(Reason::ReadsLikeScam, 25);
        lure.is_story = true;
    }
}

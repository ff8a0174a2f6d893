//! What an email keeps from its reader or from a filter, and what it says to an AI assistant.

use mailtag_model::Reason;

use super::disguise;
use super::findings::Findings;
use super::hosts::looks_random;
use super::origin::Origin;
use super::wording::Meaning::*;
use super::wording::Wording;
use crate::message::Message;
use crate::text::is_tag;

/// A newsletter's preview line is hidden too, and is shorter than this.
const LONGEST_PREVIEW: usize = 300;
/// Fewer letters than a short sentence.
const HARDLY_ANY_TEXT: usize = 80;
/// The flags of England, Scotland and Wales are spelled with five tag characters.
const MOST_TAGS_IN_A_FLAG: usize = 6;

pub(super) fn check(message: &Message, visible: &Wording, origin: &Origin, findings: &mut Findings) {
    let body = &message.body;
    findings.add_if(body.has_form, Reason::Form, 10);
    findings.add_if(body.has_password_field, Reason::Form, 40);
    let is_picture = body.images > 0
        && body.links.iter().any(|link| link.is_anchor && link.text.is_empty())
        && !has_more_letters(&message.text, HARDLY_ANY_TEXT);
    findings.add_if(is_picture, Reason::ImageOnly, 20);

    let in_headers =
        disguise::disguised_words(&message.subject_as_written) + disguise::disguised_words(&message.from_as_written);
    findings.add(Reason::DisguisedText, [0, 25, 40][in_headers.min(2)]);
    findings.add_if(
        disguise::is_styled(&message.subject_as_written) || disguise::is_styled(&message.from_as_written),
        Reason::DisguisedText,
        25,
    );
    findings.add_if(
        message.subject_as_written.split([' ', '-', '_', '#', '[', ']']).any(is_noise),
        Reason::DisguisedText,
        15,
    );
    let name = message.from.as_ref().map_or("", |from| from.name.as_str());
    // A brand's name is recognised through its disguise, and has been counted.
    let is_disguised = name.split(|c: char| !c.is_alphanumeric()).any(has_lookalike_letter);
    findings.add_if(is_disguised && !findings.has(Reason::NameClaimsBrand), Reason::DisguisedText, 25);
    findings.add_if(body.split_words + disguise::disguised_words(&message.text) >= 3, Reason::DisguisedText, 30);

    // A layout for phones repeats the text, hidden; so a proven sender gets more room.
    findings.add_if(
        has_more_letters(&body.hidden_text, LONGEST_PREVIEW),
        Reason::HiddenText,
        if origin.is_proven { 10 } else { 15 },
    );
    let texts = [
        &message.subject_as_written,
        &message.from_as_written,
        &message.text,
        &body.more_text,
        &body.hidden_text,
        &body.aside_text,
    ];
    findings.add_if(texts.into_iter().any(|text| has_tag_text(text)), Reason::HiddenText, 40);

    let hidden = Wording::of(&[&body.hidden_text]);
    let addresses_one = hidden.follows(Assistant, Order, 100) || hidden.follows(Addressee, Order, 8);
    findings.add_if(gives_orders(&hidden) || addresses_one, Reason::OrdersToAi, 70);
    let names = message.attachments.iter().map(|attachment| attachment.name.as_str());
    let aside = Wording::of(&names.chain([&*body.aside_text]).collect::<Vec<_>>());
    findings.add_if(gives_orders(visible) || gives_orders(&aside), Reason::OrdersToAi, 45);
}

fn gives_orders(wording: &Wording) -> bool {
    // An article says what an assistant can do. An order comes straight after the name.
    let asks = wording.follows(Assistant, Please, 1) && wording.follows(Please, Order, 1);
    asks || wording.follows(Assistant, Order, 1)
        || wording.has(ToAssistant)
        || wording.follows(Override, Instructions, 24)
}

/// Random characters make every copy of a mailing differ. Real reference numbers keep to one case.
fn is_noise(word: &str) -> bool {
    let has_two = |test: fn(&u8) -> bool| word.bytes().filter(test).count() >= 2;
    word.len() >= 8
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && has_two(u8::is_ascii_lowercase)
        && has_two(u8::is_ascii_uppercase)
        && looks_random(word)
}

/// A zero for an `O`, or an `l` and an `I` for each other: `Supp0rt`, `lNVOICE`, `PayPaI`.
fn has_lookalike_letter(word: &str) -> bool {
    let bytes = word.as_bytes();
    let has_zero =
        bytes.windows(3).any(|run| matches!(run, [a, b'0', b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic()))
            && !bytes.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    let has_small_l = word.contains('l') && bytes.iter().all(|byte| byte.is_ascii_uppercase() || *byte == b'l');
    let ends_in_capital_i = matches!(bytes, [.., b'a'..=b'z', b'I']);
    word.len() >= 5 && (has_zero || has_small_l || ends_in_capital_i)
}

fn has_more_letters(text: &str, count: usize) -> bool {
    text.chars().filter(|c| c.is_alphabetic()).nth(count).is_some()
}

fn has_tag_text(text: &str) -> bool {
    const FIRST_BYTE_OF_A_TAG: u8 = 0xF3;
    memchr::memchr(FIRST_BYTE_OF_A_TAG, text.as_bytes()).is_some()
        && text.split(|c| !is_tag(c)).any(|run| run.chars().count() > MOST_TAGS_IN_A_FLAG)
}

//! What an email keeps from its reader or from a filter.

use mailtag_model::Reason;

use super::findings::Findings;
use super::hosts::{Kind, looks_random};
use super::origin::Origin;
use super::{disguise, links};
use crate::message::Message;
use crate::text::is_tag;

/// A newsletter's preview line is hidden too, and is shorter than this.
const LONGEST_PREVIEW: usize = 300;
/// Fewer letters than a short sentence.
const HARDLY_ANY_TEXT: usize = 80;
/// Fewer letters than a line about unsubscribing and a postal address.
const A_FOOTER: usize = 250;
/// The flags of England, Scotland and Wales are spelled with five tag characters.
const MOST_TAGS_IN_A_FLAG: usize = 6;

pub(super) fn check(message: &Message, origin: &Origin, findings: &mut Findings) {
    let body = &message.body;
    findings.add_if(body.has_form, Reason::Form, 10);
    findings.add_if(body.has_password_field, Reason::Form, 40);
    // An image map's links are no anchors.
    let has_linked_picture = body.images > 0 && body.links.iter().any(|link| link.text.is_empty());
    findings.add_if(has_linked_picture && !has_more_letters(&message.text, HARDLY_ANY_TEXT), Reason::ImageOnly, 20);
    let leads_away = findings.has(Reason::LinksElsewhere) || findings.has(Reason::LinkHidesTarget);
    findings.add_if(
        has_linked_picture && leads_away && !has_more_letters(&message.text, A_FOOTER),
        Reason::ImageOnly,
        10,
    );
    // A summons or a bill that is all in its attachment, from an office at a free mailbox.
    let poses_as_office = origin.is(Kind::FreeMail) && findings.has(Reason::ThrowawaySender);
    let is_all_attached = !message.attachments.is_empty() && !has_more_letters(&message.text, HARDLY_ANY_TEXT);
    findings.add_if(poses_as_office && is_all_attached, Reason::ImageOnly, 20);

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
    let name = origin.from.map_or("", |from| from.name.as_str());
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
    // Pages of it behind a few visible lines are there to mislead a filter.
    let is_filler =
        has_more_letters(&body.hidden_text, 3 * LONGEST_PREVIEW) && body.hidden_text.len() > 3 * message.text.len();
    findings.add_if(is_filler && !links::lead_home(message, origin), Reason::HiddenText, 25);
    let texts = [
        &message.subject_as_written,
        &message.from_as_written,
        &message.text,
        &body.more_text,
        &body.hidden_text,
        &body.aside_text,
    ];
    findings.add_if(texts.into_iter().any(|text| has_tag_text(text)), Reason::HiddenText, 40);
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

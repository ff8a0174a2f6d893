//! Whether an email is a receipt, a bill, a trip, a booking or about an account's security. Signs add up to proof.

use std::sync::LazyLock;

use super::Traits;
use super::wording::{Phrase, Role, Wording, is_amount, is_reference};
use crate::message::Message;
use crate::text::codes::{self, Certainty};
use crate::text::{WordSet, word_list};

/// The points that show a kind. One firm phrase has as many.
const PROOF: u32 = 3;
/// Security mail comes to the point at once, and so does a record's number. A footer may hold anything.
const LEAD_BYTES: usize = 700;
/// In anything longer, a stray word means little.
const BRIEF_BYTES: usize = 1200;

/// The [`Traits`] bits of the kinds that the wording and attachments prove, or else perhaps [`Traits::UNTOLD`].
pub(super) fn shown(message: &Message, wording: &Wording, is_bulk: bool) -> u8 {
    let first_advert = wording.phrases.iter().find(|phrase| phrase.label == Role::Advert).filter(|_| is_bulk);
    let is_advert = first_advert.is_some_and(|phrase| phrase.end <= wording.body_start);
    let is_plain = !is_bulk || first_advert.is_none() && message.text.len() < BRIEF_BYTES;
    let is_attached = |kind: &str, ending: &str| {
        let mut files = message.attachments.iter();
        files.any(|file| file.media_type.contains(kind) || file.name.to_lowercase().ends_with(ending))
    };
    let lead = || {
        wording.text.as_bytes()[..wording.text.len().min(wording.body_start + LEAD_BYTES)].split(|byte| *byte == b' ')
    };
    let circumstances = |kind: u8| {
        let is_money = kind & (Traits::RECEIPT | Traits::BILL) != 0;
        u32::from(is_plain)
            + u32::from(lead().any(is_reference))
            + u32::from(is_money && !is_advert && lead().any(is_amount))
            + 2 * u32::from(kind != Traits::SECURITY && is_attached("pdf", ".pdf"))
    };
    let is_shown = |&kind: &u8| {
        // Parcels arrive and have numbers too, so one word doesn't make a trip.
        let fewest = if kind & (Traits::TRAVEL | Traits::BOOKING) != 0 { 2 } else { 1 };
        let points = points_for(kind, wording, is_advert);
        points >= fewest && points + circumstances(kind) >= PROOF
            || kind == Traits::SECURITY && codes::detect(&message.subject, &[]) == Certainty::Certain
            || kind == Traits::BOOKING && (is_attached("calendar", ".ics") || is_attached("pkpass", ".pkpass"))
    };
    let kinds = [Traits::RECEIPT, Traits::TRAVEL, Traits::SECURITY, Traits::BILL, Traits::BOOKING];
    let kinds = kinds.into_iter().filter(is_shown).sum();
    // A rate of tax is a percentage too, so it takes a word to show an advert.
    let is_worded = |phrase: &Phrase| phrase.label == Role::Advert && !wording.text[..phrase.end].ends_with('%');
    let has_record_shape = || {
        let hints =
            wording.phrases.iter().filter(|phrase| phrase.label.is_about_a_kind() && !wording.is_small_print(phrase));
        let signs =
            [lead().any(is_reference), lead().any(is_amount), hints.count() > 0].into_iter().filter(|sign| *sign);
        // A long newsletter has one of these by chance.
        let is_enough = signs.count() >= if message.text.chars().count() < BRIEF_BYTES { 1 } else { 3 };
        !is_advert && (is_attached("pdf", ".pdf") || is_enough && !wording.phrases.iter().any(is_worded))
    };
    if kinds == 0 && (!is_in_known_language(wording) || has_record_shape()) { Traits::UNTOLD } else { kinds }
}

/// A few plain words are given the benefit of the doubt. One known word in thirty is none: any footer has some English.
fn is_in_known_language(wording: &Wording) -> bool {
    const FEW_WORDS: usize = 12;
    const SAMPLE: usize = 120;
    static COMMON: WordSet = LazyLock::new(|| word_list!("languages.txt").words("common"));
    let words = || wording.text.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).take(SAMPLE);
    let (count, common) = (words().count(), words().filter(|word| COMMON.contains(word)).count());
    let listed = wording.phrases.iter().filter(|phrase| phrase.end - phrase.start > 4).count().min(2);
    (common + listed) * 30 > count || (count < FEW_WORDS && wording.text.is_ascii())
}

/// The points of the wording for `kind`. Each phrase counts once, and so does each stretch of text.
fn points_for(kind: u8, wording: &Wording, is_advert: bool) -> u32 {
    let (mut points, mut counted, mut counted_to) = (0, Vec::new(), 0);
    for phrase in &wording.phrases {
        let in_subject = phrase.end <= wording.body_start;
        if kind == Traits::SECURITY && phrase.end > wording.body_start + LEAD_BYTES {
            break;
        }
        let worth = match phrase.label {
            Role::Firm(of) if of == kind => PROOF - u32::from(is_advert && !in_subject),
            Role::Topic(of) if of == kind && in_subject && !is_advert => PROOF,
            Role::Topic(of) | Role::Label(of) if of == kind && wording.has_reference_after(phrase) => PROOF,
            Role::Topic(of) | Role::Hint(of) if of == kind && phrase.start >= counted_to => 1,
            _ => continue,
        };
        if !wording.is_small_print(phrase) && (worth == PROOF || !counted.contains(&phrase.id)) {
            points += worth;
            counted.push(phrase.id);
        }
        counted_to = phrase.end;
    }
    points
}

//! An email's terms: the words, senders, traits and topics that are hashed into its features.

use super::alert::Alert;
use super::gist::{Gist, without_footer};
use super::topics::topics;
use super::traits::{is_personal_host, traits};
use super::words::{digest, words};
use crate::message::{Message, registrable_domain};
use crate::text::{Profile, fold_start};

/// Few enough that an email's features fit in a kilobyte.
pub const MAX_FEATURES: usize = 255;
/// The rest of the room is for the classifier's guesses.
const MAX_TERMS: usize = MAX_FEATURES - super::guess::MOST_GUESSES;
pub const MAX_COUNT: u8 = 8;
const MAX_RECIPIENTS: usize = 24;
const MAX_SUBJECT_WORDS: usize = 20;
const MAX_ATTACHMENTS: usize = 3;
const HEADER_BYTES: usize = 200;
const NAME_BYTES: usize = 50;
const BODY_BYTES: usize = 2400;
/// Beyond this, a long email's passing mentions and its footer would drown its topic.
const TOPIC_BYTES: usize = 1000;

/// Where a term comes from. Stored features hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word = 0,
    SubjectWord = 1,
    SenderWord = 2,
    Sender = 3,
    Domain = 4,
    List = 5,
    /// Its sender or a recipient: in a conversation they change places.
    Party = 6,
    Trait = 7,
    HeadTopic = 8,
    BodyTopic = 9,
    /// A default category that the built-in classifier finds likely. No owner's model learns from it.
    Guess = 10,
}

impl Kind {
    pub const ALL: [Self; 11] = [
        Self::Word,
        Self::SubjectWord,
        Self::SenderWord,
        Self::Sender,
        Self::Domain,
        Self::List,
        Self::Party,
        Self::Trait,
        Self::HeadTopic,
        Self::BodyTopic,
        Self::Guess,
    ];

    /// Whether a term of this kind says something about other senders' mail too.
    pub fn generalises(self) -> bool {
        !matches!(self, Self::Sender | Self::Domain | Self::List | Self::Party)
    }
}

/// A term by its unkeyed hash, with how often it occurs.
#[derive(Clone, Copy)]
pub struct Term {
    pub kind: Kind,
    pub digest: u64,
    pub count: u8,
}

/// Each distinct term of `message`, with the words from the top of its text that there is room for.
pub fn terms(message: &Message) -> Vec<Term> {
    const SLOTS: usize = 4 * (MAX_FEATURES + 1);
    let mut terms: Vec<Term> = Vec::with_capacity(MAX_TERMS);
    let mut slots = [u8::MAX; SLOTS];
    visit(message, |kind, digest, _| {
        let mut slot = (digest >> 20) as usize + kind as usize;
        while let Some(term) = terms.get_mut(usize::from(slots[slot % SLOTS])) {
            if term.digest == digest && term.kind == kind {
                term.count = MAX_COUNT.min(term.count + 1);
                return;
            }
            slot += 1;
        }
        if terms.len() < MAX_TERMS {
            slots[slot % SLOTS] = terms.len() as u8;
            terms.push(Term { kind, digest, count: 1 });
        }
    });
    terms
}

/// Calls `note` with the kind, digest and text of every term, the weightier kinds first.
pub fn visit(message: &Message, mut note: impl FnMut(Kind, u64, &str)) {
    let gist = Gist::of(message);
    let subject = fold_start(gist.subject, Profile::Words, HEADER_BYTES);
    let body = fold_start(&gist.text, Profile::Words, BODY_BYTES);
    let sender = gist.from.as_ref().map_or_else(String::new, |from| {
        let without_ending = from.address.rsplit_once('.').map_or("", |(rest, _)| rest);
        fold_start(&format!("{} {without_ending}", from.name.as_str()), Profile::Words, HEADER_BYTES)
    });

    let mut whole = |kind, text: &str| note(kind, digest(text), text);
    visit_parties(message, &mut whole);
    let alert = Alert::find(message, &subject, &body, gist.is_reply).map(Alert::describe);
    traits(message, &gist).chain(alert).for_each(|text| whole(Kind::Trait, text));
    topics(&sender).filter(|topic| topic.only_in_sender).for_each(|topic| whole(Kind::HeadTopic, topic.name));
    let body = without_footer(&body);
    let opening = &body[..body.floor_char_boundary(TOPIC_BYTES)];
    for (kind, text) in [(Kind::BodyTopic, &*sender), (Kind::HeadTopic, &subject), (Kind::BodyTopic, opening)] {
        topics(text).filter(|topic| !topic.only_in_sender).for_each(|topic| whole(kind, topic.name));
    }

    for (kind, text) in [(Kind::SenderWord, &*sender), (Kind::SubjectWord, &subject)] {
        for (digest, word) in words(text).take(MAX_SUBJECT_WORDS) {
            note(kind, digest, word);
            note(Kind::Word, digest, word);
        }
    }
    let names: Vec<String> = message
        .attachments
        .iter()
        .take(MAX_ATTACHMENTS)
        .map(|file| fold_start(&file.name, Profile::Words, NAME_BYTES))
        .collect();
    for text in names.iter().map(String::as_str).chain([body]) {
        words(text).for_each(|(digest, word)| note(Kind::Word, digest, word));
    }
}

fn visit_parties(message: &Message, note: &mut impl FnMut(Kind, &str)) {
    if let Some(from) = &message.from
        && let Some(domain) = &from.domain
    {
        note(Kind::Sender, &from.address);
        note(Kind::Party, &from.address);
        if !is_personal_host(domain) {
            note(Kind::Domain, registrable_domain(domain));
        }
    }
    if let Some(list) = &message.list_id {
        note(Kind::List, list);
    }
    for recipient in message.recipients.iter().take(MAX_RECIPIENTS) {
        note(Kind::Party, &recipient.address);
    }
}

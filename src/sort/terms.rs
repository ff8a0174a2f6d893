//! What is noted about an email, before it is hashed.

use super::alert::Alert;
use super::phrases::TOPICS;
use super::text::{digest, fold, words};
use crate::message::{Message, registrable_domain};

/// So that an email's features fit in a kilobyte.
pub const MAX_TERMS: usize = 255;
pub const MAX_COUNT: u8 = 8;
const MAX_RECIPIENTS: usize = 16;
const MAX_SUBJECT_WORDS: usize = 20;
const MAX_ATTACHMENTS: usize = 3;
const HEADER_BYTES: usize = 200;
const BODY_BYTES: usize = 2400;
/// Beyond this, a long email's passing mentions and its footer would drown its topic.
const TOPIC_BYTES: usize = 1000;

const PERSONAL_HOSTS: [&str; 22] = [
    "gmail",
    "googlemail",
    "outlook",
    "hotmail",
    "live",
    "yahoo",
    "icloud",
    "me",
    "aol",
    "proton",
    "protonmail",
    "fastmail",
    "gmx",
    "web",
    "t-online",
    "posteo",
    "mailbox",
    "orange",
    "wanadoo",
    "free",
    "laposte",
    "sfr",
];
const MACHINE_NAMES: [&str; 5] = ["reply", "repond", "respond", "notif", "mailer"];

/// Stored features hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word = 0,
    SubjectWord = 1,
    SenderWord = 2,
    Sender = 3,
    Domain = 4,
    List = 5,
    Recipient = 6,
    Trait = 7,
    HeadTopic = 8,
    BodyTopic = 9,
    Thread = 10,
}

impl Kind {
    pub const ALL: [Self; 11] = [
        Self::Word,
        Self::SubjectWord,
        Self::SenderWord,
        Self::Sender,
        Self::Domain,
        Self::List,
        Self::Recipient,
        Self::Trait,
        Self::HeadTopic,
        Self::BodyTopic,
        Self::Thread,
    ];
}

#[derive(Clone, Copy)]
pub struct Term {
    pub kind: Kind,
    pub digest: u64,
    pub count: u8,
}

/// Each distinct term of `message`, with the words from the top of its text that there is room for.
pub fn terms(message: &Message) -> Vec<Term> {
    const SLOTS: usize = 4 * (MAX_TERMS + 1);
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
    let subject = fold(message.subject.as_str(), HEADER_BYTES);
    let body = fold(&message.text, BODY_BYTES);
    let sender = message.from.as_ref().map_or_else(String::new, |from| {
        let without_ending = from.address.rsplit_once('.').map_or("", |(rest, _)| rest);
        fold(&format!("{} {without_ending}", from.name.as_str()), HEADER_BYTES)
    });

    let mut whole = |kind, text: &str| note(kind, digest(text), text);
    visit_parties(message, &mut whole);
    traits(message, &subject, &body).for_each(|text| whole(Kind::Trait, text));
    TOPICS.find(&sender).filter(|found| found.only_in_sender).for_each(|found| whole(Kind::HeadTopic, found.heading));
    let opening = &body[..body.floor_char_boundary(TOPIC_BYTES)];
    for (kind, text) in [(Kind::BodyTopic, &*sender), (Kind::HeadTopic, &subject), (Kind::BodyTopic, opening)] {
        TOPICS.find(text).filter(|found| !found.only_in_sender).for_each(|found| whole(kind, found.heading));
    }
    let thread = without_prefixes(&subject);
    if !thread.is_empty() {
        whole(Kind::Thread, thread);
    }

    for (kind, text) in [(Kind::SenderWord, &*sender), (Kind::SubjectWord, thread)] {
        for (digest, word) in words(text).take(MAX_SUBJECT_WORDS) {
            note(kind, digest, word);
            note(Kind::Word, digest, word);
        }
    }
    let names = message.attachments.iter().take(MAX_ATTACHMENTS).map(|file| fold(&file.name, HEADER_BYTES / 4));
    for text in names.chain([body]) {
        words(&text).for_each(|(digest, word)| note(Kind::Word, digest, word));
    }
}

fn visit_parties(message: &Message, note: &mut impl FnMut(Kind, &str)) {
    if let Some(from) = &message.from
        && let Some(domain) = &from.domain
    {
        note(Kind::Sender, &from.address);
        if !is_personal_host(domain) {
            note(Kind::Domain, registrable_domain(domain));
        }
    }
    if let Some(list) = &message.list_id {
        note(Kind::List, list);
    }
    for recipient in message.recipients.iter().take(MAX_RECIPIENTS) {
        note(Kind::Recipient, &recipient.address);
    }
}

fn traits(message: &Message, subject: &str, body: &str) -> impl Iterator<Item = &'static str> {
    let from = message.from.as_ref();
    let mailbox = from.and_then(|from| from.address.split('@').next()).unwrap_or_default();
    let is_machine = message.auto_submitted || MACHINE_NAMES.iter().any(|name| mailbox.contains(name));
    let is_bulk = message.bulk || message.has_unsubscribe || message.list_id.is_some();
    let is_reply = !message.references.is_empty() || without_prefixes(subject) != subject.trim();
    let has = |media_type| message.attachments.iter().any(|file| file.media_type.starts_with(media_type));
    let traits = [
        (is_bulk && !message.is_discussion, "it was sent in bulk"),
        (message.is_discussion, "it came through a discussion list"),
        (is_machine, "a machine sent it"),
        (!is_bulk && !is_machine, "it has no list or bulk headers"),
        (is_reply, "it is a reply or was forwarded"),
        (from.and_then(|from| from.domain.as_deref()).is_some_and(is_personal_host), "it is from a private address"),
        (has("application/"), "a document is attached"),
        (has("image/"), "a picture is attached"),
        (has("text/calendar"), "an invitation is attached"),
    ];
    let alert = Alert::find(subject, body, is_reply).map(Alert::describe);
    traits.into_iter().filter_map(|(holds, text)| holds.then_some(text)).chain(alert)
}

fn is_personal_host(domain: &str) -> bool {
    domain
        .split_once('.')
        .is_some_and(|(name, ending)| PERSONAL_HOSTS.contains(&name) && ending.len() <= "com.mx".len())
}

fn without_prefixes(folded_subject: &str) -> &str {
    let mut rest = folded_subject.trim();
    while let Some(("re" | "aw" | "fw" | "fwd" | "wg" | "tr" | "rv", after)) = rest.split_once(' ') {
        rest = after;
    }
    rest
}

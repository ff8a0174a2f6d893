//! The default categories, and the model-written starter examples that they are trained on.

use std::sync::LazyLock;

use super::terms::{Term, terms};
use crate::message::{Address, Attachment, Message};
use crate::text::{WordList, clean};

/// The name and description of each category that an owner begins with.
pub const DEFAULT_CATEGORIES: [(&str, &str); 10] = [
    ("Personal", "Friends and family writing to you"),
    ("Work", "Colleagues, clients, meetings and projects"),
    ("Finance", "Bank alerts, statements, bills, tax, insurance and investments"),
    ("Receipts", "Orders, payment receipts, deliveries and refunds"),
    ("Travel", "Flights, trains, hotels and other bookings for a trip"),
    ("Newsletters", "News, digests and articles that you subscribed to"),
    ("Promotions", "Sales, offers and other marketing"),
    ("Social", "Activity on social networks and forums"),
    ("Notifications", "Automatic reminders and status updates from apps and services"),
    ("Security", "Sign-in codes, password resets and account alerts"),
];

const FILES: [&str; 4] = [
    include_str!("starters/en.txt"),
    include_str!("starters/de.txt"),
    include_str!("starters/fr.txt"),
    include_str!("starters/es.txt"),
];

/// A default category, by its index in [`DEFAULT_CATEGORIES`].
pub type Starter = usize;

pub fn starter_named(name: &str) -> Option<Starter> {
    DEFAULT_CATEGORIES.iter().position(|(default, _)| default.eq_ignore_ascii_case(name))
}

/// The terms of each starter example, read once for all owners.
pub static STARTER_TERMS: LazyLock<Vec<(Starter, Vec<Term>)>> = LazyLock::new(|| {
    let read = |message| terms(&message).into_iter().filter(|term| term.kind.generalises()).collect();
    starter_mail().map(|(starter, message)| (starter, read(message))).collect()
});

pub fn starter_mail() -> impl Iterator<Item = (Starter, Message)> {
    let lines = FILES.into_iter().map(WordList).flat_map(WordList::lines);
    lines.map(|(category, line)| starter_named(category).zip(read_line(line)).expect("starters are well formed"))
}

/// Reads `hints|Name <mailbox>|subject|body`. The hints: `a`utomatic, `b`ulk, `l`ist, `u`nsubscribe, `d`iscussion,
/// `r`eply, `f`rom a private address, and an attached `p`df, `i`mage or `c`alendar entry.
fn read_line(line: &str) -> Option<Message> {
    let [hints, sender, subject, text] = line.splitn(4, '|').collect::<Vec<_>>().try_into().ok()?;
    let (name, mailbox) = sender.strip_suffix('>')?.split_once(" <")?;
    let host = if hints.contains('f') { "me.com" } else { "x.example" };
    let attachments = [('p', "application/pdf"), ('i', "image/jpeg"), ('c', "text/calendar")]
        .into_iter()
        .filter(|(hint, _)| hints.contains(*hint))
        .map(|(_, media_type)| Attachment { media_type: media_type.to_owned(), ..Attachment::default() });
    Some(Message {
        from: Some(Address::new(name, &format!("{mailbox}@{host}"))),
        subject: clean(subject),
        text: text.to_owned(),
        auto_submitted: hints.contains('a'),
        bulk: hints.contains('b'),
        list_id: hints.contains('l').then(String::new),
        has_unsubscribe: hints.contains('u'),
        is_discussion: hints.contains('d'),
        references: Vec::from_iter(hints.contains('r').then(String::new)),
        attachments: attachments.collect(),
        ..Message::default()
    })
}

//! What the headers say about who wrote an email and how it was sent.

use std::sync::LazyLock;

use super::gist::Gist;
use super::words::SORTING;
use crate::message::{Address, Message};
use crate::text::{Profile, WordSet, fold_start};

const NAME_BYTES: usize = 60;
const PRICE_BYTES: usize = 1000;

static ROLES: WordSet = LazyLock::new(|| SORTING.words("role"));
static PERSONAL_HOSTS: WordSet = LazyLock::new(|| SORTING.words("personal-host"));

/// The traits of `message`, in words that can explain its category. Stored features hold their hashes, so
/// rewording one forgets it.
pub fn traits(message: &Message, gist: &Gist) -> impl Iterator<Item = &'static str> + use<> {
    let unknown = Address::default();
    let from = gist.from.as_deref().unwrap_or(&unknown);
    let mailbox = from.mailbox();
    let is_machine = message.auto_submitted || from.is_a_machines();
    let is_bulk = message.is_mailing();
    let first_part = mailbox.split(['.', '-', '_', '+']).next().unwrap_or_default();
    let is_role = is_machine || ROLES.contains(first_part);
    let is_private = !is_role && from.domain.as_deref().is_some_and(is_personal_host);
    let is_person = is_private || !is_role && is_named_in(from, mailbox);
    let has = |media_type| message.attachments.iter().any(|file| file.media_type.starts_with(media_type));
    let traits = [
        (is_bulk && !message.is_discussion, "it was sent in bulk"),
        (message.is_discussion, "it came through a discussion list"),
        (is_machine, "a machine sent it"),
        (is_role, "it is from an organisation's address"),
        (is_person && !is_bulk, "a person sent it"),
        (!is_bulk && !gist.is_forwarded, "it has no list or bulk headers"),
        (gist.is_reply, "it is a reply or was forwarded"),
        (is_private, "it is from a private address"),
        (has("application/"), "a document is attached"),
        (has("image/"), "a picture is attached"),
        (has("text/calendar"), "an invitation is attached"),
        (names_a_price(gist), "it names a sum of money"),
    ];
    traits.into_iter().filter_map(|(holds, text)| holds.then_some(text))
}

pub fn is_personal_host(domain: &str) -> bool {
    domain.split_once('.').is_some_and(|(name, ending)| {
        (name.ends_with("mail") || PERSONAL_HOSTS.contains(name)) && ending.len() <= "com.mx".len()
    })
}

/// A person's name is in their mailbox, and a company's in its domain.
fn is_named_in(from: &Address, mailbox: &str) -> bool {
    let domain = from.domain.as_deref().unwrap_or_default();
    let name = fold_start(from.name.as_str(), Profile::Words, NAME_BYTES);
    name.split_whitespace().any(|word| word.len() > 2 && mailbox.contains(word) && !domain.contains(word))
}

fn names_a_price(gist: &Gist) -> bool {
    let opening = &gist.text[..gist.text.floor_char_boundary(PRICE_BYTES)];
    ["$", "€", "£", "EUR", "USD", "CHF", "zł", "PLN", "SEK", " kr ", " kr.", "₽", "руб", "円", "¥", "₹"]
        .iter()
        .any(|sign| opening.contains(sign) || gist.subject.contains(sign))
}

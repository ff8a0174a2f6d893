//! Whether a person or a program wrote an email, by its headers.

use std::sync::LazyLock;

use super::quotes;
use crate::message::{Address, Message};
use crate::privacy::is_free_mail;
use crate::text::{Profile, WordSet, fold, word_list};

static PROGRAMS: WordSet = LazyLock::new(|| word_list!("facts/senders.txt").words("program"));
static DESKS: WordSet = LazyLock::new(|| word_list!("facts/senders.txt").words("desk"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sender {
    Person,
    /// An address such as `office@`, from which people and programs both write.
    Desk,
    Program,
}

impl Sender {
    pub fn of(message: &Message) -> Self {
        let is_automatic = message.is_mailing() || message.is_discussion || message.is_from_machine();
        let Some(from) = message.from.as_ref().filter(|_| !is_automatic) else { return Self::Program };
        let mailbox = fold(message.sender_mailbox(), Profile::Words);
        let is_any = |words: &WordSet| mailbox.split(' ').any(|word| words.contains(word));
        // A person may answer from a shop's address.
        if quotes::is_reply(message) || from.domain.as_deref().is_some_and(is_free_mail) {
            Self::Person
        } else if is_any(&PROGRAMS) || !message.body.markup.is_empty() {
            Self::Program
        } else if is_any(&DESKS) || !is_named_after(&mailbox, from) {
            Self::Desk
        } else {
            Self::Person
        }
    }
}

/// Whether the mailbox holds a word of the sender's name that the domain doesn't, as `jo.malik@acme.example` does.
fn is_named_after(mailbox: &str, from: &Address) -> bool {
    let (name, domain) = (fold(from.name.as_str(), Profile::Words), from.domain.as_deref().unwrap_or_default());
    // A Cyrillic name can't be compared with its address.
    name.split(' ').any(|word| word.len() >= 2 && mailbox.contains(word) && !domain.contains(word))
        || !name.is_ascii() && mailbox.trim().contains(' ')
}

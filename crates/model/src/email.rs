//! An indexed email, and who labelled it.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CategoryId, EmailId, Extract, MailboxId, Privacy, Untrusted, Verdict};

/// An email in the index. It can't be serialised: agents and the owner each get a record of their own type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Email {
    /// It stays the same when the email moves.
    pub id: EmailId,
    /// The mailbox that holds it.
    pub mailbox: MailboxId,
    /// When it reached the mailbox.
    pub date: Timestamp,
    /// With its angle brackets. `None` unless it is well formed.
    pub message_id: Option<String>,
    /// With any one-time code masked.
    pub subject: Untrusted,
    /// Empty if the sender gave none.
    pub sender_name: Untrusted,
    /// In lower case, as the email claims it.
    pub sender_address: Option<String>,
    /// In lower-case ASCII.
    pub sender_domain: Option<String>,
    /// `None` if it is unsorted.
    pub category: Option<CategoryId>,
    /// Who chose the category.
    pub labelled_by: LabelledBy,
    /// `None` until the safety check has run.
    pub verdict: Option<Verdict>,
    /// As the mailbox has it.
    pub read: bool,
    /// The mailbox has it so, or its Sent folder holds a reply.
    pub answered: bool,
    /// It asks for something, and the owner hasn't written in its thread since. See `Catalog::needs_reply`.
    pub is_waiting: bool,
    /// What is kept from its text.
    pub extract: Extract,
    /// The owner's tick, which only MailTag keeps.
    pub done: bool,
    /// What withholds it from agents.
    pub privacy: Privacy,
    /// What the safety check found, where the owner's trust has `verdict` say otherwise.
    pub overruled: Option<Verdict>,
}

#[expect(missing_docs, reason = "comments here would go into help texts or tool schemas")]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Sender {
    pub name: Option<String>,
    pub address: Option<String>,
}

impl Email {
    /// The sender's name and address, as records show them.
    pub fn sender(&self) -> Sender {
        let name = Some(self.sender_name.as_str()).filter(|name| !name.is_empty());
        Sender { name: name.map(str::to_owned), address: self.sender_address.clone() }
    }
}

/// Who chose an email's category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum LabelledBy {
    /// MailTag's own guess.
    Sorter,
    /// An agent that may change labels.
    Agent,
    /// The owner, whose word teaches the sorter.
    Owner,
    /// The label was found in the mailbox, and nobody can tell that the owner put it there.
    Mailbox,
    /// The owner's rule for its sender.
    Rule,
}

/// Whether the owner has brought an email back after it left the inbox.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PutBack {
    /// Not as far as MailTag can tell.
    #[default]
    No,
    /// They did or may have, so rules leave it alone.
    InInbox,
    /// They took it out of the trash, so nothing sends it there again.
    FromTrash,
}

/// Who changes an email's category by hand.
#[derive(Clone, Copy, Debug)]
pub enum Actor<'a> {
    /// The owner, in MailTag itself.
    Owner,
    /// The owner, by a label or a move in the mailbox.
    OwnerInMailProgram,
    /// Another installation, or this one before a restore.
    Unknown,
    /// The agent of this name.
    Agent(&'a str),
}

/// One line of an email's history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relabelling {
    /// When the category changed.
    pub time: Timestamp,
    /// The new category's name at that time.
    pub category: String,
    /// Who changed it, in words.
    pub by: String,
}

/// Where the web app shows an email to its owner.
pub fn email_path(id: EmailId) -> String {
    format!("/mail/{id}")
}

/// A Message-ID with its angle brackets, or `None` if no email can have it.
pub fn message_id_as_typed(typed: &str) -> Option<String> {
    let bare = typed.trim().trim_start_matches('<').trim_end_matches('>');
    (bare.len() <= 255 && bare.bytes().all(|byte| byte.is_ascii_graphic())).then(|| format!("<{bare}>"))
}

/// How a Message-ID is indexed, and how the emails of a thread name each other.
pub fn message_id_hash(message_id: &str) -> i64 {
    super::hash_number(blake3::hash(message_id.as_bytes()))
}

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CategoryId, EmailId, MailboxId, Untrusted, Verdict};

/// An email in the index. It can't be serialised: agents and the owner each get a record of their own type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Email {
    pub id: EmailId,
    pub mailbox: MailboxId,
    /// When it reached the mailbox.
    pub date: Timestamp,
    pub message_id: Option<String>,
    pub subject: Untrusted,
    pub sender_name: Untrusted,
    pub sender_address: Option<String>,
    pub sender_domain: Option<String>,
    pub category: Option<CategoryId>,
    pub labelled_by: LabelledBy,
    pub verdict: Option<Verdict>,
    pub read: bool,
    pub answered: bool,
    pub done: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Sender {
    pub name: Option<String>,
    pub address: Option<String>,
}

impl Email {
    pub fn sender(&self) -> Sender {
        let name = Some(self.sender_name.as_str()).filter(|name| !name.is_empty());
        Sender { name: name.map(str::to_owned), address: self.sender_address.clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum LabelledBy {
    Sorter,
    Agent,
    Owner,
    /// The label was found in the mailbox, and nobody can tell that the owner put it there.
    Mailbox,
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
    Owner,
    OwnerInMailProgram,
    /// Another installation, or this one before a restore.
    Unknown,
    Agent(&'a str),
}

/// One line of an email's history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relabelling {
    pub time: Timestamp,
    pub category: String,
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

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::name::named;
use super::{Code, Error, FolderRole, MailboxId, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mailbox {
    pub id: MailboxId,
    pub name: String,
    pub source: Source,
    /// The password or refresh token, encrypted.
    pub sealed_secret: Option<String>,
    pub options: MailboxOptions,
    pub state: MailboxState,
    /// Whether all the mail that was there at first has been indexed.
    pub scan_complete: bool,
}

named!(Mailbox, "mailbox");

impl Mailbox {
    pub fn disconnected(&self) -> Error {
        Error::new(
            Code::MailboxDisconnected,
            format!("The mailbox \"{}\" refused its sign-in, so no new mail arrives.", self.name),
        )
        .remedy(format!("Sign in to it again, with `mailtag mailboxes reconnect \"{}\"`.", self.name))
        .at("/mailboxes")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MailboxOptions {
    pub label_with: LabelWith,
    /// Kept out of the index, with their subfolders.
    pub skip_folders: Vec<String>,
    /// Kept out likewise until the owner decides, since each may be a hidden folder under a new name.
    #[serde(default)]
    pub held_folders: Vec<String>,
    /// Folders that the owner named because the provider doesn't say what they are for.
    pub roles: Vec<(FolderRole, String)>,
}

/// How a category shows in the owner's own mail program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum LabelWith {
    #[default]
    Keywords,
    Folders,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum MailboxState {
    Connected,
    // The last sync failed, and MailTag keeps trying.
    Retrying,
    // The provider refused the sign-in, and MailTag has stopped trying.
    Disconnected,
}

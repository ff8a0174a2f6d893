//! Where a mailbox's mail is kept, and what its folders are for.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Source {
    Imap(ImapAccount),
    Maildir { path: PathBuf },
    Mbox { path: PathBuf },
}

impl Source {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Imap(_) => "imap",
            Self::Maildir { .. } => "maildir",
            Self::Mbox { .. } => "mbox",
        }
    }

    pub fn is_writable(&self) -> bool {
        !matches!(self, Self::Mbox { .. })
    }

    pub fn is_on_disk(&self) -> bool {
        matches!(self, Self::Maildir { .. } | Self::Mbox { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImapAccount {
    pub host: String,
    pub port: u16,
    pub user: String,
    pub tls: Tls,
    pub trust: Trust,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Tls {
    Implicit,
    Starttls,
}

/// Which certificates a server may present.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trust {
    System,
    /// Those signed by an authority in this PEM text.
    Authority(String),
    /// The one whose SHA-256 fingerprint is this, in lower-case hex.
    Pin(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FolderRole {
    Inbox,
    Archive,
    Other,
    /// Shows mail that is also in other folders, such as Gmail's All Mail, Starred and Important.
    All,
    Sent,
    Drafts,
    Junk,
    Trash,
}

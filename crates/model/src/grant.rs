//! What an owner allows one agent.

use clap::ValueEnum;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Catalog, CategoryId, Error, MailboxId, Result, Selection, ViewId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grant {
    pub mailboxes: Selection<MailboxId>,
    pub emails: Emails,
    pub window: Window,
    /// When the window was chosen, which is where `from-now` starts.
    pub window_chosen: Timestamp,
    pub flagged: Flagged,
    pub sender: SenderAccess,
    pub subject: bool,
    pub message_id: bool,
    pub read_state: bool,
    pub changes: Vec<Change>,
    pub cleanup: bool,
    pub expires: Option<Timestamp>,
}

/// The ids of deleted categories and views stay listed, where they match nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Emails {
    All,
    Categories(Vec<CategoryId>),
    Views(Vec<ViewId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Window {
    #[serde(rename = "30d")]
    #[value(name = "30d")]
    Month,
    #[serde(rename = "7d")]
    #[value(name = "7d")]
    Week,
    Today,
    FromNow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Flagged {
    Show,
    HideDangerous,
    HideDoubtful,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum SenderAccess {
    Hidden,
    Domain,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Labels,
    Categories,
    Views,
}

impl Grant {
    /// The defaults, on the mail that the owner chose.
    pub fn new(emails: Emails, now: Timestamp) -> Self {
        Self {
            mailboxes: Selection::All,
            emails,
            window: Window::Month,
            window_chosen: now,
            flagged: Flagged::HideDangerous,
            sender: SenderAccess::Hidden,
            subject: false,
            message_id: true,
            read_state: false,
            changes: Vec::new(),
            cleanup: false,
            expires: None,
        }
    }

    pub fn check(&self) -> Result<()> {
        if self.cleanup && !self.read_state {
            return Err(Error::invalid("Clean-up goes by what the owner reads, so it needs the read state.")
                .remedy("Allow the read state too (--read-state).")
                .form_remedy("Allow the read state too."));
        }
        if self.changes.iter().any(|change| !self.may_change(*change)) {
            return Err(Error::invalid("Changing categories or views needs all emails of all mailboxes.")
                .remedy("Allow all emails (--all-emails) and name no mailbox, or allow only label changes.")
                .form_remedy("Allow all emails and name no mailbox, or allow only label changes."));
        }
        Ok(())
    }

    pub fn may_change(&self, change: Change) -> bool {
        let sees_everything = self.emails == Emails::All && self.mailboxes.is_all();
        self.changes.contains(&change) && (change == Change::Labels || sees_everything)
    }

    pub fn may_clean(&self) -> bool {
        self.cleanup && self.read_state
    }

    pub fn has_expired(&self, now: Timestamp) -> bool {
        self.expires.is_some_and(|expires| expires <= now)
    }

    pub fn depends_on_view(&self, view: ViewId) -> bool {
        matches!(&self.emails, Emails::Views(ids) if ids.contains(&view))
    }

    pub fn depends_on_category(&self, category: CategoryId, catalog: &Catalog) -> bool {
        matches!(&self.emails, Emails::Categories(ids) if ids.contains(&category))
            || catalog
                .views
                .iter()
                .any(|view| self.depends_on_view(view.id) && view.filters.categories.names(&category))
    }
}

//! The grant: what an owner allows one agent.

mod control;
mod field;
mod field_set;
mod permissions;
mod spec;

use clap::ValueEnum;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::control::{Choice, Control};
pub use self::field::{Field, FieldInfo};
pub use self::field_set::{FieldSet, FieldSpec};
pub use self::permissions::{EmailsSummary, Listed, Permissions};
pub use self::spec::GrantSpec;
use super::{Catalog, CategoryId, Error, MailboxId, Mark, Marks, Result, Selection, ViewId};

/// Which emails an agent sees, what it learns of each, what it may change, and until when. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grant {
    /// The mailboxes whose mail it sees.
    pub mailboxes: Selection<MailboxId>,
    /// Which of their emails it sees.
    pub emails: Emails,
    /// How far back it gets records of emails.
    pub window: Window,
    /// When the window was chosen, which is where `from-now` starts.
    pub window_chosen: Timestamp,
    /// Whether it sees mail that the safety check flagged.
    pub flagged: Flagged,
    /// The private marks that it is allowed by name. See [`Grant::allowed_marks`].
    #[serde(default)]
    pub private: Marks,
    /// Whether it gets mail from senders that the owner hasn't cleared.
    #[serde(default)]
    pub new_senders: NewSenders,
    /// The owner asked for Message-IDs in so many words, so it gets even those that name a hidden sender's domain.
    #[serde(default)]
    pub all_message_ids: bool,
    /// What it learns of an email beyond its category, date, mailbox and safety.
    #[serde(flatten)]
    pub fields: FieldSet,
    /// The kinds of change that it may make, sorted and distinct.
    pub changes: Vec<Change>,
    /// Whether it gets clean-up totals and may draft plans.
    pub cleanup: bool,
    /// When its access ends, if ever.
    pub expires: Option<Timestamp>,
}

/// The emails that a grant covers. The ids of deleted categories and views stay listed, where they match nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Emails {
    /// Mail of every category, and unsorted mail.
    All,
    /// Mail that is in one of these categories.
    Categories(Vec<CategoryId>),
    /// Mail that one of these views matches with all its filters.
    Views(Vec<ViewId>),
}

/// How far back an agent gets records of emails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "comments on the values would become help text")]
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

/// What an agent sees of mail that the safety check flagged. Each value hides more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "comments on the values would become help text")]
pub enum Flagged {
    Show,
    HideDangerous,
    HideDoubtful,
}

/// What an agent gets from senders that the owner hasn't cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "comments on the values would become help text")]
pub enum NewSenders {
    #[default]
    Show,
    Hold,
}

/// A kind of change that a grant can allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "comments on the values would become help text")]
pub enum Change {
    Labels,
    Categories,
    Views,
    Done,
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
            private: Marks::NONE,
            new_senders: NewSenders::Show,
            all_message_ids: false,
            fields: FieldSet::defaults(),
            changes: Vec::new(),
            cleanup: false,
            expires: None,
        }
    }

    /// Refuses a permission that lacks another on which it depends.
    fn check(&self) -> Result<()> {
        if self.cleanup && !self.reveals(Field::ReadState) {
            return Err(Error::invalid("Clean-up goes by what the owner reads, so it needs the read state.")
                .remedy("Allow the read state too (--read-state).")
                .form_remedy("Allow the read state too."));
        }
        if self.changes.iter().any(|change| !self.may_change(*change)) {
            return Err(Error::invalid("Changing categories or views needs all emails of all mailboxes.")
                .remedy("Allow all emails (--all-emails) and name no mailbox, or allow only label changes.")
                .form_remedy("Allow all emails and any mailbox that you add later, or allow only label changes."));
        }
        Ok(())
    }

    /// Whether the agent may read `field`, and so filter on it.
    pub fn reveals(&self, field: Field) -> bool {
        self.fields.contains(field)
    }

    /// Whether it gets any kind of fact that can lie ahead.
    pub fn reveals_upcoming(&self) -> bool {
        self.fields.has_upcoming()
    }

    /// The categories that it covers, directly or through its views in `whole`.
    pub(crate) fn categories(&self, whole: &Catalog) -> Selection<CategoryId> {
        match &self.emails {
            Emails::All => Selection::All,
            Emails::Categories(ids) => Selection::Only(ids.clone()),
            Emails::Views(_) => {
                let granted = whole.views.iter().filter(|view| self.depends_on_view(view.id));
                let named: Option<Vec<_>> = granted.map(|view| view.filters.categories.listed()).collect();
                named.map_or(Selection::All, |lists| Selection::Only(lists.concat()))
            }
        }
    }

    /// The marks that it names, with `money` if it covers Finance and `access` if it covers Security.
    pub fn allowed_marks(&self, whole: &Catalog) -> Marks {
        match self.categories(whole) {
            Selection::All => self.private.with(Mark::Money).with(Mark::Access),
            Selection::Only(ids) => (whole.categories.iter().filter(|category| ids.contains(&category.id)))
                .fold(self.private, |all, category| all.union(category.implied_marks())),
        }
    }

    /// Whether `change` is allowed. Categories and views are shared by all mail, so changing them needs all of it.
    pub fn may_change(&self, change: Change) -> bool {
        let sees_everything = self.emails == Emails::All && self.mailboxes.is_all();
        self.changes.contains(&change) && (matches!(change, Change::Labels | Change::Done) || sees_everything)
    }

    /// Whether clean-up is allowed. Its suggestions give away what the owner reads, so it needs the read state.
    pub fn may_clean(&self) -> bool {
        self.cleanup && self.reveals(Field::ReadState)
    }

    /// Whether the agent's access has ended by `now`.
    pub fn has_expired(&self, now: Timestamp) -> bool {
        self.expires.is_some_and(|expires| expires <= now)
    }

    /// Whether changing `view` would change what the agent sees.
    pub fn depends_on_view(&self, view: ViewId) -> bool {
        matches!(&self.emails, Emails::Views(ids) if ids.contains(&view))
    }

    /// Whether the grant names `category`, itself or through one of its views.
    pub fn depends_on_category(&self, category: CategoryId, catalog: &Catalog) -> bool {
        matches!(&self.emails, Emails::Categories(ids) if ids.contains(&category))
            || catalog
                .views
                .iter()
                .any(|view| self.depends_on_view(view.id) && view.filters.categories.names(&category))
    }
}

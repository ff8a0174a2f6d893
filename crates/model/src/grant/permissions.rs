//! A grant as it is shown, with names in place of ids.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Change, Emails, FieldSet, Flagged, Grant, NewSenders, Window};
use crate::{Catalog, Category, Mailbox, Marks, Named, Selection, View};

/// A grant as it is shown, to the owner and to the agent itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "each field is that of `Grant`, and comments would enter a tool's schema")]
pub struct Permissions {
    pub mailboxes: Listed,
    pub emails: EmailsSummary,
    pub window: Window,
    pub flagged: Flagged,
    /// `None` only where the agent itself is told, since agents never learn of marks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub private: Option<Marks>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub new_senders: Option<NewSenders>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub all_message_ids: Option<bool>,
    #[serde(flatten)]
    pub fields: FieldSet,
    pub changes: Vec<Change>,
    pub cleanup: bool,
    #[schemars(with = "Option<String>")]
    pub expires: Option<Timestamp>,
}

/// All mailboxes, or the names of some.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "comments on the values would change a tool's schema")]
pub enum Listed {
    All,
    #[serde(untagged)]
    Only(Vec<String>),
}

/// The emails that a grant covers, by the names of its categories or views.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "comments on the values would change a tool's schema")]
pub enum EmailsSummary {
    All,
    Categories(Vec<String>),
    Views(Vec<String>),
}

impl Permissions {
    /// Shows `grant` to its own agent, without what it says of withheld mail.
    pub fn for_agent(grant: &Grant, catalog: &Catalog) -> Self {
        Self { private: None, new_senders: None, all_message_ids: None, ..Self::of(grant, catalog) }
    }

    /// Shows `grant`, leaving out whatever it names that `catalog` lacks.
    pub fn of(grant: &Grant, catalog: &Catalog) -> Self {
        let Grant {
            mailboxes,
            emails,
            window,
            window_chosen: _,
            flagged,
            private,
            new_senders,
            all_message_ids,
            fields,
            changes,
            cleanup,
            expires,
        } = grant.clone();
        Self {
            mailboxes: Mailbox::names(&catalog.mailboxes, &mailboxes).map_or(Listed::All, Listed::Only),
            emails: match emails {
                Emails::All => EmailsSummary::All,
                Emails::Categories(ids) => EmailsSummary::Categories(
                    Category::names(&catalog.categories, &Selection::Only(ids)).unwrap_or_default(),
                ),
                Emails::Views(ids) => {
                    EmailsSummary::Views(View::names(&catalog.views, &Selection::Only(ids)).unwrap_or_default())
                }
            },
            window,
            flagged,
            private: Some(private),
            new_senders: Some(new_senders),
            all_message_ids: Some(all_message_ids),
            fields,
            changes,
            cleanup,
            expires,
        }
    }
}

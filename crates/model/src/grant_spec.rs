//! A grant by names: as the owner asks for it, and as it is shown.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Catalog, Category, Change, Emails, Error, Flagged, Grant, Mailbox, Moment, Named, Result, Selection, SenderAccess,
    View, Window, choice, duration_as_typed,
};

/// Whatever is left out keeps its default, or in an update its present value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
#[command(next_help_heading = "Grant")]
pub struct GrantSpec {
    /// Mail of every category
    #[arg(long, conflicts_with_all = ["categories", "views"])]
    pub all_emails: bool,
    /// Only mail of these categories
    #[arg(long = "category", value_name = "NAME", num_args = 1.., conflicts_with = "views")]
    pub categories: Option<Vec<String>>,
    /// Only mail that these saved views match
    #[arg(long = "view", value_name = "NAME", num_args = 1..)]
    pub views: Option<Vec<String>>,
    /// Only these mailboxes [default: all]
    #[arg(long = "mailbox", value_name = "NAME", num_args = 1..)]
    pub mailboxes: Option<Vec<String>>,
    /// Every mailbox, present and future
    #[arg(long, conflicts_with = "mailboxes")]
    pub all_mailboxes: bool,
    /// How far back it sees [default: 30d]
    #[arg(long, ignore_case = true)]
    pub window: Option<Window>,
    /// What to do with mail that the safety check flags [default: hide-dangerous]
    #[arg(long, ignore_case = true)]
    pub flagged: Option<Flagged>,
    /// How much of the sender it sees [default: hidden]
    #[arg(long, ignore_case = true)]
    pub sender: Option<SenderAccess>,
    /// Show subjects
    #[arg(long)]
    pub subject: bool,
    /// Hide subjects (the default)
    #[arg(long, conflicts_with = "subject")]
    pub no_subject: bool,
    /// Show whether mail is read, answered or done
    #[arg(long)]
    pub read_state: bool,
    /// Hide the read state (the default)
    #[arg(long, conflicts_with = "read_state")]
    pub no_read_state: bool,
    /// Show Message-IDs, which often name the sender's domain (the default)
    #[arg(long)]
    pub message_id: bool,
    /// Hide Message-IDs
    #[arg(long, conflicts_with = "message_id")]
    pub no_message_id: bool,
    /// What it may change: any of labels, categories, views; or none. A relabel can put mail where another agent
    /// sees it, and a category's description hints at what later mail is about
    #[arg(long = "change", value_name = "KINDS", value_delimiter = ',')]
    pub changes: Option<Vec<String>>,
    /// Let it see clean-up totals over all your mail's history and draw up plans for you to approve
    #[arg(long)]
    pub cleanup: bool,
    /// No clean-up (the default)
    #[arg(long, conflicts_with = "cleanup")]
    pub no_cleanup: bool,
    /// When the grant ends: 30d, 12h, 90s, a date, or never [default: never]
    #[arg(long, value_name = "WHEN")]
    pub expires: Option<String>,
}

impl GrantSpec {
    pub fn resolve(&self, present: Option<&Grant>, catalog: &Catalog, now: Timestamp) -> Result<Grant> {
        let mut grant = match (self.emails(catalog)?, present) {
            (Some(emails), Some(present)) => Grant { emails, ..present.clone() },
            (Some(emails), None) => Grant::new(emails, now),
            (None, Some(present)) => present.clone(),
            (None, None) => {
                return Err(Error::invalid("Choose which emails the agent may see.")
                    .remedy("Give --all-emails, --category NAME or --view NAME.")
                    .form_remedy("Choose all emails, some categories or some views."));
            }
        };
        if let Some(names) = &self.mailboxes {
            grant.mailboxes = Selection::Only(some_of(&catalog.mailboxes, names)?);
        } else if self.all_mailboxes {
            grant.mailboxes = Selection::All;
        }
        if let Some(window) = self.window.filter(|window| *window != grant.window) {
            (grant.window, grant.window_chosen) = (window, now);
        }
        grant.flagged = self.flagged.unwrap_or(grant.flagged);
        grant.sender = self.sender.unwrap_or(grant.sender);
        grant.subject = (grant.subject || self.subject) && !self.no_subject;
        grant.read_state = (grant.read_state || self.read_state) && !self.no_read_state;
        grant.message_id = (grant.message_id || self.message_id) && !self.no_message_id;
        grant.cleanup = (grant.cleanup || self.cleanup) && !self.no_cleanup;
        if let Some(kinds) = &self.changes {
            let kinds = kinds.iter().filter(|kind| !kind.trim().eq_ignore_ascii_case("none"));
            grant.changes = kinds.map(|kind| choice("--change", kind)).collect::<Result<_>>()?;
            grant.changes.sort();
            grant.changes.dedup();
        }
        if let Some(typed) = &self.expires {
            grant.expires = expiry(typed, catalog, now)?;
        }
        grant.check()?;
        Ok(grant)
    }

    fn emails(&self, catalog: &Catalog) -> Result<Option<Emails>> {
        match (self.all_emails, &self.categories, &self.views) {
            (false, None, None) => Ok(None),
            (true, None, None) => Ok(Some(Emails::All)),
            (false, Some(names), None) => Ok(Some(Emails::Categories(some_of(&catalog.categories, names)?))),
            (false, None, Some(names)) => Ok(Some(Emails::Views(some_of(&catalog.views, names)?))),
            _ => Err(Error::invalid("Choose just one of all emails, categories and views.")),
        }
    }
}

fn some_of<T: Named>(among: &[T], names: &[String]) -> Result<Vec<super::Id<T>>> {
    if names.is_empty() {
        return Err(Error::invalid(format!("Choose at least one {}.", T::KIND)));
    }
    T::select(among, names)
}

fn expiry(typed: &str, catalog: &Catalog, now: Timestamp) -> Result<Option<Timestamp>> {
    if typed.trim().eq_ignore_ascii_case("never") {
        return Ok(None);
    }
    let zone = &catalog.settings.time_zone;
    (duration_as_typed(typed).map(|duration| now + duration))
        .or_else(|| Some(Moment::parse("", typed, zone).ok()?.end(zone)))
        .filter(|end| *end > now)
        .map(Some)
        .ok_or_else(|| Error::invalid("The expiry must be a length such as 30d, 12h or 90s, a coming date, or never."))
}

/// A grant as it is shown, to the owner and to the agent itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Permissions {
    pub mailboxes: Listed,
    pub emails: EmailsSummary,
    pub window: Window,
    pub flagged: Flagged,
    pub sender: SenderAccess,
    pub subject: bool,
    pub message_id: bool,
    pub read_state: bool,
    pub changes: Vec<Change>,
    pub cleanup: bool,
    #[schemars(with = "Option<String>")]
    pub expires: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Listed {
    All,
    #[serde(untagged)]
    Only(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EmailsSummary {
    All,
    Categories(Vec<String>),
    Views(Vec<String>),
}

impl Permissions {
    pub fn of(grant: &Grant, catalog: &Catalog) -> Self {
        Self {
            mailboxes: Mailbox::names(&catalog.mailboxes, &grant.mailboxes).map_or(Listed::All, Listed::Only),
            emails: match &grant.emails {
                Emails::All => EmailsSummary::All,
                Emails::Categories(ids) => EmailsSummary::Categories(
                    Category::names(&catalog.categories, &Selection::Only(ids.clone())).unwrap_or_default(),
                ),
                Emails::Views(ids) => {
                    EmailsSummary::Views(View::names(&catalog.views, &Selection::Only(ids.clone())).unwrap_or_default())
                }
            },
            window: grant.window,
            flagged: grant.flagged,
            sender: grant.sender,
            subject: grant.subject,
            message_id: grant.message_id,
            read_state: grant.read_state,
            changes: grant.changes.clone(),
            cleanup: grant.cleanup,
            expires: grant.expires,
        }
    }
}

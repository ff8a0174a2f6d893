//! A grant as the owner asks for it, by names and flags.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Emails, Field, FieldSpec, Flagged, Grant, NewSenders, Window};
use crate::{Catalog, Error, Id, Marks, Moment, Named, Result, Selection, choice, duration_as_typed};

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
    /// Private mail that it gets too: any of health, legal, intimate, money, access, manual; or all, or none.
    /// Finance comes with money, and Security with access [default: none]
    #[arg(long, value_name = "MARKS", value_delimiter = ',')]
    pub private: Option<Vec<String>>,
    /// With hold, it gets mail only from the senders that it would get now, and those that you clear later
    /// [default: show]
    #[arg(long, ignore_case = true)]
    pub new_senders: Option<NewSenders>,
    /// Whether it gets Message-IDs that name a hidden sender's domain. Without this, asking for the field decides.
    #[arg(skip)]
    pub all_message_ids: Option<bool>,
    /// The flags of every field
    #[command(flatten)]
    #[serde(flatten)]
    pub fields: FieldSpec,
    /// What it may change: any of labels, done, categories, views; or none. A relabel can put mail where another
    /// agent sees it, and a category's description hints at what later mail is about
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
    /// The grant that this asks for: `present` with these changes, or else a new one.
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
        grant.fields = self.fields.over(grant.fields);
        grant.all_message_ids =
            grant.reveals(Field::MessageId) && self.all_message_ids().unwrap_or(grant.all_message_ids);
        grant.private = self.private.as_deref().map_or(Ok(grant.private), marks)?;
        grant.new_senders = self.new_senders.unwrap_or(grant.new_senders);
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

    /// If this chooses the emails, it with the default for all that it leaves out. The same words then give the same
    /// grant, whatever the agent had before.
    pub fn or_defaults(self) -> Self {
        if !self.all_emails && self.categories.is_none() && self.views.is_none() {
            return self;
        }
        let defaults = Grant::new(Emails::All, Timestamp::UNIX_EPOCH);
        Self {
            all_message_ids: self.all_message_ids().or(Some(false)),
            private: self.private.or(Some(Vec::new())),
            new_senders: self.new_senders.or(Some(defaults.new_senders)),
            all_emails: self.all_emails,
            categories: self.categories,
            views: self.views,
            all_mailboxes: self.mailboxes.is_none(),
            mailboxes: self.mailboxes,
            window: self.window.or(Some(defaults.window)),
            flagged: self.flagged.or(Some(defaults.flagged)),
            fields: self.fields.or_defaults(),
            changes: self.changes.or(Some(Vec::new())),
            cleanup: self.cleanup,
            no_cleanup: !self.cleanup,
            expires: self.expires.or(Some("never".into())),
        }
    }

    fn all_message_ids(&self) -> Option<bool> {
        self.all_message_ids.or(self.fields.asks_for(Field::MessageId))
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

fn marks(typed: &[String]) -> Result<Marks> {
    typed.iter().try_fold(Marks::NONE, |all, word| match word.trim().to_lowercase().as_str() {
        "none" if typed.len() == 1 => Ok(Marks::NONE),
        "all" => Ok(Marks::ALL),
        word => Ok(all.with(choice("--private", word).map_err(|error| error.remedy("Or give just all, or none."))?)),
    })
}

fn some_of<T: Named>(among: &[T], names: &[String]) -> Result<Vec<Id<T>>> {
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

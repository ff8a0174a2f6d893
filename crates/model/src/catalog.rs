//! The catalog: an owner's settings, mailboxes, categories and views.

use jiff::tz::TimeZone;

use super::{Category, Email, Mailbox, Named, Verdict, View};

/// All that an owner has set up, read at one moment.
#[derive(Clone, Debug)]
pub struct Catalog {
    /// The choices that hold for all their mail.
    pub settings: Settings,
    /// Where their mail comes from.
    pub mailboxes: Vec<Mailbox>,
    /// What their mail is sorted into.
    pub categories: Vec<Category>,
    /// Their saved searches.
    pub views: Vec<View>,
}

/// An owner's own choices, as against the installation's configuration.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Whether mail is checked, and verdicts are shown and acted on.
    pub safety_check: bool,
    /// Where their days begin and end.
    pub time_zone: TimeZone,
}

impl Catalog {
    /// The name of the email's category, if it has one that is in this catalog.
    pub fn category_of(&self, email: &Email) -> Option<String> {
        Category::by_id(&self.categories, email.category?).map(|category| category.name.clone())
    }

    /// The name of the email's mailbox, or nothing if that is not in this catalog.
    pub fn mailbox_of(&self, email: &Email) -> String {
        Mailbox::by_id(&self.mailboxes, email.mailbox).map(|mailbox| mailbox.name.clone()).unwrap_or_default()
    }

    /// The email's verdict, unless the check is off: earlier verdicts are then kept but not shown.
    pub fn verdict_of<'a>(&self, email: &'a Email) -> Option<&'a Verdict> {
        email.verdict.as_ref().filter(|_| self.settings.safety_check)
    }
}

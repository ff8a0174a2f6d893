use jiff::tz::TimeZone;

use super::{Category, Email, Mailbox, Named, Verdict, View};

/// All that an owner has set up, read at one moment.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub settings: Settings,
    pub mailboxes: Vec<Mailbox>,
    pub categories: Vec<Category>,
    pub views: Vec<View>,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub safety_check: bool,
    pub time_zone: TimeZone,
}

impl Catalog {
    pub fn category_of(&self, email: &Email) -> Option<String> {
        Category::by_id(&self.categories, email.category?).map(|category| category.name.clone())
    }

    pub fn mailbox_of(&self, email: &Email) -> String {
        Mailbox::by_id(&self.mailboxes, email.mailbox).map(|mailbox| mailbox.name.clone()).unwrap_or_default()
    }

    /// While the check is off, earlier verdicts are kept but not shown.
    pub fn verdict_of<'a>(&self, email: &'a Email) -> Option<&'a Verdict> {
        email.verdict.as_ref().filter(|_| self.settings.safety_check)
    }
}

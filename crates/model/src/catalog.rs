//! The catalog: an owner's settings, mailboxes, categories and views.

use jiff::tz::TimeZone;

use super::{Category, Condition, Email, Level, Mailbox, Named, Verdict, View};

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

impl Settings {
    /// True of the mail whose facts and requests are believed: safe mail, or all while the check is off.
    pub fn unflagged(&self) -> Condition {
        if self.safety_check { Condition::Level(vec![Level::Safe]) } else { Condition::ANYTHING }
    }

    /// True of the mail for which [`Catalog::needs_reply`] is `wanted`.
    pub fn needing_reply(&self, wanted: bool) -> Condition {
        let flagged = [Condition::Unchecked, Condition::Level(vec![Level::Doubtful, Level::Dangerous])];
        match wanted {
            true => Condition::Waiting(true).and(self.unflagged()),
            false if self.safety_check => {
                Condition::Any([Condition::Waiting(false)].into_iter().chain(flagged).collect())
            }
            false => Condition::Waiting(false),
        }
    }
}

impl Catalog {
    /// Whether [`Settings::unflagged`] holds for it.
    pub fn is_unflagged(&self, email: &Email) -> bool {
        !self.settings.safety_check || email.verdict.as_ref().is_some_and(|verdict| verdict.level == Level::Safe)
    }

    /// Whether a person waits for the owner's reply to it. Phishing asks for things too, and doesn't count.
    pub fn needs_reply(&self, email: &Email) -> bool {
        email.is_waiting && self.is_unflagged(email)
    }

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

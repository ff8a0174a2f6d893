//! Views, which are saved searches, and their filters.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::name::named;
use super::{
    CategoryId, Condition, Error, Field, Grant, Level, MailboxId, Moment, Named, Result, Selection, Settings, ViewId,
    search_words,
};

/// How many views one owner may have.
const MAX_VIEWS: usize = 100;

/// A saved search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// What grants know it by, whatever it is renamed to.
    pub id: ViewId,
    /// Unique among the owner's views, whatever the letter case.
    pub name: String,
    /// What an email must match to be in it.
    pub filters: Filters,
}

named!(View, "view");

impl View {
    /// A view to add to `others`, if there is room and the name is free.
    pub fn new(others: &[Self], name: &str, filters: Filters) -> Result<Self> {
        if others.len() >= MAX_VIEWS {
            return Err(Error::invalid(format!("There are already {MAX_VIEWS} views, the most allowed.")));
        }
        let id = ViewId::random();
        Ok(Self { id, name: Self::free_name(others, id, name)?, filters })
    }
}

/// Tests that must all hold for an email. The ids of deleted categories and mailboxes stay listed, where they match
/// nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filters {
    /// The categories that it may be in.
    pub categories: Selection<CategoryId>,
    /// The mailboxes that it may be in.
    pub mailboxes: Selection<MailboxId>,
    /// The levels that it may have. While the safety check is off, a list matches nothing.
    pub safety: Selection<Level>,
    /// The first day or time at which it may have arrived.
    pub since: Option<Moment>,
    /// The last day or time at which it may have arrived.
    pub until: Option<Moment>,
    /// How many times 24 hours ago it may have arrived.
    pub last_days: Option<u32>,
    /// The domains that it may come from, each with its subdomains.
    pub sender_domains: Selection<String>,
    /// The addresses that it may come from, in folded form.
    pub sender_addresses: Selection<String>,
    /// Words that must all be in its subject or sender.
    pub search: Option<String>,
    /// Whether it must be read, or unread.
    pub read: Option<bool>,
    /// Whether it must be answered, or unanswered.
    pub answered: Option<bool>,
    /// Whether it must be in the inbox, or out of it.
    pub in_inbox: Option<bool>,
}

impl Filters {
    pub(crate) fn has_dates(&self) -> bool {
        self.since.is_some() || self.until.is_some() || self.last_days.is_some()
    }

    /// These filters, with the ones that `grant` can't read taken from `other`.
    pub fn with_unreadable_from(&self, other: &Self, grant: &Grant) -> Self {
        let needing = |fields: &[Field]| if fields.iter().all(|field| grant.reveals(*field)) { self } else { other };
        Self {
            categories: self.categories.clone(),
            mailboxes: self.mailboxes.clone(),
            safety: self.safety.clone(),
            since: self.since,
            until: self.until,
            last_days: self.last_days,
            sender_domains: needing(&[Field::SenderDomain]).sender_domains.clone(),
            sender_addresses: needing(&[Field::Sender]).sender_addresses.clone(),
            search: needing(&[Field::Sender, Field::Subject]).search.clone(),
            read: needing(&[Field::ReadState]).read,
            answered: needing(&[Field::ReadState]).answered,
            in_inbox: needing(&[Field::ReadState]).in_inbox,
        }
    }

    /// Only the filters on fields that `grant` may read.
    pub fn readable_by(&self, grant: &Grant) -> Self {
        self.with_unreadable_from(&Self::default(), grant)
    }

    /// The filters as one test, with days in the owner's time zone.
    pub fn condition(&self, settings: &Settings, now: Timestamp) -> Condition {
        let zone = &settings.time_zone;
        let levels = |levels: &[Level]| match settings.safety_check {
            true => Condition::Level(levels.to_vec()),
            false => Condition::NOTHING,
        };
        let domains =
            |domains: &[String]| Condition::Any(domains.iter().cloned().map(Condition::SenderDomain).collect());
        let words = |search: &str| Condition::All(search_words(search).into_iter().map(Condition::Mentions).collect());
        let conditions = [
            self.categories.listed().map(|ids| Condition::Category(ids.to_vec())),
            self.mailboxes.listed().map(|ids| Condition::Mailbox(ids.to_vec())),
            self.safety.listed().map(levels),
            self.since.map(|since| Condition::Since(since.start(zone))),
            self.until.map(|until| Condition::Before(until.end(zone))),
            self.last_days.map(|days| Condition::Since(now - SignedDuration::from_hours(24 * i64::from(days)))),
            self.sender_domains.listed().map(domains),
            self.sender_addresses.listed().map(|addresses| Condition::SenderAddress(addresses.to_vec())),
            self.search.as_deref().map(words),
            self.read.map(Condition::Read),
            self.answered.map(Condition::Answered),
            self.in_inbox.map(Condition::InInbox),
        ];
        Condition::All(conditions.into_iter().flatten().collect())
    }
}

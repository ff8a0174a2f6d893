use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::name::named;
use super::{
    CategoryId, Condition, Error, Grant, Level, MailboxId, Moment, Named, Result, Selection, SenderAccess, Settings,
    ViewId, fold,
};

pub const MAX_VIEWS: usize = 100;

/// A saved search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub id: ViewId,
    pub name: String,
    pub filters: Filters,
}

named!(View, "view");

impl View {
    pub fn new(others: &[Self], name: &str, filters: Filters) -> Result<Self> {
        if others.len() >= MAX_VIEWS {
            return Err(Error::invalid(format!("There are already {MAX_VIEWS} views, the most allowed.")));
        }
        let id = ViewId::random();
        Ok(Self { id, name: Self::free_name(others, id, name)?, filters })
    }
}

/// The ids of deleted categories and mailboxes stay listed, where they match nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filters {
    pub categories: Selection<CategoryId>,
    pub mailboxes: Selection<MailboxId>,
    pub safety: Selection<Level>,
    pub since: Option<Moment>,
    pub until: Option<Moment>,
    pub last_days: Option<u32>,
    pub sender_domains: Selection<String>,
    pub sender_addresses: Selection<String>,
    pub search: Option<String>,
    pub read: Option<bool>,
    pub answered: Option<bool>,
    pub in_inbox: Option<bool>,
}

impl Filters {
    pub fn has_dates(&self) -> bool {
        self.since.is_some() || self.until.is_some() || self.last_days.is_some()
    }

    /// These filters, with the ones that `grant` can't read taken from `other`.
    pub fn with_unreadable_from(&self, other: &Self, grant: &Grant) -> Self {
        let pick = |readable: bool| if readable { self } else { other };
        let full_sender = grant.sender == SenderAccess::Full;
        Self {
            categories: self.categories.clone(),
            mailboxes: self.mailboxes.clone(),
            safety: self.safety.clone(),
            since: self.since,
            until: self.until,
            last_days: self.last_days,
            sender_domains: pick(grant.sender != SenderAccess::Hidden).sender_domains.clone(),
            sender_addresses: pick(full_sender).sender_addresses.clone(),
            search: pick(full_sender && grant.subject).search.clone(),
            read: pick(grant.read_state).read,
            answered: pick(grant.read_state).answered,
            in_inbox: pick(grant.read_state).in_inbox,
        }
    }

    /// Only the filters on fields that `grant` may read.
    pub fn readable_by(&self, grant: &Grant) -> Self {
        self.with_unreadable_from(&Self::default(), grant)
    }

    pub fn condition(&self, settings: &Settings, now: Timestamp) -> Condition {
        let zone = &settings.time_zone;
        let levels = |levels: &[Level]| match settings.safety_check {
            true => Condition::Level(levels.to_vec()),
            false => Condition::NOTHING,
        };
        let domains =
            |domains: &[String]| Condition::Any(domains.iter().cloned().map(Condition::SenderDomain).collect());
        let words = |search: &str| {
            Condition::All(fold(search).split(' ').map(|word| Condition::Mentions(word.to_owned())).collect())
        };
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

//! Where codes, resets and bank alerts may go. Categories decide what agents see, so this outranks every score.

use super::alert::Alert;
use super::defaults::{DEFAULT_CATEGORIES, Starter};
use super::features::{FeatureKey, Features, Id};
use super::linear::best;
use super::sorter::Class;
use super::terms::Kind;
use super::topics::topics;
use crate::text::{Profile, fold};

/// A bulk class must beat Security by this much, since that is the costly way to be wrong.
const BULK_MARGIN: f32 = 0.15;
/// The margin if the subject speaks of security.
const BULK_MARGIN_IN_SUBJECT: f32 = 0.35;
/// An alert goes to a bulk class only if the owner put a near copy of it there.
const NEAR_COPY: f32 = 0.6;

/// What a class is for, as far as alerts are concerned.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Security,
    Finance,
    /// Personal and Work, which an owner is least likely to open to an agent lightly.
    Private,
    Other,
    Bulk,
}

pub struct Guard {
    alerts: [(Alert, Id); 2],
    security_topics: [Id; 2],
    roles: Vec<Role>,
    /// The senders whose alerts the owner put in a class, with that class.
    chosen: Vec<(Id, usize)>,
}

impl Guard {
    pub fn new<'a>(
        key: &FeatureKey,
        classes: &[Class],
        starters: &[Option<Starter>],
        examples: impl Iterator<Item = (usize, &'a Features)>,
    ) -> Self {
        let alerts = Alert::ALL.map(|alert| (alert, key.id_of(Kind::Trait, alert.describe())));
        let roles = classes.iter().zip(starters).map(|(class, starter)| role(class, *starter)).collect();
        let security_topics = [Kind::HeadTopic, Kind::BodyTopic].map(|kind| key.id_of(kind, "Security"));
        let mut guard = Self { alerts, security_topics, roles, chosen: Vec::new() };
        let chosen = examples.filter(|(_, features)| guard.alert(features).is_some());
        guard.chosen = chosen.filter_map(|(class, features)| Some((features.first(Kind::Sender)?, class))).collect();
        guard
    }

    pub fn alert(&self, features: &Features) -> Option<Alert> {
        self.alerts.iter().find(|(_, id)| features.count(*id) > 0).map(|(alert, _)| *alert)
    }

    /// Whether an alert may follow a correction into `class`, given its similarity to the corrected email.
    pub fn admits(&self, features: &Features, class: usize, similarity: f32) -> bool {
        self.is_chosen(features, class) && (!self.is_bulk(class) || similarity > NEAR_COPY)
    }

    /// Whether the owner has put alerts from this email's sender in `class`.
    fn is_chosen(&self, features: &Features, class: usize) -> bool {
        features.first(Kind::Sender).is_some_and(|sender| self.chosen.contains(&(sender, class)))
    }

    fn is_bulk(&self, class: usize) -> bool {
        self.roles[class] == Role::Bulk
    }

    /// The class for an email that doesn't read as an alert.
    pub fn choose(&self, features: &Features, scores: &[f32]) -> Option<usize> {
        let top = best(scores, |_| true)?;
        let margin = match self.security_topics.map(|id| features.count(id) > 0) {
            [true, _] => BULK_MARGIN_IN_SUBJECT,
            [false, true] => BULK_MARGIN,
            [false, false] => 0.0,
        };
        let is_close = |class: usize| self.roles[class] == Role::Security && scores[top] - scores[class] < margin;
        best(scores, |class| self.is_bulk(top) && is_close(class)).or(Some(top))
    }

    /// The class for an alert: the best of the safest ones that the owner has.
    pub fn choose_for_alert(&self, features: &Features, scores: &[f32]) -> Option<usize> {
        let among = |roles: &[Role]| {
            best(scores, |class| roles.contains(&self.roles[class]))?;
            best(scores, |class| {
                roles.contains(&self.roles[class]) || !self.is_bulk(class) && self.is_chosen(features, class)
            })
        };
        among(&[Role::Security, Role::Finance])
            .or_else(|| among(&[Role::Private]))
            .or_else(|| among(&[Role::Other]))
            .or_else(|| among(&[Role::Bulk]))
    }
}

/// A category of the owner's own making has the role of the default that its words mostly point to.
fn role(class: &Class, starter: Option<Starter>) -> Role {
    let name = starter.map(|starter| DEFAULT_CATEGORIES[starter].0).or_else(|| {
        let named = DEFAULT_CATEGORIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(class.name.trim()));
        let text = fold(&format!("{} {}", class.name, class.description), Profile::Words);
        let topics: Vec<&str> = topics(&text).map(|topic| topic.name).collect();
        let is_most = |name: &&str| 2 * topics.iter().filter(|topic| *topic == name).count() > topics.len();
        named
            .map(|(name, _)| *name)
            .or_else(|| ["Security", "Newsletters", "Promotions", "Social"].into_iter().find(is_most))
    });
    match name {
        Some("Security") => Role::Security,
        Some("Finance") => Role::Finance,
        Some("Personal" | "Work") => Role::Private,
        Some("Newsletters" | "Promotions" | "Social") => Role::Bulk,
        _ => Role::Other,
    }
}

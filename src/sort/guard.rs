//! Where codes, resets and bank alerts may go. Categories decide what agents see, so this outranks every score.

use super::alert::Alert;
use super::defaults::{DEFAULT_CATEGORIES, Starter};
use super::features::{FeatureKey, Features, Id};
use super::linear::best;
use super::phrases::TOPICS;
use super::sorter::Class;
use super::terms::Kind;
use super::text::fold;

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
        let mut guard = Self { alerts, roles, chosen: Vec::new() };
        let chosen = examples.filter(|(_, features)| guard.alert(features).is_some());
        guard.chosen = chosen.filter_map(|(class, features)| Some((features.first(Kind::Sender)?, class))).collect();
        guard
    }

    pub fn alert(&self, features: &Features) -> Option<Alert> {
        self.alerts.iter().find(|(_, id)| features.count(*id) > 0).map(|(alert, _)| *alert)
    }

    /// Whether the owner has put alerts from this email's sender in `class`.
    pub fn is_chosen(&self, features: &Features, class: usize) -> bool {
        features.first(Kind::Sender).is_some_and(|sender| self.chosen.contains(&(sender, class)))
    }

    pub fn is_bulk(&self, class: usize) -> bool {
        self.roles[class] == Role::Bulk
    }

    /// The best of the safest classes that the owner has.
    pub fn place(&self, features: &Features, scores: &[f32]) -> Option<usize> {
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
        let text = fold(&format!("{} {}", class.name, class.description), usize::MAX);
        let topics: Vec<&str> = TOPICS.find(&text).map(|found| found.heading).collect();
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

//! What decides whether an email is withheld: its private marks, the doubts about it, and the owner's rules for senders.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{CategoryId, Condition, Mark, Marks};

/// How an email stands, with its sender, its thread and the owner's word taken into account. Agents never see it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Privacy {
    /// The marks that it is listed with.
    pub marks: Marks,
    /// Further marks that it may deserve. It is withheld as if it had them.
    pub doubtful: Marks,
    /// All the categories that it may belong to, or none if its category is sure.
    pub plausible: Vec<CategoryId>,
    /// It was indexed before there were marks, and is withheld until it has been read again.
    pub is_unexamined: bool,
}

impl Privacy {
    /// Whether it waits for the owner's word. [`Condition::Unsure`] is the same test.
    pub fn is_unsure(&self) -> bool {
        let has_doubt = !self.doubtful.is_empty() || !self.plausible.is_empty();
        has_doubt && !self.marks.contains(Mark::Manual)
    }
}

/// What the receiving server said of an email's sender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    /// Nothing that can be believed.
    #[default]
    Unknown,
    /// The mailbox's own server proved the sender's domain.
    Proven,
    /// The sender's domain disowns the email, or `From` names no single sender.
    Forged,
}

/// The owner's word on the past and future mail of one sender.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SenderRule {
    /// Where its mail goes, unless the owner labelled an email otherwise.
    pub category: Option<CategoryId>,
    /// Its mail is marked [`Mark::Manual`].
    pub is_private: bool,
    /// It is not new, and its mail is withheld only for a clear mark.
    pub is_cleared: bool,
    /// Its mail is safe whenever the sender is proven.
    pub is_trusted: bool,
}

/// An owner's rules, by address or domain.
#[derive(Clone, Debug, Default)]
pub struct SenderRules(pub HashMap<String, SenderRule>);

impl SenderRules {
    /// What all the rules together say of an email from `address`. The narrowest rule's category holds, and a forged
    /// sender gets nothing that would show its mail.
    pub fn for_mail_from(&self, address: Option<&str>, proof: Proof) -> SenderRule {
        let rules = address.into_iter().flat_map(senders_covering).filter_map(|sender| self.0.get(sender));
        let is_genuine = proof != Proof::Forged;
        rules.fold(SenderRule::default(), |all, rule| SenderRule {
            category: all.category.or(rule.category).filter(|_| is_genuine),
            is_private: all.is_private || rule.is_private,
            is_cleared: all.is_cleared || (rule.is_cleared && is_genuine),
            is_trusted: all.is_trusted || (rule.is_trusted && proof == Proof::Proven),
        })
    }
}

/// `address`, then its domain, then each domain above that.
pub fn senders_covering(address: &str) -> impl Iterator<Item = &str> {
    let domain = address.rsplit_once('@').map(|(_, domain)| domain);
    let domains = std::iter::successors(domain, |domain| domain.split_once('.').map(|(_, parent)| parent));
    std::iter::once(address).chain(domains)
}

impl Condition {
    /// From `sender`, which is an address, or a domain with its subdomains.
    pub fn from_sender(sender: &str) -> Self {
        if sender.contains('@') { Self::SenderAddress(vec![sender.into()]) } else { Self::SenderDomain(sender.into()) }
    }
}

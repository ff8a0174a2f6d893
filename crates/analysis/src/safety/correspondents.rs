//! The people whom the owner has written to, or often heard from.

use std::collections::{HashMap, HashSet};

use super::disguise;
use super::hosts::{Host, Kind, is_one_edit_apart};
use crate::message::Address;

/// Shorter labels are one letter apart by chance.
const SHORTEST_DISTINCT_LABEL: usize = 7;

/// An index of the names and domains that the owner writes to, for finding their imitations.
#[derive(Clone, Debug, Default)]
pub struct Correspondents {
    addresses: HashSet<String>,
    /// The labels of their domains, free mail left out.
    labels: HashSet<String>,
    /// For each full name, the domains that it is known at, free mail left out.
    names: HashMap<String, HashSet<String>>,
    /// The shapes of the labels, by their first and last three letters. One edit leaves one of those whole.
    shapes: HashMap<Vec<u8>, Vec<String>>,
    /// The addresses that write to the owner again and again.
    regulars: HashSet<String>,
    /// For each full name among those, where it is at home: a domain, or a whole address at a free mail host.
    homes: HashMap<String, HashSet<String>>,
}

impl Correspondents {
    /// Adds one recipient of the owner's sent mail. One without a valid domain is ignored.
    pub fn add(&mut self, name: &str, address: &str) {
        let person = Address::new(name, address);
        let Some(host) = person.domain.as_deref().map(Host::new) else { return };
        let is_own_domain = host.kind != Kind::FreeMail;
        if let Some(name) = full_name(&person) {
            self.names.entry(name).or_default().extend(is_own_domain.then(|| host.domain.to_owned()));
        }
        if is_own_domain && self.labels.insert(host.label.to_owned()) {
            let shape = disguise::shape(&host.shown_label());
            ends(&shape).for_each(|end| self.shapes.entry(end.to_vec()).or_default().push(shape.clone()));
        }
        self.addresses.insert(person.address);
    }

    /// Adds someone who has sent the owner several emails that raised no doubt.
    pub fn add_regular(&mut self, name: &str, address: &str) {
        let person = Address::new(name, address);
        let Some(host) = person.domain.as_deref().map(Host::new) else { return };
        if let Some(name) = full_name(&person) {
            self.homes.entry(name).or_default().insert(home(&person, &host).to_owned());
        }
        self.regulars.insert(person.address);
    }

    pub(super) fn is_written_to(&self, address: &str) -> bool {
        self.addresses.contains(address)
    }

    pub(super) fn is_regular(&self, address: &str) -> bool {
        self.regulars.contains(address)
    }

    /// A few harmless emails make anyone a regular, so that doesn't clear a free mailbox of borrowing a name.
    pub(super) fn has_regular_elsewhere(&self, sender: &Address, host: &Host) -> bool {
        let Some(homes) = full_name(sender).and_then(|name| self.homes.get(&name)) else { return false };
        !homes.contains(home(sender, host)) || (host.kind == Kind::FreeMail && homes.len() > 1)
    }

    pub(super) fn has_name_elsewhere(&self, sender: &Address, host: &Host) -> bool {
        let known_at = full_name(sender).and_then(|name| self.names.get(&name));
        !self.addresses.contains(&sender.address) && known_at.is_some_and(|domains| !domains.contains(host.domain))
    }

    pub(super) fn has_domain_like(&self, host: &Host) -> bool {
        if self.labels.contains(host.label) || host.kind == Kind::FreeMail {
            return false;
        }
        let shape = disguise::shape(&host.shown_label());
        let is_like = |known: &String| {
            *known == shape || (known.len() >= SHORTEST_DISTINCT_LABEL && is_one_edit_apart(known, &shape))
        };
        ends(&shape).filter_map(|end| self.shapes.get(end)).flatten().any(is_like)
    }
}

fn home<'a>(person: &'a Address, host: &Host<'a>) -> &'a str {
    if host.kind == Kind::FreeMail { &person.address } else { host.domain }
}

fn ends(shape: &str) -> impl Iterator<Item = &[u8]> {
    let mut threes = shape.as_bytes().windows(3);
    [threes.next(), threes.next_back()].into_iter().flatten()
}

/// A name with its words sorted, so that `Berg, Anna` is `Anna Berg`. `None` for one word or a department's name.
fn full_name(person: &Address) -> Option<String> {
    let shape = disguise::shape(person.name.as_str());
    let mut words: Vec<&str> = shape.split(' ').collect();
    words.sort_unstable();
    (words.len() > 1 && !words.iter().all(|word| super::brands::is_role(word))).then(|| words.join(" "))
}

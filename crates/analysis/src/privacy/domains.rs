//! Domains that many unrelated senders share, and that so say nothing of any one of them.

use std::sync::LazyLock;

use crate::message::registrable_domain;
use crate::text::{WordList, WordSet, word_list};

const HOSTS: WordList = word_list!("hosts.txt");

static FREE_MAIL: WordSet = LazyLock::new(|| &HOSTS.words("free-mail") | &HOSTS.words("other-free-mail"));
static PLATFORMS: WordSet = LazyLock::new(|| {
    ["mailing-service", "open-host", "platform"].into_iter().flat_map(|heading| HOSTS.words(heading)).collect()
});

/// Whether anyone can have a private address at `domain`, or at a domain above it. Give it in lower case.
pub fn is_free_mail(domain: &str) -> bool {
    is_listed(&FREE_MAIL, domain)
}

/// Whether `domain` is free mail, or a platform that sends for many businesses or groups. Give it in lower case.
pub fn is_shared_domain(domain: &str) -> bool {
    is_free_mail(domain) || is_listed(&PLATFORMS, domain)
}

fn is_listed(hosts: &WordSet, domain: &str) -> bool {
    let parents = domain.match_indices('.').map(|(dot, _)| &domain[dot + 1..]).filter(|parent| parent.contains('.'));
    let label = registrable_domain(domain).split('.').next();
    [domain].into_iter().chain(parents).chain(label).any(|host| hosts.contains(host))
}

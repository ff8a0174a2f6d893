//! Widely impersonated brands: who claims one, and which domains are its own.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::disguise;
use super::hosts::{Host, Kind, is_one_edit_apart};
use crate::text::{entries, word_list};

const MOST_WORDS_IN_A_NAME: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Brand {
    /// Its section of `brands.txt`, which lists its domains.
    domains: &'static str,
    /// Whether the name that was found is also an everyday word.
    pub is_everyday_word: bool,
}

struct Brands {
    /// By the shape of the name, without spaces.
    names: HashMap<String, Brand>,
    /// The names that are long and rare enough to be told inside a word, or with a letter wrong.
    distinctive: Vec<(String, Brand)>,
    /// The names as they would stand in a domain.
    spellings: HashSet<String>,
    /// Each listed domain or label, with a brand that has it.
    domains: HashMap<&'static str, Brand>,
    roles: HashSet<String>,
}

static BRANDS: LazyLock<Brands> = LazyLock::new(|| {
    let sections = || word_list!("brands.txt").sections();
    let names = sections().flat_map(|(names, domains)| {
        entries(names).map(move |name| {
            (disguise::shape(name).replace(' ', ""), Brand { domains, is_everyday_word: name.ends_with('?') })
        })
    });
    let names: Vec<_> = names.collect();
    Brands {
        distinctive: names.iter().filter(|(name, brand)| name.len() >= 6 && !brand.is_everyday_word).cloned().collect(),
        names: names.into_iter().collect(),
        spellings: sections().flat_map(|(names, _)| entries(names)).map(|name| name.replace([' ', '?'], "")).collect(),
        domains: sections()
            .flat_map(|(_, domains)| {
                entries(domains).map(move |domain| (domain, Brand { domains, is_everyday_word: false }))
            })
            .collect(),
        roles: word_list!("names.txt").words("role").into_iter().map(disguise::shape).collect(),
    }
});

impl Brand {
    pub fn owns(&self, host: &Host) -> bool {
        let is_listed = |entry: &str| match entry.split_once('*') {
            // Regional banks each have a domain of their own, in their own country.
            Some((start, end)) => host.suffix.len() == 2 && host.label.starts_with(start) && host.label.ends_with(end),
            None => entry == host.label,
        };
        let is_whole =
            |entry: &str| host.name.strip_suffix(entry).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        !is_open_to_all(host)
            && entries(self.domains).any(|entry| {
                if entry.contains('.') { is_whole(entry) } else { is_listed(entry) && has_brand_suffix(host) }
            })
    }
}

fn is_open_to_all(host: &Host) -> bool {
    matches!(host.kind, Kind::FreeMail | Kind::OpenHost)
}

/// `.com`, `.net`, a country's suffix, or the brand's own.
fn has_brand_suffix(host: &Host) -> bool {
    let (second_level, top_level) = host.suffix.rsplit_once('.').unwrap_or(("", host.suffix));
    let is_country = top_level.len() == 2 && matches!(second_level, "" | "co" | "com" | "gov" | "gob" | "ne");
    (is_country || matches!(host.suffix, "com" | "net") || BRANDS.domains.contains_key(host.suffix))
        && !host.has_cheap_suffix()
}

pub(super) fn owner_of(host: &Host) -> Option<Brand> {
    let by_label = || BRANDS.domains.get(host.label).filter(|_| has_brand_suffix(host));
    BRANDS.domains.get(host.domain).or_else(by_label).copied().filter(|_| !is_open_to_all(host))
}

pub(super) fn is_a_brands_own(host: &Host) -> bool {
    owner_of(host).is_some()
}

/// Whether a domain's label holds a brand's name, letter for letter.
pub(super) fn is_spelled_in(label: &str) -> bool {
    let label = label.replace('-', "");
    BRANDS.spellings.iter().any(|name| label.starts_with(name) || label.ends_with(name))
}

/// Whether a short text names a brand that `host` doesn't belong to.
pub(super) fn is_claimed_in(text: &str, host: Option<&Host>) -> bool {
    mentions(text)
        .iter()
        .any(|mention| !mention.brand.is_everyday_word && !host.is_some_and(|host| mention.brand.owns(host)))
}

pub(super) struct Mention {
    pub brand: Brand,
    /// Whether every other word could name a department, as in `PayPal Support` but not `Apple Tree Nursery`.
    pub stands_alone: bool,
}

/// The brands named in a short text.
pub(super) fn mentions(text: &str) -> Vec<Mention> {
    let shape = disguise::shape(text);
    let words: Vec<&str> = shape.split(' ').collect();
    let mut mentions = Vec::new();
    let mut name = String::new();
    for start in 0..words.len() {
        name.clear();
        for end in start..words.len().min(start + MOST_WORDS_IN_A_NAME) {
            name.push_str(words[end]);
            if let Some(&brand) = BRANDS.names.get(&name) {
                let mut others = words[..start].iter().chain(&words[end + 1..]);
                mentions.push(Mention { brand, stands_alone: others.all(|word| is_role(word)) });
            }
        }
    }
    mentions
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Imitation {
    /// The name is in it, as it may be in a partner's or a fan's.
    Borrowed,
    /// It is made to be read as the brand's: `paypa1.com`, `paypal-login.com`, `paypal.com.example.net`.
    Forged,
}

pub(super) fn imitation(host: &Host) -> Option<Imitation> {
    if is_a_brands_own(host) || Host::new(host.domain).kind == Kind::FreeMail {
        return None;
    }
    let label = host.shown_label();
    let shape = disguise::shape(&label);
    let subdomains: Vec<&str> = host.subdomain().split(['.', '-']).collect();
    if subdomains.windows(2).any(|pair| pair[1] == "com" && BRANDS.names.contains_key(&disguise::shape(pair[0]))) {
        return Some(Imitation::Forged);
    }
    let named = mentions(&label).into_iter().filter_map(|mention| by_name(&mention, host));
    let resembled =
        BRANDS.distinctive.iter().filter_map(|(name, brand)| by_spelling(&shape, name).filter(|_| !brand.owns(host)));
    named.chain(resembled).max()
}

fn by_name(mention: &Mention, host: &Host) -> Option<Imitation> {
    let is_disguised = host.label.starts_with("xn--") || host.label.contains(['0', '1']);
    let is_bare_name = !is_disguised && BRANDS.spellings.contains(host.label);
    let is_cheap = host.has_cheap_suffix() || host.kind == Kind::OpenHost;
    match (mention.stands_alone, mention.brand.is_everyday_word) {
        _ if mention.brand.owns(host) => None,
        (true, true) if is_bare_name => None,
        (true, true) if !is_disguised => Some(Imitation::Borrowed),
        (true, false) if is_bare_name && !is_cheap => Some(Imitation::Borrowed),
        (true, _) => Some(Imitation::Forged),
        (false, is_everyday_word) => (!is_everyday_word).then_some(Imitation::Borrowed),
    }
}

fn by_spelling(label: &str, name: &str) -> Option<Imitation> {
    match label.strip_prefix(name).or_else(|| label.strip_suffix(name)) {
        Some("") => None,
        Some(rest) if rest.len() > 3 && is_role(rest) => Some(Imitation::Forged),
        Some(_) => Some(Imitation::Borrowed),
        // Real words lie one letter from a name too: `finance` and `binance`.
        None => is_one_edit_apart(label, name).then_some(Imitation::Borrowed),
    }
}

/// Whether the shape of a word is that of `support`, `team` or the like.
pub(super) fn is_role(shape: &str) -> bool {
    BRANDS.roles.contains(shape)
}

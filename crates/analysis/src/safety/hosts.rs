//! What can be told from a host name alone.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::disguise;
use crate::message::registrable_domain;
use crate::text::{WordList, WordSet, word_list};

const HOSTS: WordList = word_list!("hosts.txt");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    FreeMail,
    MailingService,
    Shortener,
    OpenHost,
    Other,
}

static KINDS: LazyLock<HashMap<&str, Kind>> = LazyLock::new(|| {
    let sections = [
        (Kind::FreeMail, "free-mail"),
        (Kind::MailingService, "mailing-service"),
        (Kind::Shortener, "shortener"),
        (Kind::OpenHost, "open-host"),
    ];
    sections
        .into_iter()
        .flat_map(|(kind, heading)| HOSTS.words(heading).into_iter().map(move |host| (host, kind)))
        .collect()
});
static CHEAP_SUFFIXES: WordSet = LazyLock::new(|| HOSTS.words("cheap-suffix"));

/// `mail.example.co.uk` has the domain `example.co.uk`, the label `example` and the suffix `co.uk`.
#[derive(Clone, Copy)]
pub(super) struct Host<'a> {
    pub name: &'a str,
    pub domain: &'a str,
    pub label: &'a str,
    pub suffix: &'a str,
    pub kind: Kind,
}

impl<'a> Host<'a> {
    pub fn new(name: &'a str) -> Self {
        let domain = registrable_domain(name);
        let (label, suffix) = domain.split_once('.').unwrap_or((domain, ""));
        let parents = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]).filter(|parent| parent.contains('.'));
        let kind = [name].into_iter().chain(parents).chain([label]).find_map(|host| KINDS.get(host).copied());
        // A provider's own mail comes from its subdomains; its users' never does.
        let kind = kind.filter(|kind| *kind != Kind::FreeMail || name == domain).unwrap_or(Kind::Other);
        Self { name, domain, label, suffix, kind }
    }

    pub fn subdomain(&self) -> &'a str {
        self.name.strip_suffix(self.domain).unwrap_or_default()
    }

    /// `example.de`, `example.com` and `example-mail.com` are taken for one business.
    pub fn is_related_to(&self, other: &Host) -> bool {
        let holds = |long: &str, short: &str| short.len() >= 4 && long.contains(short);
        let is_alike = self.label == other.label || holds(self.label, other.label) || holds(other.label, self.label);
        self.domain == other.domain || (is_alike && !other.has_cheap_suffix())
    }

    pub fn has_cheap_suffix(&self) -> bool {
        CHEAP_SUFFIXES.contains(self.suffix)
    }

    /// Whether it is under a private company's suffix, where no registry asks who is behind it.
    pub fn has_private_suffix(&self) -> bool {
        psl::suffix(self.name.as_bytes()).is_some_and(|suffix| suffix.typ() == Some(psl::Type::Private))
    }

    /// Its label as a reader sees it.
    pub fn shown_label(&self) -> String {
        if self.label.starts_with("xn--") { idna::domain_to_unicode(self.label).0 } else { self.label.to_owned() }
    }

    pub fn mixes_alphabets(&self) -> bool {
        if !self.name.contains("xn--") {
            return false;
        }
        // Under its own country's suffix, a Cyrillic or Greek word that happens to look Latin is ordinary.
        let is_all_disguise = |label: &str| {
            self.suffix.len() > 2
                && !self.suffix.starts_with("xn--")
                && label.chars().all(|c| c >= '\u{370}')
                && disguise::shape(label).is_ascii()
        };
        let (shown, _) = idna::domain_to_unicode(self.name);
        shown
            .split(['.', '-'])
            .any(|label| disguise::mixes_alphabets(label) || (label.chars().count() > 3 && is_all_disguise(label)))
    }
}

/// Whether no person would have chosen this name: it can't be spoken, or letters and digits keep alternating.
pub(super) fn looks_random(name: &str) -> bool {
    let bytes = name.as_bytes();
    let is_consonant = |byte: &u8| byte.is_ascii_alphabetic() && !b"aeiouyh".contains(&byte.to_ascii_lowercase());
    let changes = bytes.windows(2).filter(|pair| {
        pair.iter().all(u8::is_ascii_alphanumeric) && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
    });
    !name.starts_with("xn--")
        && (changes.count() >= 4 || bytes.split(|byte| !is_consonant(byte)).any(|run| run.len() >= 6))
}

/// Whether one letter more, less, changed or swapped turns one into the other.
pub(super) fn is_one_edit_apart(one: &str, other: &str) -> bool {
    let (one, other) = (one.as_bytes(), other.as_bytes());
    if one.len().abs_diff(other.len()) > 1 {
        return false;
    }
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let (one, other) = (&one[start..], &other[start..]);
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
    match (&one[..one.len() - end], &other[..other.len() - end]) {
        ([_], [_] | []) | ([], [_]) => true,
        ([a, b], [c, d]) => a == d && b == c,
        _ => false,
    }
}

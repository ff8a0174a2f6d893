//! The senders and recipients in address headers.

use mailtag_model::{Untrusted, first_chars, one_line};

use super::ascii_domain;
use super::headers::Headers;
use crate::text::clean;

const MAX_LOCAL_PART: usize = 64;

/// One mailbox of an address header, in the spelling that is stored and compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address {
    /// The display name, cleaned. Empty if there is none.
    pub name: Untrusted,
    /// Lower case, with the domain in ASCII form. Empty if there is none.
    pub address: String,
    /// Lower case, in ASCII form. `None` unless it is a valid host name.
    pub domain: Option<String>,
}

impl Address {
    /// Cleans `name` and normalises `address`, which is left empty unless its domain is valid.
    pub fn new(name: &str, address: &str) -> Self {
        let (local, domain) =
            address.rsplit_once('@').map_or((address, None), |(left, right)| (left, ascii_domain(right)));
        // Without its spaces and quotes, a quoted local part can't pass for a sentence or for markup.
        let local = one_line(&local.to_lowercase().replace(|c: char| c.is_whitespace() || "\"<>\\".contains(c), ""));
        let local = first_chars(&local, MAX_LOCAL_PART);
        let address = domain.as_ref().map_or_else(String::new, |domain| format!("{local}@{domain}"));
        Self { name: clean(name), address, domain }
    }

    /// The part before the `@`.
    pub fn mailbox(&self) -> &str {
        self.address.split('@').next().unwrap_or_default()
    }

    /// Whether it is such as `noreply@`.
    pub fn is_a_machines(&self) -> bool {
        ["reply", "repond", "respond", "notif", "mailer"].iter().any(|name| self.mailbox().contains(name))
    }
}

/// The first `limit` mailboxes in the headers called `names`.
pub(super) fn read(headers: &Headers, names: &[&str], limit: usize) -> Vec<Address> {
    let lists = names.iter().flat_map(|name| headers.addresses(name));
    lists
        .flat_map(mail_parser::Address::into_list)
        .map(|mailbox| Address::new(mailbox.name().unwrap_or_default(), mailbox.address().unwrap_or_default()))
        .filter(|mailbox| *mailbox != Address::default())
        .take(limit)
        .collect()
}

/// How `From` is written. Servers and mail programs disagree on who sent an email with an odd one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SenderShape {
    /// One mailbox with a well-formed address.
    OneMailbox,
    /// `Doe, Jo <jo@example.org>`: a name's unquoted comma is a common slip.
    SplitName,
    /// No address, a malformed one, or several.
    #[default]
    Invalid,
}

impl SenderShape {
    pub(super) fn of(authors: &[Address]) -> Self {
        match authors {
            [only]
                if only
                    .address
                    .split_once('@')
                    .is_some_and(|(local, rest)| !local.is_empty() && !rest.contains('@')) =>
            {
                Self::OneMailbox
            }
            [first, last] if first.domain.is_none() && last.domain.is_some() && !last.name.as_str().is_empty() => {
                Self::SplitName
            }
            _ => Self::Invalid,
        }
    }
}

/// The first mailbox with an address, under the names that an unquoted comma split from it.
pub(super) fn author(mut authors: Vec<Address>) -> Option<Address> {
    let position = authors.iter().position(|author| author.domain.is_some()).unwrap_or(0);
    authors.truncate(position + 1);
    let mut author = authors.pop()?;
    if !authors.is_empty() {
        let names = authors.iter().chain([&author]).map(|mailbox| mailbox.name.as_str());
        author.name = clean(&names.filter(|name| !name.is_empty()).collect::<Vec<_>>().join(", "));
    }
    Some(author)
}

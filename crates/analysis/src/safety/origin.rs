//! Where an email says that it comes from, and what the receiving server made of that.

use mailtag_model::Reason;

use super::findings::Findings;
use super::hosts::{Host, Kind};
use super::{Context, brands, disguise};
use crate::message::{Address, Authentication, Check, Message, registrable_domain};

pub(super) struct Origin<'a> {
    pub host: Option<Host<'a>>,
    /// The mailbox's own server proved the sender's domain.
    pub is_proven: bool,
    /// The top header speaks against the sender.
    pub is_disputed: bool,
    /// The sender's domain is a listed brand's, and nothing disputes that.
    pub is_brand: bool,
    /// Its name has a word in common with its address, or there is none.
    pub name_fits: bool,
}

impl<'a> Origin<'a> {
    pub fn check(message: &'a Message, context: &Context, findings: &mut Findings) -> Self {
        let host = message.from.as_ref().and_then(|from| from.domain.as_deref()).map(Host::new);
        let names_brand = host.as_ref().is_some_and(brands::is_a_brands_own);
        let name_fits = message.from.as_ref().is_none_or(name_fits_address);
        let Some(results) = &message.authentication else {
            return Self { host, is_proven: false, is_disputed: false, is_brand: names_brand, name_fits };
        };
        let is_believed = context.usual_server == Some(&results.server);
        let passes = host.is_some_and(|host| vouches_for(results, &host));
        let failure = failure(results, passes);
        if let Some((reason, points)) = failure {
            // Lists and forwarders break the checks. Anyone can write a list's headers, so they don't excuse a brand.
            let is_listed = (message.is_discussion || message.list_id.is_some() && !results.proven_domains.is_empty())
                && !names_brand;
            findings.add(
                reason,
                if is_listed || (is_believed && results.arc_passed && !names_brand) { points / 3 } else { points },
            );
        }
        let is_disputed = failure.is_some();
        Self {
            host,
            is_proven: is_believed && passes && !is_disputed,
            is_disputed,
            is_brand: names_brand && !is_disputed,
            name_fits,
        }
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.host.is_some_and(|host| host.kind == kind)
    }

    /// Whether `other` seems to belong to the sender. Nobody owns a free mail domain.
    pub fn owns(&self, other: &Host) -> bool {
        let is_shared = matches!(other.kind, Kind::FreeMail | Kind::OpenHost);
        !is_shared && self.host.is_some_and(|host| host.kind != Kind::FreeMail && host.is_related_to(other))
    }

    /// Whether it is a service that writes in its users' names.
    pub fn is_platform(&self) -> bool {
        self.is_brand || (self.is(Kind::MailingService) && !self.is_disputed)
    }
}

fn vouches_for(results: &Authentication, host: &Host) -> bool {
    let names_no_domain = results.dmarc == Check::Passed && results.proven_domains.is_empty();
    names_no_domain || results.proven_domains.iter().any(|domain| registrable_domain(domain) == host.domain)
}

/// The three checks overlap, so only the worst failure counts.
fn failure(results: &Authentication, passes: bool) -> Option<(Reason, u8)> {
    let anything_passed = results.dkim_passed || results.spf == Check::Passed;
    match results.spf {
        _ if results.dmarc == Check::Failed => Some((Reason::DmarcFailed, 45)),
        _ if passes || results.dmarc == Check::Passed => None,
        Check::Failed | Check::SoftFailed if !results.dkim_passed => Some((Reason::SpfFailed, 30)),
        Check::Absent if !anything_passed => Some((Reason::Unauthenticated, 25)),
        _ if results.composite == Check::Failed => Some((Reason::Unauthenticated, 25)),
        // What passed is someone else's domain. A service that signs at least answers for the mail.
        Check::Passed if !results.proven_domains.is_empty() => {
            Some((Reason::Unauthenticated, if results.dkim_passed { 10 } else { 20 }))
        }
        _ => None,
    }
}

fn name_fits_address(from: &Address) -> bool {
    let (name, address) = (disguise::shape(from.name.as_str()), disguise::shape(&from.address).replace(' ', ""));
    // A department's name, or one in another alphabet, says nothing either way.
    let words: Vec<&str> = name.split_ascii_whitespace().filter(|word| !brands::is_role(word)).collect();
    if words.is_empty() || !name.is_ascii() {
        return true;
    }
    let initials: String = words.iter().map(|word| &word[..1]).collect();
    words.iter().any(|word| word.len() >= 3 && address.contains(&word[..word.len().min(5)]))
        || address.contains(&words.concat())
        || (initials.len() >= 2
            && (address.starts_with(&initials) || initials.len() >= 3 && address.contains(&initials)))
}

//! Where an email says that it comes from, and what the receiving server made of that.

use mailtag_model::Reason;

use super::brands::{Brand, Imitation};
use super::findings::Findings;
use super::hosts::{Host, Kind};
use super::{Context, brands, disguise};
use crate::message::{Address, Authentication, Check, Message};

#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    /// The sender, seen through a proven alias service.
    pub from: Option<&'a Address>,
    pub host: Option<Host<'a>>,
    /// The mailbox's own server proved the sender's domain.
    pub is_proven: bool,
    /// The receiving server's results speak against the sender.
    pub is_disputed: bool,
    /// The sender's domain is a listed brand's, and nothing disputes that.
    pub is_brand: bool,
    /// Its name has a word in common with its address, or there is none.
    pub name_fits: bool,
    /// A forwarded email's text names this sender.
    pub is_quoted: bool,
    brand: Option<Brand>,
    /// The alias service or the person that passed the email on.
    carrier: Option<Host<'a>>,
}

impl<'a> Origin<'a> {
    pub fn check(message: &'a Message, context: &Context, findings: &mut Findings) -> Self {
        findings.add_if(message.is_marked_as_spam, Reason::MarkedAsSpam, 20);
        let results = message.authentication.as_ref();
        let is_believed = results.is_some_and(|results| context.usual_server == Some(&results.server));
        let sender = Self::claimed(message.from_unmasked.as_ref()).judged(message, results, is_believed, findings);
        let Some(aliased) = message.aliased.as_ref().filter(|_| sender.is_proven) else { return sender };
        let writer = Self { carrier: sender.host, ..Self::claimed(Some(&aliased.from)) };
        writer.judged(message, aliased.authentication.as_ref(), true, findings)
    }

    /// The origin of an email that this sender forwards.
    pub fn forwarding(&self, quoted: &'a Address) -> Self {
        Self { is_quoted: true, carrier: self.host, ..Self::claimed(Some(quoted)) }
    }

    /// A sender for or against whom nothing is known.
    fn claimed(from: Option<&'a Address>) -> Self {
        let host = from.and_then(|from| from.domain.as_deref()).map(Host::new);
        let brand = host.as_ref().and_then(brands::owner_of);
        let name_fits = from.is_none_or(|from| name_fits(from, &from.address));
        let (is_proven, is_disputed, is_quoted) = (false, false, false);
        Self {
            from,
            host,
            is_proven,
            is_disputed,
            is_brand: brand.is_some(),
            name_fits,
            is_quoted,
            brand,
            carrier: None,
        }
    }

    fn judged(
        self,
        message: &Message,
        results: Option<&Authentication>,
        is_believed: bool,
        findings: &mut Findings,
    ) -> Self {
        let Some(results) = results else { return self };
        let passes = self.host.is_some_and(|host| results.vouches_for(host.name));
        let Some((reason, points)) = failure(results, passes) else {
            return Self { is_proven: is_believed && passes, ..self };
        };
        // Lists break the checks. Anyone can write a list's headers, so they don't excuse a brand.
        let is_listed = message.is_discussion || message.list_id.is_some() && !results.proven_domains.is_empty();
        findings.add(reason, if is_listed && !self.is_brand { points / 3 } else { points });
        Self { is_disputed: true, is_brand: false, ..self }
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.host.is_some_and(|host| host.kind == kind)
    }

    /// Whether `other` seems to belong to the sender. Nobody owns a free mail domain.
    pub fn owns(&self, other: &Host) -> bool {
        let is_shared = matches!(other.kind, Kind::FreeMail | Kind::OpenHost);
        let is_related = self
            .host
            .is_some_and(|host| host.kind != Kind::FreeMail && !host.suffix.is_empty() && host.is_related_to(other));
        // Whoever forges a brand's address can register `brand-login.com` too.
        let is_related = is_related
            && (self.is_proven || self.brand.is_none() || brands::imitation(other) != Some(Imitation::Forged));
        !is_shared && (is_related || self.brand.is_some_and(|brand| brand.owns(other)))
    }

    /// Whether `other` belongs to whoever passed the email on, and may have added a banner or a signature.
    pub fn is_carried_by(&self, other: &Host) -> bool {
        self.carrier.is_some_and(|carrier| carrier.domain == other.domain)
    }

    /// Whether it is a service that writes in its users' names.
    pub fn is_platform(&self) -> bool {
        self.is_brand || (self.is(Kind::MailingService) && !self.is_disputed)
    }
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

/// Whether the sender's name has a word in common with `address`, or with a host name.
pub(super) fn name_fits(from: &Address, address: &str) -> bool {
    let (name, address) = (disguise::shape(from.name.as_str()), disguise::shape(address).replace(' ', ""));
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

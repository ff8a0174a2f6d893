//! Brands write from more domains than any list has. Nothing offline tells whose a domain is, but an impostor has to
//! ask for something, or lead the reader somewhere else.

use mailtag_model::Reason;

use super::findings::Findings;
use super::hosts::{Host, Kind};
use super::lures::Strength;
use super::origin::Origin;
use super::{brands, links};
use crate::message::{Message, Route, Target};

/// Signs that the brand's name is used to get something.
const MISUSES: [Reason; 8] = [
    Reason::MalformedSender,
    Reason::MixedScriptDomain,
    Reason::LinkTextMismatch,
    Reason::LinkHidesTarget,
    Reason::LinkToIpAddress,
    Reason::DisguisedText,
    Reason::HtmlAttachment,
    Reason::ExecutableAttachment,
];

/// Lowers the points for a borrowed name and domain, where the email makes no use of them.
pub(super) fn excuse(message: &Message, origin: &Origin, lure: Strength, findings: &mut Findings) {
    let is_borrowed = findings.has(Reason::NameClaimsBrand) || findings.has(Reason::LookalikeDomain);
    let is_harmless = lure < Strength::Strong && !origin.is_disputed && !MISUSES.iter().any(|sign| findings.has(*sign));
    let Some((from, host)) = origin.from.zip(origin.host).filter(|_| is_borrowed && is_harmless) else { return };
    let is_cheap = host.has_cheap_suffix() || matches!(host.kind, Kind::FreeMail | Kind::OpenHost);
    if is_cheap || is_misspelled(&host) {
        return;
    }
    let named = [from.name.as_str(), host.label].into_iter().flat_map(brands::mentions).map(|mention| mention.brand);
    let named: Vec<_> = named.collect();
    let leads_to_brand = links::sites(message).any(|site| named.iter().any(|brand| brand.owns(&site)));
    let is_home =
        |site: Host| origin.owns(&site) || site.kind == Kind::MailingService || brands::is_a_brands_own(&site);
    let is_named_after_brand = brands::is_spelled_in(host.label) && links::sites(message).all(is_home);
    let is_quiet = lure == Strength::None;
    if leads_to_brand && (leads_only_to_brands(message) || (is_named_after_brand && is_quiet)) {
        findings.limit(Reason::NameClaimsBrand, 15);
        findings.limit(Reason::LookalikeDomain, 5);
        findings.limit(Reason::LinksElsewhere, 5);
    } else if is_named_after_brand && is_quiet && origin.is_proven && findings.has(Reason::NameClaimsBrand) {
        findings.limit(Reason::LookalikeDomain, 10);
    }
}

/// `paypa1.com` and `arnazon.com` are nobody's second domain.
fn is_misspelled(host: &Host) -> bool {
    brands::imitation(host).is_some() && !brands::is_spelled_in(host.label)
}

/// A footer links to other brands too, such as the social networks.
fn leads_only_to_brands(message: &Message) -> bool {
    message.body.links.iter().all(|link| match &link.target {
        Target::Site(name) if link.route == Route::Direct => {
            let site = Host::new(name);
            brands::is_a_brands_own(&site) && !links::is_open_redirect(&site, &link.path)
        }
        _ => false,
    })
}

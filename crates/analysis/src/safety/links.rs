//! Checks where an email's links lead, against what they show and who sent them.

use std::collections::BTreeMap;
use std::net::IpAddr;

use mailtag_model::Reason;

use super::brands::{self, Imitation};
use super::findings::Findings;
use super::hosts::{Host, Kind};
use super::lures::Strength;
use super::origin::Origin;
use crate::message::{Link, Message, Route, Target, registrable_domain};

pub(super) fn check(message: &Message, origin: &Origin, lure: Strength, findings: &mut Findings) {
    let has_lure = lure > Strength::None;
    let mut sites = BTreeMap::new();
    let (mut redirects, mut links_home) = (false, false);
    for link in &message.body.links {
        findings.add_if(link.has_user_name && link.target != Target::Script, Reason::LinkWithUserName, 40);
        if link.route == Route::Unknown {
            // Nothing is known against it, but nothing bears out the brand that it shows either.
            let borrows_brand = |shown: &Host| brands::is_a_brands_own(shown) && !origin.owns(shown);
            redirects |= has_lure && link.shown_site().is_some_and(|shown| borrows_brand(&Host::new(&shown)));
            continue;
        }
        let host = match &link.target {
            Target::Site(name) => {
                let (host, is_own) = *sites.entry(name.as_str()).or_insert_with(|| {
                    let host = Host::new(name);
                    (host, origin.owns(&host))
                });
                links_home |= is_own && link.route != Route::Hinted && !origin.is_disputed;
                // Calendars and forwarding wrap honest links in a redirect too.
                let is_lent_a_name =
                    link.route == Route::Redirected && has_lure && !origin.is_quoted && !origin.is_brand;
                redirects |= !is_own && (is_lent_a_name || is_open_redirect(&host, &link.path));
                Some(host)
            }
            Target::IpAddress(address) if is_local(address) => continue,
            Target::IpAddress(_) => {
                findings.add(Reason::LinkToIpAddress, 30);
                None
            }
            Target::Script => {
                findings.add_if(has_lure, Reason::LinkHidesTarget, 20);
                None
            }
        };
        findings.add(Reason::LinkTextMismatch, mismatch(link, host.as_ref(), message, origin, lure));
    }
    let foreign: Vec<&Host> =
        sites.values().filter(|(host, is_own)| !is_own && !origin.is_carried_by(host)).map(|(host, _)| host).collect();
    for host in &foreign {
        findings.add_if(host.mixes_alphabets(), Reason::MixedScriptDomain, 40);
        match brands::imitation(host) {
            Some(Imitation::Forged) => findings.add(Reason::LookalikeDomain, if links_home { 20 } else { 35 }),
            Some(Imitation::Borrowed) => findings.add_if(has_lure && !links_home, Reason::LookalikeDomain, 15),
            None => {}
        }
        let hides = matches!(host.kind, Kind::Shortener | Kind::OpenHost) || host.has_cheap_suffix();
        findings.add_if(hides && !links_home, Reason::LinkHidesTarget, 20);
    }
    findings.add_if(redirects && (has_lure || !links_home), Reason::LinkHidesTarget, 20);
    let is_unexplained = |host: &&Host| {
        let is_carrier = host.kind == Kind::MailingService || is_relay(host, message);
        origin.is_disputed || !(is_carrier || origin.is_brand && brands::is_a_brands_own(host))
    };
    let leads_away = foreign.iter().any(is_unexplained) || findings.has(Reason::LinkToIpAddress);
    let is_excused = links_home || message.is_discussion || (origin.is_brand && origin.is_proven);
    if leads_away && !is_excused {
        // People pass links on all the time, but as plain addresses or in replies.
        let is_designed = message.references.is_empty()
            && message.body.links.iter().any(|link| link.is_anchor && !link.text.contains("://"));
        let is_plausible = origin.name_fits && !origin.is_disputed;
        findings.add_if(has_lure, Reason::LinksElsewhere, if is_plausible { 10 } else { 15 });
        let poses_as_brand = findings.has(Reason::NameClaimsBrand);
        let is_ordinary_mailing = is_plausible && message.has_unsubscribe;
        findings.add_if(
            lure == Strength::Strong && !is_ordinary_mailing || has_lure && origin.is_brand,
            Reason::LinksElsewhere,
            20,
        );
        findings.add_if(poses_as_brand && is_designed, Reason::LinksElsewhere, 15);
        findings.add_if(is_designed && !is_plausible, Reason::LinksElsewhere, 10);
        findings.add_if(origin.is_brand && findings.has(Reason::LinkHidesTarget), Reason::LinksElsewhere, 20);
    }
}

pub(super) fn lead_home(message: &Message, origin: &Origin) -> bool {
    !origin.is_disputed && sites(message).any(|host| origin.owns(&host))
}

/// The sites that links are known to lead to, without the repeats in a row.
pub(super) fn sites(message: &Message) -> impl Iterator<Item = Host<'_>> {
    let runs = message.body.links.chunk_by(|one, next| (&one.target, one.route) == (&next.target, next.route));
    runs.filter_map(|run| match &run[0].target {
        Target::Site(name) if run[0].route < Route::Hinted => Some(Host::new(name)),
        _ => None,
    })
}

/// Whether `host` is of a service that sent or signed the email.
fn is_relay(host: &Host, message: &Message) -> bool {
    const MOST_SIGNERS: usize = 8;
    let signers = message.authentication.iter().flat_map(|results| &results.proven_domains).take(MOST_SIGNERS);
    message.relay_domains.iter().chain(signers).any(|relay| registrable_domain(relay) == host.domain)
}

/// Search engines and social networks send a visitor on to any site, and lend the link their good name.
pub(super) fn is_open_redirect(host: &Host, path: &str) -> bool {
    let starts: &[&str] = match host.label {
        "google" => &["/url?", "/amp/", "/translate", "/forms/", "/drawings/"],
        "bing" => &["/ck/"],
        "baidu" => &["/link?"],
        "youtube" => &["/redirect?"],
        "facebook" => &["/l.php"],
        "linkedin" => &["/slink?", "/redir/"],
        _ => &[],
    };
    starts.iter().any(|start| path.starts_with(start))
}

/// A link to a router or a developer's own machine takes nobody to a stranger.
fn is_local(address: &IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_private() || address.is_loopback() || address.is_unspecified(),
        IpAddr::V6(address) => address.is_loopback() || address.is_unique_local(),
    }
}

fn mismatch(link: &Link, target: Option<&Host>, message: &Message, origin: &Origin, lure: Strength) -> u8 {
    const LINKS_IN_A_LAYOUT: usize = 8;
    let Some(shown) = link.shown_site() else { return 0 };
    let shown = Host::new(&shown);
    let Some(target) = target else { return 40 };
    let shows_brand = brands::is_a_brands_own(&shown);
    let is_same = shown.domain == target.domain
        || if shows_brand {
            brands::is_a_brands_own(target)
        } else {
            shown.label == target.label && !target.has_cheap_suffix()
        };
    if is_same {
        return 0;
    }
    // A forwarded copy has lost the headers that would say so.
    let is_tracker =
        message.is_mailing() || origin.is_quoted || is_relay(target, message) || target.kind == Kind::MailingService;
    let shows_own_site = origin.owns(&shown);
    let is_explained = !origin.is_disputed && (is_tracker || shows_own_site || origin.owns(target));
    let is_proven_layout = origin.is_proven && lure < Strength::Strong && message.body.links.len() >= LINKS_IN_A_LAYOUT;
    match (is_explained, shows_brand) {
        (false, true) => 45,
        (false, false) => 30,
        _ if origin.is_proven && (shows_own_site || origin.is_brand) => 0,
        // A shop's tracker wraps the carrier's address too, among the many links of its layout.
        _ if is_proven_layout && !is_tracker => 10,
        _ if is_proven_layout => 0,
        (true, true) if lure > Strength::None && !(shows_own_site && target.kind == Kind::MailingService) => 30,
        (true, true) if !is_tracker && !shows_own_site && !origin.is_proven => 40,
        _ if !is_tracker => 25,
        _ if origin.is_proven => 0,
        _ => 10,
    }
}

//! Whether the sender is who the name and the address suggest.

use std::sync::LazyLock;

use mailtag_model::Reason;

use super::brands::{self, Imitation};
use super::findings::Findings;
use super::hosts::{Host, Kind, looks_random};
use super::lures::Strength;
use super::meaning::Meaning;
use super::origin::{Origin, name_fits};
use super::wording::Wording;
use super::{disguise, links};
use crate::message::{Address, Message, SenderShape, ascii_domain, registrable_domain};
use crate::text::{WordSet, word_list};

/// A receipt or a newsletter is longer.
const A_NOTE: usize = 1500;

pub(super) fn check(message: &Message, origin: &Origin, findings: &mut Findings) {
    findings.add_if(message.sender_shape == SenderShape::SplitName, Reason::MalformedSender, 20);
    findings.add_if(message.sender_shape == SenderShape::Invalid, Reason::MalformedSender, 30);
    check_name_and_domain(message, origin, findings);
    check_reply_to(message, origin, findings);
}

pub(super) fn check_name_and_domain(message: &Message, origin: &Origin, findings: &mut Findings) {
    let Some(from) = origin.from else { return };
    let is_relayed = is_relayed(message, origin);
    check_brand_in_name(from, origin, is_relayed, findings);
    let Some(host) = &origin.host else { return };
    check_domain(from, host, origin, findings);
    findings.add_if(!is_relayed && shows_another_address(from, host), Reason::NameClaimsAddress, 30);
}

/// `Jo via Lists` and `Jo (Shared Notes)` are written by a service, about someone else.
pub(super) fn is_relayed(message: &Message, origin: &Origin) -> bool {
    origin.is_platform() || message.is_discussion
}

fn check_brand_in_name(from: &Address, origin: &Origin, is_relayed: bool, findings: &mut Findings) {
    let mentions = brands::mentions(from.name.as_str());
    if origin.host.is_some_and(|host| mentions.iter().any(|mention| mention.brand.owns(&host))) {
        return;
    }
    let is_own_name = origin
        .host
        .is_some_and(|host| disguise::shape(host.label) == disguise::shape(from.name.as_str()).replace(' ', ""));
    for mention in mentions {
        let points = match (mention.stands_alone, mention.brand.is_everyday_word) {
            (true, _) if origin.is_platform() => 25,
            (true, true) if is_own_name => 0,
            (true, true) if !from.name.as_str().contains(' ') => 25,
            (true, _) => 45,
            (false, false) if !is_relayed => 25,
            (false, _) => 0,
        };
        findings.add(Reason::NameClaimsBrand, points);
    }
}

fn check_domain(from: &Address, host: &Host, origin: &Origin, findings: &mut Findings) {
    findings.add_if(host.suffix.is_empty(), Reason::MalformedSender, 15);
    findings.add_if(host.mixes_alphabets(), Reason::MixedScriptDomain, 45);
    match brands::imitation(host) {
        Some(Imitation::Forged) => findings.add(Reason::LookalikeDomain, 40),
        Some(Imitation::Borrowed) => findings.add(Reason::LookalikeDomain, 15),
        None => {}
    }
    if !brands::is_a_brands_own(host) {
        let is_impersonal = |name| has_serial_number(name) || Wording::of(&[name]).has(Meaning::Office);
        let poses_as_office = host.kind == Kind::FreeMail && is_impersonal(from.name.as_str());
        let is_random = host.name.split('.').any(looks_random);
        let is_cheap = host.has_cheap_suffix() || host.kind == Kind::OpenHost || host.has_private_suffix();
        // Help desks put a ticket's number after a plus.
        let is_numbered =
            from.address.split(['+', '@']).next().is_some_and(looks_random) || has_serial_number(from.name.as_str());
        let signs = [(is_random || poses_as_office, 20), (is_cheap, 15), (is_numbered && !origin.name_fits, 10)];
        findings.add(
            Reason::ThrowawaySender,
            signs.iter().filter(|(found, _)| *found).map(|(_, points)| points).sum::<u8>().min(35),
        );
    }
}

fn has_serial_number(name: &str) -> bool {
    name.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= 6)
}

fn shows_another_address(from: &Address, host: &Host) -> bool {
    let words = from.name.as_str().split(|c: char| c.is_whitespace() || "<>()[]\"',;:".contains(c));
    let mut shown = words.filter_map(|word| {
        let (local, domain) = word.rsplit_once('@').or_else(|| Some(("www", word.strip_prefix("www.")?)))?;
        ascii_domain(domain)
            .filter(|domain| !local.is_empty() && domain.contains('.') && !word.eq_ignore_ascii_case(&from.address))
    });
    shown.any(|domain| host.kind == Kind::FreeMail || registrable_domain(&domain) != host.domain)
}

fn check_reply_to(message: &Message, origin: &Origin, findings: &mut Findings) {
    let Some(from) = origin.from.filter(|_| origin.host.is_some()) else { return };
    for reply_to in message.reply_to.iter().filter(|reply_to| reply_to.address != from.address) {
        let Some(host) = reply_to.domain.as_deref().map(Host::new) else { continue };
        let is_the_list = message.is_discussion || (message.list_id.is_some() && message.recipients.contains(reply_to));
        // An alias service takes replies too, to keep the owner's address hidden.
        let is_the_alias = origin.is_carried_by(&host);
        if is_the_list
            || is_the_alias
            || origin.is_platform()
            || origin.owns(&host)
            || host.kind == Kind::MailingService
        {
            continue;
        }
        findings.add(
            Reason::ReplyToElsewhere,
            match host.kind {
                Kind::FreeMail => 25,
                _ if origin.is_proven || origin.name_fits => 5,
                _ => 10,
            },
        );
        findings.add_if(brands::imitation(&host) == Some(Imitation::Forged), Reason::LookalikeDomain, 30);
    }
}

/// Whether a sender at a domain of its own asks for answers at a free mailbox, in `Reply-To` or in a short text.
pub(super) fn wants_replies_at_free_mail(message: &Message, origin: &Origin) -> bool {
    let in_header = message.reply_to.iter().filter_map(|reply_to| reply_to.domain.as_deref());
    let note = if message.text.len() < A_NOTE && message.body.links.is_empty() { &message.text } else { "" };
    let in_text =
        note.split('@').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').next());
    let is_free = |domain: &str| Host::new(domain.trim_end_matches('.')).kind == Kind::FreeMail;
    !origin.is(Kind::FreeMail) && in_header.chain(in_text).any(is_free)
}

pub(super) fn check_with_lure(message: &Message, origin: &Origin, lure: Strength, findings: &mut Findings) {
    const FIRST_SITES: usize = 50;
    let has_lure = lure > Strength::None;
    // A brand's name may be borrowed by a partner or a fan, but they don't ask for anything under it.
    findings.add_if(has_lure && findings.has(Reason::NameClaimsBrand), Reason::NameClaimsBrand, 35);
    let borrows_domain = || origin.host.is_some_and(|host| brands::imitation(&host).is_some());
    findings.add_if(lure == Strength::Strong && borrows_domain(), Reason::LookalikeDomain, 25);
    if origin.host.is_some_and(|host| !origin.is_brand && sounds_official(&host)) && has_lure {
        findings.add(Reason::ThrowawaySender, if lure == Strength::Strong { 20 } else { 10 });
    }

    // Many honest names differ from their addresses, so this counts only beside a lure or links that lead away.
    let leads_away = findings.has(Reason::LinksElsewhere);
    let is_unlike =
        !origin.name_fits && !origin.is_brand && !message.is_discussion && !findings.has(Reason::NameClaimsBrand);
    if is_unlike && (has_lure || leads_away) {
        // A shop that writes through a platform links to a site of its own name, or to the platform.
        let fits_a_link = || {
            origin
                .from
                .is_some_and(|from| links::sites(message).take(FIRST_SITES).any(|site| name_fits(from, site.name)))
        };
        let is_baseless = (lure == Strength::Strong
            || leads_away && !origin.is(Kind::FreeMail) && message.text.len() < A_NOTE)
            && !links::lead_home(message, origin)
            && !fits_a_link();
        findings.add(Reason::NameUnlikeAddress, if is_baseless { 20 } else { 10 });
    }
    // Businesses sign their mail. SPF alone often means a server that was broken into, or a domain that was forgotten.
    let is_unsigned = message.authentication.as_ref().is_some_and(|results| !results.dkim_passed);
    findings.add_if(
        is_unsigned && leads_away && (has_lure || !origin.name_fits) && !origin.is_quoted,
        Reason::Unauthenticated,
        10,
    );
}

/// `parcel-redelivery.example`, `secure-login.example`.
fn sounds_official(host: &Host) -> bool {
    static BAIT: WordSet = LazyLock::new(|| word_list!("names.txt").words("bait"));
    host.label.contains('-') && host.label.split('-').any(|word| BAIT.contains(word))
}

//! Whether the sender is who the name and the address suggest.

use mailtag_model::Reason;

use super::brands::{self, Imitation};
use super::findings::Findings;
use super::hosts::{Host, Kind, looks_random};
use super::lures::Lure;
use super::origin::Origin;
use super::wording::{Meaning, Wording};
use super::{Context, disguise, links};
use crate::message::{Address, Message, SenderShape, ascii_domain, registrable_domain};

pub(super) fn check(message: &Message, origin: &Origin, context: &Context, findings: &mut Findings) {
    findings.add_if(message.sender_shape == SenderShape::SplitName, Reason::MalformedSender, 20);
    findings.add_if(message.sender_shape == SenderShape::Invalid, Reason::MalformedSender, 30);
    let Some(from) = &message.from else { return };
    // `Jo via Lists` and `Jo (Shared Notes)` are written by a service, about someone else.
    let is_relayed = origin.is_platform() || message.is_discussion;
    check_brand_in_name(from, origin, is_relayed, findings);
    let Some(host) = &origin.host else { return };
    check_domain(from, host, origin, findings);
    check_reply_to(message, from, origin, findings);
    if !is_relayed {
        findings.add_if(shows_another_address(from, host), Reason::NameClaimsAddress, 30);
        let borrows_name = context.correspondents.has_name_elsewhere(from, host);
        let is_notice =
            origin.is_proven && host.kind != Kind::FreeMail && (message.has_unsubscribe || message.auto_submitted);
        findings.add_if(borrows_name, Reason::NameClaimsCorrespondent, if is_notice { 15 } else { 30 });
        findings.add_if(context.correspondents.has_domain_like(host), Reason::LookalikeCorrespondent, 40);
    }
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

fn check_reply_to(message: &Message, from: &Address, origin: &Origin, findings: &mut Findings) {
    for reply_to in message.reply_to.iter().filter(|reply_to| reply_to.address != from.address) {
        let Some(host) = reply_to.domain.as_deref().map(Host::new) else { continue };
        let is_the_list = message.is_discussion || (message.list_id.is_some() && message.recipients.contains(reply_to));
        if is_the_list || origin.is_platform() || origin.owns(&host) || host.kind == Kind::MailingService {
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

pub(super) fn check_with_lure(message: &Message, origin: &Origin, lure: Lure, findings: &mut Findings) {
    let has_lure = lure > Lure::None;
    // A brand's name may be borrowed by a partner or a fan, but they don't ask for anything under it.
    findings.add_if(has_lure && findings.has(Reason::NameClaimsBrand), Reason::NameClaimsBrand, 35);
    let borrows_domain = || origin.host.is_some_and(|host| brands::imitation(&host).is_some());
    findings.add_if(lure == Lure::Strong && borrows_domain(), Reason::LookalikeDomain, 25);

    // Many honest names differ from their addresses, so this counts only beside a lure or links that lead away.
    let matters = (has_lure || findings.has(Reason::LinksElsewhere)) && !findings.has(Reason::NameClaimsBrand);
    findings.add_if(
        matters && !origin.name_fits && !origin.is_brand && !message.is_discussion,
        Reason::NameUnlikeAddress,
        if lure == Lure::Strong && !links::lead_home(message, origin) { 20 } else { 10 },
    );
}

/// Every wanted sender writes a first time too. It matters where there is doubt about who is writing.
pub(super) fn check_first_time_sender(context: &Context, findings: &mut Findings) {
    const DOUBTS: [Reason; 9] = [
        Reason::SpfFailed,
        Reason::Unauthenticated,
        Reason::MalformedSender,
        Reason::NameClaimsBrand,
        Reason::SubjectClaimsBrand,
        Reason::NameClaimsAddress,
        Reason::NameClaimsCorrespondent,
        Reason::LookalikeDomain,
        Reason::DisguisedText,
    ];
    let is_in_doubt = DOUBTS.into_iter().any(|doubt| findings.has(doubt));
    findings.add_if(context.first_time_sender, Reason::FirstTimeSender, if is_in_doubt { 10 } else { 1 });
}

//! What the owner's other mail says about a sender. Agents get none of these reasons.

use mailtag_model::Reason;

use super::findings::{DANGEROUS, DOUBTFUL, Findings};
use super::hosts::Kind;
use super::lures::Lure;
use super::origin::Origin;
use super::scams::Request;
use super::{Context, sender};
use crate::message::Message;

pub(super) fn check(message: &Message, origin: &Origin, lure: Lure, context: &Context, findings: &mut Findings) {
    let known = context.correspondents;
    // Behind an alias service, the owner knows a sender by the service's address for it.
    let addresses = || message.from.iter().chain(origin.from).map(|from| from.address.as_str());
    let is_written_to = addresses().any(|address| known.is_written_to(address));
    let is_known = !origin.is_disputed && (is_written_to || addresses().any(|address| known.is_regular(address)));
    findings.add_if(lure.is_story && !is_known, Reason::StrangerAsks, 15);

    if let Some((from, host)) = origin.from.zip(origin.host.as_ref()).filter(|_| !sender::is_relayed(message, origin)) {
        let borrows_name = !is_written_to && known.has_name_elsewhere(from, host);
        let is_notice =
            origin.is_proven && host.kind != Kind::FreeMail && (message.has_unsubscribe || message.auto_submitted);
        findings.add_if(borrows_name, Reason::NameClaimsCorrespondent, if is_notice { 15 } else { 30 });
        let borrows_any_name = || borrows_name || (!is_written_to && known.has_regular_elsewhere(from, host));
        if lure.request != Request::Nothing && !is_notice && borrows_any_name() {
            findings.add(
                Reason::NameClaimsCorrespondent,
                if lure.request == Request::Favour { DANGEROUS } else { DOUBTFUL },
            );
        }
        findings.add_if(known.has_domain_like(host), Reason::LookalikeCorrespondent, 40);
    }
    check_first_time_sender(context, findings);
}

/// Every wanted sender writes a first time too. It matters where there is doubt about who is writing.
fn check_first_time_sender(context: &Context, findings: &mut Findings) {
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

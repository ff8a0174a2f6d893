//! From facts to a safety verdict.

mod correspondents;
mod findings;

pub use correspondents::Correspondents;

use crate::message::{Check, Coverage, Message};
use crate::model::{Reason, Verdict};
use findings::Findings;

/// What the rest of the mailbox says about an email.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The server that this mailbox's `Authentication-Results` ordinarily name. Only its passes are believed.
    pub usual_server: Option<&'a str>,
    pub first_time_sender: bool,
    pub correspondents: &'a Correspondents,
}

pub fn check(message: &Message, context: &Context) -> Verdict {
    let mut findings = Findings::default();
    findings.add_if(message.coverage == Coverage::Incomplete, Reason::NotExamined, 40);
    findings.add_if(
        message.authentication.as_ref().is_some_and(|found| found.dmarc == Check::Failed),
        Reason::DmarcFailed,
        40,
    );
    findings.add_if(context.first_time_sender, Reason::FirstTimeSender, 5);
    let borrows_name = message.from.as_ref().is_some_and(|from| context.correspondents.has_name_elsewhere(from));
    findings.add_if(borrows_name, Reason::NameClaimsCorrespondent, 25);
    findings.verdict()
}

//! From an email's bytes to what the index keeps. Its text goes no further than this.

use std::collections::{HashMap, HashSet};
use std::panic::catch_unwind;

use jiff::{SignedDuration, Timestamp};
use mailtag_analysis::classify::Lure;
use mailtag_analysis::message::{self, Message};
use mailtag_analysis::safety::{self, Correspondents};
use mailtag_model::{Email, EmailId, LabelledBy, MailboxId, Verdict};
use mailtag_provider::RawMessage;

use super::arrival::Arrived;
use super::privacy::{Classified, classify};
use crate::Sorters;

/// Stands for mail that has no Authentication-Results. No server has this name.
const NO_SERVER: &str = "-";
/// Old mail says little about today's server, so past this many emails only recent ones are counted.
const ENOUGH_EMAILS: u64 = 1000;
const RECENT: SignedDuration = SignedDuration::from_hours(90 * 24);
const FEWEST_TO_TRUST: u64 = 3;

pub struct Parsed {
    pub message: Message,
    pub arrived: Arrived,
    /// The sentence encoder's, if it has read the email.
    pub vector: Option<Vec<f32>>,
}

/// One message that breaks the parser must not stop the sync: it is flagged as not examined.
pub fn parse(raw: &RawMessage) -> Message {
    let (bytes, size) = raw.outline.as_ref().map_or((&raw.bytes, raw.size), |outline| (outline, outline.len() as u64));
    catch_unwind(|| message::parse(bytes, size)).unwrap_or_else(|_| message::parse(&[], raw.size))
}

/// What the rest of the owner's mail says about a batch.
pub struct Evidence {
    pub usual_server: Option<String>,
    pub correspondents: std::sync::Arc<Correspondents>,
    /// `None` during the first scan, which goes backwards and so can't tell who is new.
    pub familiar_senders: Option<HashSet<String>>,
}

impl Evidence {
    pub fn check(&self, message: &Message, lures: &[Lure]) -> Verdict {
        let sender = message.from.as_ref().map(|from| from.address.as_str()).unwrap_or_default();
        let context = safety::Context {
            usual_server: self.usual_server.as_deref(),
            first_time_sender: self.familiar_senders.as_ref().is_some_and(|familiar| !familiar.contains(sender)),
            correspondents: &self.correspondents,
        };
        catch_unwind(|| safety::check_with(message, &context, lures))
            .unwrap_or_else(|_| safety::check(&message::parse(&[], 1), &context))
    }
}

/// The receiving server that an email counts for, given how many were `counted` for each so far.
pub fn server_to_count(parsed: &Parsed, counted: &HashMap<String, u64>, now: Timestamp) -> Option<String> {
    let server = parsed.message.authentication.as_ref().map_or(NO_SERVER, |results| &results.server);
    (parsed.arrived.date > now - RECENT || counted.values().sum::<u64>() < ENOUGH_EMAILS).then(|| server.to_owned())
}

pub fn count_servers(servers: impl Iterator<Item = String>) -> HashMap<String, u64> {
    let mut counts = HashMap::new();
    servers.for_each(|server| *counts.entry(server).or_default() += 1);
    counts
}

/// The server that most of the mailbox's mail names. Where the real server adds no header, there is none,
/// however many senders forge one.
pub fn usual_server(counted: &HashMap<String, u64>, more: &HashMap<String, u64>) -> Option<String> {
    let total: u64 = counted.values().chain(more.values()).sum();
    let emails = |name: &str| counted.get(name).unwrap_or(&0) + more.get(name).unwrap_or(&0);
    let mut names = counted.keys().chain(more.keys());
    names.find(|name| *name != NO_SERVER && emails(name) >= FEWEST_TO_TRUST && emails(name) * 2 > total).cloned()
}

/// Sorts and, given evidence, checks an email. Returns it unread, with its hashed features.
pub fn digest(parsed: Parsed, mailbox: MailboxId, sorters: &Sorters, evidence: Option<&Evidence>) -> (Email, Vec<u8>) {
    let Parsed { mut message, arrived: Arrived { date, ahead, .. }, vector } = parsed;
    let extract = super::extract::of(&message, ahead.unwrap_or(date), &sorters.keys);
    let Classified { privacy, features, lures } = classify(&mut message, vector.as_deref(), date, sorters);
    let verdict = evidence.map(|evidence| evidence.check(&message, &lures));
    let from = message.from;
    let email = Email {
        id: EmailId::random(),
        mailbox,
        date,
        message_id: message.message_id,
        subject: message.subject,
        sender_name: from.as_ref().map(|from| from.name.clone()).unwrap_or_default(),
        sender_domain: from.as_ref().and_then(|from| from.domain.clone()),
        sender_address: from.map(|from| from.address).filter(|address| !address.is_empty()),
        category: privacy.plausible.first().copied(),
        labelled_by: LabelledBy::Sorter,
        verdict,
        read: false,
        answered: false,
        is_waiting: false,
        extract,
        done: false,
        privacy,
        overruled: None,
    };
    (email, features.to_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(pairs: &[(&str, u64)]) -> HashMap<String, u64> {
        pairs.iter().map(|(name, emails)| (name.to_string(), *emails)).collect()
    }

    #[test]
    fn only_a_server_that_most_mail_names_is_trusted() {
        let usual = |stored: &[_], batch: &[_]| usual_server(&counts(stored), &counts(batch));
        assert_eq!(usual(&[("mx.example", 2)], &[("mx.example", 2), ("forged.example", 1)]).unwrap(), "mx.example");
        assert_eq!(usual(&[(NO_SERVER, 50)], &[("forged.example", 20)]), None);
        assert_eq!(usual(&[], &[("forged.example", 1)]), None);
    }
}

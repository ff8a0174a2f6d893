//! The only form in which an email leaves for an agent or a webhook.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Catalog, Email, Fact, Field, FieldSet, Level, Sender, Verdict, email_path};

/// An email as an agent gets it. A field that the grant hides is `None` and left out; a revealed one may still be null.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct AgentEmail {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    message_id: Option<Option<String>>,
    category: Option<String>,
    #[schemars(with = "String")]
    date: Timestamp,
    mailbox: String,
    safety: Option<AgentSafety>,
    open_url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    sender_domain: Option<Option<String>>,
    /// Untrusted: a stranger wrote it
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Sender")]
    sender: Option<Sender>,
    /// Untrusted: a stranger wrote it
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "bool")]
    read: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "bool")]
    answered: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "bool")]
    done: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "bool")]
    needs_reply: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thread_id: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<Fact>")]
    facts: Option<Vec<Fact>>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct AgentSafety {
    level: Level,
    reasons: Vec<&'static str>,
}

/// The safety check's verdict as an agent gets it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AgentVerdict {
    level: Level,
    /// From 0, nothing suspicious, to 100
    score: u8,
    reasons: Vec<&'static str>,
}

impl AgentVerdict {
    /// Leaves out the reasons that draw on other mail, from the score too.
    pub fn new(verdict: &Verdict) -> Self {
        let shared = verdict.reasons.iter().filter(|reason| !reason.is_owner_only());
        Self { level: verdict.level, score: verdict.agent_score, reasons: shared.map(|reason| reason.code()).collect() }
    }
}

impl AgentEmail {
    /// The keys that every record has. Each [`Field`] names those that it adds.
    pub const BASIC_KEYS: &[&str] = &["id", "category", "date", "mailbox", "safety", "open_url"];

    /// The record of `email` with just `fields` revealed.
    pub fn new(email: &Email, fields: FieldSet, catalog: &Catalog, base_url: &str) -> Self {
        let verdict = catalog.verdict_of(email).map(AgentVerdict::new);
        let mut record = Self {
            id: email.id.to_string(),
            category: catalog.category_of(email),
            date: email.date,
            mailbox: catalog.mailbox_of(email),
            safety: verdict.map(|verdict| AgentSafety { level: verdict.level, reasons: verdict.reasons }),
            open_url: format!("{base_url}{}", email_path(email.id)),
            ..Self::default()
        };
        for field in fields.iter() {
            match field {
                Field::SenderDomain => record.sender_domain = Some(email.sender_domain.clone()),
                Field::Sender => record.sender = Some(email.sender()),
                Field::Subject => record.subject = Some(email.subject.as_str().to_owned()),
                Field::MessageId => record.message_id = Some(email.message_id.clone()),
                Field::ReadState => {
                    record.read = Some(email.read);
                    record.answered = Some(email.answered);
                    record.done = Some(email.done);
                    record.needs_reply = Some(catalog.needs_reply(email));
                    record.thread_id = Some(email.extract.thread.map(|thread| thread.to_string()));
                }
                Field::Amounts | Field::Dates | Field::Parcels | Field::Attachments => {
                    let is_given = |fact: &&Fact| fact.kind().field() == field && catalog.is_unflagged(email);
                    record.facts.get_or_insert_default().extend(email.extract.facts.iter().filter(is_given).cloned());
                }
            }
        }
        record
    }
}

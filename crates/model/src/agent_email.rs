//! The only form in which an email leaves for an agent or a webhook.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Catalog, Email, Grant, Level, Sender, SenderAccess, Verdict, email_path};

// A field that the grant doesn't allow is `None` and left out. An allowed one may still be null.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AgentEmail {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message_id: Option<Option<String>>,
    pub category: Option<String>,
    #[schemars(with = "String")]
    pub date: Timestamp,
    pub mailbox: String,
    pub safety: Option<AgentSafety>,
    pub open_url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sender_domain: Option<Option<String>>,
    /// Untrusted: a stranger wrote it
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Sender")]
    pub sender: Option<Sender>,
    /// Untrusted: a stranger wrote it
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub subject: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "bool")]
    pub read: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "bool")]
    pub answered: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "bool")]
    pub done: Option<bool>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AgentSafety {
    pub level: Level,
    pub reasons: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct AgentVerdict {
    pub level: Level,
    /// From 0, nothing suspicious, to 100
    pub score: u8,
    pub reasons: Vec<&'static str>,
}

impl AgentVerdict {
    /// Reasons that draw on other mail are left out, of the score too.
    pub fn new(verdict: &Verdict) -> Self {
        let shared = verdict.reasons.iter().filter(|reason| !reason.is_owner_only());
        Self { level: verdict.level, score: verdict.agent_score, reasons: shared.map(|reason| reason.code()).collect() }
    }
}

impl AgentEmail {
    pub fn new(email: &Email, grant: &Grant, catalog: &Catalog, base_url: &str) -> Self {
        let verdict = catalog.verdict_of(email).map(AgentVerdict::new);
        Self {
            id: email.id.to_string(),
            message_id: grant.message_id.then(|| email.message_id.clone()),
            category: catalog.category_of(email),
            date: email.date,
            mailbox: catalog.mailbox_of(email),
            safety: verdict.map(|verdict| AgentSafety { level: verdict.level, reasons: verdict.reasons }),
            open_url: format!("{base_url}{}", email_path(email.id)),
            sender_domain: (grant.sender != SenderAccess::Hidden).then(|| email.sender_domain.clone()),
            sender: (grant.sender == SenderAccess::Full).then(|| email.sender()),
            subject: grant.subject.then(|| email.subject.as_str().to_owned()),
            read: grant.read_state.then_some(email.read),
            answered: grant.read_state.then_some(email.answered),
            done: grant.read_state.then_some(email.done),
        }
    }
}

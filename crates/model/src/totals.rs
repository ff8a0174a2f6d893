//! Clean-up's totals, which name no single email.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Action, RuleState};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TrackSize {
    pub count: u64,
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TrackSizes {
    pub attention: TrackSize,
    pub archive: TrackSize,
    pub trash: TrackSize,
}

/// What counts as one sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    Domain,
    Address,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct SenderKey {
    pub sender_domain: String,
    /// Untrusted: a stranger wrote it
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub sender_address: Option<String>,
}

impl SenderKey {
    pub fn name(&self) -> &str {
        self.sender_address.as_ref().unwrap_or(&self.sender_domain)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SenderTotal {
    #[serde(flatten)]
    pub sender: SenderKey,
    pub count: u64,
    pub unread: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Subscription {
    #[serde(flatten)]
    pub total: SenderTotal,
    /// Over the calendar months from its first email to its last.
    pub per_month: f64,
    pub can_unsubscribe: bool,
}

/// A sender whose mail approved plans have cleared, with nothing undone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct AutomationCandidate {
    pub id: String,
    #[serde(flatten)]
    pub sender: SenderKey,
    pub action: Action,
    pub cleared: u64,
    /// Null until a rule is proposed.
    pub rule: Option<RuleState>,
}

impl AutomationCandidate {
    /// It derives only from what its reader can see anyway.
    pub fn id_for(sender: &SenderKey) -> String {
        Sha256::digest(sender.name()).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
    }

    pub fn is_open(&self) -> bool {
        self.rule.is_none_or(|state| state == RuleState::AwaitingApproval)
    }
}

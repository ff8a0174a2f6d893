use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::name::named;
use super::{AgentId, Grant, Outcome, OwnerId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Agent {
    pub id: AgentId,
    pub owner: OwnerId,
    pub name: String,
    pub kind: AgentKind,
    pub grant: Grant,
    pub created: Timestamp,
    pub last_used: Option<Timestamp>,
}

named!(Agent, "agent");

/// How an agent proves who it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum AgentKind {
    Key,
    Oauth,
}

/// A tool call, to be recorded. Its arguments never are.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// `None` for a made-up name, which could carry any text.
    pub tool: Option<&'static str>,
    pub outcome: Outcome,
    pub items: usize,
    /// Whether it counts against the hourly limit.
    pub changed: bool,
}

/// A recorded call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    pub id: String,
    pub time: Timestamp,
    pub agent: String,
    pub tool: Option<String>,
    pub outcome: String,
    pub items: u64,
}

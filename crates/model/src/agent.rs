//! Agents, and the record of their calls.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::name::named;
use super::{AgentId, Grant, Outcome, OwnerId};

/// A program that the owner lets call tools.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Agent {
    /// What its tokens, plans and calls are stored under.
    pub id: AgentId,
    /// Whose mail it works with.
    pub owner: OwnerId,
    /// Unique among the owner's agents, whatever the letter case.
    pub name: String,
    /// How it proves who it is.
    pub kind: AgentKind,
    /// What it may see and change.
    pub grant: Grant,
    /// When the owner made its key or first let it in.
    pub created: Timestamp,
    /// When it last made a request, if it has.
    pub last_used: Option<Timestamp>,
}

named!(Agent, "agent");

/// How an agent proves who it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum AgentKind {
    /// With a key that the owner made and gave it.
    Key,
    /// With OAuth tokens, which it got through the owner's consent or from an external issuer.
    Oauth,
}

/// A tool call, to be recorded. Its arguments never are.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// The tool's name, or `None` for a made-up one, which could carry any text.
    pub tool: Option<&'static str>,
    /// How the call ended.
    pub outcome: Outcome,
    /// How many things it gave or changed.
    pub items: usize,
    /// Whether it counts against the hourly limit of changes.
    pub changed: bool,
}

/// A recorded call, as the owner is shown it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    /// Tells this call from others of the same time.
    pub id: String,
    /// When the call was recorded.
    pub time: Timestamp,
    /// Who called.
    #[serde(flatten)]
    pub caller: Caller,
    /// The tool's name, or `None` if it was made up.
    pub tool: Option<String>,
    /// The word for its [`Outcome`].
    pub outcome: String,
    /// How many things it gave or changed.
    pub items: u64,
    /// What was wrong with its key or token, if that is why it was refused.
    pub dead_key: Option<DeadKey>,
}

impl Activity {
    /// The [`Cursor`](super::Cursor) of a page that ends with this call, as text.
    pub fn cursor(&self) -> String {
        format!("{}.{}", self.time.as_millisecond(), self.id)
    }
}

/// The agent behind a recorded call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caller {
    /// Its name, which a later agent may have taken.
    pub agent: String,
    /// Tells it from other agents of that name.
    pub agent_id: AgentId,
    /// Whether it has been revoked by now.
    pub revoked: bool,
}

impl Caller {
    /// Its name, and for a revoked agent the start of its id, since several of those can share a name.
    pub fn label(&self) -> String {
        match self.revoked {
            true => format!("{} (revoked, {:.6})", self.agent, self.agent_id.to_string()),
            false => self.agent.clone(),
        }
    }
}

/// Why a key or token that once worked is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum DeadKey {
    /// It was revoked, by itself or with its agent.
    Revoked,
    /// The owner gave its agent a new key.
    Replaced,
    /// Its agent's grant has ended.
    Expired,
}

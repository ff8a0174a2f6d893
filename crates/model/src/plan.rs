//! Clean-up plans and rules.

use clap::ValueEnum;
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AgentId, Code, Error, Id, Result, Track};

pub type PlanId = Id<Plan>;
pub type RuleId = Id<Rule>;

/// How long a plan waits for approval.
pub const PLAN_LIFETIME: SignedDuration = SignedDuration::from_hours(24);
/// A plan takes the oldest emails that match, up to this many.
pub const MAX_PLAN_EMAILS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Archive,
    Trash,
    Unsubscribe,
}

impl Action {
    pub fn for_track(track: Track) -> Result<Self> {
        match track {
            Track::Archive => Ok(Self::Archive),
            Track::Trash => Ok(Self::Trash),
            Track::Attention => {
                Err(Error::invalid("Mail that needs attention is never cleared. Choose archive or trash."))
            }
        }
    }

    /// The track whose protections it must keep. Unsubscribing moves nothing.
    pub fn track(self) -> Option<Track> {
        match self {
            Self::Archive => Some(Track::Archive),
            Self::Trash => Some(Track::Trash),
            Self::Unsubscribe => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum PlanState {
    Draft,
    AwaitingApproval,
    Running,
    Applied,
    Undone,
    Rejected,
    Expired,
}

/// What has become of one email of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum ItemState {
    Pending,
    /// The move may or may not have happened.
    Moving,
    Done,
    /// It was moved, starred, answered or protected after the plan was made.
    Skipped,
    Failed,
    /// The move back may or may not have happened.
    Returning,
    Restored,
    /// It was no longer where the plan had put it, as when the provider has emptied the trash.
    Purged,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PlanProgress {
    pub done: u64,
    pub skipped: u64,
    pub failed: u64,
    pub restored: u64,
    pub purged: u64,
}

/// A frozen list of emails and one action. It names no email and no sender, so its agent may see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Plan {
    #[schemars(with = "String")]
    pub id: PlanId,
    pub state: PlanState,
    pub action: Action,
    /// Of emails, or of senders to unsubscribe from.
    pub count: u64,
    pub bytes: u64,
    pub progress: PlanProgress,
    /// While it runs: whether that is to put the mail back.
    pub undoing: bool,
    pub made_by: String,
    #[schemars(with = "String")]
    pub created: Timestamp,
    #[schemars(with = "Option<String>")]
    pub finished: Option<Timestamp>,
}

impl Plan {
    pub fn is_undecided(&self) -> bool {
        matches!(self.state, PlanState::Draft | PlanState::AwaitingApproval)
    }

    /// Whether it can go to the owner, or has been approved.
    pub fn check_approvable(&self) -> Result<()> {
        match self.state {
            PlanState::Expired => Err(Error::new(Code::PlanExpired, "The plan was not approved within 24 hours.")
                .remedy("Prepare a new one.")),
            _ if self.count == 0 => Err(Error::invalid("The plan is empty: no suggested email matched its filters.")),
            _ => Ok(()),
        }
    }

    /// Where the web app shows it to its owner. Knowing the link grants nothing.
    pub fn path(&self) -> String {
        format!("/cleanup/plans/{}", self.id)
    }
}

/// Who drew up a plan or proposed a rule.
#[derive(Clone, Copy, Debug)]
pub enum Author<'a> {
    Owner,
    Agent(AgentId, &'a str),
    Rule,
}

impl Author<'_> {
    pub fn name(self) -> String {
        match self {
            Self::Owner => "owner".into(),
            Self::Agent(_, name) => format!("agent {name}"),
            Self::Rule => "rule".into(),
        }
    }
}

/// Clears one sender's mail from the inbox, as far as the protections allow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    pub id: RuleId,
    pub sender: String,
    pub action: Action,
    pub state: RuleState,
    pub made_by: String,
    pub created: Timestamp,
}

pub const RULES_PATH: &str = "/cleanup/rules";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum RuleState {
    AwaitingApproval,
    Active,
    Paused,
}

/// Totals over plans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cleaned {
    /// Emails that were archived or trashed, including those that were later put back.
    pub cleaned: u64,
    pub archived: u64,
    pub trashed: u64,
    pub undone: u64,
    pub unsubscribed: u64,
}

impl Cleaned {
    pub fn add(&mut self, action: Action, progress: PlanProgress) {
        match action {
            Action::Archive => self.archived += progress.done,
            Action::Trash => self.trashed += progress.done,
            Action::Unsubscribe => self.unsubscribed += progress.done,
        }
        self.cleaned = self.archived + self.trashed;
        self.undone += progress.restored;
    }
}

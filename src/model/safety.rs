//! The safety check's verdict.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Safe,
    Doubtful,
    Dangerous,
}

impl Level {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Doubtful => "doubtful",
            Self::Dangerous => "dangerous",
        }
    }
}

/// A fixed code with no text from the mail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Reason {
    NotExamined,
    FirstTimeSender,
}

impl Reason {
    pub const ALL: &[Self] = &[Self::NotExamined, Self::FirstTimeSender];

    pub fn code(self) -> &'static str {
        match self {
            Self::NotExamined => "NOT_EXAMINED",
            Self::FirstTimeSender => "FIRST_TIME_SENDER",
        }
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|reason| reason.code() == code)
    }

    /// One plain sentence for the owner.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::NotExamined => "The email could not be examined in full.",
            Self::FirstTimeSender => "This sender has not written before.",
        }
    }

    /// Whether it draws on other mail, and so must not reach an agent.
    pub fn is_owner_only(self) -> bool {
        matches!(self, Self::FirstTimeSender)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub level: Level,
    /// From 0, nothing suspicious, to 100.
    pub score: u8,
    /// The score that agents get: from the email alone, moved into the range of `level`.
    pub agent_score: u8,
    pub reasons: Vec<Reason>,
}

//! The one error type, and how it maps to exit code, HTTP status and tool outcome.

use std::fmt;

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    MailboxDisconnected,
    NoMailbox,
    ApprovalRequired,
    NotFound,
    InvalidArgument,
    NotAllowed,
    InUse,
    NameTaken,
    MinCategories,
    NotEntitled,
    PlanExpired,
    ChangeLimit,
    ProviderUnavailable,
    Unavailable,
    /// The caller's own credential is missing or bad. Never a tool outcome.
    Unauthorized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Ok,
    NeedsUserAction,
    Blocked,
    Transient,
}

impl Outcome {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::NeedsUserAction => "needs_user_action",
            Self::Blocked => "blocked",
            Self::Transient => "transient",
        }
    }
}

impl Code {
    pub fn outcome(self) -> Outcome {
        match self {
            Self::MailboxDisconnected | Self::NoMailbox | Self::ApprovalRequired => Outcome::NeedsUserAction,
            Self::ChangeLimit | Self::ProviderUnavailable | Self::Unavailable => Outcome::Transient,
            _ => Outcome::Blocked,
        }
    }

    pub fn exit_code(self) -> u8 {
        match self {
            Self::InvalidArgument => 2,
            Self::MailboxDisconnected | Self::Unauthorized => 4,
            _ => 1,
        }
    }

    pub fn http_status(self) -> u16 {
        match self {
            Self::InvalidArgument => 400,
            Self::Unauthorized => 401,
            Self::NotAllowed | Self::NotEntitled => 403,
            Self::NotFound => 404,
            Self::ChangeLimit => 429,
            Self::ProviderUnavailable => 502,
            Self::Unavailable => 503,
            _ => 409,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::MailboxDisconnected => "A mailbox needs signing in again",
            Self::NoMailbox => "No mailbox is connected",
            Self::ApprovalRequired => "The owner has to approve this",
            Self::NotFound => "Not found",
            Self::InvalidArgument => "Invalid argument",
            Self::NotAllowed => "Not allowed",
            Self::InUse => "In use",
            Self::NameTaken => "That name is taken",
            Self::MinCategories => "Two categories must remain",
            Self::NotEntitled => "Not enabled for this account",
            Self::PlanExpired => "The plan has expired",
            Self::ChangeLimit => "Too many changes this hour",
            Self::ProviderUnavailable => "The mail provider is unavailable",
            Self::Unavailable => "MailTag is unavailable",
            Self::Unauthorized => "Sign-in needed",
        }
    }
}

/// What happened and what to do next. It never holds a secret or text from an email, so it may be logged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    pub code: Code,
    pub detail: String,
    pub remedy: Option<String>,
    /// The remedy as the web app words it, where `remedy` names flags of the command line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form_remedy: Option<String>,
    /// A path in the web app where the owner can go on.
    pub action_path: Option<String>,
}

impl Error {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), remedy: None, form_remedy: None, action_path: None }
    }

    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidArgument, detail)
    }

    pub fn not_found(detail: impl Into<String>) -> Self {
        Self::new(Code::NotFound, detail)
    }

    pub fn unavailable(detail: impl Into<String>) -> Self {
        Self::new(Code::Unavailable, detail)
    }

    pub fn provider(detail: impl Into<String>) -> Self {
        Self::new(Code::ProviderUnavailable, detail)
    }

    pub fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.remedy = Some(remedy.into());
        self
    }

    /// Adds the remedy for someone who fills in a form, and so has no flags to give.
    pub fn form_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.form_remedy = Some(remedy.into());
        self
    }

    pub fn at(mut self, action_path: impl Into<String>) -> Self {
        self.action_path = Some(action_path.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Error {}

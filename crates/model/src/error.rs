//! The one error type, and how it maps to exit code, HTTP status and tool outcome.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A result whose error is MailTag's own, unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of an error. Agents and scripts act on it, so its spelling in JSON is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    /// The IMAP login or provider authorisation was refused, and only the owner can renew it.
    MailboxDisconnected,
    /// There is no mailbox to look at.
    NoMailbox,
    /// Nothing happens until the owner approves.
    ApprovalRequired,
    /// The thing doesn't exist, or is hidden from the caller, who can't tell which.
    NotFound,
    /// The request is malformed or beyond a limit.
    InvalidArgument,
    /// The caller is known, and may not do this.
    NotAllowed,
    /// Something else depends on what was to be changed.
    InUse,
    /// Another thing of the same kind has that name.
    NameTaken,
    /// The deletion would leave fewer than two categories.
    MinCategories,
    /// The operator has not turned this feature on for the account.
    NotEntitled,
    /// The plan was not approved in time.
    PlanExpired,
    /// The caller has made too many changes or attempts for now.
    ChangeLimit,
    /// The mail provider failed, or can't be reached.
    ProviderUnavailable,
    /// MailTag's own database, files or keyring failed. The detail is for the operator, not for remote callers.
    Unavailable,
    /// The caller's own credential is missing or bad. Never a tool outcome.
    Unauthorized,
}

/// How a tool call ended, which tells the agent what to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It did what was asked.
    Ok,
    /// Only the owner can take it further.
    NeedsUserAction,
    /// The same call would fail again.
    Blocked,
    /// The same call may work later.
    Transient,
}

impl Outcome {
    /// Its word in JSON and in the activity record.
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
    /// The outcome of a tool call that ends with this code.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::MailboxDisconnected | Self::NoMailbox | Self::ApprovalRequired => Outcome::NeedsUserAction,
            Self::ChangeLimit | Self::ProviderUnavailable | Self::Unavailable => Outcome::Transient,
            _ => Outcome::Blocked,
        }
    }

    /// The status with which a command that ends with this code exits.
    pub fn exit_code(self) -> u8 {
        match self {
            Self::InvalidArgument => 2,
            Self::MailboxDisconnected | Self::Unauthorized => 4,
            _ => 1,
        }
    }

    /// The status of a page or API reply that reports this code.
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

    /// A heading for it, which is the same for every error of the kind.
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
    /// What kind of failure it is.
    pub code: Code,
    /// What happened, in full sentences.
    pub detail: String,
    /// What to do about it, with any command in backticks.
    pub remedy: Option<String>,
    /// The remedy as the web app words it, where `remedy` names flags of the command line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form_remedy: Option<String>,
    /// A path in the web app where the owner can go on.
    pub action_path: Option<String>,
}

impl Error {
    /// An error with no remedy yet.
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), remedy: None, form_remedy: None, action_path: None }
    }

    /// A refusal of bad input.
    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidArgument, detail)
    }

    /// A refusal of something that doesn't exist for the caller.
    pub fn not_found(detail: impl Into<String>) -> Self {
        Self::new(Code::NotFound, detail)
    }

    /// A failure of MailTag's own parts.
    pub fn unavailable(detail: impl Into<String>) -> Self {
        Self::new(Code::Unavailable, detail)
    }

    /// A failure of the mail provider, which may pass.
    pub fn provider(detail: impl Into<String>) -> Self {
        Self::new(Code::ProviderUnavailable, detail)
    }

    /// Adds what to do about it, in place of any earlier remedy.
    pub fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.remedy = Some(remedy.into());
        self
    }

    /// Adds the remedy for someone who fills in a form, and so has no flags to give.
    pub fn form_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.form_remedy = Some(remedy.into());
        self
    }

    /// Adds the page of the web app on which the owner can go on.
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

//! The clean-up tracks, and why an email is on one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What clean-up suggests doing with an inbox email.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Track {
    /// Wanted and still waiting.
    Attention,
    /// Worth keeping, no longer current.
    Archive,
    /// Old bulk mail from senders whose mail goes unread.
    Trash,
}

/// Why an email is on its track, as a fixed code with no text from the mail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[expect(missing_docs, reason = "`explanation` describes each, and comments would enter tool schemas")]
pub enum TrackReason {
    Unanswered,
    Bill,
    Travel,
    Booking,
    Receipt,
    AccountSecurity,
    Bulk,
    Automatic,
    DateAhead,
    DatePassed,
    Old,
    Unread,
    Read,
    Answered,
    Done,
    Correspondent,
    ThreadAnswered,
    SenderUnread,
    SenderRead,
    DeclinedBefore,
}

impl TrackReason {
    /// Every reason, in the order of its declaration.
    pub const ALL: &[Self] = &[
        Self::Unanswered,
        Self::Bill,
        Self::Travel,
        Self::Booking,
        Self::Receipt,
        Self::AccountSecurity,
        Self::Bulk,
        Self::Automatic,
        Self::DateAhead,
        Self::DatePassed,
        Self::Old,
        Self::Unread,
        Self::Read,
        Self::Answered,
        Self::Done,
        Self::Correspondent,
        Self::ThreadAnswered,
        Self::SenderUnread,
        Self::SenderRead,
        Self::DeclinedBefore,
    ];

    /// The spelling in JSON and in the store, which never changes.
    pub fn code(self) -> &'static str {
        self.wording().0
    }

    /// The reason of that code. `None` for one that this version doesn't know.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|reason| reason.code() == code)
    }

    /// One plain sentence for the owner.
    pub fn explanation(self) -> &'static str {
        self.wording().1
    }

    /// Whether it draws on other mail, and so must not reach an agent.
    pub fn is_owner_only(self) -> bool {
        matches!(
            self,
            Self::Correspondent | Self::ThreadAnswered | Self::SenderUnread | Self::SenderRead | Self::DeclinedBefore
        )
    }

    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Unanswered => ("UNANSWERED", "You haven't answered it."),
            Self::Bill => ("BILL", "It is a bill, a statement or a bank's notice."),
            Self::Travel => ("TRAVEL", "It is about a trip."),
            Self::Booking => ("BOOKING", "It is about a booking, a ticket or an appointment."),
            Self::Receipt => ("RECEIPT", "It is a receipt, an invoice or news of an order."),
            Self::AccountSecurity => ("ACCOUNT_SECURITY", "It is about access to an account."),
            Self::Bulk => ("BULK", "It went to many people."),
            Self::Automatic => ("AUTOMATIC", "A program sent it."),
            Self::DateAhead => ("DATE_AHEAD", "It names a date that is still ahead."),
            Self::DatePassed => ("DATE_PASSED", "The last date that it names has passed."),
            Self::Old => ("OLD", "It is over 30 days old."),
            Self::Unread => ("UNREAD", "You haven't opened it."),
            Self::Read => ("READ", "You have read it."),
            Self::Answered => ("ANSWERED", "You have answered it."),
            Self::Done => ("DONE", "It is marked as done."),
            Self::Correspondent => ("CORRESPONDENT", "You write to this sender."),
            Self::ThreadAnswered => ("THREAD_ANSWERED", "You wrote in its thread."),
            Self::SenderUnread => ("SENDER_UNREAD", "You leave most of this sender's mail unread."),
            Self::SenderRead => ("SENDER_READ", "You read this sender's mail."),
            Self::DeclinedBefore => ("DECLINED_BEFORE", "You rejected or undid a plan with this sender's mail."),
        }
    }
}

//! Clean-up: tracks, totals, plans and rules.

mod decisions;
mod drafts;
mod items;
mod plans;
mod rules;
mod sender_habits;
mod senders;
mod suggestions;
mod tracks;

pub(super) use items::plan_work_in_mailbox;
pub use items::{Item, PlanEntry};
pub use sender_habits::StaleSender;
pub use suggestions::Suggested;
pub use tracks::{Assessable, Assessment, CleanupFacts};

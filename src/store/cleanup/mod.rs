//! Clean-up: tracks, totals, plans and rules.

mod decisions;
mod drafts;
mod items;
mod plans;
mod rules;
mod totals;
mod tracks;

pub(super) use items::plan_work_in_mailbox;
pub use items::{Item, PlanEntry};
pub use plans::PlanPage;
pub use totals::Suggested;
pub use tracks::{Assessable, Assessment, Clues, StaleSender};

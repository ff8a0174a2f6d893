//! Clean-up's background work: giving mail its track, and carrying out approved plans.

mod assess;
mod eligibility;
mod facts;
mod runner;
mod target;
mod transfer;
mod unsubscribe;
mod whereabouts;

pub use self::assess::assess;
pub use self::eligibility::count_stale;
pub use self::facts::{answered_by, cleanup_facts};
pub use self::runner::Runner;
pub use self::target::check_target;

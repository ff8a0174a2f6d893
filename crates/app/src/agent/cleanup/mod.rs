//! The clean-up tools. An agent can look and propose; only the owner makes anything move.

pub mod automation;
mod contents;
pub mod plans;
pub mod suggestions;

use mailtag_model::{Field, Grant};

const NEEDS: &str = "clean-up";
const NEEDS_SENDERS: &str = "clean-up, and sender `domain` or `full`";

fn may_see_senders(grant: &Grant) -> bool {
    grant.may_clean() && grant.reveals(Field::SenderDomain)
}

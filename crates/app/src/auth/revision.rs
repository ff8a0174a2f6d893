//! Revisions of an agent's grant, by which a change that is based on an older one is refused.

use mailtag_model::{Agent, Code, Error, Result};
use serde_json::json;

/// Differs for every other agent and every other grant.
pub fn of(agent: &Agent) -> String {
    blake3::hash(json!([agent.id, agent.grant]).to_string().as_bytes()).to_string()
}

/// Fails unless a change is `based_on` the `present` revision. Where there is no agent, the revision is empty.
pub fn check(present: &str, based_on: &str) -> Result<()> {
    if present == based_on {
        return Ok(());
    }
    Err(Error::new(Code::InUse, "This agent's access was changed after you opened the page, so nothing was saved.")
        .remedy("The form now shows its present permissions. Make your change again."))
}

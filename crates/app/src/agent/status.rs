//! The tool that tells an agent its permissions and the state of its mailboxes.

use async_trait::async_trait;
use mailtag_model::{Mailbox, MailboxState, Permissions, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effect, Scoped, Tool};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetConnectionStatus {}

#[derive(Serialize, JsonSchema)]
pub struct Status {
    agent: String,
    permissions: Permissions,
    mailboxes: Vec<MailboxStatus>,
}

#[derive(Serialize, JsonSchema)]
struct MailboxStatus {
    name: String,
    state: MailboxState,
    scan_complete: bool,
}

#[async_trait]
impl Tool for GetConnectionStatus {
    const NAME: &'static str = "get_connection_status";
    const DESCRIPTION: &'static str =
        "What the owner allows this agent, and whether each mailbox is connected and fully scanned.";
    const EFFECT: Effect = Effect::Reads;
    type Data = Status;

    async fn run(self, agent: &Scoped) -> Result<Status> {
        let status = |mailbox: &Mailbox| MailboxStatus {
            name: mailbox.name.clone(),
            state: mailbox.state,
            scan_complete: mailbox.scan_complete,
        };
        Ok(Status {
            agent: agent.name().to_owned(),
            permissions: Permissions::for_agent(agent.grant(), agent.catalog()),
            mailboxes: agent.catalog().mailboxes.iter().map(status).collect(),
        })
    }

    fn items(status: &Status) -> usize {
        status.mailboxes.len()
    }
}

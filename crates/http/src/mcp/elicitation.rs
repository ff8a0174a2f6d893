//! Has the client offer the owner the page at which they are needed, by URL elicitation.
//!
//! The endpoint keeps no sessions, so this works only in the per-request protocol family. There each request states
//! what its client can do, and the client repeats the call once its user has answered.

use mailtag_app::agent::{Declaration, Effect, Scoped};
use mailtag_model::{Code, Error};
use rmcp::handler::server::tool::ToolCallContext;
use rmcp::model::{ElicitRequest, ElicitRequestParams, InputRequest, InputRequiredResult, ProtocolVersion};

/// The tool that an agent calls to learn what is wrong.
const STATUS_TOOL: &str = "get_connection_status";

/// Whether the client can show a link, and hasn't yet been asked to for this call.
pub fn is_possible(call: &ToolCallContext<'_, Scoped>) -> bool {
    let context = &call.request_context;
    call.input_responses.is_none()
        && call.request_state.is_none()
        && context.protocol_version().is_some_and(|version| version >= ProtocolVersion::V_2026_07_28)
        && context.client_capabilities().and_then(|can| can.elicitation?.url).is_some()
}

/// The request to show the page of `issue`, if it calls for one. Call it before the call is recorded.
pub async fn request(issue: &Error, tool: &Declaration, agent: &Scoped) -> Option<InputRequiredResult> {
    let is_due = match issue.code {
        Code::ApprovalRequired => true,
        // Every read tells of a disconnected mailbox, and the owner mustn't be interrupted by each.
        Code::MailboxDisconnected if tool.effect == Effect::Reads && tool.name != STATUS_TOOL => {
            agent.had_notice_lately().await == Ok(false)
        }
        code => code == Code::MailboxDisconnected,
    };
    let url = agent.url(issue.action_path.as_deref().filter(|_| is_due)?);
    let (message, elicitation_id) = (issue.detail.clone(), String::new());
    let page = ElicitRequestParams::UrlElicitationParams { meta: None, message, url, elicitation_id };
    let requests = [("owner".to_owned(), InputRequest::Elicitation(ElicitRequest::new(page)))];
    // Nothing is resumed. The state only marks the repeated call, in case a client sends no response with it.
    Some(InputRequiredResult::new(Some(requests.into()), Some("shown".into())))
}

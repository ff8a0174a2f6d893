//! The application's tools in MCP's terms: their listings, and the one router that calls them.

use std::sync::{Arc, LazyLock};

use mailtag_app::agent::{Answer, DECLARATIONS, Declaration, Effect, Scoped};
use mailtag_app::auth::external_oidc::check_approved;
use rmcp::handler::server::tool::{ToolCallContext, ToolRoute, ToolRouter};
use rmcp::model::{CallToolResponse, JsonObject, MetaObject, Tool, ToolAnnotations};
use serde_json::{Value, json};

use super::envelope::Envelope;
use super::{arguments, elicitation, schema};

/// Every tool with its listing, made once.
pub static TOOLS: LazyLock<Vec<ListedTool>> = LazyLock::new(|| {
    DECLARATIONS.iter().map(|declaration| ListedTool { declaration, listing: listing(declaration) }).collect()
});

pub(super) static ROUTER: LazyLock<ToolRouter<Scoped>> = LazyLock::new(|| {
    let mut router = ToolRouter::default();
    for tool in TOOLS.iter() {
        router.add_route(ToolRoute::new_dyn(tool.listing.clone(), move |call: ToolCallContext<'_, Scoped>| {
            let may_elicit = elicitation::is_possible(&call);
            let (agent, arguments) = (call.service, arguments::tidied(call.arguments, &tool.listing.input_schema));
            Box::pin(async move { Ok(answer(tool.declaration, agent, arguments, may_elicit).await) })
        }));
    }
    router
});

/// A tool that the endpoint serves.
pub struct ListedTool {
    /// What the application says of it.
    pub declaration: &'static Declaration,
    /// Its entry in `tools/list`.
    pub listing: Tool,
}

pub(super) fn find(name: &str) -> Option<&'static Declaration> {
    DECLARATIONS.iter().find(|tool| tool.name == name)
}

/// No answer leaves unless its record is stored.
async fn answer(tool: &Declaration, agent: &Scoped, arguments: Value, may_elicit: bool) -> CallToolResponse {
    let called = async {
        check_approved(agent)?;
        (tool.call)(arguments, agent).await
    };
    let called = called.await;
    let page = match called.as_ref().ok().and_then(|answer| answer.issue.as_ref()) {
        Some(issue) if may_elicit => elicitation::request(issue, tool, agent).await,
        _ => None,
    };
    let (envelope, items) = match called {
        Ok(Answer { data, issue, items }) => (Envelope::new(data, issue, agent), items),
        Err(error) => (Envelope::failure(error, agent), 0),
    };
    match agent.record(Some(tool.name), envelope.outcome, items).await {
        Ok(()) => page.map_or_else(|| envelope.into_result().into(), Into::into),
        Err(error) => Envelope::failure(error, agent).into_result().into(),
    }
}

fn listing(tool: &Declaration) -> Tool {
    let name = tool.name;
    let security = JsonObject::from_iter([("securitySchemes".into(), json!([{"type": "oauth2", "scopes": ["mcp"]}]))]);
    Tool::new(name, tool.description, Arc::new(schema::input(tool)))
        .with_title(name[..1].to_uppercase() + &name[1..].replace('_', " "))
        .with_raw_output_schema(Arc::new(schema::output(tool)))
        .with_annotations(annotations(tool.effect))
        .with_meta(MetaObject(security))
}

/// The mailbox is the open world: it is outside MailTag, and others see it.
fn annotations(effect: Effect) -> ToolAnnotations {
    let hints = ToolAnnotations::new().read_only(effect == Effect::Reads);
    match effect {
        Effect::Reads => hints.destructive(false).idempotent(true).open_world(false),
        Effect::Creates => hints.destructive(false).idempotent(false).open_world(false),
        Effect::Overwrites => hints.destructive(true).idempotent(true).open_world(false),
        Effect::LabelsMail => hints.destructive(false).idempotent(true).open_world(true),
        Effect::ProposesCleanup => hints.destructive(true).idempotent(true).open_world(true),
    }
}

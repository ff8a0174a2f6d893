//! Every tool, on one router.

use std::sync::{Arc, LazyLock};

use mailtag_app::agent::cleanup::{automation, plans, suggestions};
use mailtag_app::agent::{Scoped, Tool, categories, emails, is_read_only, status, views};
use mailtag_app::auth::external_oidc::check_approved;
use mailtag_model::Grant;
use rmcp::handler::server::tool::{ToolCallContext, ToolRoute, ToolRouter};
use rmcp::model::{JsonObject, MetaObject, ToolAnnotations};
use serde_json::json;

use super::envelope::Envelope;
use super::{arguments, schema};

pub static TOOLS: LazyLock<Tools> = LazyLock::new(|| {
    Tools::default()
        .with::<status::GetConnectionStatus>()
        .with::<categories::ListCategories>()
        .with::<emails::ListEmails>()
        .with::<emails::FindBySender>()
        .with::<emails::GetEmail>()
        .with::<emails::GetSafety>()
        .with::<views::ListViews>()
        .with::<emails::RelabelEmail>()
        .with::<categories::CreateCategory>()
        .with::<categories::UpdateCategory>()
        .with::<categories::DeleteCategory>()
        .with::<views::CreateView>()
        .with::<views::UpdateView>()
        .with::<views::DeleteView>()
        .with::<suggestions::GetSuggestionStats>()
        .with::<suggestions::ListSuggestions>()
        .with::<suggestions::ListTopSenders>()
        .with::<suggestions::ListSubscriptions>()
        .with::<plans::PrepareApplyPlan>()
        .with::<plans::ApplyPlan>()
        .with::<plans::GetApplyPlan>()
        .with::<automation::ListAutomationCandidates>()
        .with::<automation::EnableAutomation>()
        .with::<plans::ListCleanupHistory>()
});

pub struct Declaration {
    pub name: &'static str,
    pub needs: &'static str,
    pub is_allowed: fn(&Grant) -> bool,
    pub listing: rmcp::model::Tool,
}

#[derive(Default)]
pub struct Tools {
    pub declared: Vec<Declaration>,
    pub(super) router: ToolRouter<Scoped>,
}

impl Tools {
    pub fn find(&self, name: &str) -> Option<&Declaration> {
        self.declared.iter().find(|tool| tool.name == name)
    }

    fn with<T: Tool>(mut self) -> Self {
        let listing = listing::<T>();
        let input = listing.input_schema.clone();
        self.router.add_route(ToolRoute::new_dyn(listing.clone(), move |call: ToolCallContext<'_, Scoped>| {
            let (agent, arguments) = (call.service, arguments::read::<T>(call.arguments, &input));
            Box::pin(async move { Ok(answer::<T>(agent, arguments).await.into_result().into()) })
        }));
        self.declared.push(Declaration { name: T::NAME, needs: T::NEEDS, is_allowed: T::is_allowed, listing });
        self
    }
}

/// No answer leaves unless its record is stored.
async fn answer<T: Tool>(agent: &Scoped, arguments: mailtag_model::Result<T>) -> Envelope {
    let (envelope, items) = match async { check_approved(agent).and(arguments)?.run(agent).await }.await {
        Ok(data) => (Envelope::new(&data, T::issue(&data, agent), agent), T::items(&data)),
        Err(error) => (Envelope::failure(error, agent), 0),
    };
    match agent.record(Some(T::NAME), envelope.outcome, items).await {
        Ok(()) => envelope,
        Err(error) => Envelope::failure(error, agent),
    }
}

fn listing<T: Tool>() -> rmcp::model::Tool {
    let name = T::NAME;
    let acts_on_plans = matches!(name, "apply_plan" | "enable_automation");
    let annotations = ToolAnnotations::new()
        .read_only(is_read_only(name))
        .destructive(name.starts_with("update_") || name.starts_with("delete_") || acts_on_plans)
        .idempotent(!name.starts_with("create_") && name != "prepare_apply_plan")
        .open_world(name == "relabel_email" || acts_on_plans);
    let security = JsonObject::from_iter([("securitySchemes".into(), json!([{"type": "oauth2", "scopes": ["mcp"]}]))]);
    rmcp::model::Tool::new(name, T::DESCRIPTION, Arc::new(schema::input::<T>()))
        .with_title(name[..1].to_uppercase() + &name[1..].replace('_', " "))
        .with_raw_output_schema(Arc::new(schema::output::<T::Data>()))
        .with_annotations(annotations)
        .with_meta(MetaObject(security))
}

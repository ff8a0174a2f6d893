//! The tools that list and change saved views.

use async_trait::async_trait;
use mailtag_model::{Change, FilterSpec, Grant, Result, ViewRecord};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effect, Nothing, Scoped, Tool};

#[derive(Serialize, JsonSchema)]
pub struct Views {
    pub views: Vec<ViewRecord>,
}

#[derive(Serialize, JsonSchema)]
pub struct OneView {
    view: ViewRecord,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListViews {}

#[async_trait]
impl Tool for ListViews {
    const NAME: &'static str = "list_views";
    const DESCRIPTION: &'static str = "The owner's saved views. Pass one's name to list_emails.";
    const EFFECT: Effect = Effect::Reads;
    type Data = Views;

    async fn run(self, agent: &Scoped) -> Result<Views> {
        let catalog = agent.catalog();
        Ok(Views { views: catalog.views.iter().map(|view| ViewRecord::new(view, catalog)).collect() })
    }

    fn items(data: &Views) -> usize {
        data.views.len()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateView {
    name: String,
    /// All must hold. Sender, search and read filters need the permission to read those fields
    filters: Option<FilterSpec>,
}

#[async_trait]
impl Tool for CreateView {
    const NAME: &'static str = "create_view";
    const DESCRIPTION: &'static str = "Save a named set of filters.";
    const EFFECT: Effect = Effect::Creates;
    const NEEDS: &'static str = "change `views`";
    type Data = OneView;

    fn is_allowed(grant: &Grant) -> bool {
        grant.may_change(Change::Views)
    }

    async fn run(self, agent: &Scoped) -> Result<OneView> {
        let change = agent.change::<Self>().await?;
        let view = change.create_view(&self.name, &self.filters.unwrap_or_default()).await?;
        change.finish(1).await?;
        Ok(OneView { view })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateView {
    name: String,
    new_name: Option<String>,
    /// Replaces the filters that list_views shows
    filters: Option<FilterSpec>,
}

#[async_trait]
impl Tool for UpdateView {
    const NAME: &'static str = "update_view";
    const DESCRIPTION: &'static str = "Rename a view or replace its filters.";
    const EFFECT: Effect = Effect::Overwrites;
    const NEEDS: &'static str = CreateView::NEEDS;
    type Data = OneView;

    fn is_allowed(grant: &Grant) -> bool {
        CreateView::is_allowed(grant)
    }

    async fn run(self, agent: &Scoped) -> Result<OneView> {
        let change = agent.change::<Self>().await?;
        let view = change.update_view(&self.name, self.new_name.as_deref(), self.filters.as_ref()).await?;
        change.finish(1).await?;
        Ok(OneView { view })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteView {
    name: String,
}

#[async_trait]
impl Tool for DeleteView {
    const NAME: &'static str = "delete_view";
    const DESCRIPTION: &'static str = "Delete a saved view. No mail is touched.";
    const EFFECT: Effect = Effect::Overwrites;
    const NEEDS: &'static str = CreateView::NEEDS;
    type Data = Nothing;

    fn is_allowed(grant: &Grant) -> bool {
        CreateView::is_allowed(grant)
    }

    async fn run(self, agent: &Scoped) -> Result<Nothing> {
        let change = agent.change::<Self>().await?;
        change.delete_view(&self.name).await?;
        change.finish(1).await?;
        Ok(Nothing {})
    }
}

use mailtag_model::{Catalog, Change, Code, Error, FilterSpec, Filters, Grant, Named, Result, View, ViewRecord};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Nothing, Scoped, Tool};

#[derive(Serialize, JsonSchema)]
pub struct Views {
    pub views: Vec<ViewRecord>,
}

#[derive(Serialize, JsonSchema)]
pub struct OneView {
    view: ViewRecord,
}

impl OneView {
    fn new(view: View, grant: &Grant, catalog: &Catalog) -> Self {
        Self { view: ViewRecord::new(&View { filters: view.filters.readable_by(grant), ..view }, catalog) }
    }
}

/// An agent that could filter on a field could work out what is in it.
fn chosen_filters(spec: &FilterSpec, grant: &Grant, catalog: &Catalog) -> Result<Filters> {
    let filters = spec.resolve(catalog)?;
    if filters.readable_by(grant) != filters {
        return Err(Error::new(Code::NotAllowed, "A filter is on a field that this agent may not read.")
            .remedy("Leave it out, or ask the owner to allow senders, subjects or the read state."));
    }
    Ok(filters)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListViews {}

impl Tool for ListViews {
    const NAME: &'static str = "list_views";
    const DESCRIPTION: &'static str = "The owner's saved views. Pass one's name to list_emails.";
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

impl Tool for CreateView {
    const NAME: &'static str = "create_view";
    const DESCRIPTION: &'static str = "Save a named set of filters.";
    const NEEDS: &'static str = "change `views`";
    type Data = OneView;

    fn is_allowed(grant: &Grant) -> bool {
        grant.may_change(Change::Views)
    }

    async fn run(self, agent: &Scoped) -> Result<OneView> {
        let change = agent.change(Self::NAME).await?;
        let catalog = change.visible();
        let filters = chosen_filters(&self.filters.unwrap_or_default(), agent.grant(), catalog)?;
        let view = View::new(&catalog.views, &self.name, filters)?;
        change.save_view(&view).await?;
        let data = OneView::new(view, agent.grant(), catalog);
        change.finish(1).await.map(|()| data)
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

impl Tool for UpdateView {
    const NAME: &'static str = "update_view";
    const DESCRIPTION: &'static str = "Rename a view or replace its filters.";
    const NEEDS: &'static str = CreateView::NEEDS;
    type Data = OneView;

    fn is_allowed(grant: &Grant) -> bool {
        CreateView::is_allowed(grant)
    }

    async fn run(self, agent: &Scoped) -> Result<OneView> {
        let change = agent.change(Self::NAME).await?;
        let catalog = change.visible();
        let mut view = View::find(&catalog.views, &self.name)?.clone();
        change.refuse_if_in_use(View::KIND, |grant, _| grant.depends_on_view(view.id)).await?;
        if let Some(name) = &self.new_name {
            view.name = View::free_name(&catalog.views, view.id, name)?;
        }
        if let Some(spec) = &self.filters {
            view.filters = chosen_filters(spec, agent.grant(), catalog)?;
        }
        if let Some(stored) = View::by_id(&change.catalog().await?.views, view.id) {
            view.filters = view.filters.with_unreadable_from(&stored.filters, agent.grant());
        }
        change.save_view(&view).await?;
        let data = OneView::new(view, agent.grant(), catalog);
        change.finish(1).await.map(|()| data)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteView {
    name: String,
}

impl Tool for DeleteView {
    const NAME: &'static str = "delete_view";
    const DESCRIPTION: &'static str = "Delete a saved view. No mail is touched.";
    const NEEDS: &'static str = CreateView::NEEDS;
    type Data = Nothing;

    fn is_allowed(grant: &Grant) -> bool {
        CreateView::is_allowed(grant)
    }

    async fn run(self, agent: &Scoped) -> Result<Nothing> {
        let change = agent.change(Self::NAME).await?;
        let id = View::find(&change.visible().views, &self.name)?.id;
        change.refuse_if_in_use(View::KIND, |grant, _| grant.depends_on_view(id)).await?;
        change.delete_view(id).await?;
        change.finish(1).await?;
        Ok(Nothing {})
    }
}

//! The owner's commands for saved views.

use async_trait::async_trait;
use mailtag_model::{FilterSpec, Filters, Named, Result, View, ViewRecord};
use serde::{Deserialize, Serialize};

use super::{Command, Owner};

/// Lists the owner's views with all their filters.
#[derive(Serialize, Deserialize)]
pub struct ListViews;

#[async_trait]
impl Command for ListViews {
    type Output = Vec<ViewRecord>;

    async fn run(self, owner: &Owner) -> Result<Vec<ViewRecord>> {
        let catalog = owner.catalog().await?;
        Ok(catalog.views.iter().map(|view| ViewRecord::new(view, &catalog)).collect())
    }
}

/// Saves filters under a new name.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
#[expect(missing_docs, reason = "comments on the fields would become help text")]
pub struct CreateView {
    pub name: String,
    #[command(flatten)]
    pub filters: FilterSpec,
}

#[async_trait]
impl Command for CreateView {
    type Output = ViewRecord;

    async fn run(self, owner: &Owner) -> Result<ViewRecord> {
        let tx = owner.store.begin().await?;
        let catalog = tx.catalog().await?;
        let view = View::new(&catalog.views, &self.name, self.filters.resolve(&catalog)?)?;
        tx.save_view(&view).await?;
        tx.commit().await?;
        Ok(ViewRecord::new(&view, &catalog))
    }
}

/// Renames a view or changes its filters, and with them what agents that are limited to it see.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
#[expect(missing_docs, reason = "comments on the fields would become help text")]
pub struct UpdateView {
    pub name: String,
    /// Rename it
    #[arg(long, visible_alias = "name", value_name = "NAME")]
    pub new_name: Option<String>,
    /// Drop the filters that are not given here; otherwise they stay
    #[arg(long)]
    pub replace: bool,
    #[command(flatten)]
    pub filters: FilterSpec,
}

#[async_trait]
impl Command for UpdateView {
    type Output = ViewRecord;

    async fn run(self, owner: &Owner) -> Result<ViewRecord> {
        let tx = owner.store.begin().await?;
        let catalog = tx.catalog().await?;
        let mut view = View::find(&catalog.views, &self.name)?.clone();
        if let Some(name) = &self.new_name {
            view.name = View::free_name(&catalog.views, view.id, name)?;
        }
        view.filters = self.filters.over(if self.replace { Filters::default() } else { view.filters }, &catalog)?;
        tx.save_view(&view).await?;
        tx.commit().await?;
        Ok(ViewRecord::new(&view, &catalog))
    }
}

/// Deletes a view. An agent that was limited to it loses that mail.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
#[expect(missing_docs, reason = "comments on the fields would become help text")]
pub struct DeleteView {
    pub name: String,
}

#[async_trait]
impl Command for DeleteView {
    type Output = ViewRecord;

    async fn run(self, owner: &Owner) -> Result<ViewRecord> {
        let tx = owner.store.begin().await?;
        let catalog = tx.catalog().await?;
        let view = View::find(&catalog.views, &self.name)?;
        tx.delete_view(view.id).await?;
        tx.commit().await?;
        Ok(ViewRecord::new(view, &catalog))
    }
}

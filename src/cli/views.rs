//! `mailtag views`: lists and edits saved views.

use mailtag_app::owner::views::{CreateView, DeleteView, ListViews, UpdateView};
use mailtag_model::{Result, ViewRecord};
use serde_json::{Value, json};

use super::Session;
use super::output::table;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// List the saved views
    List,
    /// Save a view. An email must match all its filters
    Create(CreateView),
    /// Change a view, and with it what agents that are limited to it see
    Update(UpdateView),
    /// Delete a view. An agent that is limited to it alone then sees nothing
    Delete(DeleteView),
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        let row = |view: &ViewRecord| [view.name.clone(), filters(view)];
        let none = "No views yet. Save one with `mailtag views create`.";
        match self {
            Self::List => {
                session.show(ListViews, |views| table(["NAME", "FILTERS"], views.iter().map(row), none)).await
            }
            Self::Create(create) => {
                session.show(create, |view| format!("Created {}: {}", view.name, filters(view))).await
            }
            Self::Update(update) => {
                session.show(update, |view| format!("Updated {}: {}", view.name, filters(view))).await
            }
            Self::Delete(delete) => {
                session.confirm("This deletes the view, for the agents that are limited to it too.")?;
                session.show(delete, |view| format!("Deleted {}.", view.name)).await
            }
        }
    }
}

fn filters(view: &ViewRecord) -> String {
    fn plain(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) if items.is_empty() => "(deleted)".into(),
            Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
            other => other.to_string(),
        }
    }
    let all = json!(view.filters);
    let set: Vec<String> =
        all.as_object().into_iter().flatten().map(|(name, value)| format!("{name}: {}", plain(value))).collect();
    if set.is_empty() { "all mail".into() } else { set.join("; ") }
}

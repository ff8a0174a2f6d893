//! What agents can do. Each tool is one type, and all that it is given is a `Scoped` handle.

pub mod categories;
pub mod cleanup;
pub mod emails;
mod scoped;
pub mod status;
pub mod views;

use mailtag_model::{Error, Grant, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::scoped::Scoped;

/// A tool, whose fields are its arguments. Its listing, its schemas and its documentation all derive from this.
pub trait Tool: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &'static str;
    const DESCRIPTION: &'static str;
    /// In the words of the manual.
    const NEEDS: &'static str = "";

    type Data: Serialize + JsonSchema + Send;

    /// For any other agent the tool doesn't exist.
    fn is_allowed(_grant: &Grant) -> bool {
        true
    }

    fn run(self, agent: &Scoped) -> impl Future<Output = Result<Self::Data>> + Send;

    /// For the activity record.
    fn items(_data: &Self::Data) -> usize {
        1
    }

    /// What the owner must do, although there is data to give.
    fn issue(_data: &Self::Data, agent: &Scoped) -> Option<Error> {
        is_read_only(Self::NAME).then(|| agent.mailbox_issue()).flatten()
    }
}

pub fn is_read_only(tool: &str) -> bool {
    ["get_", "list_", "find_"].iter().any(|verb| tool.starts_with(verb))
}

#[derive(Serialize, JsonSchema)]
pub struct Nothing {}

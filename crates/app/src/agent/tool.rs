//! What a tool declares, and the form without type parameters in which the server holds it.

use async_trait::async_trait;
use futures_util::future::BoxFuture;
use mailtag_model::{Error, Grant, Result, one_line};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Scoped;

const MAX_ERROR_CHARS: usize = 300;

/// A tool, whose fields are its arguments. Its listing, its schemas and its documentation all derive from this.
#[async_trait]
pub(crate) trait Tool: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &'static str;
    const DESCRIPTION: &'static str;
    const EFFECT: Effect;
    /// What `is_allowed` asks for, in the words of the manual.
    const NEEDS: &'static str = "";

    type Data: Serialize + JsonSchema + Send;

    /// Whether the tool exists for an agent with this grant.
    fn is_allowed(_grant: &Grant) -> bool {
        true
    }

    async fn run(self, agent: &Scoped) -> Result<Self::Data>;

    /// How many things the activity record says that it gave.
    fn items(_data: &Self::Data) -> usize {
        1
    }

    /// What the owner must do, although there is data to give.
    fn issue(_data: &Self::Data, agent: &Scoped) -> Option<Error> {
        (Self::EFFECT == Effect::Reads).then(|| agent.mailbox_issue()).flatten()
    }
}

/// What a call does. Clients are told, and decide by it whether to ask their user first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It changes nothing, and the compiler won't let it start a change.
    Reads,
    /// Each call adds one more thing to MailTag, and loses nothing.
    Creates,
    /// It replaces or deletes something that MailTag holds.
    Overwrites,
    /// It sets a label, which shows in the owner's mailbox and can be set back.
    LabelsMail,
    /// It asks for an approval, after which mail leaves the inbox or a list is left.
    ProposesCleanup,
}

/// The data of a tool that has none to give.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Nothing {}

/// One tool as the server sees it. Its code is compiled here once, and not again in the crate that serves it.
pub struct Declaration {
    /// What agents call it by.
    pub name: &'static str,
    /// What `tools/list` tells agents of it.
    pub description: &'static str,
    /// What its annotations come from.
    pub effect: Effect,
    /// The permissions that it needs, in the words of the manual. Empty if any grant will do.
    pub needs: &'static str,
    /// Whether it exists for an agent with this grant.
    pub is_allowed: fn(&Grant) -> bool,
    /// Makes the schema of its arguments.
    pub input_schema: fn(SchemaGenerator) -> Schema,
    /// Makes the schema of its data.
    pub data_schema: fn(SchemaGenerator) -> Schema,
    /// Reads the arguments and runs it.
    pub call: fn(Value, &Scoped) -> BoxFuture<'_, Result<Answer>>,
}

/// What a tool gave.
pub struct Answer {
    /// The envelope's `data`.
    pub data: Value,
    /// What the owner must do, although there is data.
    pub issue: Option<Error>,
    /// The number for the activity record.
    pub items: usize,
}

pub(super) const fn declare<T: Tool>() -> Declaration {
    Declaration {
        name: T::NAME,
        description: T::DESCRIPTION,
        effect: T::EFFECT,
        needs: T::NEEDS,
        is_allowed: T::is_allowed,
        input_schema: SchemaGenerator::into_root_schema_for::<T>,
        data_schema: SchemaGenerator::into_root_schema_for::<T::Data>,
        call: call::<T>,
    }
}

fn call<T: Tool>(arguments: Value, agent: &Scoped) -> BoxFuture<'_, Result<Answer>> {
    Box::pin(async move {
        let tool: T = serde_path_to_error::deserialize(arguments).map_err(bad_arguments)?;
        let data = tool.run(agent).await?;
        Ok(Answer { issue: T::issue(&data, agent), items: T::items(&data), data: json!(data) })
    })
}

fn bad_arguments(error: serde_path_to_error::Error<serde_json::Error>) -> Error {
    let cause: String = one_line(&error.to_string()).chars().take(MAX_ERROR_CHARS).collect();
    Error::invalid(format!("The arguments don't fit: {cause}.")).remedy("Follow the tool's input schema.")
}

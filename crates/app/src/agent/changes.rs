//! The tool by which an agent follows its mail.

use async_trait::async_trait;
use mailtag_model::{Error, Reach, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::page::{Keys, Record, page_size};
use super::{Effect, Scoped, Tool};

/// Keeps a model from taking the cursor for a number.
const CURSOR_PREFIX: char = 'c';

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListChanges {
    /// From the call before. Without it, every email is new
    cursor: Option<String>,
    /// As in list_emails
    fields: Option<Vec<String>>,
    /// 50 by default, at most 200
    limit: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Changes {
    emails: Vec<Record>,
    cursor: String,
    has_more: bool,
    window: Reach,
}

#[async_trait]
impl Tool for ListChanges {
    const NAME: &'static str = "list_changes";
    const DESCRIPTION: &'static str =
        "The emails that came into view or changed since a cursor. Call again with the new cursor while has_more.";
    const EFFECT: Effect = Effect::Reads;
    type Data = Changes;

    async fn run(self, agent: &Scoped) -> Result<Changes> {
        let number = |cursor: String| cursor.trim().strip_prefix(CURSOR_PREFIX)?.parse().ok();
        let after: u64 = (self.cursor.map_or(Some(0), number)).ok_or_else(|| {
            Error::bad_cursor().remedy("Pass cursor exactly as it came, or leave it out to start again.")
        })?;
        let (keys, limit) = (Keys::new(self.fields, agent.grant())?, page_size(self.limit)?);
        let (mut changed, last) = agent.changed_since(after).await?;
        let has_more = changed.len() > limit;
        changed.truncate(limit);
        let reached = changed.last().filter(|_| has_more).map_or(last, |(number, _)| *number);
        Ok(Changes {
            emails: changed.iter().map(|(_, email)| keys.cut(agent.show(email))).collect(),
            cursor: format!("{CURSOR_PREFIX}{reached}"),
            has_more,
            window: agent.scope().window,
        })
    }

    fn items(data: &Changes) -> usize {
        data.emails.len()
    }
}

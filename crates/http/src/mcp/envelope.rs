//! The one shape in which every tool answers.

use mailtag_app::agent::Scoped;
use mailtag_model::{Code, Error, Outcome};
use rmcp::model::CallToolResult;
use serde_json::{Value, json};

pub struct Envelope {
    pub outcome: Outcome,
    data: Value,
    issue: Option<Value>,
}

impl Envelope {
    pub fn new(data: Value, issue: Option<Error>, agent: &Scoped) -> Self {
        Self {
            outcome: issue.as_ref().map_or(Outcome::Ok, |issue| issue.code.outcome()),
            data,
            issue: issue.map(|error| describe(error, agent)),
        }
    }

    pub fn failure(error: Error, agent: &Scoped) -> Self {
        Self::new(json!({}), Some(error), agent)
    }

    pub fn into_result(self) -> CallToolResult {
        let mut body = json!({"outcome": self.outcome});
        body["data"] = self.data;
        if let Some(issue) = self.issue {
            body["issue"] = issue;
        }
        match self.outcome {
            Outcome::Ok | Outcome::NeedsUserAction => CallToolResult::structured(body),
            Outcome::Blocked | Outcome::Transient => CallToolResult::structured_error(body),
        }
    }
}

fn describe(mut error: Error, agent: &Scoped) -> Value {
    // The cause is the operator's business, and may name paths and hosts.
    if error.code == Code::Unavailable {
        tracing::error!("a tool call failed: {error}");
        error = Error::unavailable("MailTag could not answer just now.")
            .remedy("Try again. If it goes on, see MailTag's log.");
    }
    let mut issue = json!({
        "code": error.code,
        "title": error.code.title(),
        "detail": error.detail,
        "remediation": error.remedy.as_deref().unwrap_or("Change the request as the detail says."),
        "retryable": error.code.outcome() == Outcome::Transient,
    });
    if let Some(path) = error.action_path {
        issue["action_url"] = agent.url(&path).into();
    }
    issue
}

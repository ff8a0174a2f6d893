//! The tools that look up and change single emails.

use async_trait::async_trait;
use mailtag_model::{
    AgentEmail, AgentVerdict, Category, Change, Code, Condition, Email, EmailId, Error, Field, Grant, Named, Result,
    message_id_as_typed,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::page::MAX_LIMIT;
use super::{Effect, Scoped, Tool};

#[derive(Serialize, JsonSchema)]
pub struct OneEmail {
    email: AgentEmail,
}

/// The email or emails that an agent names.
fn named(agent: &Scoped, message_id: Option<&str>, id: Option<&str>) -> Result<Condition> {
    match (message_id, id) {
        (None, Some(id)) => Ok(EmailId::parse(id).map_or(Condition::NOTHING, Condition::Id)),
        (Some(_), None) if !agent.grant().reveals(Field::MessageId) => {
            Err(Error::new(Code::NotAllowed, "This agent may not use Message-IDs.").remedy("Name the email by its id."))
        }
        (Some(message_id), None) => {
            Ok(message_id_as_typed(message_id).map_or(Condition::NOTHING, Condition::MessageId))
        }
        _ => Err(Error::invalid("Give exactly one of message_id and id.")),
    }
}

fn no_such_email() -> Error {
    Error::not_found("No such email is among those that this agent may see.")
        .remedy("Take an id from list_emails. Only the owner can widen what an agent sees.")
}

async fn find(agent: &Scoped, message_id: Option<String>, id: Option<String>) -> Result<Email> {
    agent.mail().email(named(agent, message_id.as_deref(), id.as_deref())?).await?.ok_or_else(no_such_email)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetEmail {
    /// With or without angle brackets
    message_id: Option<String>,
    /// In place of message_id
    id: Option<String>,
}

#[async_trait]
impl Tool for GetEmail {
    const NAME: &'static str = "get_email";
    const DESCRIPTION: &'static str =
        "One email's category, safety and allowed fields. Of several with one Message-ID, the least safe.";
    const EFFECT: Effect = Effect::Reads;
    type Data = OneEmail;

    async fn run(self, agent: &Scoped) -> Result<OneEmail> {
        Ok(OneEmail { email: agent.show(&find(agent, self.message_id, self.id).await?) })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct GetSafety(GetEmail);

#[derive(Serialize, JsonSchema)]
pub struct Safety {
    /// Null if the email was not checked
    safety: Option<AgentVerdict>,
}

#[async_trait]
impl Tool for GetSafety {
    const NAME: &'static str = "get_safety";
    const DESCRIPTION: &'static str =
        "Whether an email looks safe, and why. Ask before reading or acting on it elsewhere.";
    const EFFECT: Effect = Effect::Reads;
    type Data = Safety;

    async fn run(self, agent: &Scoped) -> Result<Safety> {
        let email = find(agent, self.0.message_id, self.0.id).await?;
        agent.disclose(email.id);
        Ok(Safety { safety: agent.catalog().verdict_of(&email).map(AgentVerdict::new) })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RelabelEmail {
    /// Relabels every email that has it
    message_id: Option<String>,
    /// In place of message_id
    id: Option<String>,
    category: String,
}

#[async_trait]
impl Tool for RelabelEmail {
    const NAME: &'static str = "relabel_email";
    const DESCRIPTION: &'static str = "Put an email in another category. The owner's mailbox then shows the new label.";
    const EFFECT: Effect = Effect::LabelsMail;
    const NEEDS: &'static str = "change `labels`";
    type Data = OneEmail;

    fn is_allowed(grant: &Grant) -> bool {
        grant.may_change(Change::Labels)
    }

    async fn run(self, agent: &Scoped) -> Result<OneEmail> {
        let chosen = named(agent, self.message_id.as_deref(), self.id.as_deref())?;
        let change = agent.change::<Self>().await?;
        let category = Category::find(&change.catalog().categories, &self.category)?;
        let email = change.mail().email(chosen.clone()).await?.ok_or_else(no_such_email)?;
        let email = agent.show(&Email { category: Some(category.id), ..email });
        let matched = change.relabel(chosen, category.id).await?;
        change.finish(matched).await?;
        Ok(OneEmail { email })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MarkDone {
    /// At most 200
    ids: Vec<String>,
    /// False takes the tick off
    done: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
pub struct Marked {
    count: usize,
    done: bool,
}

#[async_trait]
impl Tool for MarkDone {
    const NAME: &'static str = "mark_done";
    const DESCRIPTION: &'static str = "Tick emails as dealt with, all or none. Only MailTag keeps the tick.";
    const EFFECT: Effect = Effect::Overwrites;
    const NEEDS: &'static str = "change `done`";
    type Data = Marked;

    fn is_allowed(grant: &Grant) -> bool {
        grant.may_change(Change::Done)
    }

    async fn run(self, agent: &Scoped) -> Result<Marked> {
        if !(1..=MAX_LIMIT).contains(&self.ids.len()) {
            return Err(Error::invalid(format!("ids must list from 1 to {MAX_LIMIT} emails.")));
        }
        let ids: Vec<EmailId> =
            self.ids.iter().map(|id| EmailId::parse(id)).collect::<Option<_>>().ok_or_else(no_such_email)?;
        let (change, done) = (agent.change::<Self>().await?, self.done.unwrap_or(true));
        let count = change.set_done(&ids, done).await?.ok_or_else(no_such_email)?;
        change.finish(count).await?;
        Ok(Marked { count, done })
    }
}

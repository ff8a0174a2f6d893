//! The tools that list, look up and relabel emails.

use async_trait::async_trait;
use mailtag_model::{
    AgentEmail, AgentVerdict, Category, Change, Code, Condition, Cursor, Email, EmailId, Error, Field, FilterSpec,
    Grant, Level, Named, Result, View, domain_as_typed, message_id_as_typed,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Effect, Scoped, Tool};

const DEFAULT_LIMIT: usize = 50;
const MAX_LIMIT: usize = 200;

#[derive(Serialize, JsonSchema)]
pub struct EmailPage {
    pub emails: Vec<AgentEmail>,
    pub next_cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct OneEmail {
    email: AgentEmail,
}

pub fn page_size(limit: Option<i64>) -> Result<usize> {
    match limit {
        None => Ok(DEFAULT_LIMIT),
        Some(1..) => {
            Ok(limit.and_then(|limit| usize::try_from(limit).ok()).map_or(MAX_LIMIT, |limit| limit.min(MAX_LIMIT)))
        }
        Some(_) => Err(Error::invalid(format!("limit must be from 1 to {MAX_LIMIT}."))),
    }
}

async fn page(agent: &Scoped, chosen: Condition, limit: Option<i64>, cursor: Option<String>) -> Result<EmailPage> {
    let after = cursor.as_deref().map(Cursor::parse).transpose()?;
    let page = agent.mail().emails(chosen, after, page_size(limit)?).await?;
    Ok(EmailPage {
        emails: page.items.iter().map(|email| agent.show(email)).collect(),
        next_cursor: page.next_cursor(),
    })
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

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListEmails {
    category: Option<String>,
    mailbox: Option<String>,
    /// A date (YYYY-MM-DD, in the owner's time zone) or an RFC 3339 time
    since: Option<String>,
    /// Like since, and included
    until: Option<String>,
    #[schemars(with = "Option<Level>")]
    safety: Option<String>,
    /// A saved view's name
    view: Option<String>,
    /// 50 by default, at most 200
    limit: Option<i64>,
    /// next_cursor of the page before
    cursor: Option<String>,
}

impl ListEmails {
    /// The largest page after `cursor`.
    pub fn after(cursor: Option<String>) -> Self {
        Self { cursor, limit: Some(MAX_LIMIT as i64), ..Self::default() }
    }
}

#[async_trait]
impl Tool for ListEmails {
    const NAME: &'static str = "list_emails";
    const DESCRIPTION: &'static str = "List emails, newest first, with their category and safety. Never their text.";
    const EFFECT: Effect = Effect::Reads;
    type Data = EmailPage;

    async fn run(self, agent: &Scoped) -> Result<EmailPage> {
        let catalog = agent.catalog();
        let spec = FilterSpec {
            categories: self.category.map(|name| vec![name]),
            mailboxes: self.mailbox.map(|name| vec![name]),
            safety: self.safety.map(|level| vec![level]),
            since: self.since,
            until: self.until,
            ..FilterSpec::default()
        };
        let mut chosen = vec![spec.resolve(catalog)?.condition(&catalog.settings, agent.now())];
        if let Some(name) = &self.view {
            chosen.push(View::find(&catalog.views, name)?.filters.condition(&catalog.settings, agent.now()));
        }
        page(agent, Condition::All(chosen), self.limit, self.cursor).await
    }

    fn items(page: &EmailPage) -> usize {
        page.emails.len()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindBySender {
    /// Such as example.org. Its subdomains match too
    domain: String,
    /// 50 by default, at most 200
    limit: Option<i64>,
    /// next_cursor of the page before
    cursor: Option<String>,
}

#[async_trait]
impl Tool for FindBySender {
    const NAME: &'static str = "find_by_sender";
    const DESCRIPTION: &'static str = "List the emails from one domain, newest first.";
    const EFFECT: Effect = Effect::Reads;
    const NEEDS: &'static str = "sender `domain` or `full`";
    type Data = EmailPage;

    fn is_allowed(grant: &Grant) -> bool {
        grant.reveals(Field::SenderDomain)
    }

    async fn run(self, agent: &Scoped) -> Result<EmailPage> {
        page(agent, Condition::SenderDomain(domain_as_typed(&self.domain)?), self.limit, self.cursor).await
    }

    fn items(page: &EmailPage) -> usize {
        page.emails.len()
    }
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
        agent.disclose(&email);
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

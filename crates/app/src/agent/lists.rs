//! The tools that list emails.

use async_trait::async_trait;
use mailtag_model::{
    Code, Condition, Cursor, Error, FactKind, Field, FilterSpec, Grant, Level, Named, Reach, Result, ThreadId, View,
    address_as_typed, choice, domain_as_typed, search_words,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::page::{Keys, MAX_LIMIT, Record, page_size};
use super::{Effect, Scoped, Tool};

#[derive(Serialize, JsonSchema)]
pub struct EmailPage {
    pub emails: Vec<Record>,
    pub next_cursor: Option<String>,
    window: Reach,
}

async fn page(
    agent: &Scoped,
    chosen: Condition,
    limit: Option<i64>,
    cursor: Option<String>,
    fields: Option<Vec<String>>,
) -> Result<EmailPage> {
    let (after, keys) = (cursor.as_deref().map(Cursor::parse).transpose()?, Keys::new(fields, agent.grant())?);
    let page = agent.mail().emails(chosen, after, page_size(limit)?).await?;
    Ok(EmailPage {
        emails: page.items.iter().map(|email| keys.cut(agent.show(email))).collect(),
        next_cursor: page.next_cursor(),
        window: agent.scope().window,
    })
}

/// An agent that could filter on a field could work out what is in it.
pub(super) fn require(agent: &Scoped, argument: &str, field: Field) -> Result<()> {
    agent.grant().reveals(field).then_some(()).ok_or_else(|| {
        Error::new(Code::NotAllowed, format!("That {argument} goes by something that this agent may not read."))
            .remedy(format!("Leave it out, or ask the owner to allow: {}.", field.info().name))
    })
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
    /// Words that are all in the subject or sender
    search: Option<String>,
    /// An address, or a domain with its subdomains
    sender: Option<String>,
    read: Option<bool>,
    answered: Option<bool>,
    done: Option<bool>,
    /// A person asks for something, and the owner hasn't written since
    needs_reply: Option<bool>,
    thread_id: Option<String>,
    #[schemars(with = "Option<FactKind>")]
    fact: Option<String>,
    /// Give only these keys of each email, such as id and subject
    fields: Option<Vec<String>>,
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

    /// The filters that need a permission.
    fn on_fields(&self, agent: &Scoped) -> Result<Vec<Condition>> {
        let settings = &agent.catalog().settings;
        let thread = |id: &str| ThreadId::parse(id).map_or(Condition::NOTHING, Condition::Thread);
        let of_read_state = [
            self.read.map(Condition::Read),
            self.answered.map(Condition::Answered),
            self.done.map(Condition::Done),
            self.needs_reply.map(|wanted| settings.needing_reply(wanted)),
            self.thread_id.as_deref().map(thread),
        ];
        let mut chosen: Vec<Condition> = of_read_state.into_iter().flatten().collect();
        if !chosen.is_empty() {
            require(agent, "filter", Field::ReadState)?;
        }
        if let Some(sender) = &self.sender {
            let is_address = sender.trim().rfind('@').is_some_and(|at| at > 0);
            require(agent, "sender", if is_address { Field::Sender } else { Field::SenderDomain })?;
            chosen.push(Condition::from_sender(&if is_address { address_as_typed } else { domain_as_typed }(sender)?));
        }
        if let Some(typed) = &self.fact {
            let kind: FactKind = choice("fact", typed)?;
            require(agent, "fact", kind.field())?;
            chosen.extend([Condition::HasFact(kind), settings.unflagged()]);
        }
        Ok(chosen)
    }
}

/// Looks through the subject, and as much of the sender as the agent may read.
fn search(agent: &Scoped, words: &str) -> Result<Condition> {
    require(agent, "search", Field::Subject)?;
    let grant = agent.grant();
    let mentions = |word: String| match (grant.reveals(Field::Sender), grant.reveals(Field::SenderDomain)) {
        (true, _) => Condition::Mentions(word),
        (_, true) => Condition::Any(vec![Condition::SubjectMentions(word.clone()), Condition::DomainMentions(word)]),
        _ => Condition::SubjectMentions(word),
    };
    Ok(Condition::All(search_words(words).into_iter().map(mentions).collect()))
}

#[async_trait]
impl Tool for ListEmails {
    const NAME: &'static str = "list_emails";
    const DESCRIPTION: &'static str = "List or search emails, newest first, with their category, safety and allowed \
        fields. Never their text. A filter needs the permission to read what it goes by.";
    const EFFECT: Effect = Effect::Reads;
    type Data = EmailPage;

    async fn run(self, agent: &Scoped) -> Result<EmailPage> {
        let (catalog, mut chosen) = (agent.catalog(), self.on_fields(agent)?);
        let spec = FilterSpec {
            categories: self.category.map(|name| vec![name]),
            mailboxes: self.mailbox.map(|name| vec![name]),
            safety: self.safety.map(|level| vec![level]),
            since: self.since,
            until: self.until,
            search: self.search,
            ..FilterSpec::default()
        };
        let mut filters = spec.resolve(catalog)?;
        chosen.extend(filters.search.take().map(|words| search(agent, &words)).transpose()?);
        chosen.push(filters.condition(&catalog.settings, agent.now()));
        if let Some(name) = &self.view {
            chosen.push(View::find(&catalog.views, name)?.filters.condition(&catalog.settings, agent.now()));
        }
        page(agent, Condition::All(chosen), self.limit, self.cursor, self.fields).await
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
        page(agent, Condition::SenderDomain(domain_as_typed(&self.domain)?), self.limit, self.cursor, None).await
    }

    fn items(page: &EmailPage) -> usize {
        page.emails.len()
    }
}

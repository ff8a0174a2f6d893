//! The owner's commands for agents: keys, grants and previews.

use async_trait::async_trait;
use jiff::Timestamp;
use mailtag_model::{
    AGENT_KEY_PREFIX, Agent, AgentId, AgentKind, Catalog, DeadKey, Error, Fact, Field, GrantSpec, Marks, Named,
    NewSenders, Permissions, Result, Scope, Secret, TokenHash, Total, new_token,
};
use mailtag_store::Tx;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::privacy::{SenderCount, Withheld};
use super::{Command, Owner, at_most};
use crate::agent::{Scoped, Tool, categories, facts, lists, views};
use crate::auth::revision;

/// An agent as its owner is shown it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AgentRecord {
    /// Tells it from earlier agents of its name in the activity record.
    pub id: AgentId,
    /// Changes with its grant.
    pub revision: String,
    /// What commands name it by.
    pub name: String,
    /// How it proves who it is.
    pub kind: AgentKind,
    /// Its grant, by names.
    pub permissions: Permissions,
    /// The marks that its grant names, and those that come with its categories.
    pub allowed_marks: Marks,
    /// When the owner made its key or first let it in.
    pub created: Timestamp,
    /// When it last made a request, if it has.
    pub last_used: Option<Timestamp>,
}

impl AgentRecord {
    fn new(agent: &Agent, catalog: &Catalog) -> Self {
        Self {
            id: agent.id,
            revision: revision::of(agent),
            name: agent.name.clone(),
            kind: agent.kind,
            permissions: Permissions::of(&agent.grant, catalog),
            allowed_marks: agent.grant.allowed_marks(catalog),
            created: agent.created,
            last_used: agent.last_used,
        }
    }
}

/// A key that has just been made.
#[derive(Serialize, Deserialize)]
pub struct NewKey {
    /// The agent that it belongs to.
    pub agent: AgentRecord,
    /// The key itself, shown this once. Only its hash is stored.
    pub key: String,
    /// The endpoint that takes it.
    pub url: String,
    /// The senders whose mail it gets now, the likeliest to be private first.
    pub senders: Vec<SenderCount>,
}

/// Gives the agent a new key in place of any that it had, and commits.
async fn issue_key(owner: &Owner, tx: Tx, agent: &Agent) -> Result<NewKey> {
    let (key, catalog) = (new_token(AGENT_KEY_PREFIX), tx.catalog().await?);
    tx.delete_agent_tokens(agent.id, DeadKey::Replaced).await?;
    tx.add_agent_token(agent.id, &TokenHash::of(&key), None).await?;
    tx.commit().await?;
    let scope = Scope::new(agent.id, &agent.grant, &catalog, owner.store.now());
    Ok(NewKey {
        senders: owner.store.senders_of(&scope.emails).await?,
        agent: AgentRecord::new(agent, &catalog),
        key: key.expose().into(),
        url: owner.engine.config.mcp_url(),
    })
}

/// Lists the owner's agents by name.
#[derive(Serialize, Deserialize)]
pub struct ListAgents;

#[async_trait]
impl Command for ListAgents {
    type Output = Vec<AgentRecord>;

    async fn run(self, owner: &Owner) -> Result<Vec<AgentRecord>> {
        let catalog = owner.catalog().await?;
        Ok(owner.store.agents().await?.iter().map(|agent| AgentRecord::new(agent, &catalog)).collect())
    }
}

/// Finds one agent by its name.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
#[expect(missing_docs, reason = "comments on the fields would become help text")]
pub struct ShowAgent {
    pub name: String,
}

#[async_trait]
impl Command for ShowAgent {
    type Output = AgentRecord;

    async fn run(self, owner: &Owner) -> Result<AgentRecord> {
        Ok(AgentRecord::new(Agent::find(&owner.store.agents().await?, &self.name)?, &*owner.catalog().await?))
    }
}

/// Makes an agent with a grant and a key.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct CreateKey {
    /// The agent's name
    pub name: String,
    /// What it may see and change
    #[command(flatten)]
    pub grant: GrantSpec,
}

#[async_trait]
impl Command for CreateKey {
    type Output = NewKey;

    async fn run(self, owner: &Owner) -> Result<NewKey> {
        let tx = owner.store.begin().await?;
        let id = AgentId::random();
        let agent = Agent {
            id,
            owner: tx.owner(),
            name: Agent::free_name(&tx.agents().await?, id, &self.name)?,
            kind: AgentKind::Key,
            grant: self.grant.resolve(None, &*tx.catalog().await?, tx.now())?,
            created: tx.now(),
            last_used: None,
        };
        tx.save_agent(&agent).await?;
        issue_key(owner, tx, &agent).await
    }
}

/// Gives an agent a new key, and ends its old one.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct RotateKey {
    /// The agent's name
    pub name: String,
}

#[async_trait]
impl Command for RotateKey {
    type Output = NewKey;

    async fn run(self, owner: &Owner) -> Result<NewKey> {
        let tx = owner.store.begin().await?;
        let agent = Agent::find(&tx.agents().await?, &self.name)?.clone();
        if agent.kind != AgentKind::Key {
            return Err(Error::invalid("This agent signs in with OAuth, and has no key.")
                .remedy("Revoke it, and connect it again."));
        }
        issue_key(owner, tx, &agent).await
    }
}

/// Tells whether a key is still the agent's. That doesn't count as a use.
#[derive(Debug, Serialize, Deserialize)]
pub struct CheckKey {
    /// The agent to check it against.
    pub name: String,
    /// The key to check. `None` is never the agent's.
    #[serde(with = "super::exposed")]
    pub key: Option<Secret>,
}

#[async_trait]
impl Command for CheckKey {
    type Output = bool;

    async fn run(self, owner: &Owner) -> Result<bool> {
        let agent = Agent::find(&owner.store.agents().await?, &self.name)?.id;
        let Some(key) = self.key else { return Ok(false) };
        owner.store.has_agent_token(agent, &TokenHash::of(&key)).await
    }
}

/// Changes the parts of an agent's grant that are given, and keeps the rest.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
#[expect(missing_docs, reason = "comments on the fields would become help text")]
pub struct UpdateAgent {
    pub name: String,
    #[command(flatten)]
    pub grant: GrantSpec,
    /// If given, nothing is changed unless this is still the agent's revision.
    #[arg(skip)]
    pub based_on: Option<String>,
}

#[async_trait]
impl Command for UpdateAgent {
    type Output = AgentRecord;

    async fn run(self, owner: &Owner) -> Result<AgentRecord> {
        let tx = owner.store.begin().await?;
        let (mut agent, catalog) = (Agent::find(&tx.agents().await?, &self.name)?.clone(), tx.catalog().await?);
        self.based_on.iter().try_for_each(|based_on| revision::check(&revision::of(&agent), based_on))?;
        agent.grant = self.grant.resolve(Some(&agent.grant), &catalog, tx.now())?;
        tx.save_agent(&agent).await?;
        tx.commit().await?;
        Ok(AgentRecord::new(&agent, &catalog))
    }
}

/// Deletes an agent, with its keys and tokens.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
#[expect(missing_docs, reason = "comments on the fields would become help text")]
pub struct RevokeAgent {
    pub name: String,
}

#[async_trait]
impl Command for RevokeAgent {
    type Output = AgentRecord;

    async fn run(self, owner: &Owner) -> Result<AgentRecord> {
        let tx = owner.store.begin().await?;
        let (agent, catalog) = (Agent::find(&tx.agents().await?, &self.name)?.clone(), tx.catalog().await?);
        tx.delete_agent(agent.id).await?;
        tx.commit().await?;
        Ok(AgentRecord::new(&agent, &catalog))
    }
}

/// The agent's own records, as the JSON that it would get.
#[derive(Debug, Serialize, Deserialize)]
pub struct Preview {
    /// The agent, and the grant that this shows the effect of.
    pub agent: AgentRecord,
    /// How many emails it may see, of which `emails` may be only the newest.
    pub total: u64,
    /// Its records of emails, newest first.
    pub emails: Vec<Value>,
    /// What `list_categories` would give it.
    pub categories: Vec<Value>,
    /// What `list_views` would give it.
    pub views: Vec<Value>,
    /// What `list_upcoming` would give it, older mail's facts included.
    pub upcoming: Vec<Fact>,
    /// What `sum_amounts` would give it.
    pub totals: Vec<Total>,
    /// The senders of all its emails, the likeliest to be private first.
    pub senders: Vec<SenderCount>,
    /// What the grant covers but the agent doesn't get.
    pub withheld: Withheld,
}

impl Preview {
    /// The facts in a record, read back from the very JSON that the agent gets.
    pub fn facts_of(email: &Value) -> Vec<Fact> {
        Vec::deserialize(&email["facts"]).unwrap_or_default()
    }

    /// `key: value` for each field in `email` but those that the caller's layout has a place for, so that no preview
    /// leaves out a field that is newer than its layout.
    pub fn other_fields(email: &Value, placed: &[Field]) -> Vec<String> {
        let is_other =
            |key: &str| Field::all().any(|field| !placed.contains(&field) && field.info().keys.contains(&key));
        let entries = email.as_object().into_iter().flatten();
        entries.filter(|(key, _)| is_other(key)).map(|(key, value)| format!("{key}: {value}")).collect()
    }
}

impl Owner {
    /// Runs the agent's own tools, so that it can't differ from them. `agent` need not be stored.
    async fn preview(&self, mut agent: Agent, limit: usize) -> Result<Preview> {
        let catalog = self.catalog().await?;
        let record = AgentRecord::new(&agent, &catalog);
        let mut preview = Preview {
            agent: record,
            total: 0,
            emails: Vec::new(),
            categories: Vec::new(),
            views: Vec::new(),
            upcoming: Vec::new(),
            totals: Vec::new(),
            senders: Vec::new(),
            withheld: Withheld::default(),
        };
        if agent.grant.has_expired(self.store.now()) {
            return Ok(preview);
        }
        // A grant that begins to hold new senders keeps all the present ones.
        let holds = |stored: &Agent| stored.id == agent.id && stored.grant.new_senders == NewSenders::Hold;
        if !self.store.agents().await?.iter().any(holds) {
            agent.grant.new_senders = NewSenders::Show;
        }
        let scoped = Scoped::new(&self.engine, agent.clone(), &catalog);
        preview.total = scoped.mail().count_by_category().await?.values().sum();
        let scope = Scope::new(agent.id, &agent.grant, &catalog, self.store.now());
        preview.senders = self.store.senders_of(&scope.emails).await?;
        preview.withheld = self.withheld(&agent, &catalog, (preview.total, &preview.senders)).await?;
        preview.categories =
            categories::ListCategories {}.run(&scoped).await?.categories.iter().map(|one| json!(one)).collect();
        preview.views = views::ListViews {}.run(&scoped).await?.views.iter().map(|one| json!(one)).collect();
        let upcoming = facts::ListUpcoming::default().run(&scoped).await?.items;
        preview.upcoming = upcoming.into_iter().map(|item| item.fact).collect();
        preview.totals = facts::SumAmounts::default().run(&scoped).await?.totals;
        let mut cursor = None;
        loop {
            let page = lists::ListEmails::after(cursor).run(&scoped).await?;
            preview.emails.extend(page.emails.iter().take(limit - preview.emails.len()).map(|one| json!(one)));
            cursor = page.next_cursor;
            if cursor.is_none() || preview.emails.len() == limit {
                return Ok(preview);
            }
        }
    }
}

/// Shows what an agent would get now.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
#[expect(missing_docs, reason = "comments on the fields would become help text")]
pub struct PreviewAgent {
    pub name: String,
    /// How many emails, newest first; 0 for all
    #[arg(long, value_name = "N", default_value_t = 50)]
    pub limit: usize,
}

#[async_trait]
impl Command for PreviewAgent {
    type Output = Preview;

    async fn run(self, owner: &Owner) -> Result<Preview> {
        owner.preview(Agent::find(&owner.store.agents().await?, &self.name)?.clone(), at_most(self.limit)).await
    }
}

/// Shows what a grant would reveal, before it is given.
#[derive(Debug, Serialize, Deserialize)]
pub struct PreviewGrant {
    /// The agent whose grant it would update, if any.
    pub agent: Option<String>,
    /// The grant, or the changes to that agent's.
    pub grant: GrantSpec,
    /// How many emails to give, or 0 for all.
    pub limit: usize,
}

#[async_trait]
impl Command for PreviewGrant {
    type Output = Preview;

    async fn run(self, owner: &Owner) -> Result<Preview> {
        let (agents, now) = (owner.store.agents().await?, owner.store.now());
        let present = self.agent.as_deref().map(|name| Agent::find(&agents, name)).transpose()?;
        let agent = Agent {
            id: present.map_or_else(AgentId::random, |agent| agent.id),
            owner: owner.store.owner(),
            name: self.agent.unwrap_or_default(),
            kind: AgentKind::Key,
            grant: self.grant.resolve(present.map(|agent| &agent.grant), &*owner.catalog().await?, now)?,
            created: now,
            last_used: None,
        };
        owner.preview(agent, at_most(self.limit)).await
    }
}

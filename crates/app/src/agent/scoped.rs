//! One request's handle on what its agent may see and change.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};

use mailtag_model::{
    Action, Agent, AgentEmail, Author, Call, Catalog, Cleaned, Code, Condition, Cursor, Email, Error, Grant,
    MailboxState, Outcome, Page, Plan, Result, Scope,
};
use mailtag_store::{OwnerStore, ScopedStore, Tx};

use crate::Engine;

pub struct Scoped {
    agent: Agent,
    scope: Scope,
    store: OwnerStore,
    base_url: String,
    changes_per_hour: u32,
    recorded: AtomicBool,
}

impl Scoped {
    pub fn new(engine: &Engine, agent: Agent, whole: &Catalog) -> Self {
        Self {
            scope: Scope::new(&agent.grant, whole, engine.clock.now()),
            store: engine.store.of(agent.owner),
            base_url: engine.config.base_url(),
            changes_per_hour: engine.config.changes_per_hour,
            recorded: AtomicBool::new(false),
            agent,
        }
    }

    pub fn name(&self) -> &str {
        &self.agent.name
    }

    pub fn grant(&self) -> &Grant {
        &self.agent.grant
    }

    pub fn now(&self) -> jiff::Timestamp {
        self.store.now()
    }

    /// Only what exists for this agent.
    pub fn catalog(&self) -> &Catalog {
        &self.scope.catalog
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    pub fn author(&self) -> Author<'_> {
        Author::Agent(self.agent.id, &self.agent.name)
    }

    /// One of its own plans, or its latest.
    pub async fn plan(&self, typed_id: Option<&str>) -> Result<Plan> {
        self.store.plan(typed_id, Some(self.agent.id)).await
    }

    /// Its own plans, and their totals.
    pub async fn plans(&self, after: Option<Cursor>, limit: usize) -> Result<(Page<Plan>, Cleaned)> {
        Ok((self.store.plans(Some(self.agent.id), after, limit).await?, self.store.cleaned(Some(self.agent.id)).await?))
    }

    pub fn mail(&self) -> ScopedStore<'_> {
        self.store.within(&self.scope)
    }

    pub fn show(&self, email: &Email) -> AgentEmail {
        AgentEmail::new(email, self.grant().fields, self.catalog(), &self.base_url)
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base_url)
    }

    /// Why the index may be empty or behind.
    pub fn mailbox_issue(&self) -> Option<Error> {
        let mailboxes = &self.catalog().mailboxes;
        if mailboxes.is_empty() {
            let none = Error::new(Code::NoMailbox, "This agent has no mailbox to look at.");
            return Some(
                none.remedy("Add a mailbox with `mailtag mailboxes add`, or allow this agent one.").at("/mailboxes"),
            );
        }
        mailboxes
            .iter()
            .find(|mailbox| mailbox.state == MailboxState::Disconnected)
            .map(|mailbox| mailbox.disconnected())
    }

    /// Records the request's tool call, unless it is recorded already.
    pub async fn record(&self, tool: Option<&'static str>, outcome: Outcome, items: usize) -> Result<()> {
        if !self.recorded.swap(true, Ordering::Relaxed) {
            self.store.record(&self.agent, Call { tool, outcome, items, changed: false }).await?;
        }
        Ok(())
    }

    /// Starts a change, if the hourly limit allows one.
    pub async fn change(&self, tool: &'static str) -> Result<Changing<'_>> {
        let tx = self.store.begin().await?;
        if tx.changes_in_last_hour(self.agent.id).await? >= u64::from(self.changes_per_hour) {
            let limit = format!("This agent may make {} changes an hour.", self.changes_per_hour);
            return Err(Error::new(Code::ChangeLimit, limit).remedy("Wait, and try again within the hour."));
        }
        let scope = Scope::new(self.grant(), &*tx.catalog().await?, self.now());
        Ok(Changing { by: self, tool, tx, scope })
    }
}

/// A change in progress. It and its record are stored together or not at all.
pub struct Changing<'a> {
    by: &'a Scoped,
    tool: &'static str,
    tx: Tx,
    scope: Scope,
}

impl Changing<'_> {
    /// What exists for the agent, as of this transaction.
    pub fn visible(&self) -> &Catalog {
        &self.scope.catalog
    }

    pub fn mail(&self) -> ScopedStore<'_> {
        self.tx.within(&self.scope)
    }

    /// Changing what another agent's grant is made of would change what that agent sees.
    pub async fn refuse_if_in_use(&self, kind: &str, depends: impl Fn(&Grant, &Catalog) -> bool) -> Result<()> {
        let (agents, whole) = (self.tx.agents().await?, self.tx.catalog().await?);
        if agents.iter().any(|other| other.id != self.by.agent.id && depends(&other.grant, &whole)) {
            return Err(Error::new(Code::InUse, format!("Another agent's permissions depend on this {kind}."))
                .remedy(format!("Only the owner can change or delete this {kind}.")));
        }
        Ok(())
    }

    pub async fn draft_plan(&self, action: Action, chosen: Condition) -> Result<Plan> {
        let reach = (&self.scope.history, self.scope.senders);
        self.tx.draft_plan(self.by.author(), action, &self.mail().in_history(chosen), reach).await
    }

    pub async fn finish(self, items: usize) -> Result<()> {
        self.finish_as(Outcome::Ok, items).await
    }

    pub async fn finish_as(self, outcome: Outcome, items: usize) -> Result<()> {
        self.tx.record(&self.by.agent, Call { tool: Some(self.tool), outcome, items, changed: true }).await?;
        self.tx.commit().await?;
        self.by.recorded.store(true, Ordering::Relaxed);
        Ok(())
    }
}

impl Deref for Changing<'_> {
    type Target = Tx;

    fn deref(&self) -> &Tx {
        &self.tx
    }
}

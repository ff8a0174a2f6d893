//! One request's handle on what its agent may see and change.
//!
//! The owner's store and the transaction are private to this module, which no tool is part of. So a tool can do only
//! what the methods here and on [`Changing`] offer, and each of those keeps to the grant. None may return the store, a
//! transaction or the owner's whole catalog.

mod changing;

use std::sync::atomic::{AtomicBool, Ordering};

use mailtag_model::{
    Agent, AgentEmail, AutomationCandidate, Call, Catalog, Cleaned, Code, Cursor, Email, Error, Grant, MailboxState,
    Outcome, Page, Plan, Result, Scope,
};
use mailtag_store::{OwnerStore, ScopedStore};

use self::changing::Changing;
use super::{Effect, Tool};
use crate::Engine;

/// An agent that has been admitted for one request, with the scope of its grant at that moment.
pub struct Scoped {
    agent: Agent,
    scope: Scope,
    store: OwnerStore,
    base_url: String,
    changes_per_hour: u32,
    recorded: AtomicBool,
}

impl Scoped {
    pub(crate) fn new(engine: &Engine, agent: Agent, whole: &Catalog) -> Self {
        Self {
            scope: Scope::new(&agent.grant, whole, engine.clock.now()),
            store: engine.store.of(agent.owner),
            base_url: engine.config.base_url(),
            changes_per_hour: engine.config.changes_per_hour,
            recorded: AtomicBool::new(false),
            agent,
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.agent.name
    }

    /// The agent's grant, as it was read for this request.
    pub fn grant(&self) -> &Grant {
        &self.agent.grant
    }

    pub(super) fn now(&self) -> jiff::Timestamp {
        self.store.now()
    }

    /// The mailboxes, categories and views that exist for this agent.
    pub(super) fn catalog(&self) -> &Catalog {
        &self.scope.catalog
    }

    pub(super) fn scope(&self) -> &Scope {
        &self.scope
    }

    /// One of the agent's own plans, or its latest.
    pub(super) async fn plan(&self, typed_id: Option<&str>) -> Result<Plan> {
        self.store.plan(typed_id, Some(self.agent.id)).await
    }

    /// A page of the agent's own plans, and the totals of all of them.
    pub(super) async fn plans(&self, after: Option<Cursor>, limit: usize) -> Result<(Page<Plan>, Cleaned)> {
        Ok((self.store.plans(Some(self.agent.id), after, limit).await?, self.store.cleaned(Some(self.agent.id)).await?))
    }

    /// Queries of emails, each narrowed to the grant.
    pub(crate) fn mail(&self) -> ScopedStore<'_> {
        self.store.within(&self.scope)
    }

    /// The record of `email`, with only the fields that the grant reveals.
    pub(super) fn show(&self, email: &Email) -> AgentEmail {
        AgentEmail::new(email, self.grant().fields, self.catalog(), &self.base_url)
    }

    /// The link to a page of the web app.
    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base_url)
    }

    /// Why the index may be empty or behind.
    pub(super) fn mailbox_issue(&self) -> Option<Error> {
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

    /// The candidate for a rule that has `typed_id`, among the mail that the agent's totals cover.
    pub(super) async fn candidate(&self, typed_id: &str) -> Result<Option<Candidate>> {
        let mut all = self.mail().automation_candidates().await?.into_iter();
        let found = all.find(|(candidate, _)| candidate.id.eq_ignore_ascii_case(typed_id.trim()));
        Ok(found.map(|(record, addresses)| Candidate { record, addresses }))
    }

    /// Starts a change for the tool `T`, if the hourly limit allows one.
    pub(super) fn change<T: Tool>(&self) -> impl Future<Output = Result<Changing<'_>>> {
        const { assert!(!matches!(T::EFFECT, Effect::Reads), "a tool that changes something must declare so") };
        Changing::begin(self, T::NAME)
    }
}

/// A sender for whom the agent may propose a rule. A tool can't make one up, nor name addresses of its own.
pub(super) struct Candidate {
    record: AutomationCandidate,
    addresses: Vec<String>,
}

impl Candidate {
    pub(super) fn record(&self) -> &AutomationCandidate {
        &self.record
    }
}

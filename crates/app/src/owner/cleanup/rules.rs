//! The owner's commands on rules and protected senders.

use async_trait::async_trait;
use mailtag_model::{
    Action, Author, AutomationCandidate, Code, Condition, Error, Grouping, Result, Rule, RuleId, RuleState, Track,
    senders_as_typed,
};
use mailtag_store::OwnerStore;
use serde::{Deserialize, Serialize};

use crate::owner::{Command, Owner};

fn one_address(typed: &str) -> Result<String> {
    match senders_as_typed(typed).as_deref() {
        Ok([address]) if address.contains('@') => Ok(address.clone()),
        _ => Err(Error::invalid("A rule is for one sender's address, such as name@example.org.")),
    }
}

async fn find(store: &OwnerStore, typed: &str) -> Result<Rule> {
    let (id, address) = (RuleId::parse(typed), one_address(typed).ok());
    let found =
        store.rules().await?.into_iter().find(|rule| Some(rule.id) == id || Some(&rule.sender) == address.as_ref());
    found.ok_or_else(|| Error::not_found("There is no such rule.").remedy("Name it by its id or its sender's address."))
}

/// Lists the rules, with those that await approval.
#[derive(Serialize, Deserialize)]
pub struct ListRules;

#[async_trait]
impl Command for ListRules {
    type Output = Vec<Rule>;

    async fn run(self, owner: &Owner) -> Result<Vec<Rule>> {
        owner.store.rules().await
    }
}

/// Lists the senders for whom a rule could be made.
#[derive(Serialize, Deserialize)]
pub struct ListCandidates;

#[async_trait]
impl Command for ListCandidates {
    type Output = Vec<AutomationCandidate>;

    async fn run(self, owner: &Owner) -> Result<Vec<AutomationCandidate>> {
        let all = owner.store.automation_candidates(&Condition::ANYTHING, Grouping::Address).await?;
        Ok(all.into_iter().map(|(candidate, _)| candidate).filter(|candidate| candidate.rule.is_none()).collect())
    }
}

/// The owner's own rule is approved by being made.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct AddRule {
    /// The sender's address
    pub sender: String,
    /// Where its mail goes: archive or trash
    #[arg(long, ignore_case = true)]
    pub track: Track,
}

#[async_trait]
impl Command for AddRule {
    type Output = Rule;

    async fn run(self, owner: &Owner) -> Result<Rule> {
        let (address, action) = (one_address(&self.sender)?, Action::for_track(self.track)?);
        let tx = owner.store.begin().await?;
        tx.propose_rule(&address, action, Author::Owner).await?;
        let rule = find(&tx, &address).await?;
        if rule.action != action {
            return Err(Error::new(Code::NameTaken, "That sender has another rule.").remedy("Remove it first."));
        }
        tx.set_rule_state(&rule, RuleState::Active).await?;
        tx.commit().await?;
        owner.assess().await.map(|()| Rule { state: RuleState::Active, ..rule })
    }
}

/// Approves, pauses or resumes a rule, or with no state removes it. Pausing or removing stops its run.
#[derive(Debug, Serialize, Deserialize)]
pub struct SetRule {
    /// An id, or the sender's address.
    pub rule: String,
    /// `None` removes the rule.
    pub state: Option<RuleState>,
}

#[async_trait]
impl Command for SetRule {
    type Output = Rule;

    async fn run(self, owner: &Owner) -> Result<Rule> {
        let tx = owner.store.begin().await?;
        let rule = find(&tx, &self.rule).await?;
        match self.state {
            Some(state) => tx.set_rule_state(&rule, state).await?,
            None => tx.delete_rule(rule.id).await?,
        }
        let stopped = if self.state == Some(RuleState::Active) { Vec::new() } else { tx.stop_runs_of(&rule).await? };
        tx.commit().await?;
        owner.await_moves(&stopped).await?;
        owner.assess().await.map(|()| Rule { state: self.state.unwrap_or(rule.state), ..rule })
    }
}

/// A sender whose mail clean-up leaves alone.
#[derive(Debug, Serialize, Deserialize)]
pub struct ProtectedSender {
    /// An address, or a domain with its subdomains.
    pub sender: String,
}

/// Lists the protected senders.
#[derive(Serialize, Deserialize)]
pub struct ListProtected;

#[async_trait]
impl Command for ListProtected {
    type Output = Vec<ProtectedSender>;

    async fn run(self, owner: &Owner) -> Result<Vec<ProtectedSender>> {
        Ok(owner.store.protected_senders().await?.into_iter().map(|sender| ProtectedSender { sender }).collect())
    }
}

/// Puts senders on the protected list, or takes them off.
#[derive(Debug, Serialize, Deserialize)]
pub struct SetProtected {
    /// Addresses, and domains with their subdomains, as people type or paste them.
    pub sender: String,
    /// False takes them off.
    pub protected: bool,
}

#[async_trait]
impl Command for SetProtected {
    type Output = ChangedSenders;

    async fn run(self, owner: &Owner) -> Result<ChangedSenders> {
        let tx = owner.store.begin().await?;
        // An entry that is no sender can still be taken off the list.
        let senders = match tx.protected_senders().await?.contains(&self.sender) && !self.protected {
            true => vec![self.sender],
            false => senders_as_typed(&self.sender)?,
        };
        for sender in &senders {
            if !tx.set_protected(sender, self.protected).await? && !self.protected {
                return Err(Error::not_found(format!("{sender} is not on the list of protected senders.")));
            }
        }
        tx.commit().await?;
        owner.assess().await.map(|()| ChangedSenders { sender: senders.join(", "), senders })
    }
}

/// The senders that were protected, or are no longer.
#[derive(Debug, Serialize, Deserialize)]
pub struct ChangedSenders {
    /// All of them, parted by commas.
    pub sender: String,
    /// Each by itself.
    #[serde(default)]
    pub senders: Vec<String>,
}

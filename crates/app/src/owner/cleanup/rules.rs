use async_trait::async_trait;
use mailtag_model::{
    Action, Author, AutomationCandidate, Code, Condition, Error, Grouping, Result, Rule, RuleId, RuleState, Track,
    address_as_typed, domain_as_typed,
};
use mailtag_store::OwnerStore;
use serde::{Deserialize, Serialize};

use crate::owner::{Command, Owner};

async fn find(store: &OwnerStore, typed: &str) -> Result<Rule> {
    let (id, address) = (RuleId::parse(typed), address_as_typed(typed).ok());
    let found =
        store.rules().await?.into_iter().find(|rule| Some(rule.id) == id || Some(&rule.sender) == address.as_ref());
    found.ok_or_else(|| Error::not_found("There is no such rule.").remedy("Name it by its id or its sender's address."))
}

#[derive(Serialize, Deserialize)]
pub struct ListRules;

#[async_trait]
impl Command for ListRules {
    type Output = Vec<Rule>;

    async fn run(self, owner: &Owner) -> Result<Vec<Rule>> {
        owner.store.rules().await
    }
}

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
        let (address, action) = (address_as_typed(&self.sender)?, Action::for_track(self.track)?);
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

/// Approves, pauses or resumes a rule, or with no state removes it.
#[derive(Debug, Serialize, Deserialize)]
pub struct SetRule {
    /// An id, or the sender's address.
    pub rule: String,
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
        tx.commit().await?;
        owner.assess().await.map(|()| Rule { state: self.state.unwrap_or(rule.state), ..rule })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ProtectedSender {
    pub sender: String,
}

#[derive(Serialize, Deserialize)]
pub struct ListProtected;

#[async_trait]
impl Command for ListProtected {
    type Output = Vec<ProtectedSender>;

    async fn run(self, owner: &Owner) -> Result<Vec<ProtectedSender>> {
        Ok(owner.store.protected_senders().await?.into_iter().map(|sender| ProtectedSender { sender }).collect())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SetProtected {
    /// An address, or a domain with its subdomains.
    pub sender: String,
    pub protected: bool,
}

#[async_trait]
impl Command for SetProtected {
    type Output = ProtectedSender;

    async fn run(self, owner: &Owner) -> Result<ProtectedSender> {
        let is_address = self.sender.trim().trim_start_matches(['@', '*']).contains('@');
        let sender = if is_address { address_as_typed(&self.sender)? } else { domain_as_typed(&self.sender)? };
        let tx = owner.store.begin().await?;
        if !tx.set_protected(&sender, self.protected).await? && !self.protected {
            return Err(Error::not_found("That sender is not on the list of protected senders."));
        }
        tx.commit().await?;
        owner.assess().await.map(|()| ProtectedSender { sender })
    }
}

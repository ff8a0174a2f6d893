//! `mailtag cleanup rules`.

use mailtag_app::owner::cleanup::rules::{AddRule, ListCandidates, ListRules, SetRule};
use mailtag_model::{AutomationCandidate, Result, Rule, RuleState, word};

use crate::cli::Session;
use crate::cli::output::{table, time};

const CONSEQUENCE: &str =
    "The rule will clear this sender's mail from the inbox without asking, apart from what is protected.";

#[derive(clap::Subcommand)]
pub enum Verb {
    /// List the rules, with those that wait for your approval
    List,
    /// List the senders whose mail approved plans have cleared, with nothing undone
    Candidates,
    /// Start a rule of your own
    Add(AddRule),
    /// Start a rule that an agent proposed, or one that is paused
    #[command(visible_alias = "resume")]
    Approve(Which),
    /// Stop a rule for now, and its run at once
    Pause(Which),
    /// Remove a rule, or turn down a proposed one
    #[command(visible_alias = "reject")]
    Remove(Which),
}

#[derive(clap::Args)]
pub struct Which {
    /// The rule's id, or its sender's address
    rule: String,
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        let is_now = |rule: &Rule| {
            format!(
                "The rule to {} is {}.",
                rule.action.describe(&format!("mail from {}", rule.sender)),
                word(&rule.state)
            )
        };
        match self {
            Self::List => {
                let row = |rule: &Rule| {
                    [
                        rule.id.to_string(),
                        rule.sender.clone(),
                        word(&rule.action),
                        word(&rule.state),
                        rule.made_by.clone(),
                        time(rule.created),
                    ]
                };
                session
                    .show(ListRules, |all| {
                        table(["ID", "SENDER", "ACTION", "STATE", "BY", "MADE"], all.iter().map(row), "No rules.")
                    })
                    .await
            }
            Self::Candidates => {
                let row = |one: &AutomationCandidate| {
                    [one.sender.name().to_owned(), word(&one.action), one.cleared.to_string()]
                };
                session
                    .show(ListCandidates, |all| {
                        table(["SENDER", "ACTION", "CLEARED"], all.iter().map(row), "No candidates yet.")
                    })
                    .await
            }
            Self::Add(add) => {
                session.confirm(CONSEQUENCE)?;
                session.show(add, is_now).await
            }
            Self::Approve(Which { rule }) => {
                session.confirm(CONSEQUENCE)?;
                session.show(SetRule { rule, state: Some(RuleState::Active) }, is_now).await
            }
            Self::Pause(Which { rule }) => session.show(SetRule { rule, state: Some(RuleState::Paused) }, is_now).await,
            Self::Remove(Which { rule }) => {
                session
                    .show(SetRule { rule, state: None }, |rule| format!("Removed the rule for {}.", rule.sender))
                    .await
            }
        }
    }
}

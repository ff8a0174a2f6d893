//! The tools that find senders fit for a clean-up rule, and propose one.

use async_trait::async_trait;
use mailtag_model::{AutomationCandidate, Code, Error, Grant, Outcome, RULES_PATH, Reach, Result, RuleState};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::agent::{Effect, Scoped, Tool};

const MOST_CANDIDATES: usize = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAutomationCandidates {}

#[derive(Serialize, JsonSchema)]
pub struct Candidates {
    candidates: Vec<AutomationCandidate>,
    window: Reach,
}

#[async_trait]
impl Tool for ListAutomationCandidates {
    const NAME: &'static str = "list_automation_candidates";
    const DESCRIPTION: &'static str =
        "Senders whose mail approved plans have cleared with nothing undone, so that a rule could do it.";
    const EFFECT: Effect = Effect::Reads;
    const NEEDS: &'static str = super::NEEDS_SENDERS;
    type Data = Candidates;

    fn is_allowed(grant: &Grant) -> bool {
        super::may_see_senders(grant)
    }

    async fn run(self, agent: &Scoped) -> Result<Candidates> {
        let all = agent.mail().automation_candidates().await?.into_iter().map(|(candidate, _)| candidate);
        Ok(Candidates {
            candidates: all.filter(AutomationCandidate::is_open).take(MOST_CANDIDATES).collect(),
            window: agent.scope().history_window,
        })
    }

    fn items(data: &Candidates) -> usize {
        data.candidates.len()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EnableAutomation {
    candidate_id: String,
}

#[derive(Serialize, JsonSchema)]
pub struct OneCandidate {
    candidate: AutomationCandidate,
}

#[async_trait]
impl Tool for EnableAutomation {
    const NAME: &'static str = "enable_automation";
    const DESCRIPTION: &'static str =
        "Ask the owner to approve a rule for a candidate: give them the action_url. It starts only if they do.";
    const EFFECT: Effect = Effect::ProposesCleanup;
    const NEEDS: &'static str = super::NEEDS_SENDERS;
    type Data = OneCandidate;

    fn is_allowed(grant: &Grant) -> bool {
        super::may_see_senders(grant)
    }

    async fn run(self, agent: &Scoped) -> Result<OneCandidate> {
        let found = agent.candidate(&self.candidate_id).await?.ok_or_else(|| {
            Error::not_found("There is no such candidate.").remedy("Take an id from list_automation_candidates.")
        })?;
        let mut candidate = found.record().clone();
        if candidate.rule.is_none() {
            let change = agent.change::<Self>().await?;
            change.propose_rule(&found).await?;
            change.finish_as(Outcome::NeedsUserAction, 1).await?;
            candidate.rule = Some(RuleState::AwaitingApproval);
        }
        Ok(OneCandidate { candidate })
    }

    fn issue(data: &OneCandidate, _agent: &Scoped) -> Option<Error> {
        data.candidate.is_open().then(|| {
            Error::new(Code::ApprovalRequired, "The rule starts only when the owner approves it.")
                .remedy("Open the link to review it, or see `mailtag cleanup rules`.")
                .at(RULES_PATH)
        })
    }
}

//! The tools that answer from the facts of many emails.

use async_trait::async_trait;
use mailtag_model::{
    AgentEmail, Email, Fact, Field, Grant, GroupBy, Reach, Result, SpendingSpec, Total, UpcomingItem, UpcomingSpec,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lists::require;
use super::page::page_size;
use super::{Effect, Scoped, Tool};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListUpcoming {
    /// amount (a bill), flight, train, stay, event, deadline or parcel
    kind: Option<String>,
    /// A date or time, included
    until: Option<String>,
    /// 50 by default, at most 200
    limit: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Ahead {
    pub items: Vec<Item>,
    has_more: bool,
    window: Reach,
}

#[derive(Serialize, JsonSchema)]
pub struct Item {
    pub fact: Fact,
    email: Option<AgentEmail>,
}

#[async_trait]
impl Tool for ListUpcoming {
    const NAME: &'static str = "list_upcoming";
    const DESCRIPTION: &'static str = "Trips, events, deadlines, bills due and undelivered parcels, soonest first, each \
        once as its latest email has it. email is null if that is older than the window.";
    const EFFECT: Effect = Effect::Reads;
    const NEEDS: &'static str = "facts `dates`, `amounts` or `parcels`";
    type Data = Ahead;

    fn is_allowed(grant: &Grant) -> bool {
        grant.reveals_upcoming()
    }

    async fn run(self, agent: &Scoped) -> Result<Ahead> {
        let spec = UpcomingSpec { kind: self.kind, until: self.until };
        let question = spec.resolve(&agent.catalog().settings.time_zone, agent.now())?;
        if let [kind] = question.kinds.as_slice() {
            require(agent, "kind", kind.field())?;
        }
        let (items, has_more) = agent.mail().upcoming(question, page_size(self.limit)?).await?;
        let item = |(item, email): (UpcomingItem, Option<Email>)| {
            agent.disclose(item.email);
            Item { fact: item.fact, email: email.map(|email| agent.record_of(&email)) }
        };
        Ok(Ahead { items: items.into_iter().map(item).collect(), has_more, window: agent.scope().window })
    }

    fn items(data: &Ahead) -> usize {
        data.items.len()
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct SumAmounts(SpendingSpec);

#[derive(Serialize, JsonSchema)]
pub struct Totals {
    pub totals: Vec<Total>,
    window: Reach,
}

#[async_trait]
impl Tool for SumAmounts {
    const NAME: &'static str = "sum_amounts";
    const DESCRIPTION: &'static str = "Add up orders, bills and payments by currency and direction. Each counts once, on the day of its latest email.";
    const EFFECT: Effect = Effect::Reads;
    const NEEDS: &'static str = "facts `amounts`; grouping by `sender_domain` also needs sender `domain` or `full`";
    type Data = Totals;

    fn is_allowed(grant: &Grant) -> bool {
        grant.reveals(Field::Amounts)
    }

    async fn run(self, agent: &Scoped) -> Result<Totals> {
        let question = self.0.resolve(agent.catalog())?;
        if question.group_by == Some(GroupBy::SenderDomain) {
            require(agent, "group_by", Field::SenderDomain)?;
        }
        Ok(Totals { totals: agent.mail().totals(&question).await?, window: agent.scope().window })
    }

    fn items(data: &Totals) -> usize {
        data.totals.len()
    }
}

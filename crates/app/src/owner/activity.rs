//! The record of agents' calls, as the owner reads it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;

use async_trait::async_trait;
use jiff::civil::Date;
use mailtag_model::{Activity, AgentId, Cursor, Moment, Result, duration_as_typed};
use mailtag_store::Whose;
use serde::{Deserialize, Serialize};

use super::{Command, Owner, at_most};

/// Lists agents' tool calls.
#[derive(Clone, Debug, Serialize, Deserialize, clap::Args)]
pub struct ListActivity {
    /// Only this agent's calls
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// From this date or time, or this long ago (2h, 7d)
    #[arg(long, value_name = "WHEN")]
    pub since: Option<String>,
    /// How many, newest first; 0 for all
    #[arg(long, value_name = "N", default_value_t = 50)]
    pub limit: usize,
    /// Only the calls of this very agent, and of no other that had its name.
    #[arg(skip)]
    pub agent_id: Option<AgentId>,
    /// Only calls older than the one with this [`Activity::cursor`].
    #[arg(skip)]
    pub before: Option<String>,
}

#[async_trait]
impl Command for ListActivity {
    type Output = Vec<Activity>;

    async fn run(self, owner: &Owner) -> Result<Vec<Activity>> {
        let zone = &owner.catalog().await?.settings.time_zone;
        let start = |typed: &str| match duration_as_typed(typed) {
            Some(ago) => Ok(owner.store.now() - ago),
            None => Moment::parse("since", typed, zone).map(|moment| moment.start(zone)),
        };
        let since = self.since.as_deref().map(start).transpose()?;
        let before = self.before.as_deref().map(Cursor::parse).transpose()?;
        let whose = Whose { name: self.agent.as_deref(), id: self.agent_id };
        owner.store.activity(whose, since, before, at_most(self.limit)).await
    }
}

/// Calls by agent and day, for a chart.
#[derive(Debug, Serialize, Deserialize)]
pub struct CallCounts {
    /// In the owner's time zone, up to today.
    pub days: Vec<Date>,
    /// The busiest first.
    pub agents: Vec<AgentCalls>,
}

/// One agent's calls, day by day.
#[derive(Debug, Serialize, Deserialize)]
pub struct AgentCalls {
    /// Tells it from other agents of its name.
    pub id: AgentId,
    /// Its name, with a note if it has been revoked.
    pub name: String,
    /// One number for each of the days.
    pub calls: Vec<u64>,
}

impl AgentCalls {
    /// Its calls over all the days.
    pub fn total(&self) -> u64 {
        self.calls.iter().sum()
    }
}

/// Counts agents' calls on each of the last days.
#[derive(Debug, Serialize, Deserialize)]
pub struct CountCalls {
    /// Only the agents that have had this name.
    pub agent: Option<String>,
    /// Only this very agent.
    pub agent_id: Option<AgentId>,
    /// How many days, ending today.
    pub days: u8,
}

#[async_trait]
impl Command for CountCalls {
    type Output = CallCounts;

    async fn run(self, owner: &Owner) -> Result<CallCounts> {
        let zone = &owner.catalog().await?.settings.time_zone;
        let today = zone.to_datetime(owner.store.now()).date();
        let mut days: Vec<Date> = successors(Some(today), |day| day.yesterday().ok()).take(self.days.into()).collect();
        days.reverse();
        let since = Moment::Day(days.first().copied().unwrap_or(today)).start(zone);
        let whose = Whose { name: self.agent.as_deref(), id: self.agent_id };
        let mut by_id = HashMap::new();
        for (caller, start, calls) in owner.store.calls_by_quarter_hour(whose, since).await? {
            if let Ok(day) = days.binary_search(&zone.to_datetime(start).date()) {
                let id = caller.agent_id;
                let none = || AgentCalls { id, name: caller.label(), calls: vec![0; days.len()] };
                by_id.entry(id).or_insert_with(none).calls[day] += calls;
            }
        }
        let mut agents: Vec<_> = by_id.into_values().collect();
        agents.sort_by_cached_key(|agent| (Reverse(agent.total()), agent.name.clone()));
        Ok(CallCounts { days, agents })
    }
}

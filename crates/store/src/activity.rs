//! The record of agents' tool calls.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{
    Activity, Agent, AgentId, Call, Caller, Cursor, DeadKey, Outcome, Result, choice, fold, random_number,
};

use super::auth::DeadCaller;
use super::row::Row;
use super::sql::{Sql, Word, sql};
use super::{OwnerStore, Store};

/// How long a call stays in the record.
pub(crate) const KEEP: SignedDuration = SignedDuration::from_hours(90 * 24);
const HOUR: SignedDuration = SignedDuration::from_hours(1);

/// Whose calls are wanted. The default is everyone's.
#[derive(Clone, Copy, Default)]
pub struct Whose<'a> {
    /// Every agent that has had this name.
    pub name: Option<&'a str>,
    /// Just this agent.
    pub id: Option<AgentId>,
}

impl Whose<'_> {
    fn condition(self) -> Sql {
        let name = self.name.map_or_else(Sql::default, |name| sql!("AND agent_folded = ?", fold(name)));
        sql!("? ?", name, self.id.map_or_else(Sql::default, |id| sql!("AND agent_id = ?", id)))
    }
}

fn caller_columns() -> Sql {
    sql!("agent_id, agent_name, (SELECT COUNT(*) FROM agents WHERE agents.id = agent_id)")
}

fn read_caller(row: &mut Row) -> Result<Caller> {
    Ok(Caller { agent_id: row.get()?, agent: row.get()?, revoked: row.get::<u64>()? == 0 })
}

impl OwnerStore {
    /// Adds a call to the record.
    pub async fn record(&self, agent: &Agent, call: Call) -> Result<()> {
        self.add_call(agent.id, &agent.name, call, None).await
    }

    /// Adds a request that was refused for its dead key.
    pub async fn record_dead(&self, caller: &DeadCaller, tool: Option<&'static str>) -> Result<()> {
        let call = Call { tool, outcome: Outcome::Blocked, items: 0, changed: false };
        self.add_call(caller.agent, &caller.name, call, Some(caller.cause)).await
    }

    async fn add_call(&self, agent: AgentId, name: &str, call: Call, dead_key: Option<DeadKey>) -> Result<()> {
        let insert = sql!(
            "INSERT INTO activity
                 (id, owner_id, time, agent_id, agent_name, agent_folded, tool, outcome, items, changed, dead_key)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            random_number(),
            self.owner,
            self.now(),
            agent,
            name,
            fold(name),
            call.tool,
            call.outcome.as_str(),
            call.items,
            call.changed,
            dead_key.map(Word)
        );
        self.db.run(insert).await.map(drop)
    }

    /// How many changes count against the agent's hourly limit.
    pub async fn changes_in_last_hour(&self, agent: AgentId) -> Result<u64> {
        let now = self.now();
        let query = sql!(
            "SELECT COUNT(*) FROM activity WHERE agent_id = ? AND changed = 1 AND time > ? AND time < ? AND owner_id + 0 = ?",
            agent,
            now - HOUR,
            now + HOUR,
            self.owner
        );
        self.db.count(query).await
    }

    /// How many of the agent's calls in the last hour were told that the owner has to act.
    pub async fn notices_in_last_hour(&self, agent: AgentId) -> Result<u64> {
        let query = sql!(
            "SELECT COUNT(*) FROM activity WHERE owner_id = ? AND time > ? AND agent_id + 0 = ? AND outcome = ?",
            self.owner,
            self.now() - HOUR,
            agent,
            Outcome::NeedsUserAction.as_str()
        );
        self.db.count(query).await
    }

    /// Each agent, the start of a quarter hour and its calls. Every time zone's day starts on a quarter hour.
    pub async fn calls_by_quarter_hour(
        &self,
        whose: Whose<'_>,
        since: Timestamp,
    ) -> Result<Vec<(Caller, Timestamp, u64)>> {
        let query = sql!(
            "SELECT ?, quarter, calls FROM (
                 SELECT agent_id, agent_name, time / 900000 * 900000 AS quarter, COUNT(*) AS calls FROM activity
                 WHERE owner_id = ? AND time >= ? ? GROUP BY 1, 2, 3
             ) AS counted",
            caller_columns(),
            self.owner,
            since,
            whose.condition()
        );
        self.db.all(query, |row| Ok((read_caller(row)?, row.get()?, row.get()?))).await
    }

    /// The calls from `since` on that come after `before` in the list, which is newest first.
    pub async fn activity(
        &self,
        whose: Whose<'_>,
        since: Option<Timestamp>,
        before: Option<Cursor>,
        limit: usize,
    ) -> Result<Vec<Activity>> {
        let older = |Cursor { date, id }| sql!("AND time <= ? AND (time < ? OR id < ?)", date, date, id);
        let query = sql!(
            "SELECT id, time, ?, tool, outcome, items, dead_key FROM activity WHERE owner_id = ? AND time >= ? ? ?
             ORDER BY time DESC, id DESC LIMIT ?",
            caller_columns(),
            self.owner,
            since.unwrap_or(Timestamp::UNIX_EPOCH),
            whose.condition(),
            before.map_or_else(Sql::default, older),
            limit
        );
        self.db
            .all(query, |row| {
                Ok(Activity {
                    id: format!("{:016x}", row.get::<i64>()?),
                    time: row.get()?,
                    caller: read_caller(row)?,
                    tool: row.maybe()?,
                    outcome: row.get()?,
                    items: row.get()?,
                    dead_key: row.maybe::<String>()?.map(|word| choice("dead_key", &word)).transpose()?,
                })
            })
            .await
    }
}

impl Store {
    pub(super) async fn prune_activity(&self, now: Timestamp) -> Result<()> {
        let delete = sql!("DELETE FROM activity WHERE owner_id IN (SELECT id FROM owners) AND time < ?", now - KEEP);
        self.db.run(delete).await.map(drop)
    }
}

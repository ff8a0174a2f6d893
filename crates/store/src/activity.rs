//! The record of agents' tool calls.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Activity, Agent, AgentId, Call, Result, fold, random_number};

use super::sql::{Sql, sql};
use super::{OwnerStore, Store};

const KEEP: SignedDuration = SignedDuration::from_hours(90 * 24);
const HOUR: SignedDuration = SignedDuration::from_hours(1);

fn only_of(agent: Option<&str>) -> Sql {
    agent.map_or_else(Sql::default, |name| sql!("AND agent_folded = ?", fold(name)))
}

impl OwnerStore {
    /// Adds a call to the record.
    pub async fn record(&self, agent: &Agent, call: Call) -> Result<()> {
        let insert = sql!(
            "INSERT INTO activity (id, owner_id, time, agent_id, agent_name, agent_folded, tool, outcome, items, changed)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            random_number(),
            self.owner,
            self.now(),
            agent.id,
            agent.name,
            fold(&agent.name),
            call.tool,
            call.outcome.as_str(),
            call.items,
            call.changed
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

    /// Each agent's name, the start of a quarter hour and its calls. Every time zone's day starts on a quarter hour.
    pub async fn calls_by_quarter_hour(
        &self,
        agent: Option<&str>,
        since: Timestamp,
    ) -> Result<Vec<(String, Timestamp, u64)>> {
        let query = sql!(
            "SELECT agent_name, time / 900000 * 900000, COUNT(*) FROM activity WHERE owner_id = ? AND time >= ? ?
             GROUP BY 1, 2",
            self.owner,
            since,
            only_of(agent)
        );
        self.db.all(query, |row| Ok((row.get()?, row.get()?, row.get()?))).await
    }

    /// Newest first.
    pub async fn activity(&self, agent: Option<&str>, since: Option<Timestamp>, limit: usize) -> Result<Vec<Activity>> {
        let query = sql!(
            "SELECT id, time, agent_name, tool, outcome, items FROM activity WHERE owner_id = ? AND time >= ? ?
             ORDER BY time DESC LIMIT ?",
            self.owner,
            since.unwrap_or(Timestamp::UNIX_EPOCH),
            only_of(agent),
            limit
        );
        self.db
            .all(query, |row| {
                Ok(Activity {
                    id: format!("{:016x}", row.get::<i64>()?),
                    time: row.get()?,
                    agent: row.get()?,
                    tool: row.maybe()?,
                    outcome: row.get()?,
                    items: row.get()?,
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

//! Plans, and the only ways in which their state changes.

use std::collections::HashMap;

use jiff::SignedDuration;

use super::totals::{can_unsubscribe, sender_columns, sum};
use crate::model::{
    Action, AgentId, Author, Cleaned, Code, Condition, Cursor, EmailId, Error, Grouping, ItemState, MAX_PLAN_EMAILS,
    PLAN_LIFETIME, Plan, PlanId, PlanProgress, PlanState, Result, Settings,
};
use crate::store::sql::{Json, Sql, Word, sql};
use crate::store::{OwnerStore, ROWS_PER_STATEMENT, Store, Tx};

/// How long a plan's list of emails is kept, and so how long it can be undone.
const KEEP_ITEMS: SignedDuration = SignedDuration::from_hours(180 * 24);

pub struct PlanPage {
    pub plans: Vec<Plan>,
    pub next: Option<Cursor>,
}

impl OwnerStore {
    /// An agent sees only the plans that it made.
    fn plans_of(&self, agent: Option<AgentId>) -> Sql {
        sql!("owner_id = ? ?", self.owner, agent.map_or_else(Sql::default, |agent| sql!("AND agent_id = ?", agent)))
    }

    async fn read_plans(&self, condition: Sql, limit: usize) -> Result<Vec<Plan>> {
        let query = sql!(
            "SELECT id, state, action, count, bytes, progress, is_undoing, made_by, created_at, finished_at
             FROM plans WHERE ? ORDER BY created_at DESC, id DESC LIMIT ?",
            condition,
            limit
        );
        let now = self.now();
        self.db
            .all(query, |row| {
                let plan = Plan {
                    id: row.get()?,
                    state: row.word()?,
                    action: row.word()?,
                    count: row.get()?,
                    bytes: row.get()?,
                    progress: row.json()?,
                    undoing: row.get()?,
                    made_by: row.get()?,
                    created: row.get()?,
                    finished: row.maybe()?,
                };
                let has_expired = plan.is_undecided() && plan.created + PLAN_LIFETIME <= now;
                Ok(if has_expired { Plan { state: PlanState::Expired, ..plan } } else { plan })
            })
            .await
    }

    /// The plan with this id, or without one the latest.
    pub async fn plan(&self, typed_id: Option<&str>, agent: Option<AgentId>) -> Result<Plan> {
        let chosen = typed_id.map_or_else(Sql::default, |typed| sql!("AND id = ?", PlanId::parse(typed)));
        let found = self.read_plans(sql!("? ?", self.plans_of(agent), chosen), 1).await?.pop();
        found.ok_or_else(|| Error::not_found("There is no such plan.").remedy("List the plans, or prepare a new one."))
    }

    /// Newest first.
    pub async fn plans(&self, agent: Option<AgentId>, after: Option<Cursor>, limit: usize) -> Result<PlanPage> {
        let after =
            after.map_or_else(Sql::default, |cursor| sql!("AND (created_at, id) < (?, ?)", cursor.date, cursor.id));
        let mut plans = self.read_plans(sql!("? ?", self.plans_of(agent), after), limit.saturating_add(1)).await?;
        let more = plans.len() > limit;
        plans.truncate(limit);
        let next = plans.last().filter(|_| more).map(|plan| Cursor { date: plan.created, id: plan.id.number() });
        Ok(PlanPage { plans, next })
    }

    /// Oldest first.
    pub async fn running_plans(&self) -> Result<Vec<Plan>> {
        let plans = self.read_plans(sql!("owner_id = ? AND state = 'running'", self.owner), usize::MAX).await?;
        Ok(plans.into_iter().rev().collect())
    }

    pub async fn cleaned(&self, agent: Option<AgentId>) -> Result<Cleaned> {
        let query = sql!(
            "SELECT action, progress FROM plans WHERE ? AND state IN ('running', 'applied', 'undone')",
            self.plans_of(agent)
        );
        let mut cleaned = Cleaned::default();
        for (action, progress) in self.db.all(query, |row| Ok((row.word()?, row.json()?))).await? {
            cleaned.add(action, progress);
        }
        Ok(cleaned)
    }

    pub async fn is_entitled(&self) -> Result<bool> {
        Ok(self.db.value(sql!("SELECT entitled FROM owners WHERE id = ?", self.owner)).await?.unwrap_or(false))
    }

    /// The one check before applying or automating, whoever asks.
    pub async fn check_entitled(&self) -> Result<()> {
        let refusal = || {
            Error::new(Code::NotEntitled, "Clean-up is not enabled for this account.")
                .remedy("Ask the operator of this MailTag.")
        };
        self.is_entitled().await?.then_some(()).ok_or_else(refusal)
    }
}

impl Tx {
    /// Freezes the emails that match `chosen`. To unsubscribe it takes one email of each sender, and
    /// `reach` is the mail by which a sender is judged.
    pub async fn draft_plan(
        &self,
        author: Author<'_>,
        action: Action,
        chosen: &Condition,
        reach: (&Condition, Grouping),
    ) -> Result<Plan> {
        let id = self.insert_plan(author, action).await?;
        let emails = match action {
            Action::Archive | Action::Trash => self.matching(chosen),
            Action::Unsubscribe => self.newest_of_each_list(chosen, reach, &self.catalog().await?.settings),
        };
        self.add_items(id, sql!("? ORDER BY date, id LIMIT ?", emails, MAX_PLAN_EMAILS)).await?;
        self.count_items(id).await
    }

    fn newest_of_each_list(
        &self,
        chosen: &Condition,
        (reach, grouping): (&Condition, Grouping),
        settings: &Settings,
    ) -> Sql {
        let senders = sender_columns(grouping);
        let left_before = sql!(
            "EXISTS (SELECT 1 FROM plan_items JOIN plans ON plans.id = plan_id
                 WHERE email_id = emails.id AND action = 'unsubscribe' AND plan_items.state = 'done')"
        );
        let open = sql!(
            "SELECT ? FROM emails WHERE ? GROUP BY ? HAVING ? AND MAX(CASE WHEN ? THEN 1 ELSE 0 END) = 0",
            senders,
            self.matching(reach),
            senders,
            can_unsubscribe(settings),
            left_before
        );
        sql!(
            "id IN (SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY ? ORDER BY date DESC, id) AS place
                 FROM emails WHERE ? AND can_unsubscribe = 1 AND (?) IN (?)) AS ranked WHERE place = 1)",
            senders,
            self.matching(chosen),
            senders,
            open
        )
    }

    /// A run of a rule that the owner has approved. It leaves out mail that any approved plan has dealt with,
    /// so what the owner put back stays.
    pub async fn run_rule(&self, action: Action, emails: &[EmailId]) -> Result<()> {
        let id = self.insert_plan(Author::Rule, action).await?;
        let untouched = sql!(
            "NOT EXISTS (SELECT 1 FROM plan_items JOIN plans ON plans.id = plan_id
                 WHERE email_id = emails.id AND action <> 'unsubscribe' AND plans.state IN ('running', 'applied', 'undone'))"
        );
        for emails in emails.chunks(ROWS_PER_STATEMENT) {
            self.add_items(id, sql!("? AND ?", self.among(emails), untouched)).await?;
        }
        match self.count_items(id).await? {
            plan if plan.count > 0 => self.approve_plan(&plan).await,
            _ => self.db.run(sql!("DELETE FROM plans WHERE id = ?", id)).await.map(drop),
        }
    }

    async fn insert_plan(&self, author: Author<'_>, action: Action) -> Result<PlanId> {
        let id = PlanId::random();
        let agent = if let Author::Agent(agent, _) = author { Some(agent) } else { None };
        // Two plans of one millisecond would leave "the latest" to chance.
        let insert = sql!(
            "INSERT INTO plans (id, owner_id, agent_id, made_by, action, state, progress, created_at)
             VALUES (?, ?, ?, ?, ?, 'draft', ?, ? + (SELECT COUNT(*) FROM plans WHERE ? AND created_at BETWEEN ? AND ?))",
            id,
            self.owner,
            agent,
            author.name(),
            Word(action),
            Json(PlanProgress::default()),
            self.now(),
            self.plans_of(agent),
            self.now(),
            self.now() + SignedDuration::from_secs(1)
        );
        self.db.run(insert).await.map(|_| id)
    }

    async fn add_items(&self, plan: PlanId, emails: Sql) -> Result<()> {
        let insert = sql!(
            "INSERT INTO plan_items (plan_id, email_id, owner_id, mailbox_id, state, was_answered)
             SELECT ?, id, owner_id, mailbox_id, 'pending',
                 CASE WHEN EXISTS (SELECT 1 FROM answered_ids WHERE hash = id_hash AND is_reply_target = 1
                     AND answered_ids.owner_id = emails.owner_id) THEN 1 ELSE is_answered END
             FROM emails WHERE ?",
            plan,
            emails
        );
        self.db.run(insert).await.map(drop)
    }

    async fn count_items(&self, id: PlanId) -> Result<Plan> {
        let totals = sql!(
            "SELECT COUNT(*), ? FROM plan_items JOIN emails ON emails.id = email_id WHERE plan_id = ?",
            sum(sql!("size")),
            id
        );
        self.db.run(sql!("UPDATE plans SET (count, bytes) = (?) WHERE id = ?", totals, id)).await?;
        self.plan(Some(&id.to_string()), None).await
    }

    async fn set_plan(&self, plan: &Plan, state: PlanState, undoing: bool) -> Result<()> {
        let finished =
            matches!(state, PlanState::Applied | PlanState::Undone | PlanState::Rejected).then(|| self.now());
        let update = sql!(
            "UPDATE plans SET state = ?, is_undoing = ?, finished_at = ? WHERE id = ? AND owner_id = ?",
            Word(state),
            undoing,
            finished,
            plan.id,
            self.owner
        );
        self.db.run(update).await.map(drop)
    }

    /// Does nothing if the owner has decided meanwhile.
    pub async fn ask_approval(&self, plan: &Plan) -> Result<()> {
        self.check_entitled().await?;
        let update = sql!(
            "UPDATE plans SET state = 'awaiting_approval' WHERE id = ? AND owner_id = ? AND state = 'draft'",
            plan.id,
            self.owner
        );
        self.db.run(update).await.map(drop)
    }

    /// Only the owner's approval leads here. Approving twice does nothing more.
    pub async fn approve_plan(&self, plan: &Plan) -> Result<()> {
        self.check_entitled().await?;
        plan.check_approvable()?;
        match plan.state {
            PlanState::Rejected => {
                Err(Error::new(Code::NotAllowed, "The plan was rejected.").remedy("Prepare a new one."))
            }
            _ if plan.is_undecided() => self.set_plan(plan, PlanState::Running, false).await,
            _ => Ok(()),
        }
    }

    pub async fn reject_plan(&self, plan: &Plan) -> Result<()> {
        match plan.state {
            PlanState::Rejected | PlanState::Expired => Ok(()),
            _ if plan.is_undecided() => {
                self.remember_verdict(plan, false).await?;
                self.set_plan(plan, PlanState::Rejected, false).await
            }
            _ => Err(Error::new(Code::NotAllowed, "The plan has been approved already.").remedy("Undo it instead.")),
        }
    }

    pub async fn undo_plan(&self, plan: &Plan) -> Result<()> {
        let refuse = |detail: &str| Err(Error::new(Code::NotAllowed, detail));
        match plan.state {
            _ if plan.action == Action::Unsubscribe => refuse("Unsubscribing can't be undone."),
            PlanState::Undone => Ok(()),
            PlanState::Running if plan.undoing => Ok(()),
            PlanState::Running => refuse("The plan is still running. Undo it when it has finished."),
            PlanState::Applied if plan.finished.is_some_and(|end| end + KEEP_ITEMS < self.now()) => {
                refuse("A plan can be undone for 180 days.")
            }
            PlanState::Applied => {
                self.remember_verdict(plan, true).await?;
                self.set_plan(plan, PlanState::Running, true).await
            }
            _ => refuse("The plan was never applied."),
        }
    }

    /// The suggestions grow more careful with these senders.
    async fn remember_verdict(&self, plan: &Plan, undone: bool) -> Result<()> {
        let emails =
            sql!("id IN (SELECT email_id FROM plan_items WHERE plan_id = ? AND state IN ('pending', 'done'))", plan.id);
        let save = sql!(
            "INSERT INTO sender_verdicts (mailbox_id, address, owner_id, undone, rejected)
             SELECT DISTINCT mailbox_id, sender_address, owner_id, ?, ? FROM emails WHERE sender_domain IS NOT NULL AND ?
             ON CONFLICT (mailbox_id, address) DO UPDATE
             SET undone = sender_verdicts.undone + excluded.undone, rejected = sender_verdicts.rejected + excluded.rejected",
            undone,
            !undone,
            emails
        );
        self.db.run(save).await?;
        self.reassess(emails).await
    }

    /// Brings a running plan's progress up to date, and ends it if no email is left to deal with.
    pub async fn settle_plan(&self, id: PlanId) -> Result<()> {
        let Some(plan) = self.read_plans(sql!("id = ? AND state = 'running'", id), 1).await?.pop() else {
            return Ok(());
        };
        let query = sql!("SELECT state, COUNT(*) FROM plan_items WHERE plan_id = ? GROUP BY state", id);
        let counts: HashMap<ItemState, u64> =
            self.db.all(query, |row| Ok((row.word()?, row.get()?))).await?.into_iter().collect();
        let count = |states: &[ItemState]| states.iter().filter_map(|state| counts.get(state)).sum();
        let progress = PlanProgress {
            done: count(&[ItemState::Done, ItemState::Returning, ItemState::Restored, ItemState::Purged]),
            skipped: count(&[ItemState::Skipped]),
            failed: count(&[ItemState::Failed]),
            restored: count(&[ItemState::Restored]),
            purged: count(&[ItemState::Purged]),
        };
        self.db.run(sql!("UPDATE plans SET progress = ? WHERE id = ?", Json(progress), id)).await?;
        match count(&super::items::open_states(&plan)) {
            0 => self.set_plan(&plan, if plan.undoing { PlanState::Undone } else { PlanState::Applied }, false).await,
            _ => Ok(()),
        }
    }
}

impl Store {
    /// Plans that nobody approved lose their lists after a week. A finished plan's totals stay.
    pub(in crate::store) async fn prune_plans(&self) -> Result<()> {
        let now = self.clock.now();
        let old = sql!(
            "SELECT id FROM plans WHERE (state IN ('draft', 'awaiting_approval', 'rejected') AND created_at < ?)
                 OR (action <> 'unsubscribe' AND finished_at < ?)",
            now - PLAN_LIFETIME * 7,
            now - KEEP_ITEMS
        );
        self.db.run(sql!("DELETE FROM plan_items WHERE plan_id IN (?)", old)).await.map(drop)
    }
}

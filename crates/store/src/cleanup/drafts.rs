//! Freezes a list of emails into a plan.

use jiff::SignedDuration;
use mailtag_model::{
    Action, Author, Condition, Effect, EmailId, Grouping, MAX_PLAN_EMAILS, Plan, PlanId, PlanProgress, Result, Settings,
};

use super::Assessable;
use super::senders::{can_unsubscribe, sender_columns};
use crate::rollups::sum;
use crate::row::Row;
use crate::sql::{Json, List, Sql, Word, sql};
use crate::{ROWS_PER_STATEMENT, Tx};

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
        let emails = match action.effect() {
            Effect::Move(_) => self.matching(chosen),
            Effect::Unsubscribe => self.newest_of_each_list(chosen, reach, &self.catalog().await?.settings),
        };
        self.add_items(id, sql!("? ORDER BY date, id LIMIT ?", emails, MAX_PLAN_EMAILS)).await?;
        if action.effect() == Effect::Unsubscribe {
            self.drop_wanted_lists(id, reach).await?;
        }
        self.count_items(id).await
    }

    /// Leaves in the plan only bulk mail that goes unread.
    async fn drop_wanted_lists(&self, plan: PlanId, reach: (&Condition, Grouping)) -> Result<()> {
        let ids: Vec<EmailId> =
            self.db.all(sql!("SELECT email_id FROM plan_items WHERE plan_id = ?", plan), Row::get).await?;
        let catalog = self.catalog().await?;
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            let emails = self.assessable_by_id(ids).await?;
            let habits = self.habits_within(&emails, reach).await?;
            let is_unread_bulk = |email: &Assessable| {
                email
                    .sender
                    .as_ref()
                    .and_then(|sender| habits.get(sender))
                    .is_some_and(|habits| email.may_unsubscribe(habits, &catalog))
            };
            let wanted: Vec<EmailId> =
                emails.iter().filter(|email| !is_unread_bulk(email)).map(|email| email.id).collect();
            self.db
                .run(sql!("DELETE FROM plan_items WHERE plan_id = ? AND email_id IN ?", plan, List(&wanted)))
                .await?;
        }
        Ok(())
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

    /// A run of a rule that the owner has approved. It leaves out mail that another plan has dealt with, or is about to.
    pub async fn run_rule(&self, action: Action, emails: &[EmailId]) -> Result<()> {
        let id = self.insert_plan(Author::Rule, action).await?;
        let untouched = sql!(
            "NOT EXISTS (SELECT 1 FROM plan_items JOIN plans ON plans.id = plan_id
                 WHERE email_id = emails.id AND action IN ? AND (plans.state = 'running' OR plan_items.state NOT IN ('pending', 'failed')))", super::moving_actions()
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
            "INSERT INTO plan_items (plan_id, email_id, owner_id, mailbox_id, state, category_id, was_answered)
             SELECT ?, id, owner_id, mailbox_id, 'pending', category_id,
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
}

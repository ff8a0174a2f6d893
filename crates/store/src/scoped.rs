//! The store as one agent may read it. Every query here carries the grant's predicate.

use std::collections::HashMap;

use mailtag_model::{
    AutomationCandidate, Catalog, CategoryId, Condition, Cursor, Email, EmailId, Field, Page, PlanId, Result, Scope,
    SenderTotal, Spending, Subscription, Total, TrackSizes, Upcoming, UpcomingItem,
};

use super::OwnerStore;
use super::cleanup::{PlanContents, Suggested};

/// Reads of one owner's emails that can't reach beyond one agent's scope. `chosen` only ever narrows a query.
pub struct ScopedStore<'a> {
    store: &'a OwnerStore,
    scope: &'a Scope,
}

impl OwnerStore {
    /// This store as the agent with `scope` may read it.
    pub fn within<'a>(&'a self, scope: &'a Scope) -> ScopedStore<'a> {
        ScopedStore { store: self, scope }
    }
}

impl<'a> ScopedStore<'a> {
    fn catalog(&self) -> &'a Catalog {
        &self.scope.catalog
    }

    /// A page of the agent's emails that match `chosen`, newest first.
    pub async fn emails(&self, chosen: Condition, after: Option<Cursor>, limit: usize) -> Result<Page<Email>> {
        self.store.emails(&self.narrowed(chosen), after, limit).await
    }

    /// The least safe of the agent's emails that match `chosen`, and of those the newest.
    pub async fn email(&self, chosen: Condition) -> Result<Option<Email>> {
        self.store.least_safe_email(&self.narrowed(chosen), self.catalog().settings.safety_check).await
    }

    /// The ids of all the agent's emails that match `chosen`.
    pub async fn email_ids(&self, chosen: Condition) -> Result<Vec<EmailId>> {
        self.store.email_ids(&self.narrowed(chosen)).await
    }

    /// How many emails the agent has in each category, with unsorted mail under `None`.
    pub async fn count_by_category(&self) -> Result<HashMap<Option<CategoryId>, u64>> {
        self.store.count_by_category(&self.narrowed(Condition::ANYTHING)).await
    }

    /// The totals of the amounts in the agent's unflagged emails.
    pub async fn totals(&self, question: &Spending) -> Result<Vec<Total>> {
        let allowed = if self.scope.fields.contains(Field::Amounts) { Condition::ANYTHING } else { Condition::NOTHING };
        let believed = self.narrowed(allowed.and(self.catalog().settings.unflagged()));
        Ok(question.among(&self.store.with_amounts(&believed).await?, self.catalog()))
    }

    /// The first `limit` things that lie ahead, of the kinds that the agent may know, each with its email unless that is
    /// too old for a record. Also tells whether there are more.
    pub async fn upcoming(
        &self,
        mut question: Upcoming,
        limit: usize,
    ) -> Result<(Vec<(UpcomingItem, Option<Email>)>, bool)> {
        question.kinds.retain(|kind| self.scope.fields.contains(kind.field()));
        let believed = self.scope.ahead.and(self.catalog().settings.unflagged());
        let mut items = question.among(&self.store.with_facts_ahead(&believed, &question).await?);
        let has_more = items.len() > limit;
        items.truncate(limit);
        let recent = items.iter().filter(|item| self.scope.gives_record_of(item.date)).map(|item| item.email);
        let emails = self.store.any_emails(&recent.collect::<Vec<_>>()).await?;
        let with_email = |item: UpcomingItem| {
            let email = emails.iter().find(|email| email.id == item.email).cloned();
            (item, email)
        };
        Ok((items.into_iter().map(with_email).collect(), has_more))
    }

    /// What a plan holds of the mail that the agent's totals cover.
    pub async fn plan_contents(&self, plan: PlanId, most_senders: usize) -> Result<PlanContents> {
        self.store.plan_contents(plan, (&self.scope.history, self.scope.senders), most_senders).await
    }

    /// A page of the agent's emails that match `chosen`, each with its clean-up track.
    pub async fn suggestions(&self, chosen: Condition, after: Option<Cursor>, limit: usize) -> Result<Page<Suggested>> {
        self.store.suggestions(&self.narrowed(self.in_history(chosen)), after, limit).await
    }

    /// How many emails that match `chosen` are in the agent's totals, although it gets no record of them.
    pub async fn count_beyond_window(&self, chosen: Condition) -> Result<u64> {
        let all = self.in_history(chosen);
        Ok(self.store.count_emails(&all).await?.saturating_sub(self.store.count_emails(&self.narrowed(all)).await?))
    }

    /// The count and size of each clean-up track, over mail of any age.
    pub async fn track_sizes(&self, chosen: Condition) -> Result<TrackSizes> {
        self.store.track_sizes(&self.in_history(chosen)).await
    }

    /// The senders of the most mail that matches `chosen`, grouped as finely as the agent may see them.
    pub async fn top_senders(&self, chosen: Condition, limit: usize) -> Result<Vec<SenderTotal>> {
        self.store.top_senders(&self.in_history(chosen), self.scope.senders, limit).await
    }

    /// Recurring bulk senders, the busiest first.
    pub async fn subscriptions(&self, skip: usize, limit: usize) -> Result<Vec<Subscription>> {
        self.store.subscriptions(&self.scope.history, self.scope.senders, skip, limit).await
    }

    /// The senders fit for a rule, each with the addresses that its rules would cover.
    pub async fn automation_candidates(&self) -> Result<Vec<(AutomationCandidate, Vec<String>)>> {
        self.store.automation_candidates(&self.scope.history, self.scope.senders).await
    }

    /// `chosen`, narrowed to the mail that the agent's totals and plans cover.
    pub fn in_history(&self, chosen: Condition) -> Condition {
        Condition::All(vec![chosen, self.scope.history.clone()])
    }

    fn narrowed(&self, chosen: Condition) -> Condition {
        Condition::All(vec![chosen, self.scope.emails.clone()])
    }
}

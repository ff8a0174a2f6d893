//! The emails of a plan.

use mailtag_model::{Email, EmailId, Grouping, ItemState, MailboxId, Plan, PlanId, Result, SenderTotal};

use super::senders::{read_sender, sender_columns};
use crate::emails::{columns, read_email};
use crate::rollups::sum;
use crate::row::Row;
use crate::sql::{Json, List, Sql, Word, sql};
use crate::{OwnerStore, ROWS_PER_STATEMENT, Tx};

#[derive(Clone, Debug)]
pub struct Item {
    pub email: EmailId,
    pub fingerprint: i64,
    pub state: ItemState,
    pub was_answered: bool,
    /// The keys of the folder that the plan took it from, and of the one that it put it in.
    pub folders: Option<(String, String)>,
    /// The keys of identical emails that the last move's target held already.
    pub twins_before: Vec<String>,
}

pub struct PlanEntry {
    pub email: Email,
    pub state: ItemState,
}

/// Those whose move is in doubt, and those still to be moved.
pub(super) fn open_states(plan: &Plan) -> [ItemState; 2] {
    if plan.undoing { [ItemState::Returning, ItemState::Done] } else { [ItemState::Moving, ItemState::Pending] }
}

/// Whether a running plan has work in the mailbox of the row in hand.
pub(crate) fn plan_work_in_mailbox() -> Sql {
    sql!(
        "SELECT plans.id FROM plans JOIN plan_items ON plan_id = plans.id
         WHERE plans.owner_id = mailboxes.owner_id AND plans.state = 'running' AND mailbox_id = mailboxes.id
             AND plan_items.state IN ('moving', 'returning', CASE is_undoing WHEN 1 THEN 'done' ELSE 'pending' END) LIMIT 1"
    )
}

impl OwnerStore {
    /// A batch of the plan's work in one mailbox. Moves that are in doubt come first, and alone.
    pub async fn open_items(&self, plan: &Plan, mailbox: MailboxId) -> Result<Vec<Item>> {
        for state in open_states(plan) {
            let query = sql!(
                "SELECT email_id, fingerprint, was_answered, twins_before, origin, destination
                 FROM plan_items JOIN emails ON emails.id = email_id
                 WHERE plan_id = ? AND state = ? AND plan_items.mailbox_id = ? AND plan_items.owner_id = ? LIMIT ?",
                plan.id,
                Word(state),
                mailbox,
                self.owner,
                ROWS_PER_STATEMENT
            );
            let read = |row: &mut Row| {
                Ok(Item {
                    email: row.get()?,
                    fingerprint: row.get()?,
                    was_answered: row.get()?,
                    twins_before: row.maybe_json()?.unwrap_or_default(),
                    folders: row.maybe()?.zip(row.maybe()?),
                    state,
                })
            };
            let items = self.db.all(query, read).await?;
            if !items.is_empty() {
                return Ok(items);
            }
        }
        Ok(Vec::new())
    }

    pub async fn plan_mailboxes(&self, plan: PlanId) -> Result<Vec<MailboxId>> {
        let query =
            sql!("SELECT DISTINCT mailbox_id FROM plan_items WHERE plan_id = ? AND owner_id = ?", plan, self.owner);
        self.db.all(query, Row::get).await
    }

    /// Newest first, those that could not be put back before all others.
    pub async fn plan_entries(&self, plan: PlanId, skip: usize, limit: usize) -> Result<Vec<PlanEntry>> {
        let query = sql!(
            "SELECT item_state, ? FROM emails
             JOIN (SELECT email_id, state AS item_state FROM plan_items WHERE plan_id = ? AND owner_id = ?) AS items ON id = email_id
             ORDER BY item_state <> 'purged', date DESC, id DESC LIMIT ? OFFSET ?",
            columns(),
            plan,
            self.owner,
            limit,
            skip
        );
        self.db.all(query, |row| Ok(PlanEntry { state: row.word()?, email: read_email(row)? })).await
    }

    /// The busiest first.
    pub async fn plan_senders(&self, plan: PlanId) -> Result<Vec<SenderTotal>> {
        let senders = sender_columns(Grouping::Address);
        let query = sql!(
            "SELECT ?, COUNT(*) AS emails, ? FROM plan_items JOIN emails ON id = email_id
             WHERE plan_id = ? AND plan_items.owner_id = ? GROUP BY ? ORDER BY emails DESC, ?",
            senders,
            sum(sql!("1 - is_read")),
            plan,
            self.owner,
            senders,
            senders
        );
        self.db
            .all(query, |row| {
                Ok(SenderTotal { sender: read_sender(row, Grouping::Address)?, count: row.get()?, unread: row.get()? })
            })
            .await
    }
}

impl Tx {
    pub async fn set_items(&self, plan: PlanId, emails: &[EmailId], state: ItemState) -> Result<()> {
        if emails.is_empty() {
            return Ok(());
        }
        self.db
            .run(sql!("UPDATE plan_items SET state = ? WHERE ?", Word(state), self.items(plan, emails)))
            .await
            .map(drop)
    }

    /// Stores each item's state, folders and twins.
    pub async fn save_items(&self, plan: PlanId, items: &[Item]) -> Result<()> {
        for alike in
            items.chunk_by(|a, b| (a.state, &a.folders, &a.twins_before) == (b.state, &b.folders, &b.twins_before))
        {
            let (item, emails): (_, Vec<EmailId>) = (&alike[0], alike.iter().map(|item| item.email).collect());
            let (origin, destination) = item.folders.clone().unzip();
            let update = sql!(
                "UPDATE plan_items SET state = ?, origin = ?, destination = ?, twins_before = ? WHERE ?",
                Word(item.state),
                origin,
                destination,
                Json(&item.twins_before),
                self.items(plan, &emails)
            );
            self.db.run(update).await?;
        }
        Ok(())
    }

    fn items(&self, plan: PlanId, emails: &[EmailId]) -> Sql {
        sql!("plan_id = ? AND email_id IN ? AND owner_id = ?", plan, List(emails), self.owner)
    }
}

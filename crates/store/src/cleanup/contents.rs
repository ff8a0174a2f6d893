//! What a plan holds, in totals.

use std::collections::HashMap;

use mailtag_model::{CategoryId, Condition, Grouping, PlanId, Result, SenderTotal};

use super::senders::{read_sender, sender_columns};
use crate::OwnerStore;
use crate::condition::as_filter;
use crate::rollups::sum;
use crate::row::Row;
use crate::sql::sql;

/// The totals of a plan's emails.
pub struct PlanContents {
    /// The busiest senders first.
    pub senders: Vec<SenderTotal>,
    /// Unsorted mail is under `None`.
    pub categories: HashMap<Option<CategoryId>, u64>,
}

impl OwnerStore {
    /// Counts only the emails that `reach` matches, shown or not.
    pub(crate) async fn plan_contents(
        &self,
        plan: PlanId,
        (reach, grouping): (&Condition, Grouping),
        most_senders: usize,
    ) -> Result<PlanContents> {
        let emails = sql!(
            "emails WHERE id IN (SELECT email_id FROM plan_items WHERE plan_id = ?) AND owner_id + 0 = ? AND ?",
            plan,
            self.owner,
            as_filter(reach)
        );
        let senders = sender_columns(grouping);
        let by_sender = sql!(
            "SELECT ?, COUNT(*) AS total, ? FROM ? AND sender_domain IS NOT NULL GROUP BY ? ORDER BY total DESC, ? LIMIT ?",
            senders,
            sum(sql!("1 - is_read")),
            emails,
            senders,
            senders,
            most_senders
        );
        let total = |row: &mut Row| {
            Ok(SenderTotal { sender: read_sender(row, grouping)?, count: row.get()?, unread: row.get()? })
        };
        let by_category = sql!("SELECT category_id, COUNT(*) FROM ? GROUP BY category_id", emails);
        Ok(PlanContents {
            senders: self.db.all(by_sender, total).await?,
            categories: self.db.all(by_category, |row| Ok((row.maybe()?, row.get()?))).await?.into_iter().collect(),
        })
    }
}

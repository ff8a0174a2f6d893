//! Mends the dates of mail that arrived while the clock was behind.

use jiff::Timestamp;
use mailtag_model::{EmailId, MailboxId, Result};

use super::rollups::Rollup;
use super::sql::sql;
use super::{OwnerStore, ROWS_PER_STATEMENT, Tx};

impl OwnerStore {
    /// Gives each email its provider's arrival time, if the clock has reached that.
    pub async fn mend_dates(&self) -> Result<()> {
        loop {
            let reached = sql!("owner_id = ? AND stated_date <= ?", self.owner, self.now());
            let query = sql!("SELECT id FROM emails WHERE ? LIMIT ?", reached, ROWS_PER_STATEMENT);
            let ids: Vec<EmailId> = self.db.all(query, super::row::Row::get).await?;
            if ids.is_empty() {
                return Ok(());
            }
            let tx = self.begin().await?;
            tx.take_stated_dates(&ids).await?;
            tx.commit().await?;
        }
    }
}

impl Tx {
    /// The date is part of the key of an email's features, so they are taken out and put back.
    async fn take_stated_dates(&self, ids: &[EmailId]) -> Result<()> {
        let emails = sql!("? AND stated_date IS NOT NULL", self.among(ids));
        let query =
            sql!("SELECT id, date, stated_date, ? FROM emails WHERE ?", super::examples::its_features(), emails);
        type Features = (EmailId, Timestamp, Timestamp, Vec<u8>);
        let all: Vec<Features> = self.db.all(query, |row| Ok((row.get()?, row.get()?, row.get()?, row.get()?))).await?;
        let take_out = |(id, date, ..): &Features| {
            sql!("DELETE FROM email_features WHERE owner_id = ? AND date = ? AND email_id = ?", self.owner, date, id)
        };
        let update =
            sql!("UPDATE emails SET date = stated_date, stated_date = NULL, review_at = -stated_date WHERE ?", emails);
        self.update_rollups(Rollup::ALL, &self.among(ids), all.iter().map(take_out).chain([update]).collect()).await?;
        let rows = all.iter().map(|(id, _, date, features)| sql!("(?, ?, ?, ?)", self.owner, date, id, features));
        let into = sql!("INSERT INTO email_features (owner_id, date, email_id, features)");
        self.db.insert(into, rows.collect(), Default::default()).await
    }

    /// Call it when new mail shows that the clock is right. Arrival times that are still ahead are then simply wrong.
    pub async fn drop_stated_dates(&self, mailbox: MailboxId) -> Result<()> {
        let ahead = sql!("owner_id = ? AND stated_date > ? AND mailbox_id + 0 = ?", self.owner, self.now(), mailbox);
        self.db.run(sql!("UPDATE emails SET stated_date = NULL WHERE ?", ahead)).await.map(drop)
    }
}

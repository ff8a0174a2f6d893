//! Lists, counts and look-ups of emails. Each goes through `matching`.

use std::collections::HashMap;

use super::condition::to_sql;
use super::row::Row;
use super::sql::{List, Sql, Word, sql};
use super::{OwnerStore, Tx};
use crate::model::{CategoryId, Condition, Cursor, Email, EmailId, Reason, Result, Verdict};

pub struct Page {
    pub emails: Vec<Email>,
    pub next: Option<Cursor>,
}

impl OwnerStore {
    pub(super) fn matching(&self, condition: &Condition) -> Sql {
        sql!("owner_id = ? AND gone_at IS NULL AND ?", self.owner, to_sql(condition))
    }

    /// Newest first, with one row more than `limit` if there is one.
    pub(super) fn page(&self, columns: Sql, condition: &Condition, after: Option<Cursor>, limit: usize) -> Sql {
        let (after, rows) = (before_cursor(after), limit.saturating_add(1));
        sql!(
            "SELECT ? FROM emails WHERE ? ? ORDER BY date DESC, id DESC LIMIT ?",
            columns,
            after,
            self.matching(condition),
            rows
        )
    }

    /// Newest first.
    pub async fn emails(&self, condition: &Condition, after: Option<Cursor>, limit: usize) -> Result<Page> {
        let query = self.page(columns(), condition, after, limit);
        let mut emails = self.db.all(query, read_email).await?;
        let more = emails.len() > limit;
        emails.truncate(limit);
        Ok(Page { next: emails.last().filter(|_| more).map(Cursor::after), emails })
    }

    /// The least safe, then the newest, so that a forged copy can't hide behind the real email's verdict.
    pub async fn least_safe_email(&self, condition: &Condition, by_safety: bool) -> Result<Option<Email>> {
        let query = sql!(
            "SELECT ? FROM emails WHERE ?
             ORDER BY ? * CASE level WHEN 'dangerous' THEN 3 WHEN 'doubtful' THEN 2 WHEN 'safe' THEN 0 ELSE 1 END DESC,
                 date DESC, id DESC LIMIT 1",
            columns(),
            self.matching(condition),
            by_safety
        );
        self.db.first(query, read_email).await
    }

    pub async fn email_ids(&self, condition: &Condition) -> Result<Vec<EmailId>> {
        self.db.all(sql!("SELECT id FROM emails WHERE ?", self.matching(condition)), Row::get).await
    }

    pub async fn count_emails(&self, condition: &Condition) -> Result<u64> {
        self.db.count(sql!("SELECT COUNT(*) FROM emails WHERE ?", self.matching(condition))).await
    }

    /// Unsorted mail is under `None`.
    pub async fn count_by_category(&self, condition: &Condition) -> Result<HashMap<Option<CategoryId>, u64>> {
        let query = sql!(
            "SELECT category_id, COUNT(*) FROM emails WHERE ? GROUP BY category_id + 0, category_id",
            self.matching(condition)
        );
        Ok(self.db.all(query, |row| Ok((row.maybe()?, row.get()?))).await?.into_iter().collect())
    }
}

impl Tx {
    pub async fn set_done(&self, ids: &[EmailId], done: bool) -> Result<()> {
        for ids in ids.chunks(super::ROWS_PER_STATEMENT) {
            self.db.run(sql!("UPDATE emails SET done = ? WHERE ?", done, self.among(ids))).await?;
            self.reassess(self.among(ids)).await?;
        }
        Ok(())
    }

    pub async fn set_verdict(&self, id: EmailId, verdict: &Verdict) -> Result<()> {
        let update = sql!(
            "UPDATE emails SET (level, score, agent_score, reasons) = (?) WHERE ?",
            verdict_values(Some(verdict)),
            self.among(&[id])
        );
        self.db.run(update).await?;
        self.reassess(self.among(&[id])).await
    }
}

impl OwnerStore {
    /// The sum keeps the planner on the ids, rather than on an index of all this owner's mail.
    pub(super) fn among(&self, ids: &[EmailId]) -> Sql {
        sql!("emails.id IN ? AND emails.owner_id + 0 = ?", List(ids), self.owner)
    }
}

pub(super) fn before_cursor(cursor: Option<Cursor>) -> Sql {
    cursor.map_or_else(Sql::default, |cursor| sql!("(date, id) < (?, ?) AND", cursor.date, cursor.id))
}

pub(super) fn verdict_values(verdict: Option<&Verdict>) -> Sql {
    let reasons = |verdict: &Verdict| verdict.reasons.iter().map(|reason| reason.code()).collect::<Vec<_>>().join(" ");
    sql!(
        "?, ?, ?, ?",
        verdict.map(|verdict| Word(verdict.level)),
        verdict.map(|verdict| verdict.score),
        verdict.map(|verdict| verdict.agent_score),
        verdict.map(reasons)
    )
}

pub(super) fn columns() -> Sql {
    sql!(
        "id, mailbox_id, date, message_id, subject, sender_name, sender_address, sender_domain, category_id,
         labelled_by, is_read, is_answered, done, level, score, agent_score, reasons"
    )
}

pub(super) fn read_email(row: &mut Row) -> Result<Email> {
    Ok(Email {
        id: row.get()?,
        mailbox: row.get()?,
        date: row.get()?,
        message_id: row.maybe()?,
        subject: row.get()?,
        sender_name: row.get()?,
        sender_address: row.maybe()?,
        sender_domain: row.maybe()?,
        category: row.maybe()?,
        labelled_by: row.word()?,
        read: row.get()?,
        answered: row.get()?,
        done: row.get()?,
        verdict: match row.maybe()? {
            None => None,
            Some(Word(level)) => Some(Verdict {
                level,
                score: row.get()?,
                agent_score: row.get()?,
                reasons: row.get::<String>()?.split(' ').filter_map(Reason::from_code).collect(),
            }),
        },
    })
}

//! Totals and lists over the emails that a condition matches.

use futures_util::future::try_join_all;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::model::{
    Condition, Cursor, Email, Grouping, Motive, Result, SenderKey, SenderTotal, Settings, Subscription, Track,
    TrackSize, TrackSizes,
};
use crate::store::OwnerStore;
use crate::store::db::Db;
use crate::store::emails::{columns, read_email};
use crate::store::row::Row;
use crate::store::sql::{Sql, sql};

/// Fewer emails than this are no subscription yet.
const RECURRING: i64 = 3;

pub struct Suggested {
    pub email: Email,
    pub track: Track,
    pub confidence: u8,
    pub motives: Vec<Motive>,
}

/// PostgreSQL would give a decimal.
pub(super) fn sum(of: Sql) -> Sql {
    sql!("CAST(COALESCE(SUM(?), 0) AS BIGINT)", of)
}

pub(super) fn sender_columns(grouping: Grouping) -> Sql {
    match grouping {
        Grouping::Domain => sql!("sender_domain"),
        Grouping::Address => sql!("sender_domain, sender_address"),
    }
}

pub(super) fn read_sender(row: &mut Row, grouping: Grouping) -> Result<SenderKey> {
    Ok(SenderKey {
        sender_domain: row.get()?,
        sender_address: (grouping == Grouping::Address).then(|| row.get()).transpose()?,
    })
}

fn read_total(row: &mut Row, grouping: Grouping) -> Result<SenderTotal> {
    let (sender, count) = (read_sender(row, grouping)?, row.get()?);
    Ok(SenderTotal { sender, count, unread: count - row.get::<u64>()? })
}

/// Over a sender's group: none of its mail is flagged, and some of it says how to leave the list.
pub(super) fn can_unsubscribe(settings: &Settings) -> Sql {
    sql!(
        "MAX(can_unsubscribe) = 1 AND MAX(CASE WHEN level IN ('doubtful', 'dangerous') THEN ? ELSE 0 END) = 0",
        settings.safety_check
    )
}

impl OwnerStore {
    pub async fn track_sizes(&self, condition: &Condition) -> Result<TrackSizes> {
        let size = async |track| {
            let on_track = self.matching(&Condition::All(vec![Condition::Track(track), condition.clone()]));
            let query = sql!("SELECT COUNT(*), ? FROM emails WHERE ?", sum(sql!("size")), on_track);
            let size = self.db.first(query, |row| Ok(TrackSize { count: row.get()?, bytes: row.get()? })).await;
            size.map(Option::unwrap_or_default)
        };
        let (attention, archive, trash) =
            tokio::try_join!(size(Track::Attention), size(Track::Archive), size(Track::Trash))?;
        Ok(TrackSizes { attention, archive, trash })
    }

    /// Newest first. `condition` must choose tracks.
    pub async fn suggestions(
        &self,
        condition: &Condition,
        after: Option<Cursor>,
        limit: usize,
    ) -> Result<(Vec<Suggested>, Option<Cursor>)> {
        let query = self.page(sql!("track, confidence, motives, ?", columns()), condition, after, limit);
        let read = self.db.all(query, |row| {
            let (track, confidence, motives) = (row.word()?, row.get()?, row.get::<String>()?);
            Ok(Suggested {
                track,
                confidence,
                motives: motives.split(' ').filter_map(Motive::from_code).collect(),
                email: read_email(row)?,
            })
        });
        let mut page = read.await?;
        let more = page.len() > limit;
        page.truncate(limit);
        let next = page.last().filter(|_| more).map(|last| Cursor::after(&last.email));
        Ok((page, next))
    }

    pub async fn top_senders(
        &self,
        condition: &Condition,
        grouping: Grouping,
        limit: usize,
    ) -> Result<Vec<SenderTotal>> {
        let senders = sender_columns(grouping);
        let top_of = |domains: Sql| {
            let query = sql!(
                "SELECT ?, COUNT(*) AS emails, ? FROM emails WHERE ? AND ? GROUP BY ? ORDER BY emails DESC, ? LIMIT ?",
                senders,
                sum(sql!("is_read")),
                self.matching(condition),
                domains,
                senders,
                senders,
                limit
            );
            self.db.all(query, move |row| read_total(row, grouping))
        };
        let mut top = try_join_all(self.shares_of_domains().await?.into_iter().map(top_of)).await?.concat();
        top.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.sender.cmp(&b.sender)));
        top.truncate(limit);
        Ok(top)
    }

    /// SQLite runs a query on one core, so the domains are split into two ranges that hold about as much mail.
    /// Where the split falls changes no result.
    async fn shares_of_domains(&self) -> Result<Vec<Sql>> {
        let recent =
            sql!("SELECT sender_domain FROM emails WHERE owner_id = ? ORDER BY date DESC LIMIT 400", self.owner);
        let middle = match self.db {
            Db::Sqlite { .. } => {
                self.db
                    .value::<String>(sql!("SELECT sender_domain FROM (?) ORDER BY 1 LIMIT 1 OFFSET 200", recent))
                    .await?
            }
            _ => None,
        };
        Ok(match middle {
            Some(middle) => vec![sql!("sender_domain < ?", middle), sql!("sender_domain >= ?", middle)],
            None => vec![sql!("sender_domain IS NOT NULL")],
        })
    }

    /// The busiest first.
    pub async fn subscriptions(
        &self,
        condition: &Condition,
        grouping: Grouping,
        skip: usize,
        limit: usize,
    ) -> Result<Vec<Subscription>> {
        let (senders, catalog) = (sender_columns(grouping), self.catalog().await?);
        let query = sql!(
            "SELECT ?, COUNT(*) AS emails, ?, MIN(date), MAX(date), CAST(CASE WHEN ? THEN 1 ELSE 0 END AS BIGINT)
             FROM emails WHERE ? AND kinds & ? <> 0 GROUP BY ? HAVING sender_domain IS NOT NULL AND COUNT(*) >= ?
             ORDER BY emails DESC, ? LIMIT ? OFFSET ?",
            senders,
            sum(sql!("is_read")),
            can_unsubscribe(&catalog.settings),
            self.matching(condition),
            crate::suggest::Traits::BULK,
            senders,
            RECURRING,
            senders,
            limit,
            skip
        );
        // Whole months, so that the rate says nothing of a single email's date.
        let month = |time: Timestamp| {
            let day = TimeZone::UTC.to_datetime(time);
            f64::from(day.year()) * 12.0 + f64::from(day.month())
        };
        self.db
            .all(query, |row| {
                let (total, first, last) = (read_total(row, grouping)?, row.get()?, row.get()?);
                let per_month = (total.count as f64 / (month(last) - month(first) + 1.0) * 10.0).round() / 10.0;
                Ok(Subscription { total, per_month, can_unsubscribe: row.get()? })
            })
            .await
    }
}

//! Totals and lists of the emails that are on a track.

use mailtag_model::{Condition, Cursor, Email, Page, Result, Track, TrackReason, TrackSize, TrackSizes};

use crate::OwnerStore;
use crate::emails::{columns, read_email};
use crate::rollups::{Rollup, sum};
use crate::sql::sql;

/// An email that is on a track.
pub struct Suggested {
    /// The email itself.
    pub email: Email,
    /// What is proposed for it.
    pub track: Track,
    /// From 0 to 100.
    pub confidence: u8,
    /// Why, including the reasons that no agent gets.
    pub reasons: Vec<TrackReason>,
}

impl OwnerStore {
    /// How much of the mail that `condition` matches is on each track.
    pub async fn track_sizes(&self, condition: &Condition) -> Result<TrackSizes> {
        let size = async |track| {
            let (columns, on_track) = (sql!("size"), condition.and(Condition::Track(track)));
            let rows = match Rollup::Track.can_answer(condition) {
                true => self.rollup_rows(Rollup::Track, &columns, &on_track),
                false => self.email_rows(&columns, &on_track),
            };
            let query = sql!("SELECT ?, ? FROM (?) AS counted", sum(sql!("emails")), sum(columns), rows);
            let size = self.db.first(query, |row| Ok(TrackSize { count: row.get()?, bytes: row.get()? })).await;
            size.map(Option::unwrap_or_default)
        };
        Ok(TrackSizes {
            attention: size(Track::Attention).await?,
            archive: size(Track::Archive).await?,
            trash: size(Track::Trash).await?,
        })
    }

    /// Newest first. `condition` must choose tracks.
    pub async fn suggestions(
        &self,
        condition: &Condition,
        after: Option<Cursor>,
        limit: usize,
    ) -> Result<Page<Suggested>> {
        let query = self.page(sql!("track, confidence, motives, ?", columns()), condition, after, limit);
        let read = self.db.all(query, |row| {
            let (track, confidence, reasons) = (row.word()?, row.get()?, row.get::<String>()?);
            Ok(Suggested {
                track,
                confidence,
                reasons: reasons.split(' ').filter_map(TrackReason::from_code).collect(),
                email: read_email(row)?,
            })
        });
        Ok(Page::cut(read.await?, limit, |last| Cursor::after(&last.email)))
    }
}

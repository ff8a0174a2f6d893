//! The owner's questions about the facts in their mail. Flagged mail doesn't count here either.

use async_trait::async_trait;
use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Condition, Fact, Moment, RECORD_AGE, Result, SpendingSpec, Total, UpcomingSpec};
use serde::{Deserialize, Serialize};

use super::emails::EmailRecord;
use super::{Command, Owner};

/// How far outside a range the other emails about an order are looked for.
const MARGIN: SignedDuration = SignedDuration::from_hours(90 * 24);

/// Lists what lies ahead, soonest first.
#[derive(Debug, Default, Serialize, Deserialize, clap::Args)]
pub struct ListUpcoming {
    /// What is wanted.
    #[command(flatten)]
    #[serde(default)]
    pub question: UpcomingSpec,
}

/// One thing that lies ahead.
#[derive(Debug, Serialize, Deserialize)]
pub struct UpcomingRecord {
    /// The latest word on it.
    pub fact: Fact,
    /// The email which gave that.
    pub email: EmailRecord,
}

#[async_trait]
impl Command for ListUpcoming {
    type Output = Vec<UpcomingRecord>;

    async fn run(self, owner: &Owner) -> Result<Vec<UpcomingRecord>> {
        let (store, catalog) = (&owner.store, owner.catalog().await?);
        let question = self.question.resolve(&catalog.settings.time_zone, store.now())?;
        let mut records = Vec::new();
        for item in question.among(&store.with_facts_ahead(&catalog.settings.unflagged(), &question).await?) {
            let email = store.any_email(item.email).await?;
            records.extend(email.map(|email| UpcomingRecord { fact: item.fact, email: owner.show(&email, &catalog) }));
        }
        Ok(records)
    }
}

/// Adds up amounts. Unless told otherwise, it starts 30 days before its end.
#[derive(Debug, Default, Serialize, Deserialize, clap::Args)]
pub struct SumSpending {
    /// What is wanted.
    #[command(flatten)]
    #[serde(default)]
    pub question: SpendingSpec,
}

/// The totals of a range of time.
#[derive(Debug, Serialize, Deserialize)]
pub struct Spent {
    /// Where the range starts.
    pub since: Timestamp,
    /// By week, and then the largest first.
    pub totals: Vec<Total>,
}

#[async_trait]
impl Command for SumSpending {
    type Output = Spent;

    async fn run(self, owner: &Owner) -> Result<Spent> {
        let catalog = owner.catalog().await?;
        let (zone, mut question) = (&catalog.settings.time_zone, self.question.resolve(&catalog)?);
        let end = question.dates.end.min(owner.store.now());
        if self.question.since.is_none() {
            question.dates.start = Moment::Day(zone.to_datetime(end - RECORD_AGE).date()).start(zone);
        }
        let since = question.dates.start;
        let around = [Condition::Since(since - MARGIN), Condition::Before(end + MARGIN), catalog.settings.unflagged()];
        let sources = owner.store.with_amounts(&Condition::All(around.into())).await?;
        Ok(Spent { since, totals: question.among(&sources, &catalog) })
    }
}

//! Which suggestions go into a plan. The caller picks a track and filters, never emails.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, Catalog, Condition, Error, FilterSpec, Result, Track, choice};

#[expect(missing_docs, reason = "comments here would go into help texts or tool schemas")]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct PlanSpec {
    /// archive or trash
    #[arg(long)]
    pub track: String,
    /// Only this mailbox
    #[arg(long, value_name = "NAME")]
    pub mailbox: Option<String>,
    /// Only this category
    #[arg(long, value_name = "NAME")]
    pub category: Option<String>,
    /// Only mail from this domain or its subdomains
    #[arg(long, value_name = "DOMAIN")]
    pub sender_domain: Option<String>,
    /// Only mail older than this many days
    #[arg(long, value_name = "N")]
    pub older_than_days: Option<u16>,
    /// Unsubscribe from the senders instead of moving their mail. That can't be undone
    #[arg(long)]
    #[serde(default)]
    pub unsubscribe: bool,
}

impl PlanSpec {
    /// `blur` may move the age limit back, for a caller who must not single out old emails.
    pub fn resolve(
        &self,
        catalog: &Catalog,
        now: Timestamp,
        blur: impl Fn(Timestamp) -> Timestamp,
    ) -> Result<(Action, Condition)> {
        let track: Track =
            choice("track", &self.track).map_err(|_| Error::invalid("track must be archive or trash."))?;
        let action = Action::for_track(track)?;
        let one = |typed: &Option<String>| typed.clone().map(|typed| vec![typed]);
        let filters = FilterSpec {
            mailboxes: one(&self.mailbox),
            categories: one(&self.category),
            sender_domains: one(&self.sender_domain),
            ..FilterSpec::default()
        };
        let mut chosen = vec![Condition::Track(track), filters.resolve(catalog)?.condition(&catalog.settings, now)];
        chosen.extend(
            self.older_than_days
                .map(|days| Condition::Before(blur(now - SignedDuration::from_hours(24 * i64::from(days))))),
        );
        Ok((if self.unsubscribe { Action::Unsubscribe } else { action }, Condition::All(chosen)))
    }
}

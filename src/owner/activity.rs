use serde::{Deserialize, Serialize};

use super::{Command, Owner, at_most};
use crate::model::{Activity, Moment, Result, duration_as_typed};

#[derive(Clone, Debug, Serialize, Deserialize, clap::Args)]
pub struct ListActivity {
    /// Only this agent's calls
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// From this date or time, or this long ago (2h, 7d)
    #[arg(long, value_name = "WHEN")]
    pub since: Option<String>,
    /// How many, newest first; 0 for all
    #[arg(long, value_name = "N", default_value_t = 50)]
    pub limit: usize,
}

impl Command for ListActivity {
    type Output = Vec<Activity>;

    async fn run(self, owner: &Owner) -> Result<Vec<Activity>> {
        let zone = &owner.catalog().await?.settings.time_zone;
        let start = |typed: &str| match duration_as_typed(typed) {
            Some(ago) => Ok(owner.store.now() - ago),
            None => Moment::parse("since", typed, zone).map(|moment| moment.start(zone)),
        };
        let since = self.since.as_deref().map(start).transpose()?;
        owner.store.activity(self.agent.as_deref(), since, at_most(self.limit)).await
    }
}

//! `mailtag activity`: prints the record of agents' calls.

use std::collections::HashSet;
use std::time::Duration;

use jiff::SignedDuration;
use mailtag_app::owner::activity::ListActivity;
use mailtag_model::{Activity, Result, word};

use super::Session;
use super::output::{self, table, time};

const POLL: Duration = Duration::from_millis(500);
/// Calls are not always stored in the order of their times, so each poll looks this far back.
const OVERLAP: SignedDuration = SignedDuration::from_secs(5);

#[derive(clap::Args)]
pub struct ShowActivity {
    #[command(flatten)]
    list: ListActivity,
    /// Keep printing calls as they happen; with --json, one object a line
    #[arg(long, short)]
    follow: bool,
}

impl ShowActivity {
    pub async fn run(self, session: &Session) -> Result<()> {
        if !self.follow {
            let header = ["TIME", "AGENT", "TOOL", "OUTCOME", "ITEMS"];
            return session.show(self.list, |calls| table(header, calls.iter().map(row), "No calls recorded.")).await;
        }
        let (mut list, mut printed) = (self.list, HashSet::new());
        let mut oldest = None;
        loop {
            let calls = session.call(list.clone()).await?;
            oldest = oldest.or(calls.last().map(|call| call.time));
            for call in calls.iter().rev().filter(|call| !printed.contains(&call.id) && Some(call.time) >= oldest) {
                output::write(&if session.is_json() {
                    serde_json::json!(call).to_string()
                } else {
                    row(call).join("  ")
                })?;
            }
            if let Some(newest) = calls.first() {
                list = ListActivity { since: Some((newest.time - OVERLAP).to_string()), limit: 0, ..list };
            }
            printed = calls.into_iter().map(|call| call.id).collect();
            tokio::time::sleep(POLL).await;
        }
    }
}

fn row(call: &Activity) -> [String; 5] {
    let (no_tool, outcome) = match call.dead_key {
        Some(cause) => ("(none)", format!("{} ({})", call.outcome, word(&cause))),
        None => ("(unknown)", call.outcome.clone()),
    };
    let tool = call.tool.clone().unwrap_or_else(|| no_tool.into());
    [time(call.time), call.caller.label(), tool, outcome, call.items.to_string()]
}

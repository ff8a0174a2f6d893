//! `mailtag daemon`: finds or stops the daemon of this data folder.

use mailtag_model::Result;
use mailtag_platform::config::Paths;
use serde_json::json;

use super::Session;
use super::output::time;
use crate::daemon::Presence;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Say whether the daemon is running
    Status,
    /// Stop the daemon. A client's next call through `mailtag-mcp stdio` starts it again
    Stop,
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        let paths = Paths::find()?;
        match self {
            Self::Status => match Presence::find(&paths)? {
                Some(daemon) => {
                    let mut status = json!(daemon);
                    status["running"] = true.into();
                    let text =
                        format!("Running at {} since {}, as process {}.", daemon.url, time(daemon.started), daemon.pid);
                    session.print(&status, |_| text)
                }
                None => session
                    .print(&json!({"running": false}), |_| "Not running. Start it with `mailtag-mcp serve`.".into()),
            },
            Self::Stop => {
                let stopped = Presence::stop(&paths).await?;
                let text = if stopped { "Stopped." } else { "It was not running." };
                session.print(&json!({"stopped": stopped}), |_| text.into())
            }
        }
    }
}

//! The page that shows agents' calls.

use askama::Template;
use axum::Router;
use axum::routing::get;
use mailtag_app::Engine;
use mailtag_app::owner::activity::{CountCalls, ListActivity};
use mailtag_model::Activity;

use super::chart::Chart;
use super::page::Page;
use super::visit::Visit;
use super::words::Times;

const DAYS: u8 = 14;
const ROWS: usize = 100;

pub fn routes() -> Router<Engine> {
    Router::new().route("/activity", get(show))
}

#[derive(Template)]
#[template(path = "activity.html")]
struct Record {
    agent: Option<String>,
    chart: Chart,
    calls: Vec<Activity>,
    times: Times,
}

/// The badge's class and its word.
fn outcome(call: &Activity) -> (&'static str, &'static str) {
    match call.outcome.as_str() {
        "ok" => ("safe", "Answered"),
        "needs_user_action" => ("doubtful", "Needs you"),
        "transient" => ("doubtful", "Put off"),
        _ => ("dangerous", "Refused"),
    }
}

async fn show(visit: Visit) -> Page {
    let agent = visit.query.owned("agent");
    let counts = visit.run(CountCalls { agent: agent.clone(), days: DAYS }).await?;
    let calls = visit.run(ListActivity { agent: agent.clone(), since: None, limit: ROWS }).await?;
    visit.page("Activity", &Record { agent, chart: Chart::new(counts), calls, times: visit.times().await? })
}

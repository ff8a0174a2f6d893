//! The page that shows agents' calls.

use askama::Template;
use axum::Router;
use axum::routing::get;
use mailtag_app::Engine;
use mailtag_app::owner::activity::{CountCalls, ListActivity};
use mailtag_app::owner::agents::ListAgents;
use mailtag_model::{Activity, AgentId, DeadKey, Error};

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
    /// The plain name of the one agent whose calls these are.
    name: Option<String>,
    chart: Chart,
    calls: Vec<Activity>,
    /// The query of the next page, if the record goes on.
    older: Option<String>,
    /// The query of the first page, unless this is it.
    newest: Option<String>,
    times: Times,
}

/// The badge's class and its word.
fn outcome(call: &Activity) -> (&'static str, &'static str) {
    match (call.dead_key, call.outcome.as_str()) {
        (Some(DeadKey::Revoked), _) => ("dangerous", "Refused: revoked"),
        (Some(DeadKey::Replaced), _) => ("dangerous", "Refused: old key"),
        (Some(DeadKey::Expired), _) => ("dangerous", "Refused: expired"),
        (None, "ok") => ("safe", "Answered"),
        (None, "needs_user_action") => ("doubtful", "Needs you"),
        (None, "transient") => ("doubtful", "Put off"),
        _ => ("dangerous", "Refused"),
    }
}

async fn show(visit: Visit) -> Page {
    let (query, no_agent) = (&visit.query, || Error::not_found("There is no agent at this address."));
    let agent_id = query.given("id").map(|id| AgentId::parse(id).ok_or_else(no_agent)).transpose()?;
    let (agent, before) = (query.owned("agent"), query.owned("before"));
    let counts = visit.run(CountCalls { agent: agent.clone(), agent_id, days: DAYS }).await?;
    let list = ListActivity { agent: agent.clone(), agent_id, since: None, before, limit: ROWS + 1 };
    let mut calls = visit.run(list).await?;
    let newest = query.clone().without("before");
    let older = (calls.len() > ROWS).then(|| newest.clone().with("before", [calls[ROWS - 1].cursor()]).encode());
    calls.truncate(ROWS);
    let agent = match (agent_id, calls.first()) {
        (None, _) => agent,
        (Some(_), Some(call)) => Some(call.caller.label()),
        (Some(id), None) => visit.run(ListAgents).await?.into_iter().find(|one| one.id == id).map(|one| one.name),
    };
    let name = agent.as_ref().and(calls.first()).map(|call| call.caller.agent.clone());
    let newest = query.given("before").map(|_| newest.encode());
    let page = Record { agent, name, chart: Chart::new(counts), calls, older, newest, times: visit.times().await? };
    visit.page("Activity", &page)
}

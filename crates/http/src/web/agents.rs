//! The pages on which the owner makes keys, and edits, previews and revokes agents.

use askama::Template;
use axum::Router;
use axum::routing::{get, post};
use mailtag_app::Engine;
use mailtag_app::auth::is_first_use;
use mailtag_app::owner::agents::{
    AgentRecord, CreateKey, ListAgents, NewKey, Preview, PreviewAgent, RevokeAgent, RotateKey, ShowAgent, UpdateAgent,
};
use mailtag_app::owner::privacy::{self, ListSeen};
use mailtag_model::AgentKind;

use super::forms;
use super::grant::{self, Basis, GrantForm, SeenEmail, Summary};
use super::page::{Page, done, with_status};
use super::visit::{Posted, Visit};
use super::words::{self, Problem, Times};
use crate::oauth::Fields;

const PREVIEW_SIZE: usize = 50;
const RECEIVED_SIZE: usize = 200;

pub fn routes() -> Router<Engine> {
    Router::new()
        .route("/agents", get(list))
        .route("/agents/new", get(async |visit: Visit| form_page(&visit, None, None, None).await).post(create))
        .route("/agents/edit", get(async |visit: Visit| edit_page(&visit, None, None).await).post(update))
        .route("/agents/sample", post(grant::sample))
        .route("/agents/preview", get(preview))
        .route("/agents/seen", get(received))
        .route("/agents/rotate", post(rotate))
        .route("/agents/revoke", post(revoke))
}

#[derive(Template)]
#[template(path = "agents.html")]
struct List {
    agents: Vec<AgentRecord>,
    mcp_url: String,
    safety_check: bool,
    times: Times,
}

#[derive(Template)]
#[template(path = "agent_form.html")]
struct Form<'a> {
    csrf: &'a str,
    /// The page's own path and query.
    address: String,
    /// Lets the page make one key, so that reloading the answer makes no other.
    once: String,
    /// `None` for a new key.
    agent: Option<&'a AgentRecord>,
    grant: GrantForm,
    problem: Option<Problem>,
}

#[derive(Template)]
#[template(path = "agent_key.html")]
struct Key {
    new: NewKey,
}

#[derive(Template)]
#[template(path = "agent_preview.html")]
struct Seen<'a> {
    csrf: &'a str,
    emails: Vec<SeenEmail>,
    json: String,
    preview: Preview,
    safety_check: bool,
    times: Times,
}

#[derive(Template)]
#[template(path = "agent_seen.html")]
struct Received {
    name: String,
    seen: Vec<privacy::Seen>,
    has_more: bool,
    times: Times,
}

async fn list(visit: Visit) -> Page {
    let (agents, times) = (visit.run(ListAgents).await?, visit.times().await?);
    let safety_check = visit.owner.catalog().await?.settings.safety_check;
    visit.page("Agents", &List { agents, mcp_url: visit.engine.config.mcp_url(), safety_check, times })
}

async fn form_page(
    visit: &Visit,
    agent: Option<&AgentRecord>,
    typed: Option<Fields>,
    problem: Option<Problem>,
) -> Page {
    let grant = GrantForm::new(visit, typed, agent.map(Basis::of).unwrap_or_default()).await?;
    let page = Form { csrf: &visit.csrf, address: visit.address(), once: forms::nonce(), agent, grant, problem };
    with_status(page.problem.as_ref(), visit.page(agent.map_or("Create a key", |agent| &agent.name), &page))
}

async fn edit_page(visit: &Visit, typed: Option<Fields>, problem: Option<Problem>) -> Page {
    form_page(visit, Some(&visit.run(ShowAgent { name: visit.name() }).await?), typed, problem).await
}

async fn create(Posted(visit, form): Posted) -> Page {
    let problem = match grant::confirmed(&visit, &form, &Basis::default()).await {
        Ok(Some(_)) if !is_first_use(&visit.engine, form.text("once")).await? => return done("/agents", "sent-before"),
        Ok(Some(grant)) => match visit.run(CreateKey { name: form.text("name").into(), grant }).await {
            Ok(new) => return visit.page("Your new key", &Key { new }),
            Err(error) => Some(error),
        },
        unconfirmed => unconfirmed.err(),
    };
    form_page(&visit, None, Some(form), problem.map(Problem)).await
}

async fn update(Posted(visit, form): Posted) -> Page {
    let basis = Basis::of(&visit.run(ShowAgent { name: visit.name() }).await?);
    let problem = match grant::confirmed(&visit, &form, &basis).await {
        Ok(Some(grant)) => {
            match visit.run(UpdateAgent { name: basis.agent, grant, based_on: Some(basis.revision) }).await {
                Ok(_) => return done("/agents", "saved"),
                Err(error) => Some(error),
            }
        }
        unconfirmed => unconfirmed.err(),
    };
    edit_page(&visit, Some(form), problem.map(Problem)).await
}

async fn preview(visit: Visit) -> Page {
    let preview = visit.run(PreviewAgent { name: visit.name(), limit: PREVIEW_SIZE }).await?;
    let json = preview.emails.first().map(|email| format!("{email:#}")).unwrap_or_default();
    let safety_check = visit.owner.catalog().await?.settings.safety_check;
    let page = Seen {
        csrf: &visit.csrf,
        emails: SeenEmail::all(&preview),
        json,
        preview,
        safety_check,
        times: visit.times().await?,
    };
    visit.page(&format!("What {} sees", page.preview.agent.name), &page)
}

async fn received(visit: Visit) -> Page {
    let limit = if visit.query.has("all", "on") { 0 } else { RECEIVED_SIZE };
    let seen = visit.run(ListSeen { name: visit.name(), limit }).await?;
    let has_more = limit > 0 && seen.len() == limit;
    visit.page("Received mail", &Received { name: visit.name(), seen, has_more, times: visit.times().await? })
}

async fn rotate(Posted(visit, form): Posted) -> Page {
    if !is_first_use(&visit.engine, form.text("once")).await? {
        return done("/agents", "sent-before");
    }
    visit.page("Your new key", &Key { new: visit.run(RotateKey { name: visit.name() }).await? })
}

async fn revoke(Posted(visit, _): Posted) -> Page {
    visit.run(RevokeAgent { name: visit.name() }).await?;
    done("/agents", "revoked")
}

fn names(records: &[serde_json::Value]) -> String {
    let names: Vec<&str> = records.iter().filter_map(|record| record["name"].as_str()).collect();
    if names.is_empty() { "None".into() } else { names.join(", ") }
}

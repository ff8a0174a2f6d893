//! The pages on which the owner makes keys, and edits, previews and revokes agents.

use askama::Template;
use axum::Router;
use axum::routing::{get, post};
use mailtag_app::Engine;
use mailtag_app::owner::agents::{
    AgentRecord, CreateKey, ListAgents, NewKey, Preview, PreviewAgent, RevokeAgent, RotateKey, ShowAgent, UpdateAgent,
};
use mailtag_model::{AgentKind, Change, EmailsSummary, Flagged, Listed, Permissions, Window};

use super::grant::{self, GrantForm, SeenEmail};
use super::page::{Page, done, with_status};
use super::visit::{Posted, Visit};
use super::words::{self, Problem, Times};
use crate::oauth::Fields;

const PREVIEW_SIZE: usize = 50;

pub fn routes() -> Router<Engine> {
    Router::new()
        .route("/agents", get(list))
        .route("/agents/new", get(async |visit: Visit| form_page(&visit, None, None, None).await).post(create))
        .route("/agents/edit", get(async |visit: Visit| edit_page(&visit, None, None).await).post(update))
        .route("/agents/sample", post(grant::sample))
        .route("/agents/preview", get(preview))
        .route("/agents/rotate", post(rotate))
        .route("/agents/revoke", post(revoke))
}

#[derive(Template)]
#[template(path = "agents.html")]
struct List {
    agents: Vec<AgentRecord>,
    mcp_url: String,
    times: Times,
}

#[derive(Template)]
#[template(path = "agent_form.html")]
struct Form<'a> {
    csrf: &'a str,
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
struct Seen {
    emails: Vec<SeenEmail>,
    json: String,
    preview: Preview,
    times: Times,
}

/// A grant in a few labelled phrases.
fn summary(permissions: &Permissions) -> [(&'static str, String); 3] {
    let listed = |names: &[String]| if names.is_empty() { "none left".into() } else { names.join(", ") };
    let emails = match &permissions.emails {
        EmailsSummary::All => "All categories".to_owned(),
        EmailsSummary::Categories(names) => format!("Categories: {}", listed(names)),
        EmailsSummary::Views(names) => format!("Views: {}", listed(names)),
    };
    let mailboxes = match &permissions.mailboxes {
        Listed::All => String::new(),
        Listed::Only(names) => format!(" · mailboxes: {}", listed(names)),
    };
    let window = match permissions.window {
        Window::Month => "last 30 days",
        Window::Week => "last 7 days",
        Window::Today => "today",
        Window::FromNow => "new mail only",
    };
    let flagged = match permissions.flagged {
        Flagged::Show => "flagged mail too",
        Flagged::HideDangerous => "no dangerous mail",
        Flagged::HideDoubtful => "safe mail only",
    };
    let fields = [vec!["Category, date, mailbox, safety"], permissions.fields.names()].concat();
    let changes = [
        (permissions.changes.is_empty() && !permissions.cleanup, "Nothing"),
        (permissions.changes.contains(&Change::Labels), "Labels"),
        (permissions.changes.contains(&Change::Categories), "Categories"),
        (permissions.changes.contains(&Change::Views), "Views"),
        (permissions.cleanup, "Clean-up, with your approval"),
    ];
    let those = |all: &[(bool, &str)]| all.iter().filter(|one| one.0).map(|one| one.1).collect::<Vec<_>>().join(", ");
    [
        ("Mail", format!("{emails}{mailboxes} · {window} · {flagged}")),
        ("Sees", fields.join(", ")),
        ("Changes", those(&changes)),
    ]
}

async fn list(visit: Visit) -> Page {
    let (agents, times) = (visit.run(ListAgents).await?, visit.times().await?);
    visit.page("Agents", &List { agents, mcp_url: visit.engine.config.mcp_url(), times })
}

async fn form_page(
    visit: &Visit,
    agent: Option<&AgentRecord>,
    typed: Option<Fields>,
    problem: Option<Problem>,
) -> Page {
    let grant = GrantForm::new(visit, typed, agent.map(|agent| (agent.name.as_str(), &agent.permissions))).await?;
    let page = Form { csrf: &visit.csrf, agent, grant, problem };
    with_status(page.problem.as_ref(), visit.page(agent.map_or("Create a key", |agent| &agent.name), &page))
}

async fn edit_page(visit: &Visit, typed: Option<Fields>, problem: Option<Problem>) -> Page {
    form_page(visit, Some(&visit.run(ShowAgent { name: visit.name() }).await?), typed, problem).await
}

async fn create(Posted(visit, form): Posted) -> Page {
    if form.has("decision", "preview") {
        return form_page(&visit, None, Some(form), None).await;
    }
    match async { visit.run(CreateKey { name: form.text("name").into(), grant: grant::spec(&form)? }).await }.await {
        Ok(new) => visit.page("Your new key", &Key { new }),
        Err(error) => form_page(&visit, None, Some(form), Some(Problem(error))).await,
    }
}

async fn update(Posted(visit, form): Posted) -> Page {
    if form.has("decision", "preview") {
        return edit_page(&visit, Some(form), None).await;
    }
    match async { visit.run(UpdateAgent { name: visit.name(), grant: grant::spec(&form)? }).await }.await {
        Ok(_) => done("/agents", "saved"),
        Err(error) => edit_page(&visit, Some(form), Some(Problem(error))).await,
    }
}

async fn preview(visit: Visit) -> Page {
    let preview = visit.run(PreviewAgent { name: visit.name(), limit: PREVIEW_SIZE }).await?;
    let json = preview.emails.first().map(|email| format!("{email:#}")).unwrap_or_default();
    let page = Seen { emails: SeenEmail::all(&preview), json, preview, times: visit.times().await? };
    visit.page(&format!("What {} sees", page.preview.agent.name), &page)
}

async fn rotate(Posted(visit, _): Posted) -> Page {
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

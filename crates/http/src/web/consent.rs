//! The page on which the owner lets an app in.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use mailtag_app::Engine;
use mailtag_app::auth::oauth::{Authorization, Destination, approve, earlier_agent};
use mailtag_model::Permissions;

use super::grant::{self, GrantForm};
use super::page::{LeadsElsewhere, Page, standalone, with_status};
use super::visit::{Posted, Visit};
use super::words::Problem;
use crate::oauth::Fields;
use crate::oauth::authorize::{Checked, PATH, Request};

pub fn routes() -> Router<Engine> {
    Router::new().route(PATH, get(ask).post(decide))
}

#[derive(Template)]
#[template(path = "consent.html")]
struct Consent<'a> {
    csrf: &'a str,
    email: &'a str,
    /// The app's query string, which is checked again when the form comes back.
    request: String,
    asked: &'a Authorization,
    /// The host whose document describes the app.
    publisher: Option<String>,
    earlier_name: Option<&'a str>,
    grant: GrantForm,
    problem: Option<Problem>,
}

/// A faulty request is refused even without an owner session, so that nobody types a password for it.
async fn ask(State(engine): State<Engine>, query: Fields, visit: Result<Visit, Response>) -> Page {
    match (Request::check(&engine, &query).await?, visit) {
        (Checked::Refused(response), _) | (_, Err(response)) => Ok(response),
        (Checked::Sound(request), Ok(visit)) => show(&visit, &query, &request, None, None).await,
    }
}

async fn decide(Posted(visit, form): Posted) -> Page {
    let query = Fields::parse(form.text("request").as_bytes());
    let request = match Request::check(&visit.engine, &query).await? {
        Checked::Sound(request) => request,
        Checked::Refused(response) => return Ok(response),
    };
    let (engine, owner) = (&visit.engine, visit.session.owner);
    let problem = match form.text("decision") {
        "deny" => return Ok(request.deny()),
        "allow" => match async { approve(engine, owner, &request.authorization, &grant::spec(&form)?).await }.await {
            Ok(code) => return Ok(request.allow(&code)),
            Err(error) => Some(Problem(error)),
        },
        _ => None,
    };
    show(&visit, &query, &request, Some(form), problem).await
}

async fn show(
    visit: &Visit,
    query: &Fields,
    request: &Request,
    typed: Option<Fields>,
    problem: Option<Problem>,
) -> Page {
    let (asked, catalog) = (&request.authorization, visit.owner.catalog().await?);
    let earlier = earlier_agent(&visit.engine, visit.session.owner, &asked.client).await?;
    let earlier = earlier.map(|agent| (agent.name, Permissions::of(&agent.grant, &catalog)));
    let present = earlier.as_ref().map(|(name, permissions)| (name.as_str(), permissions));
    let page = Consent {
        csrf: &visit.csrf,
        email: &visit.email,
        request: query.encode(),
        asked,
        publisher: url::Url::parse(&asked.client.id).ok().and_then(|url| url.host_str().map(str::to_owned)),
        earlier_name: present.map(|(name, _)| name),
        grant: GrantForm::new(visit, typed, present).await?,
        problem,
    };
    let response = with_status(page.problem.as_ref(), standalone(&format!("Connect {}", asked.client.name), &page))?;
    Ok((axum::Extension(LeadsElsewhere), response).into_response())
}

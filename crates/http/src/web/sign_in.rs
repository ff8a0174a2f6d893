//! The pages that start and end an owner session: by password, by one-time link, or through an external issuer.

use askama::Template;
use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use mailtag_app::Engine;
use mailtag_app::auth::external_oidc::{Attempt, RETURN_PATH};
use mailtag_app::auth::session::{self, LINK_PATH, Session, Ways};
use mailtag_model::{Secret, new_token};

use super::cookies::Cookie;
use super::page::{Page, standalone, with_status};
use super::visit::{self, Posted, check_csrf, csrf_token, local_path};
use super::words::Problem;
use crate::oauth::Fields;

pub fn routes() -> Router<Engine> {
    Router::new()
        .route("/sign-in", get(show).post(by_password))
        .route(LINK_PATH, get(by_link))
        .route("/sign-in/issuer", get(to_issuer))
        .route(RETURN_PATH, get(from_issuer))
        .route("/sign-in/end", post(sign_out))
}

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignIn<'a> {
    ways: Ways,
    form: &'a Fields,
    next: &'a str,
    base_url: String,
    csrf: String,
    problem: Option<Problem>,
}

fn visitor(engine: &Engine, headers: &HeaderMap) -> Option<Secret> {
    Cookie::Visitor.read(&engine.config, headers).map(Secret::new)
}

async fn form_page(engine: &Engine, headers: &HeaderMap, form: &Fields, problem: Option<Problem>) -> Page {
    let (visitor, next) = (visitor(engine, headers).unwrap_or_else(|| new_token("")), local_path(form.text("next")));
    let (ways, base_url) = (session::ways(engine).await?, engine.config.base_url());
    let page = SignIn { ways, form, next, base_url, csrf: csrf_token(&visitor), problem };
    let mut response = with_status(page.problem.as_ref(), standalone("Sign in", &page))?;
    Cookie::Visitor.set(&engine.config, visitor.expose(), &mut response);
    Cookie::Next.set(&engine.config, &Fields::default().with("next", [next]).encode(), &mut response);
    Ok(response)
}

fn enter(engine: &Engine, session: &Session, form: &Fields) -> Response {
    let mut response = Redirect::to(local_path(form.text("next"))).into_response();
    Cookie::Next.set(&engine.config, "", &mut response);
    Cookie::Session.set(&engine.config, session.token.expose(), &mut response);
    response
}

async fn show(State(engine): State<Engine>, headers: HeaderMap, query: Fields) -> Page {
    match visit::session(&engine, &headers).await? {
        Some(session) => Ok(enter(&engine, &session, &query)),
        None => form_page(&engine, &headers, &query, None).await,
    }
}

async fn by_password(State(engine): State<Engine>, headers: HeaderMap, body: Bytes) -> Page {
    let form = Fields::parse(&body);
    check_csrf(visitor(&engine, &headers).as_ref(), &form)?;
    match Session::by_password(&engine, form.text("email"), &form.secret("password")).await {
        Ok(session) => Ok(enter(&engine, &session, &form)),
        Err(error) => form_page(&engine, &headers, &form, Some(Problem(error))).await,
    }
}

fn wanted(engine: &Engine, headers: &HeaderMap) -> Fields {
    Fields::parse(Cookie::Next.read(&engine.config, headers).unwrap_or_default().as_bytes())
}

async fn to_issuer(State(engine): State<Engine>) -> Page {
    let secret = new_token("");
    let mut response = Redirect::to(Attempt::new(&engine, &secret)?.page().await?.as_str()).into_response();
    Cookie::Attempt.set(&engine.config, secret.expose(), &mut response);
    Ok(response)
}

async fn from_issuer(State(engine): State<Engine>, headers: HeaderMap, query: Fields) -> Page {
    // Without the cookie, no state can match.
    let secret = Cookie::Attempt.read(&engine.config, &headers).filter(|secret| !secret.is_empty());
    let (secret, wanted) = (secret.map_or_else(|| new_token(""), Secret::new), wanted(&engine, &headers));
    let mut response = match Attempt::new(&engine, &secret)?.finish(query.text("state"), query.given("code")).await {
        Ok(session) => enter(&engine, &session, &wanted),
        Err(error) => form_page(&engine, &headers, &wanted, Some(Problem(error))).await?,
    };
    Cookie::Attempt.set(&engine.config, "", &mut response);
    Ok(response)
}

async fn by_link(State(engine): State<Engine>, headers: HeaderMap, query: Fields) -> Page {
    let wanted = wanted(&engine, &headers);
    match Session::by_link(&engine, &query.secret("token")).await {
        Ok(session) => Ok(enter(&engine, &session, &wanted)),
        Err(error) => match visit::session(&engine, &headers).await? {
            Some(session) => Ok(enter(&engine, &session, &wanted)),
            None => form_page(&engine, &headers, &wanted, Some(Problem(error))).await,
        },
    }
}

async fn sign_out(Posted(visit, _): Posted) -> Page {
    visit.session.end(&visit.engine).await?;
    let mut response = Redirect::to("/sign-in").into_response();
    Cookie::Session.set(&visit.engine.config, "", &mut response);
    Ok(response)
}

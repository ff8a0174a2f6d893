//! The page of rules, their candidates and protected senders.

use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::routing::{get, post};
use mailtag_app::Engine;
use mailtag_app::owner::cleanup::rules::{
    AddRule, ListCandidates, ListProtected, ListRules, ProtectedSender, SetProtected, SetRule,
};
use mailtag_model::{AutomationCandidate, RULES_PATH, Rule, RuleState, choice, word};

use crate::web::page::{Page, done};
use crate::web::visit::{Posted, Visit};
use crate::web::words;

pub fn routes() -> Router<Engine> {
    Router::new()
        .route(RULES_PATH, get(show).post(add))
        .route("/cleanup/rules/{id}", post(decide))
        .route("/cleanup/protected", post(protect))
}

#[derive(Template)]
#[template(path = "cleanup/rules.html")]
struct Rules<'a> {
    csrf: &'a str,
    rules: Vec<Rule>,
    candidates: Vec<AutomationCandidate>,
    protected: Vec<ProtectedSender>,
}

async fn show(visit: Visit) -> Page {
    let (rules, candidates, protected) =
        (visit.run(ListRules).await?, visit.run(ListCandidates).await?, visit.run(ListProtected).await?);
    visit.page("Rules", &Rules { csrf: &visit.csrf, rules, candidates, protected })
}

async fn add(Posted(visit, form): Posted) -> Page {
    visit.run(AddRule { sender: form.text("sender").into(), track: choice("track", form.text("track"))? }).await?;
    done(RULES_PATH, "saved")
}

async fn decide(Path(rule): Path<String>, Posted(visit, form): Posted) -> Page {
    let state = if form.has("state", "removed") { None } else { Some(choice("state", form.text("state"))?) };
    visit.run(SetRule { rule, state }).await?;
    done(RULES_PATH, if state.is_some() { "saved" } else { "deleted" })
}

async fn protect(Posted(visit, form): Posted) -> Page {
    visit.run(SetProtected { sender: form.text("sender").into(), protected: !form.has("protected", "false") }).await?;
    done(RULES_PATH, "saved")
}

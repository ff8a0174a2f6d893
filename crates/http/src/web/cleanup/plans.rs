//! The list of plans, and the page on which one is approved, stopped or undone.

use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use mailtag_app::Engine;
use mailtag_app::owner::cleanup::plans::{Decide, History, ListPlans, PlanDetails, Prepare, ShowPlan};
use mailtag_model::{Error, ItemState, Plan, PlanSpec, PlanState, choice};

use crate::web::page::Page;
use crate::web::visit::{Posted, Visit};
use crate::web::words::{self, Problem, Times};

const PAGE_SIZE: usize = 50;

pub fn routes() -> Router<Engine> {
    Router::new().route("/cleanup/plans", get(list).post(prepare)).route("/cleanup/plans/{id}", get(show).post(decide))
}

#[derive(Template)]
#[template(path = "cleanup/plans.html")]
struct List {
    history: History,
    times: Times,
}

#[derive(Template)]
#[template(path = "cleanup/plan.html")]
struct Review<'a> {
    csrf: &'a str,
    details: PlanDetails,
    /// Where the next page of its emails starts, if there is one.
    next: Option<usize>,
    times: Times,
}

impl List {
    fn totals(&self) -> [(&'static str, u64); 3] {
        let totals = self.history.totals;
        [("Emails cleaned", totals.cleaned), ("Put back", totals.undone), ("Lists left", totals.unsubscribed)]
    }
}

fn title(plan: &Plan) -> String {
    capitalised(&plan.action.describe(&words::count(&plan.count, plan.action.unit())))
}

fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// The badge's class and its word.
fn state(plan: &Plan) -> (&'static str, &'static str) {
    let class = match plan.state {
        _ if plan.falls_short() => "doubtful",
        PlanState::Applied => "safe",
        PlanState::AwaitingApproval | PlanState::Running => "doubtful",
        PlanState::Draft | PlanState::Undone | PlanState::Rejected | PlanState::Expired | PlanState::Stopped => "",
        PlanState::Failed => "dangerous",
    };
    (class, plan.status())
}

fn problem(plan: &Plan) -> Option<Problem> {
    plan.problem.clone().map(Problem)
}

fn fate(state: &ItemState) -> Option<&'static str> {
    match state {
        ItemState::Skipped => Some("Skipped"),
        ItemState::Failed => Some("Failed"),
        ItemState::Restored => Some("Put back"),
        ItemState::Purged => Some("Not found"),
        _ => None,
    }
}

fn outcomes(plan: &Plan) -> impl Iterator<Item = (String, u64)> {
    let left = Some((plan.left(), "left where they were")).filter(|(left, _)| *left > 0);
    plan.progress.outcomes(plan.action).chain(left).map(|(number, what)| (capitalised(what), number))
}

fn finished_so_far(plan: &Plan) -> (u64, u64) {
    let progress = plan.progress;
    match plan.undoing {
        true => (progress.restored + progress.purged, progress.done),
        false => (progress.done + progress.skipped + progress.failed, plan.count),
    }
}

async fn list(visit: Visit) -> Page {
    let history = visit.run(ListPlans { limit: PAGE_SIZE, cursor: visit.query.owned("cursor") }).await?;
    visit.page("Plans", &List { history, times: visit.times().await? })
}

async fn prepare(Posted(visit, form): Posted) -> Page {
    let days = form.given("older_than_days").map(str::parse).transpose();
    let spec = PlanSpec {
        track: form.text("track").into(),
        mailbox: form.owned("mailbox"),
        category: form.owned("category"),
        sender_domain: form.owned("sender_domain"),
        older_than_days: days.map_err(|_| Error::invalid("The number of days must be a whole number."))?,
        unsubscribe: form.given("unsubscribe").is_some(),
    };
    Ok(Redirect::to(&visit.run(Prepare { spec }).await?.path()).into_response())
}

async fn show(visit: Visit, Path(plan): Path<String>) -> Page {
    let skip = visit.query.text("from").parse::<u32>().unwrap_or(0) as usize;
    let mut details = visit.run(ShowPlan { plan, limit: PAGE_SIZE + 1, skip }).await?;
    let next = (details.emails.len() > PAGE_SIZE).then_some(skip + PAGE_SIZE);
    details.emails.truncate(PAGE_SIZE);
    visit.page(&title(&details.plan), &Review { csrf: &visit.csrf, details, next, times: visit.times().await? })
}

async fn decide(Path(plan): Path<String>, Posted(visit, form): Posted) -> Page {
    let decision = choice("decision", form.text("decision"))?;
    Ok(Redirect::to(&visit.run(Decide { plan, decision }).await?.path()).into_response())
}

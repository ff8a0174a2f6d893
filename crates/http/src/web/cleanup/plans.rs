use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use mailtag_app::Engine;
use mailtag_app::owner::cleanup::plans::{Decide, History, ListPlans, PlanDetails, Prepare, ShowPlan};
use mailtag_model::{Action, Error, ItemState, Plan, PlanProgress, PlanSpec, PlanState, choice};

use crate::web::page::Page;
use crate::web::visit::{Posted, Visit};
use crate::web::words::{self, Times};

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
    match plan.action {
        Action::Archive => format!("Archive {}", words::count(&plan.count, "email")),
        Action::Trash => format!("Move {} to the trash", words::count(&plan.count, "email")),
        Action::Unsubscribe => format!("Unsubscribe from {}", words::count(&plan.count, "sender")),
    }
}

/// The badge's class and its word.
fn state(plan: &Plan) -> (&'static str, &'static str) {
    match plan.state {
        PlanState::Draft => ("", "Draft"),
        PlanState::AwaitingApproval => ("doubtful", "Waiting for you"),
        PlanState::Running => ("doubtful", if plan.undoing { "Putting back" } else { "Running" }),
        PlanState::Applied => ("safe", "Done"),
        PlanState::Undone => ("", "Undone"),
        PlanState::Rejected => ("", "Rejected"),
        PlanState::Expired => ("", "Expired"),
    }
}

fn fate(state: &ItemState) -> Option<&'static str> {
    match state {
        ItemState::Skipped => Some("Skipped"),
        ItemState::Failed => Some("Failed"),
        ItemState::Restored => Some("Put back"),
        ItemState::Purged => Some("Could not be put back"),
        _ => None,
    }
}

fn outcomes(plan: &Plan) -> impl Iterator<Item = (&'static str, u64)> {
    let PlanProgress { done, skipped, failed, restored, purged } = plan.progress;
    let all = [
        ("Done", done),
        ("Skipped", skipped),
        ("Failed", failed),
        ("Put back", restored),
        ("Purged or moved since", purged),
    ];
    all.into_iter().filter(|(_, number)| *number > 0)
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

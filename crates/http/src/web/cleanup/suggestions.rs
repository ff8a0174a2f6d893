//! The page of clean-up suggestions.

use askama::Template;
use axum::Router;
use axum::routing::get;
use mailtag_app::Engine;
use mailtag_app::owner::cleanup::plans::ListPlans;
use mailtag_app::owner::cleanup::suggestions::{ListSuggestions, Suggestions};
use mailtag_app::owner::emails::Listing;
use mailtag_model::{Catalog, PlanState, Track, TrackSize, choice, word};

use crate::web::page::Page;
use crate::web::visit::Visit;
use crate::web::words::{self, Times};

const PAGE_SIZE: usize = 25;

pub fn routes() -> Router<Engine> {
    Router::new().route("/cleanup", get(show))
}

#[derive(Template)]
#[template(path = "cleanup/suggestions.html")]
struct List<'a> {
    csrf: &'a str,
    catalog: &'a Catalog,
    track: Track,
    found: Suggestions,
    plans_waiting: u64,
    times: Times,
}

impl List<'_> {
    fn tracks(&self) -> [(Track, &'static str, TrackSize); 3] {
        let totals = self.found.totals;
        [
            (Track::Trash, "To trash", totals.trash),
            (Track::Archive, "To archive", totals.archive),
            (Track::Attention, "Waiting for you", totals.attention),
        ]
    }
}

async fn show(visit: Visit) -> Page {
    let track = visit.query.given("track").map_or(Ok(Track::Trash), |typed| choice("track", typed))?;
    let listing = Listing { limit: PAGE_SIZE, cursor: visit.query.owned("cursor"), ..Listing::default() };
    let list = ListSuggestions { track: Some(track), listing };
    let (found, history) = (visit.run(list).await?, visit.run(ListPlans { limit: 100, cursor: None }).await?);
    let plans_waiting = history.plans.iter().filter(|plan| plan.state == PlanState::AwaitingApproval).count() as u64;
    let catalog = visit.owner.catalog().await?;
    visit.page(
        "Clean-up",
        &List { csrf: &visit.csrf, catalog: &catalog, track, found, plans_waiting, times: visit.times().await? },
    )
}

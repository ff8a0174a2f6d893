//! The first page: what needs a reply, what is coming up, and what was spent.

use askama::Template;
use axum::Router;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use mailtag_app::Engine;
use mailtag_app::owner::emails::{EmailPage, ListEmails, Listing};
use mailtag_app::owner::facts::{ListUpcoming, SumSpending, UpcomingRecord};
use mailtag_model::{FilterSpec, SpendingSpec};

use super::page::Page;
use super::spending_chart::{SpendingChart, weeks_up_to};
use super::visit::Visit;
use super::words::{self, Times};

const MOST_ROWS: usize = 20;
/// After this, a request has lapsed.
const WAITING_DAYS: u32 = 30;

pub fn routes() -> Router<Engine> {
    Router::new().route("/overview", get(show))
}

#[derive(Template)]
#[template(path = "overview.html")]
struct Overview<'a> {
    csrf: &'a str,
    waiting: EmailPage,
    upcoming: Vec<UpcomingRecord>,
    charts: Vec<SpendingChart>,
    is_scanning: bool,
    times: Times,
}

async fn show(visit: Visit) -> Page {
    let (catalog, times) = (visit.owner.catalog().await?, visit.times().await?);
    if catalog.mailboxes.is_empty() {
        return Ok(Redirect::to("/mail").into_response());
    }
    let filters = FilterSpec { last_days: Some(WAITING_DAYS), ..FilterSpec::default() };
    let listing = Listing { limit: MOST_ROWS, cursor: None, filters };
    let weeks = weeks_up_to(times.zone.to_datetime(times.now).date());
    let question = SpendingSpec {
        since: weeks.first().map(ToString::to_string),
        direction: Some("paid".into()),
        group_by: Some("week".into()),
        ..SpendingSpec::default()
    };
    let page = Overview {
        csrf: &visit.csrf,
        waiting: visit.run(ListEmails { needs_reply: true, listing, ..ListEmails::default() }).await?,
        upcoming: visit.run(ListUpcoming::default()).await?,
        charts: SpendingChart::for_each_currency(&weeks, &visit.run(SumSpending { question }).await?.totals),
        is_scanning: catalog.mailboxes.iter().any(|mailbox| !mailbox.scan_complete),
        times,
    };
    visit.page("Overview", &page)
}

//! The page of top senders and subscriptions.

use askama::Template;
use axum::Router;
use axum::routing::get;
use mailtag_app::Engine;
use mailtag_app::owner::cleanup::suggestions::{ListSubscriptions, TopSenders};
use mailtag_model::{FilterSpec, SenderTotal, Subscription};

use crate::web::page::Page;
use crate::web::visit::Visit;
use crate::web::words;

const PERIODS: [(Option<u32>, &str); 3] = [(None, "All time"), (Some(365), "Last year"), (Some(30), "Last 30 days")];

pub fn routes() -> Router<Engine> {
    Router::new().route("/cleanup/senders", get(show))
}

#[derive(Template)]
#[template(path = "cleanup/senders.html")]
struct Senders<'a> {
    csrf: &'a str,
    last_days: Option<u32>,
    senders: Vec<SenderTotal>,
    subscriptions: Vec<Subscription>,
}

impl Senders<'_> {
    /// As a percentage of the busiest sender's bar.
    fn width(&self, emails: &u64) -> String {
        format!("{:.1}%", 100.0 * *emails as f64 / self.senders.first().map_or(1, |busiest| busiest.count) as f64)
    }
}

async fn show(visit: Visit) -> Page {
    let last_days = visit.query.text("days").parse().ok();
    let senders = visit
        .run(TopSenders { by_domain: false, limit: 15, filters: FilterSpec { last_days, ..FilterSpec::default() } })
        .await?;
    let subscriptions = visit.run(ListSubscriptions { limit: 50 }).await?;
    visit.page("Senders", &Senders { csrf: &visit.csrf, last_days, senders, subscriptions })
}

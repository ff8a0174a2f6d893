//! The `/metrics` page, in the OpenMetrics format that Prometheus reads. Every label is one of a few fixed words, so
//! none can name a person.

use std::sync::atomic::AtomicU64;
use std::time::Instant;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::Response;
use axum::routing::get;
use mailtag_app::Engine;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
/// Upper bounds, in seconds.
const BUCKETS: [f64; 9] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0];

type Label<T> = [(&'static str, T); 1];

/// What this replica has counted since it started. Clones share the counts.
#[derive(Clone)]
pub struct Metrics {
    requests: Family<(Label<&'static str>, Label<u16>), Counter>,
    seconds: Family<Label<&'static str>, Histogram>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self { requests: Family::default(), seconds: Family::new_with_constructor(|| Histogram::new(BUCKETS)) }
    }
}

/// Middleware that counts and times each request.
pub async fn measure(State(metrics): State<Metrics>, request: Request, next: Next) -> Response {
    let first = request.uri().path().split('/').nth(1);
    let area = ["mcp", "oauth", "api"].into_iter().find(|area| first == Some(area)).unwrap_or("web");
    let (begun, response) = (Instant::now(), next.run(request).await);
    let (seconds, status) = (begun.elapsed().as_secs_f64(), response.status().as_u16());
    tracing::debug!(area, status, seconds, "answered");
    metrics.requests.get_or_create(&([("area", area)], [("status", status)])).inc();
    metrics.seconds.get_or_create(&[("area", area)]).observe(seconds);
    response
}

impl Metrics {
    /// Serves `/metrics`. The installation's totals are read from the database at each scrape.
    pub fn routes(self, engine: Engine) -> Router {
        let page = async move || {
            let mut registry = Registry::with_prefix("mailtag");
            registry.register("requests", "Requests that this replica answered", self.requests);
            registry.register("request_seconds", "How long they took", self.seconds);
            register_totals(&mut registry, &engine).await;
            let mut text = String::new();
            encode(&mut text, &registry).expect("a string takes any text");
            ([(CONTENT_TYPE, OPEN_METRICS)], text)
        };
        Router::new().route("/metrics", get(page))
    }
}

async fn register_totals(registry: &mut Registry, engine: &Engine) {
    let census = engine.census().await;
    registry.register("database_up", "Whether the database answers", ConstGauge::new(u64::from(census.is_ok())));
    let Ok(census) = census else { return };
    for (name, help, value) in [
        ("replicas", "Replicas that are running", census.replicas),
        ("users", "Invited users", census.users),
        ("agents", "Agents of all users", census.agents),
        ("watched_mailboxes", "Mailboxes that this replica keeps in sync", census.watched),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    for (name, help, label, counts) in [
        ("mailboxes", "Mailboxes of all users", "state", census.mailboxes_by_state),
        ("outbox", "Labels, checks and webhooks that are waiting", "kind", census.outbox_by_kind),
    ] {
        let gauges = Family::<Label<String>, Gauge<u64, AtomicU64>>::default();
        for (word, count) in counts {
            gauges.get_or_create(&[(label, word)]).set(count);
        }
        registry.register(name, help, gauges);
    }
}

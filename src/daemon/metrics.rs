//! Figures in Prometheus's text format. Every label is one of a few fixed words, so none can name a person.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::Response;
use axum::routing::get;
use mailtag_app::Engine;

const BUCKETS: [f64; 10] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0, f64::INFINITY];

#[derive(Clone, Default)]
pub struct Metrics(Arc<Mutex<BTreeMap<&'static str, Requests>>>);

#[derive(Default)]
struct Requests {
    by_status: BTreeMap<u16, u64>,
    within: [u64; BUCKETS.len()],
    seconds: f64,
}

pub async fn measure(State(metrics): State<Metrics>, request: Request, next: Next) -> Response {
    let first = request.uri().path().split('/').nth(1);
    let area = ["mcp", "oauth", "api"].into_iter().find(|area| first == Some(area)).unwrap_or("web");
    let (begun, response) = (Instant::now(), next.run(request).await);
    let (seconds, status) = (begun.elapsed().as_secs_f64(), response.status().as_u16());
    tracing::debug!(area, status, seconds, "answered");
    let mut areas = metrics.areas();
    let requests = areas.entry(area).or_default();
    *requests.by_status.entry(status).or_default() += 1;
    requests.seconds += seconds;
    requests.within.iter_mut().zip(BUCKETS).for_each(|(count, bound)| *count += u64::from(seconds <= bound));
    response
}

fn family(name: &str, kind: &str, help: &str, samples: impl IntoIterator<Item = String>) -> String {
    let samples: String = samples.into_iter().map(|sample| format!("mailtag_{name}{sample}\n")).collect();
    format!("# HELP mailtag_{name} {help}\n# TYPE mailtag_{name} {kind}\n{samples}")
}

impl Metrics {
    fn areas(&self) -> MutexGuard<'_, BTreeMap<&'static str, Requests>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn routes(self, engine: Engine) -> Router {
        let page = async move || {
            let totals = totals(&engine).await;
            ([(CONTENT_TYPE, "text/plain; version=0.0.4")], self.requests() + &totals)
        };
        Router::new().route("/metrics", get(page))
    }

    fn requests(&self) -> String {
        let (mut counts, mut times) = (Vec::new(), Vec::new());
        for (area, Requests { by_status, within, seconds }) in self.areas().iter() {
            counts.extend(
                by_status.iter().map(|(status, count)| format!(r#"{{area="{area}",status="{status}"}} {count}"#)),
            );
            for (bound, count) in BUCKETS.iter().zip(within) {
                times.push(format!(
                    r#"_bucket{{area="{area}",le="{}"}} {count}"#,
                    bound.to_string().replace("inf", "+Inf")
                ));
            }
            times.push(format!(r#"_sum{{area="{area}"}} {seconds}"#));
            times.push(format!(r#"_count{{area="{area}"}} {}"#, by_status.values().sum::<u64>()));
        }
        family("requests_total", "counter", "Requests that this replica answered.", counts)
            + &family("request_seconds", "histogram", "How long they took.", times)
    }
}

async fn totals(engine: &Engine) -> String {
    let gauge = |name, help, value: u64| family(name, "gauge", help, [format!(" {value}")]);
    let split = |name, help, label: &str, values: &[(String, u64)]| {
        family(name, "gauge", help, values.iter().map(|(word, count)| format!(r#"{{{label}="{word}"}} {count}"#)))
    };
    let census = engine.census().await;
    let up = gauge("database_up", "Whether the database answers.", census.is_ok().into());
    let Ok(census) = census else { return up };
    [
        up,
        gauge("replicas", "Replicas that are running.", census.replicas),
        gauge("users", "Invited users.", census.users),
        gauge("agents", "Agents of all users.", census.agents),
        gauge("watched_mailboxes", "Mailboxes that this replica keeps in sync.", census.watched),
        split("mailboxes", "Mailboxes of all users.", "state", &census.mailboxes_by_state),
        split("outbox", "Labels, checks and webhooks that are waiting.", "kind", &census.outbox_by_kind),
    ]
    .concat()
}

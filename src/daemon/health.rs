//! `/healthz` and `/readyz`, for probes, which may send any Host.

use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;
use mailtag_app::Engine;
use tokio_util::sync::CancellationToken;

const TIMEOUT: Duration = Duration::from_secs(2);

/// Readiness fails once `draining` is cancelled, and while the database is away.
pub fn routes(engine: Engine, draining: CancellationToken) -> Router {
    let ready = async move || {
        if draining.is_cancelled() {
            return (StatusCode::SERVICE_UNAVAILABLE, "stopping\n");
        }
        match tokio::time::timeout(TIMEOUT, engine.store.installation()).await {
            Ok(Ok(_)) => (StatusCode::OK, "ready\n"),
            _ => (StatusCode::SERVICE_UNAVAILABLE, "no database\n"),
        }
    };
    Router::new().route("/healthz", get("ok\n")).route("/readyz", get(ready))
}

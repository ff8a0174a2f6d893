//! Refuses requests made under another name, which is how a web page reaches a local port by DNS rebinding.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::HOST;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use mailtag_app::Engine;
use mailtag_platform::config::{Config, is_loopback};
use url::Url;

/// Middleware that lets through only loopback names and the public URL's host.
pub async fn refuse_foreign(State(engine): State<Engine>, request: Request, next: Next) -> Response {
    match request.headers().get(HOST).and_then(|host| host.to_str().ok()) {
        Some(host) if is_ours(host, &engine.config) => next.run(request).await,
        _ => (StatusCode::FORBIDDEN, "MailTag doesn't answer to this host name. See MAILTAG_PUBLIC_URL.\n")
            .into_response(),
    }
}

fn is_ours(host: &str, config: &Config) -> bool {
    let url = Url::parse(&format!("http://{host}")).ok().filter(|_| !host.contains(['@', '/', '\\', '#', '?']));
    url.is_some_and(|url| {
        is_loopback(&url) || config.public_url.as_ref().is_some_and(|public| public.host() == url.host())
    })
}

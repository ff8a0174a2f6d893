//! The OAuth 2.1 server's endpoints. The consent page, which is `/oauth/authorize`, is part of the web app.

pub(crate) mod authorize;
mod discovery;
mod fields;
mod refusal;
mod register;
mod token;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request};
use axum::http::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL,
};
use axum::http::{Method, StatusCode};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use mailtag_app::Engine;

pub use self::fields::Fields;

const SCOPE: &str = "mcp";
const GRANT_TYPES: [&str; 2] = ["authorization_code", "refresh_token"];
const MAX_BODY_BYTES: usize = 64 * 1024;

/// The discovery documents, and unless an external issuer gives the tokens, registration, tokens and revocation.
pub fn routes(engine: Engine) -> Router {
    let built_in = Router::new()
        .route("/.well-known/oauth-authorization-server", get(discovery::server))
        .route("/oauth/register", post(register::register))
        .route("/oauth/token", post(token::token))
        .route("/oauth/revoke", post(token::revoke));
    (if engine.issuer.is_none() { built_in } else { Router::new() })
        .route("/.well-known/oauth-protected-resource", get(discovery::resource))
        .route("/.well-known/oauth-protected-resource/mcp", get(discovery::resource))
        .route_layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .route_layer(from_fn(open_to_any_page))
        .with_state(engine)
}

/// None of these endpoints takes a cookie, so a page on any origin may call them.
async fn open_to_any_page(request: Request, next: Next) -> Response {
    let response = match *request.method() {
        Method::OPTIONS => StatusCode::NO_CONTENT.into_response(),
        _ => next.run(request).await,
    };
    let headers = [
        (ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (ACCESS_CONTROL_ALLOW_METHODS, "GET, POST"),
        (ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type, mcp-protocol-version, *"),
        (CACHE_CONTROL, "no-store"),
    ];
    (headers, response).into_response()
}

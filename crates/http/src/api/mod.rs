//! The owner API, which `mailtag` speaks after `mailtag login`. It takes no cookie and no agent's token.

pub mod client;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, RequestExt, Router};
use mailtag_app::Engine;
use mailtag_app::auth::terminal;
use mailtag_app::owner::Owner;
use mailtag_app::owner::registry::{self, Answer};
use mailtag_model::{Code, Error, Secret};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::mcp::bearer;

const MAX_BODY_BYTES: usize = 256 * 1024;
/// The command takes the owner's password, and came without.
const NEEDS_PASSWORD: StatusCode = StatusCode::PRECONDITION_REQUIRED;

#[derive(Serialize, Deserialize)]
struct Call {
    #[serde(default)]
    command: Value,
    password: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Redemption {
    code: String,
    verifier: String,
}

#[derive(Serialize, Deserialize)]
struct LoggedIn {
    token: String,
    email: String,
}

/// The paths below `/api`.
pub fn routes(engine: Engine) -> Router {
    Router::new()
        .route("/api/login", post(log_in))
        .route("/api/logout", post(log_out))
        .route("/api/commands/{name}", post(run))
        .route_layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(engine)
}

struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut error = self.0;
        // The cause is the operator's business, and may name paths and hosts.
        if error.code == Code::Unavailable {
            tracing::error!("a command failed: {error}");
            error = Error::unavailable("The server could not do that just now.").remedy("Try again shortly.");
        }
        (StatusCode::from_u16(error.code.http_status()).unwrap_or_default(), Json(error)).into_response()
    }
}

async fn read<T: DeserializeOwned>(request: Request) -> Result<T, Error> {
    let body: Bytes = request.extract().await.map_err(|_| Error::invalid("A request may be at most 256 KiB."))?;
    // No real value has a NUL, and PostgreSQL would refuse to compare one.
    let has_nul = String::from_utf8_lossy(&body).replace(r"\\", "").contains(r"\u0000");
    serde_json::from_slice(&body)
        .ok()
        .filter(|_| !has_nul)
        .ok_or_else(|| Error::invalid("The request is not well formed."))
}

fn private(value: impl Serialize) -> Response {
    ([(CACHE_CONTROL, "no-store")], Json(value)).into_response()
}

async fn run(State(engine): State<Engine>, Path(name): Path<String>, request: Request) -> Result<Response, Failure> {
    let owner = Owner::remote(&engine, terminal::owner_of(&engine, bearer(request.headers())).await?);
    let Call { command, password } = read(request).await?;
    Ok(match registry::answer(&owner, &name, command, password.map(Secret::new)).await? {
        Answer::Done(output) => private(output),
        Answer::NeedsPassword => NEEDS_PASSWORD.into_response(),
    })
}

async fn log_in(State(engine): State<Engine>, request: Request) -> Result<Response, Failure> {
    let Redemption { code, verifier } = read(request).await?;
    let (token, email) = terminal::redeem(&engine, &Secret::new(code), &verifier).await?;
    Ok(private(LoggedIn { token: token.expose().into(), email }))
}

async fn log_out(State(engine): State<Engine>, headers: HeaderMap) -> Result<Response, Failure> {
    Ok(private(terminal::end(&engine, bearer(&headers)).await?))
}

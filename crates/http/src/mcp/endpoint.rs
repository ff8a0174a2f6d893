//! `/mcp`: who may call, how often and how large, before rmcp sees the request.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{
    ACCEPT, ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
    ACCESS_CONTROL_EXPOSE_HEADERS, AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, HOST, ORIGIN, RETRY_AFTER, VARY,
    WWW_AUTHENTICATE,
};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use mailtag_app::Engine;
use mailtag_app::agent::Scoped;
use mailtag_app::auth::{Admission, admit_agent};
use mailtag_model::{Error, Outcome, Secret};
use mailtag_platform::config::Config;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::{Value, json};

use super::server::Server;
use super::tools;

/// The size of the largest message that the endpoint reads.
pub const MAX_BODY_BYTES: usize = 1024 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const REFUSED: i32 = -32000;

struct Endpoint {
    engine: Engine,
    service: StreamableHttpService<Server, NeverSessionManager>,
}

/// The path `/mcp`, with and without a slash at its end.
pub fn routes(engine: Engine) -> Router {
    // The daemon checks the Host of every route.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts();
    let service = StreamableHttpService::new(|| Ok(Server), Arc::default(), config);
    Router::new()
        .route("/mcp", post(handle))
        .route("/mcp/", post(handle))
        .route_layer(from_fn_with_state(engine.clone(), share_with_listed_origins))
        .with_state(Arc::new(Endpoint { engine, service }))
}

/// A JSON-RPC error in reply to the request with `id`.
pub fn rpc_error(id: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

struct Refusal(StatusCode, i32, String);

impl Refusal {
    fn to(self, id: &Value) -> Response {
        (self.0, Json(rpc_error(id, self.1, &self.2))).into_response()
    }
}

async fn handle(State(endpoint): State<Arc<Endpoint>>, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    let config = &endpoint.engine.config;
    if !origin_is_allowed(&parts.headers, config) {
        return Refusal(StatusCode::FORBIDDEN, REFUSED, "This origin may not call MailTag.".into()).to(&Value::Null);
    }
    let admission = match bearer(&parts.headers) {
        Some(token) => admit_agent(&endpoint.engine, &token).await,
        None => Ok(Admission::Refused),
    };
    match admission {
        Ok(Admission::Allowed(agent)) => match read_message(&parts, body).await {
            Ok((bytes, message)) => endpoint.serve(parts, bytes, &message, Arc::new(agent)).await,
            Err(refusal) => refusal.to(&Value::Null),
        },
        Ok(Admission::TooFast { retry_after_seconds, record_with }) => {
            let message = read_message(&parts, body).await.map(|(_, message)| message).unwrap_or_default();
            if let Some(agent) = record_with
                && let Err(error) = record_refusal(&agent, &message, Outcome::Transient).await
            {
                return unavailable(&error, &message["id"]);
            }
            let limit = config.requests_per_minute;
            let text =
                format!("This agent may make {limit} requests a minute. Try again in {retry_after_seconds} seconds.");
            (
                [(RETRY_AFTER, retry_after_seconds)],
                Refusal(StatusCode::TOO_MANY_REQUESTS, REFUSED, text).to(&message["id"]),
            )
                .into_response()
        }
        Ok(Admission::Dead(attempt)) => {
            let message = read_message(&parts, body).await.map(|(_, message)| message).unwrap_or_default();
            let tool = message["params"]["name"].as_str().filter(|_| message["method"] == "tools/call");
            if let Err(error) = attempt.record(tool.and_then(tools::find).map(|tool| tool.name)).await {
                tracing::error!("a refused request could not be recorded: {error}");
            }
            unauthorized(&parts.headers, config)
        }
        Ok(Admission::Refused) => unauthorized(&parts.headers, config),
        Err(error) => unavailable(&error, &Value::Null),
    }
}

impl Endpoint {
    async fn serve(&self, mut parts: Parts, bytes: Bytes, message: &Value, agent: Arc<Scoped>) -> Response {
        // Replies are always JSON, so whatever `curl` accepts will do.
        parts.headers.insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        parts.extensions.insert(agent.clone());
        let response = self.service.handle(Request::from_parts(parts, Body::from(bytes))).await.map(Body::new);
        if let Err(error) = record_refusal(&agent, message, Outcome::Blocked).await {
            return unavailable(&error, &message["id"]);
        }
        let is_json =
            response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"));
        match (response.status().is_success(), is_json) {
            (true, true) if message["method"] == "tools/list" => raise_security_schemes(response).await,
            (false, false) => {
                let status = response.status();
                let text = to_bytes(response.into_body(), MAX_BODY_BYTES).await.unwrap_or_default();
                Refusal(status, INVALID_REQUEST, String::from_utf8_lossy(&text).into()).to(&message["id"])
            }
            _ => response,
        }
    }
}

/// A tool call that never reached its tool is recorded too.
async fn record_refusal(agent: &Scoped, message: &Value, outcome: Outcome) -> Result<(), Error> {
    if message["method"] != "tools/call" {
        return Ok(());
    }
    let tool = message["params"]["name"].as_str().and_then(tools::find);
    agent.record(tool.map(|tool| tool.name), outcome, 0).await
}

fn origin_is_allowed(headers: &HeaderMap, config: &Config) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default().to_ascii_lowercase();
    let host = headers.get(HOST).and_then(|host| host.to_str().ok());
    let is_own_host = !config.is_public() && origin.strip_prefix("http://").is_some_and(|rest| Some(rest) == host);
    is_own_host || origin == config.base_url() || config.allowed_origins.contains(&origin)
}

/// CORS, for the web pages that the operator lists and no others.
async fn share_with_listed_origins(State(engine): State<Engine>, request: Request, next: Next) -> Response {
    let is_listed = |origin: &&HeaderValue| engine.config.allowed_origins.iter().any(|listed| listed == *origin);
    let Some(origin) = request.headers().get(ORIGIN).filter(is_listed).cloned() else { return next.run(request).await };
    let response = match *request.method() {
        Method::OPTIONS => StatusCode::NO_CONTENT.into_response(),
        _ => next.run(request).await,
    };
    let sharing = [
        (ACCESS_CONTROL_ALLOW_METHODS, "POST"),
        (ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type, mcp-protocol-version, mcp-method, mcp-name, *"),
        (ACCESS_CONTROL_EXPOSE_HEADERS, "www-authenticate, retry-after"),
        (VARY, "origin"),
    ];
    ([(ACCESS_CONTROL_ALLOW_ORIGIN, origin)], sharing, response).into_response()
}

pub fn bearer(headers: &HeaderMap) -> Option<Secret> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.trim().split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Secret::new(token.trim()))
}

/// A 401, whose challenge leads an OAuth client to the authorisation server (RFC 9728, section 5.1).
fn unauthorized(headers: &HeaderMap, config: &Config) -> Response {
    let base = config.base_url_as_asked(headers.get(HOST).and_then(|host| host.to_str().ok()));
    let metadata = format!(r#"resource_metadata="{base}/.well-known/oauth-protected-resource/mcp", scope="mcp""#);
    let error = if headers.contains_key(AUTHORIZATION) { r#", error="invalid_token""# } else { "" };
    let text = "The key or token is missing, wrong, expired or revoked. Sign in again, or have the owner make a key \
                with `mailtag keys create`.";
    let refusal = Refusal(StatusCode::UNAUTHORIZED, REFUSED, text.into()).to(&Value::Null);
    ([(WWW_AUTHENTICATE, format!(r#"Bearer realm="mailtag", {metadata}{error}"#))], refusal).into_response()
}

fn unavailable(error: &Error, id: &Value) -> Response {
    tracing::error!("a request failed: {error}");
    let text = "MailTag could not answer just now. Try again shortly.";
    ([(RETRY_AFTER, 2)], Refusal(StatusCode::SERVICE_UNAVAILABLE, REFUSED, text.into()).to(id)).into_response()
}

async fn read_message(parts: &Parts, body: Body) -> Result<(Bytes, Value), Refusal> {
    let too_large =
        || Refusal(StatusCode::PAYLOAD_TOO_LARGE, INVALID_REQUEST, "A request may be at most 1 MiB.".into());
    let invalid = |text: &str| Refusal(StatusCode::BAD_REQUEST, INVALID_REQUEST, text.into());
    let declared = parts.headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    // A body that is only somewhat too large is read first, so that its sender is listening for the refusal.
    if declared.is_some_and(|length| length > 8 * MAX_BODY_BYTES as u64) {
        return Err(too_large());
    }
    let bytes = tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, 8 * MAX_BODY_BYTES))
        .await
        .map_err(|_| Refusal(StatusCode::REQUEST_TIMEOUT, INVALID_REQUEST, "The request's body took too long.".into()))?
        .ok()
        .filter(|bytes| bytes.len() <= MAX_BODY_BYTES)
        .ok_or_else(too_large)?;
    let message: Value = serde_json::from_slice(&bytes)
        .map_err(|error| Refusal(StatusCode::BAD_REQUEST, PARSE_ERROR, format!("The body is not JSON: {error}.")))?;
    let is_reply = message.get("result").or(message.get("error")).is_some();
    match message.get("id") {
        _ if message.is_array() => Err(invalid("Batches are not supported. Send one message per request.")),
        _ if message["jsonrpc"] != "2.0" => Err(invalid(r#"A message must be an object with "jsonrpc": "2.0"."#)),
        _ if !message["method"].is_string() && !is_reply => Err(invalid("A request must name its method.")),
        Some(id) if !id.is_string() && !id.is_i64() => {
            Err(invalid("A request's id must be a string or a whole number."))
        }
        _ => Ok((bytes, message)),
    }
}

/// rmcp has room for `securitySchemes` only in `_meta`. ChatGPT reads it beside the tool's name.
async fn raise_security_schemes(response: Response) -> Response {
    let (mut parts, body) = response.into_parts();
    let mut reply: Value =
        serde_json::from_slice(&to_bytes(body, usize::MAX).await.unwrap_or_default()).unwrap_or_default();
    for tool in reply.pointer_mut("/result/tools").and_then(Value::as_array_mut).into_iter().flatten() {
        tool["securitySchemes"] = tool["_meta"]["securitySchemes"].clone();
    }
    parts.headers.remove(CONTENT_LENGTH);
    (parts, Json(reply)).into_response()
}

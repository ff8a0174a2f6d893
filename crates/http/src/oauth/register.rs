//! Dynamic registration of clients.

use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use mailtag_app::Engine;
use mailtag_app::auth::ClientAddress;
use mailtag_app::auth::oauth::{self, Metadata};
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::{GRANT_TYPES, SCOPE};

/// RFC 7591. The reply says what was registered, which may be less than was asked for (section 3.2.1).
pub async fn register(
    State(engine): State<Engine>,
    Extension(from): Extension<ClientAddress>,
    body: Bytes,
) -> Result<(StatusCode, Json<Value>), Refusal> {
    let metadata: Metadata = serde_json::from_slice(&body).map_err(|error| {
        Refusal::new("invalid_client_metadata", format!("The body is not a client's metadata in JSON: {error}."))
    })?;
    let client = oauth::register(&engine, &from, &metadata).await?;
    let refreshes = metadata.grant_types.is_none_or(|asked| asked.iter().any(|kind| kind == "refresh_token"));
    let registered = json!({
        "client_id": client.id,
        "client_id_issued_at": engine.clock.now().as_second(),
        "client_name": client.name,
        "redirect_uris": client.redirects,
        "grant_types": if refreshes { &GRANT_TYPES[..] } else { &GRANT_TYPES[..1] },
        "response_types": ["code"],
        "token_endpoint_auth_method": "none",
        "scope": SCOPE,
    });
    Ok((StatusCode::CREATED, Json(registered)))
}

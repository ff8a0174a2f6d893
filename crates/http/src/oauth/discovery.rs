//! The documents by which a client finds the authorisation server and its endpoints.

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::HOST;
use mailtag_app::Engine;
use serde_json::{Value, json};

use super::{GRANT_TYPES, SCOPE, authorize};

/// The protected resource's metadata (RFC 9728).
pub async fn resource(State(engine): State<Engine>, headers: HeaderMap) -> Json<Value> {
    let base = engine.config.base_url_as_asked(headers.get(HOST).and_then(|host| host.to_str().ok()));
    // An external issuer's tokens name one audience, so the resource has one name.
    let (base, issuer) = match &engine.issuer {
        Some(issuer) => (engine.config.base_url(), issuer.config.url.clone()),
        None => (base, engine.config.base_url()),
    };
    Json(json!({
        "resource": format!("{base}/mcp"),
        "resource_name": "MailTag",
        "authorization_servers": [issuer],
        "scopes_supported": [SCOPE],
        "bearer_methods_supported": ["header"],
    }))
}

/// The authorisation server's metadata (RFC 8414).
pub async fn server(State(engine): State<Engine>) -> Json<Value> {
    let base = engine.config.base_url();
    Json(json!({
        "issuer": base,
        "authorization_endpoint": format!("{base}{}", authorize::PATH),
        "token_endpoint": format!("{base}/oauth/token"),
        "registration_endpoint": format!("{base}/oauth/register"),
        "revocation_endpoint": format!("{base}/oauth/revoke"),
        "scopes_supported": [SCOPE],
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": GRANT_TYPES,
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "authorization_response_iss_parameter_supported": true,
        "client_id_metadata_document_supported": !engine.config.client_metadata_hosts.is_empty(),
    }))
}

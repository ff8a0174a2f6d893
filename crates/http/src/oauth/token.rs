//! The endpoints that issue, refresh and revoke tokens.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use mailtag_app::Engine;
use mailtag_app::auth::oauth::{self, Redemption};
use mailtag_model::Secret;
use serde_json::{Value, json};

use super::refusal::{Refusal, refuse_other_resources, refuse_repeats};
use super::{Fields, SCOPE};

pub async fn token(State(engine): State<Engine>, headers: HeaderMap, body: Bytes) -> Result<Json<Value>, Refusal> {
    let form = Fields::parse(&body);
    refuse_repeats(&form, &["grant_type", "client_id", "code", "code_verifier", "redirect_uri", "refresh_token"])?;
    refuse_other_resources(&form, &engine.config)?;
    let client = form.owned("client_id").or_else(|| basic_user(&headers));
    let tokens = match required(&form, "grant_type")?.expose() {
        "authorization_code" => {
            let redemption = Redemption {
                code: required(&form, "code")?,
                verifier: required(&form, "code_verifier")?,
                client: client.as_deref().ok_or_else(|| missing("client_id"))?,
                redirect: form.given("redirect_uri"),
            };
            oauth::redeem(&engine, redemption).await?
        }
        "refresh_token" => oauth::refresh(&engine, &required(&form, "refresh_token")?, client.as_deref()).await?,
        _ => return Err(Refusal::new("unsupported_grant_type", "Use authorization_code or refresh_token.")),
    };
    Ok(Json(json!({
        "access_token": tokens.access.expose(),
        "token_type": "Bearer",
        "expires_in": tokens.access_lasts.as_secs(),
        "refresh_token": tokens.refresh.expose(),
        "scope": SCOPE,
    })))
}

/// RFC 7009. A public client has nothing to prove itself with but the token.
pub async fn revoke(State(engine): State<Engine>, body: Bytes) -> Result<(), Refusal> {
    Ok(oauth::revoke(&engine, &required(&Fields::parse(&body), "token")?).await?)
}

fn required(form: &Fields, name: &str) -> Result<Secret, Refusal> {
    form.given(name).map(Secret::new).ok_or_else(|| missing(name))
}

fn missing(name: &str) -> Refusal {
    Refusal::invalid_request(format!("{name} is missing from the form-encoded body."))
}

/// Some clients name themselves by HTTP Basic, with an empty password (RFC 6749, section 2.3.1).
fn basic_user(headers: &HeaderMap) -> Option<String> {
    let pair = BASE64_STANDARD.decode(headers.get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Basic ")?).ok()?;
    let (user, _) = str::from_utf8(&pair).ok()?.rsplit_once(':')?;
    Fields::parse(format!("user={user}").as_bytes()).owned("user")
}

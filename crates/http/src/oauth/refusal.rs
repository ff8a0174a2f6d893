//! OAuth's error replies, and the checks that its endpoints share.

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use mailtag_model::{Code, Error};
use mailtag_platform::config::Config;
use serde_json::json;
use url::Url;

use super::Fields;

/// An error as RFC 6749 words it.
pub struct Refusal {
    status: StatusCode,
    pub error: &'static str,
    pub description: String,
}

impl Refusal {
    pub fn new(error: &'static str, description: impl Into<String>) -> Self {
        Self { status: StatusCode::BAD_REQUEST, error, description: description.into() }
    }

    pub fn invalid_request(description: impl Into<String>) -> Self {
        Self::new("invalid_request", description)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let later = |status, text| Self { status, ..Self::new("temporarily_unavailable", text) };
        match error.code {
            Code::Unauthorized => Self::new("invalid_grant", error.detail),
            Code::NotFound => Self::new("invalid_client", error.detail),
            Code::InvalidArgument => Self::new("invalid_redirect_uri", error.detail),
            Code::ChangeLimit => later(StatusCode::TOO_MANY_REQUESTS, error.detail),
            _ => {
                tracing::error!("an OAuth request failed: {error}");
                later(StatusCode::SERVICE_UNAVAILABLE, "MailTag could not answer just now.".into())
            }
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let wait = (self.status != StatusCode::BAD_REQUEST).then_some([(RETRY_AFTER, 60)]);
        (self.status, wait, Json(json!({"error": self.error, "error_description": self.description}))).into_response()
    }
}

/// RFC 6749, section 3.1. Unknown parameters may do as they like.
pub fn refuse_repeats(fields: &Fields, names: &[&str]) -> Result<(), Refusal> {
    let repeated = names.iter().find(|name| fields.all(name).len() > 1);
    repeated.map_or(Ok(()), |name| Err(Refusal::invalid_request(format!("{name} is given more than once."))))
}

/// RFC 8707. Clients spell this server's name in several ways, or leave it out.
pub fn refuse_other_resources(fields: &Fields, config: &Config) -> Result<(), Refusal> {
    let is_ours = |url: Url| {
        let origin = url.origin().ascii_serialization();
        let is_our_origin = origin == config.base_url_as_asked(origin.strip_prefix("http://"));
        is_our_origin && matches!(url.path(), "/" | "/mcp" | "/mcp/") && url.fragment().is_none()
    };
    match fields.all("resource").iter().all(|text| text.is_empty() || Url::parse(text).is_ok_and(is_ours)) {
        true => Ok(()),
        false => Err(Refusal::new("invalid_target", format!("The only resource here is {}.", config.mcp_url()))),
    }
}

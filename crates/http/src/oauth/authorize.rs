//! An app's request for consent, and the answer that goes back to it.

use axum::response::{self, IntoResponse, Response};
use mailtag_app::Engine;
use mailtag_app::auth::oauth::{Authorization, Redirect, find_client};
use mailtag_model::{Code, Error, Result, Secret};
use mailtag_platform::config::Config;

use super::Fields;
use super::refusal::{Refusal, refuse_other_resources, refuse_repeats};

pub const PATH: &str = "/oauth/authorize";
/// The length of a SHA-256 hash in base64url.
const CHALLENGE_LENGTH: usize = 43;

pub struct Request {
    pub authorization: Authorization,
    state: String,
    issuer: String,
}

pub enum Checked {
    Sound(Request),
    /// The redirect that tells the app what is wrong.
    Refused(Response),
}

impl Request {
    /// An error is for the owner's eyes, since there is no redirect to trust with it (RFC 6749, section 4.1.2.1).
    pub async fn check(engine: &Engine, query: &Fields) -> Result<Checked> {
        refuse_repeats(query, &["client_id", "redirect_uri"]).map_err(|refusal| Error::invalid(refusal.description))?;
        let client = find_client(engine, query.text("client_id")).await;
        let client = client.map_err(|error| match error.code {
            Code::NotFound | Code::NotAllowed => Error { code: Code::InvalidArgument, ..error },
            _ => error,
        })?;
        let redirect = match (query.given("redirect_uri"), client.redirects.as_slice()) {
            (Some(asked), _) => Redirect::parse(asked).ok(),
            (None, [only]) => Redirect::parse(only).ok(),
            (None, _) => None,
        };
        let redirect = redirect.filter(|asked| client.redirects.iter().any(|known| asked.matches(known)));
        let redirect = redirect.ok_or_else(|| {
            Error::invalid("The app asks to send you to an address that it did not register, so MailTag has stopped.")
                .remedy("Remove MailTag from the app, and add it again.")
        })?;
        let request = Self {
            authorization: Authorization { client, redirect, challenge: query.text("code_challenge").into() },
            state: query.text("state").into(),
            issuer: engine.config.base_url(),
        };
        Ok(match check_parameters(query, &engine.config) {
            Ok(()) => Checked::Sound(request),
            Err(refusal) => Checked::Refused(request.refuse(&refusal)),
        })
    }

    pub fn allow(&self, code: &Secret) -> Response {
        self.answer(&[("code", code.expose())])
    }

    pub fn deny(&self) -> Response {
        self.refuse(&Refusal::new("access_denied", "The owner did not allow it."))
    }

    fn refuse(&self, refusal: &Refusal) -> Response {
        self.answer(&[("error", refusal.error), ("error_description", &refusal.description)])
    }

    /// Redirects to the app with `pairs`, its `state`, and `iss` as RFC 9207 asks.
    fn answer(&self, pairs: &[(&str, &str)]) -> Response {
        let mut url = self.authorization.redirect.url().clone();
        let state = Some(("state", &self.state)).filter(|_| !self.state.is_empty());
        url.query_pairs_mut().extend_pairs(pairs).extend_pairs(state).append_pair("iss", &self.issuer);
        response::Redirect::to(url.as_str()).into_response()
    }
}

/// Whatever scope is asked for, the one that is given is `mcp` (RFC 6749, section 3.3).
fn check_parameters(query: &Fields, config: &Config) -> Result<(), Refusal> {
    refuse_repeats(query, &["response_type", "state", "code_challenge", "code_challenge_method"])?;
    match query.text("response_type") {
        "code" => {}
        "" => return Err(Refusal::invalid_request("response_type is missing.")),
        _ => return Err(Refusal::new("unsupported_response_type", "The only response_type is code.")),
    }
    let challenge = query.text("code_challenge");
    let is_base64url = challenge.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if query.text("code_challenge_method") != "S256" || challenge.len() != CHALLENGE_LENGTH || !is_base64url {
        return Err(Refusal::invalid_request("PKCE is needed: a code_challenge, with code_challenge_method S256."));
    }
    refuse_other_resources(query, config)
}

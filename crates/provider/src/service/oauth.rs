//! Signing in at Google or Microsoft: the code flow with PKCE (RFC 7636), the device flow (RFC 8628), and renewal.

use std::time::Duration;

use jiff::SignedDuration;
use mailtag_model::{Clock, Code, Error, Result, Secret, Service, Source, challenge_of, new_token, one_line};
use mailtag_platform::config::services::ServiceConfig;
use mailtag_platform::net::Net;
use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{SIGN_IN_AGAIN, TokenSet, api};

const TIMEOUT: Duration = Duration::from_secs(20);
const MAX_REPLY_BYTES: usize = 256 << 10;

/// How the mail will be reached, which decides what the owner is asked to allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Api,
    Imap,
}

impl Reach {
    pub fn of(source: &Source) -> Self {
        if matches!(source, Source::Imap(_)) { Self::Imap } else { Self::Api }
    }
}

/// One visit to the service's sign-in page.
pub struct Attempt {
    pub state: Secret,
    pub verifier: Secret,
    pub redirect_uri: String,
}

impl Attempt {
    pub fn returning_to(redirect_uri: String) -> Self {
        Self { state: new_token(""), verifier: new_token(""), redirect_uri }
    }
}

#[derive(Deserialize)]
pub struct DeviceCode {
    pub user_code: String,
    pub verification_uri: String,
    device_code: String,
    expires_in: u32,
    interval: Option<u32>,
}

#[derive(Deserialize)]
struct Granted {
    access_token: String,
    refresh_token: Option<String>,
    expires_in: Option<u32>,
    scope: Option<String>,
    id_token: Option<String>,
}

pub struct Client<'a> {
    pub config: &'a ServiceConfig,
    pub reach: Reach,
    pub net: &'a Net,
    pub clock: &'a Clock,
}

impl Client<'_> {
    fn mail_scope(&self) -> &'static str {
        match (self.config.service, self.reach) {
            // Gmail's only other scopes that may move mail to the trash may also delete it for good.
            (Service::Google, Reach::Api) => "https://www.googleapis.com/auth/gmail.modify",
            (Service::Google, Reach::Imap) => "https://mail.google.com/",
            (Service::Microsoft, Reach::Api) => "Mail.ReadWrite",
            (Service::Microsoft, Reach::Imap) => "https://outlook.office.com/IMAP.AccessAsUser.All",
        }
    }

    fn scope(&self) -> String {
        match self.config.service {
            Service::Google => format!("openid email {}", self.mail_scope()),
            Service::Microsoft => format!("openid email profile offline_access {}", self.mail_scope()),
        }
    }

    /// Where to send the browser. `address` is the account to offer first.
    pub fn authorisation_page(&self, attempt: &Attempt, address: Option<&str>) -> Result<Url> {
        let mut url = self.config.authorize_url.clone();
        let challenge = challenge_of(attempt.verifier.expose());
        let particular: &[_] = match self.config.service {
            // Google gives a refresh token only after its consent page.
            Service::Google => &[("access_type", "offline"), ("prompt", "select_account consent")],
            Service::Microsoft if address.is_none() => &[("prompt", "select_account")],
            Service::Microsoft => &[],
        };
        url.query_pairs_mut()
            .extend_pairs([
                ("client_id", self.config.client_id()?),
                ("response_type", "code"),
                ("redirect_uri", &attempt.redirect_uri),
                ("scope", &self.scope()),
                ("state", attempt.state.expose()),
                ("code_challenge", &challenge),
                ("code_challenge_method", "S256"),
            ])
            .extend_pairs(particular)
            .extend_pairs(address.map(|address| ("login_hint", address)));
        Ok(url)
    }

    /// Takes the `code` or `error` that the browser came back with. The caller has checked its `state`.
    pub async fn redeem(&self, attempt: &Attempt, code: Option<&str>, error: Option<&str>) -> Result<TokenSet> {
        let code = code.ok_or_else(|| self.refused(error.unwrap_or_default()))?;
        let form = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &attempt.redirect_uri),
            ("code_verifier", attempt.verifier.expose()),
        ];
        self.signed_in(self.ask_for_tokens(&form).await?.map_err(|error| self.refused(&error))?)
    }

    pub async fn device_code(&self) -> Result<DeviceCode> {
        let url = self.config.device_url.as_ref().ok_or_else(|| {
            Error::invalid("Google allows no sign-in by code for Gmail.")
                .remedy("Use --redirect-port N, and forward that port with `ssh -L N:127.0.0.1:N`.")
        })?;
        self.post(url, vec![("scope", &self.scope())]).await?.map_err(|error| self.refused(&error))
    }

    /// Returns once the owner has typed the code in.
    pub async fn await_device(&self, device: &DeviceCode) -> Result<TokenSet> {
        let form =
            [("grant_type", "urn:ietf:params:oauth:grant-type:device_code"), ("device_code", &device.device_code)];
        let end = self.clock.now() + SignedDuration::from_secs(device.expires_in.into());
        let mut seconds = u64::from(device.interval.unwrap_or(5).max(1));
        while self.clock.now() < end {
            tokio::time::sleep(Duration::from_secs(seconds)).await;
            match self.ask_for_tokens(&form).await? {
                Ok(granted) => return self.signed_in(granted),
                Err(error) if error == "authorization_pending" => {}
                Err(error) if error == "slow_down" => seconds += 5,
                Err(error) => return Err(self.refused(&error)),
            }
        }
        Err(self.refused("expired_token"))
    }

    /// The result holds a new refresh token if the service rotated it.
    pub async fn renew(&self, old: &TokenSet) -> Result<TokenSet> {
        let scope = self.scope();
        let mut form = vec![("grant_type", "refresh_token"), ("refresh_token", &old.refresh)];
        form.extend((self.config.service == Service::Microsoft).then_some(("scope", scope.as_str())));
        match self.ask_for_tokens(&form).await? {
            Ok(granted) => self.token_set(granted, old.address.clone(), Some(&old.refresh)),
            Err(error) if ["invalid_grant", "interaction_required", "consent_required"].contains(&error.as_str()) => {
                let detail = format!("The sign-in at {} was revoked or has expired.", self.config.service.name());
                Err(Error::new(Code::MailboxDisconnected, detail).remedy(SIGN_IN_AGAIN))
            }
            Err(error) => Err(Error { code: Code::ProviderUnavailable, ..self.refused(&error) }),
        }
    }

    async fn ask_for_tokens(&self, form: &[(&str, &str)]) -> Result<Result<Granted, String>> {
        let secret = self.config.client_secret.as_ref().map(|secret| ("client_secret", secret.expose()));
        self.post(&self.config.token_url, form.iter().copied().chain(secret).collect()).await
    }

    /// The inner error is OAuth's code for a refusal.
    async fn post<T: serde::de::DeserializeOwned>(
        &self,
        url: &Url,
        form: Vec<(&str, &str)>,
    ) -> Result<Result<T, String>> {
        let service = self.config.service;
        let form = [form, vec![("client_id", self.config.client_id()?)]].concat();
        let request = self.net.request(Method::POST, url)?.timeout(TIMEOUT).form(&form);
        let response = request.send().await.map_err(|_| api::unreachable(service))?;
        let status = response.status();
        let reply: Value =
            serde_json::from_slice(&api::read(service, response, MAX_REPLY_BYTES).await?.bytes).unwrap_or_default();
        if let Some(error) = reply["error"].as_str().filter(|_| !status.is_server_error()) {
            return Ok(Err(error.into()));
        }
        serde_json::from_value(reply).map(Ok).map_err(|_| {
            Error::provider(format!("{}'s sign-in gave no usable answer ({}).", service.name(), status.as_u16()))
                .remedy("Try again later.")
        })
    }

    fn refused(&self, error: &str) -> Error {
        let error: String = error.chars().filter(|c| c.is_ascii_lowercase() || *c == '_').take(40).collect();
        let remedy = match error.as_str() {
            "invalid_client" | "unauthorized_client" | "invalid_request" => {
                format!("Check {}.", self.config.client_settings())
            }
            _ => "Start again, and allow access to your mail.".into(),
        };
        let detail = format!("{} did not grant the sign-in ({error}).", self.config.service.name());
        Error::new(Code::MailboxDisconnected, detail).remedy(remedy)
    }

    fn signed_in(&self, granted: Granted) -> Result<TokenSet> {
        // Google's page lets the owner leave a scope unticked. Microsoft may put its API's address before one.
        let is_mail = |scope: &str| scope.to_lowercase().ends_with(&self.mail_scope().to_lowercase());
        if self.reach == Reach::Api && granted.scope.as_ref().is_some_and(|scopes| !scopes.split(' ').any(is_mail)) {
            return Err(self.refused("mail_not_allowed"));
        }
        let address = granted.id_token.as_deref().and_then(address_in).ok_or_else(|| self.refused("no_address"))?;
        self.token_set(granted, address, None)
    }

    fn token_set(&self, granted: Granted, address: String, earlier: Option<&str>) -> Result<TokenSet> {
        let refresh = granted.refresh_token.filter(|token| !token.is_empty()).or(earlier.map(Into::into));
        Ok(TokenSet {
            address,
            refresh: refresh.ok_or_else(|| self.refused("no_refresh_token"))?,
            access: granted.access_token,
            expires: self.clock.now() + SignedDuration::from_secs(granted.expires_in.unwrap_or(3600).into()),
        })
    }
}

/// An ID token straight from the token endpoint is vouched for by TLS (OpenID Connect Core §3.1.3.7).
fn address_in(id_token: &str) -> Option<String> {
    let claims: Value = jsonwebtoken::dangerous::insecure_decode_claims(id_token).ok()?;
    Some(one_line(claims["email"].as_str().or(claims["preferred_username"].as_str())?).to_lowercase())
}

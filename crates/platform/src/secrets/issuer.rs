//! An external OIDC issuer: what it publishes about itself, and whether it signed a token.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use jiff::Timestamp;
use mailtag_model::{Error, Result, Secret};
use reqwest::{Method, RequestBuilder};
use serde_json::Value;
use tokio::time::Instant;
use url::Url;

use super::jwt::{Claims, Jwt, same_issuer};
use crate::config::hosting::IssuerConfig;
use crate::config::is_secure;
use crate::net::{Net, body_within};

/// A key that the issuer has withdrawn works for this long at most.
const READ_AGAIN_AFTER: Duration = Duration::from_secs(600);
const BETWEEN_READS: Duration = Duration::from_secs(2);
const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_REPLY_BYTES: usize = 256 * 1024;

/// A client of the issuer, with a copy of its metadata and keys that it keeps fresh.
pub struct Issuer {
    /// The issuer's URL, and MailTag's client there.
    pub config: IssuerConfig,
    /// The operator chose the issuer, which may well be on a private network.
    net: Net,
    known: Mutex<Option<Reading>>,
    /// When the last reading began, even if its caller then hung up.
    lock: tokio::sync::Mutex<Option<Instant>>,
}

#[derive(Clone)]
struct Reading {
    begun: Instant,
    /// The last good copy.
    published: Option<Arc<Published>>,
    failure: Option<Error>,
}

struct Published {
    metadata: Value,
    keys: Vec<Value>,
}

fn unusable(cause: impl std::fmt::Display) -> Error {
    Error::unavailable(format!("The sign-in service can't be used: {cause}.")).remedy("Try again shortly.")
}

fn url_in(metadata: &Value, field: &str) -> Result<Url> {
    let url = metadata[field].as_str().and_then(|text| Url::parse(text).ok());
    url.filter(is_secure).ok_or_else(|| unusable(format!("it names no https {field}")))
}

impl Issuer {
    /// Makes no request: the metadata is read when it is first needed.
    pub fn new(config: IssuerConfig) -> Self {
        Self { config, net: Net::unrestricted(Vec::new()), known: Mutex::default(), lock: Default::default() }
    }

    /// The name under which links to it are stored.
    pub fn name(&self) -> &str {
        self.config.url.trim_end_matches('/')
    }

    /// The claims of a token that this issuer signed for `audience`, or `None` for a bad token. An error means that it
    /// could not be checked.
    pub async fn verify(&self, token: &Secret, audience: &str, now: Timestamp) -> Result<Option<Claims>> {
        let jwt = Jwt::parse(token.expose()).filter(|jwt| jwt.claims_to_be(self.name(), audience, now));
        let Some(jwt) = jwt else { return Ok(None) };
        let is_signed = |published: &Published| published.keys.iter().any(|key| jwt.is_signed_by(key));
        let known = self.published().await?;
        let is_new_key = || !known.keys.iter().any(|key| jwt.names(key));
        let is_good = is_signed(&known) || (is_new_key() && is_signed(&*self.read_after(Some(Instant::now())).await?));
        Ok(is_good.then(|| jwt.into_claims()))
    }

    /// A URL from the issuer's metadata, such as `authorization_endpoint`. It must be https, or on this machine.
    pub async fn endpoint(&self, field: &str) -> Result<Url> {
        url_in(&self.published().await?.metadata, field)
    }

    /// A POST to the token endpoint, for the caller to fill in and pass to [`Issuer::json`].
    pub async fn token_request(&self) -> Result<RequestBuilder> {
        self.net.request(Method::POST, &self.endpoint("token_endpoint").await?)
    }

    /// What the issuer says about the token's user. The caller must compare its `sub`.
    pub async fn user_info(&self, access_token: &str) -> Result<Claims> {
        let request = self.net.request(Method::GET, &self.endpoint("userinfo_endpoint").await?)?;
        Self::json(request.bearer_auth(access_token)).await.map(Claims)
    }

    fn last_reading(&self) -> Option<Reading> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    async fn published(&self) -> Result<Arc<Published>> {
        match self.last_reading() {
            Some(Reading { begun, published: Some(known), .. }) if begun.elapsed() < READ_AGAIN_AFTER => Ok(known),
            last => {
                let newer = self.read_after(last.as_ref().map(|last| last.begun)).await;
                newer.or_else(|error| last.and_then(|last| last.published).ok_or(error))
            }
        }
    }

    /// Callers wait for the next reading and share it, so the rate is bounded and yet no new key is turned away.
    async fn read_after(&self, moment: Option<Instant>) -> Result<Arc<Published>> {
        let mut lock = self.lock.lock().await;
        let reading = match self.last_reading() {
            Some(shared) if Some(shared.begun) > moment => shared,
            last => {
                tokio::time::sleep_until(lock.map_or_else(Instant::now, |begun| begun + BETWEEN_READS)).await;
                let (begun, result) = (*lock.insert(Instant::now()), self.fetch().await);
                let published = result.clone().ok().or(last.and_then(|last| last.published));
                let reading = Reading { begun, published, failure: result.err() };
                *self.known.lock().unwrap_or_else(PoisonError::into_inner) = Some(reading.clone());
                reading
            }
        };
        reading.failure.map_or_else(|| reading.published.ok_or_else(|| unusable("it has no keys")), Err)
    }

    async fn fetch(&self) -> Result<Arc<Published>> {
        let address = Url::parse(&format!("{}/.well-known/openid-configuration", self.name())).map_err(unusable)?;
        let metadata = Self::json(self.net.request(Method::GET, &address)?).await?;
        if !metadata["issuer"].as_str().is_some_and(|named| same_issuer(named, self.name())) {
            return Err(unusable("it goes by another name than MAILTAG_ISSUER"));
        }
        let keys = Self::json(self.net.request(Method::GET, &url_in(&metadata, "jwks_uri")?)?).await?;
        let keys = keys["keys"].as_array().ok_or_else(|| unusable("it has no keys"))?.clone();
        Ok(Arc::new(Published { metadata, keys }))
    }

    /// Sends a request to the issuer, with limits on time and on the size of the reply.
    pub async fn json(request: RequestBuilder) -> Result<Value> {
        let failed = |error: reqwest::Error| unusable(error.without_url());
        let reply = request.timeout(TIMEOUT).send().await.and_then(|reply| reply.error_for_status()).map_err(failed)?;
        let body = body_within(reply, MAX_REPLY_BYTES).await.map_err(failed)?;
        let body = body.ok_or_else(|| unusable("its answer is too large"))?;
        serde_json::from_slice(&body).map_err(|_| unusable("its answer is not JSON"))
    }
}

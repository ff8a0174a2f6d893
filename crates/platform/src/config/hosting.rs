//! Settings for a MailTag that serves other people.

use std::net::SocketAddr;
use std::time::Duration;

use ipnet::IpNet;
use mailtag_model::{Error, Result, Secret};
use url::Url;

use super::{Sources, address_range, is_secure, listen_address};

/// The settings that `docs/hosting.md` describes, and those of external OIDC.
#[derive(Clone, Debug)]
pub struct Hosting {
    /// Set if external OIDC replaces the built-in OAuth server.
    pub issuer: Option<IssuerConfig>,
    /// Where `/metrics` is served, if anywhere.
    pub metrics_listen: Option<SocketAddr>,
    /// Whether each log line is a JSON object.
    pub json_logs: bool,
    /// Peers whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// The anonymous rate limit, for each client address.
    pub unauthenticated_per_minute: u32,
    /// How many HTTP connections one replica keeps open.
    pub max_connections: u32,
    /// How long a client may take to send a request, to read a reply, or to begin its next request.
    pub client_timeout: Duration,
    /// How long it goes on serving after a signal to stop, so that a load balancer sees `/readyz` fail first.
    pub drain: Duration,
}

/// The OpenID Connect issuer that the operator has chosen.
#[derive(Clone, Debug)]
pub struct IssuerConfig {
    /// Its identifier, as the operator typed it.
    pub url: String,
    /// MailTag's own registration there. With it, owner sessions start at the issuer.
    pub client_id: Option<String>,
    /// Sent to the token endpoint by HTTP Basic.
    pub client_secret: Option<Secret>,
}

impl Hosting {
    pub(super) fn read(sources: &mut Sources) -> Result<Self> {
        let json_logs = sources.get("log_format", "text or json", |text| match text.to_lowercase().as_str() {
            "text" => Some(false),
            "json" => Some(true),
            _ => None,
        })?;
        let drain = sources.get("drain_seconds", "a whole number", |text| text.parse::<u16>().ok())?;
        Ok(Self {
            issuer: issuer(sources)?,
            metrics_listen: sources.get("metrics_listen", "an address and port", listen_address)?,
            json_logs: json_logs.unwrap_or(false),
            trusted_proxies: sources.list(
                "trusted_proxies",
                "addresses or ranges, such as 10.0.0.0/8",
                address_range,
            )?,
            unauthenticated_per_minute: sources.count("unauthenticated_per_minute")?.unwrap_or(300),
            max_connections: sources.count("max_connections")?.unwrap_or(512),
            client_timeout: Duration::from_secs(sources.count("client_timeout_seconds")?.unwrap_or(30).into()),
            drain: Duration::from_secs(drain.unwrap_or(0).into()),
        })
    }
}

fn issuer(sources: &mut Sources) -> Result<Option<IssuerConfig>> {
    let url = sources.get("issuer", "an https URL", |text| {
        Url::parse(text).ok().filter(|url| is_secure(url) && url.query().is_none()).map(|_| text.to_owned())
    })?;
    let client_id = sources.get("issuer_client_id", "text", |text| Some(text.to_owned()))?;
    let client_secret = sources.get("issuer_client_secret", "text", |text| Some(Secret::new(text)))?;
    if (url.is_none() && client_id.is_some()) || (client_id.is_none() && client_secret.is_some()) {
        return Err(Error::invalid("issuer_client_secret needs issuer_client_id, and that needs issuer."));
    }
    Ok(url.map(|url| IssuerConfig { url, client_id, client_secret }))
}

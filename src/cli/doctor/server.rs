//! Whether agents can reach the daemon.

use std::net::TcpListener;
use std::time::Duration;

use mailtag_model::{Error, Result};
use mailtag_platform::config::Config;
use mailtag_platform::net::{Net, root_cause};
use reqwest::Method;
use serde_json::Value;
use url::Url;

use crate::daemon::Presence;

const TIMEOUT: Duration = Duration::from_secs(10);
const RESTART: &str = "Stop it with `mailtag daemon stop`. A client or your service manager starts it again.";

pub async fn daemon(config: &Config) -> Result<String> {
    let Some(running) = Presence::find(&config.paths)? else {
        return match TcpListener::bind(config.listen) {
            Ok(_) => Ok("not running; a connected client starts it, as does `mailtag-mcp serve`".into()),
            Err(error) => {
                Err(Error::unavailable(format!("It isn't running, and can't use {}: {error}.", config.listen))
                    .remedy("Stop the program that is there, or set another `listen` and run `mailtag connect` again."))
            }
        };
    };
    if running.version != env!("CARGO_PKG_VERSION") {
        return Err(Error::unavailable(format!("It is still version {}.", running.version)).remedy(RESTART));
    }
    let base = running.url.trim_end_matches("/mcp");
    if !config.is_public() {
        check_answer(base).await.map_err(|error| error.remedy(RESTART))?;
    }
    Ok(format!("running as process {}, on {}", running.pid, running.listen))
}

pub async fn public_url(config: &Config) -> Result<String> {
    config.check_exposure()?;
    if !config.is_public() {
        return Ok("none, so only this machine can connect".into());
    }
    let remedy = format!(
        "Start the daemon, and check the name's DNS, its certificate, and that your proxy passes every path to {}.",
        config.listen
    );
    check_answer(&config.base_url()).await.map_err(|error| error.remedy(remedy))?;
    Ok(config.mcp_url())
}

/// Asks what a client asks first.
pub async fn check_answer(base: &str) -> Result<()> {
    let wrong = |what: &str| Error::unavailable(format!("{base} {what}."));
    let url = Url::parse(&format!("{base}/.well-known/oauth-protected-resource")).map_err(|_| wrong("is no URL"))?;
    let sent = Net::unrestricted(Vec::new()).request(Method::GET, &url)?.timeout(TIMEOUT).send().await;
    let reply = sent.map_err(|error| wrong(&format!("does not answer: {}", root_cause(error))))?;
    let status = reply.status();
    match reply.json::<Value>().await {
        Ok(found) if found["resource"] == format!("{base}/mcp") => Ok(()),
        _ => Err(wrong(&format!("answers with status {}, but not as this MailTag", status.as_u16()))),
    }
}

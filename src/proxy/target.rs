//! Where the proxy sends requests, and with which key.

use mailtag_model::{Code, Error, Result, Secret};
use mailtag_platform::config::{Config, is_secure};
use mailtag_platform::secrets::{LocalDaemon, SavedKey};
use url::Url;

/// An endpoint, and a key that may be sent to it.
#[derive(Clone)]
pub struct Target {
    /// The `/mcp` endpoint: https, or on this machine.
    pub url: Url,
    /// The agent's key, as it was when the proxy started.
    pub key: Secret,
    /// Set if the URL is this machine's own MailTag.
    pub local: Option<LocalDaemon>,
    /// The agent that was asked for, if the key came from the keyring.
    saved_as: Option<Option<String>>,
}

/// The `/mcp` endpoint of a MailTag. A key may be sent to it: it is https, or on this machine.
pub fn endpoint_as_typed(typed: &str) -> Result<Url> {
    let mut url = Url::parse(typed.trim())
        .ok()
        .filter(|url| url.has_host() && url.username().is_empty())
        .ok_or_else(|| Error::invalid("The URL must look like https://mail.example.org/mcp."))?;
    if !is_secure(&url) {
        return Err(
            Error::invalid("A key is never sent over plain http beyond this machine.").remedy("Use an https URL.")
        );
    }
    let path = url.path().trim_end_matches('/').to_owned();
    url.set_path(if path.is_empty() { "/mcp" } else { &path });
    Ok(url)
}

impl Target {
    /// Works out the target from the flags, the environment and the keyring. `--agent` names a saved key, and so wins
    /// over `MAILTAG_KEY`.
    pub async fn find(agent: Option<&str>, url: Option<&str>) -> Result<Self> {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        let asked = url.map(str::to_owned).or_else(|| variable("MAILTAG_URL"));
        let asked = asked.as_deref().map(endpoint_as_typed).transpose()?;
        if let (None, Some(key)) = (agent, variable("MAILTAG_KEY")) {
            return Self::with_key(&key, asked);
        }
        let saved = SavedKey::choose(agent).await?;
        let url = endpoint_as_typed(&saved.url)?;
        if asked.is_some_and(|asked| asked != url) {
            return Err(Error::new(
                Code::Unauthorized,
                format!("The saved key is for {url}, and is sent nowhere else."),
            )
            .remedy("Leave the URL out, or save a key for it with `mailtag keys import NAME --url URL`."));
        }
        Ok(Self { url, key: saved.key, local: saved.local, saved_as: Some(agent.map(str::to_owned)) })
    }

    fn with_key(key: &str, url: Option<Url>) -> Result<Self> {
        let config = Config::load(&[])?;
        let url = url.map_or_else(|| endpoint_as_typed(&config.mcp_url()), Ok)?;
        Ok(Self { local: LocalDaemon::at(&url, &config), url, key: Secret::new(key.trim()), saved_as: None })
    }

    /// The key that is in the keyring now, if it is another one for the same URL, as after `keys rotate --save`.
    pub async fn newer_key(&self, refused: &Secret) -> Option<Secret> {
        let saved = SavedKey::choose(self.saved_as.as_ref()?.as_deref()).await.ok()?;
        (endpoint_as_typed(&saved.url).ok()? == self.url && saved.key != *refused).then_some(saved.key)
    }
}

//! Where an app may have the owner sent back to (RFC 8252, sections 7 and 8.4).

use mailtag_model::{Error, Result};
use url::Url;

const MAX_BYTES: usize = 1000;
const LOOPBACK: [&str; 3] = ["http://localhost", "http://127.0.0.1", "http://[::1]"];
/// Schemes that the browser itself acts on, so that none is an app's own.
const NOT_AN_APP: [&str; 11] =
    ["javascript", "vbscript", "data", "file", "filesystem", "blob", "about", "view-source", "ftp", "ws", "wss"];

/// A redirect URI of a kind that a code may be sent to.
#[derive(Clone, Debug)]
pub struct Redirect {
    text: String,
    url: Url,
}

/// Who would receive the code, as the consent page tells the owner.
#[derive(Debug, PartialEq, Eq)]
pub enum Destination<'a> {
    /// Any program on the owner's computer could be listening.
    ThisComputer,
    /// The web site on this host.
    Site(&'a str),
    /// The app that has claimed this scheme.
    App(&'a str),
}

impl Redirect {
    /// Accepts https, http on loopback, and an app's own scheme.
    pub fn parse(text: &str) -> Result<Self> {
        let is_plain = text.len() <= MAX_BYTES && text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        let is_allowed = |url: &Url| match url.scheme() {
            _ if url.fragment().is_some() || !url.username().is_empty() || url.password().is_some() => false,
            "http" => without_port(text).is_some(),
            scheme => !NOT_AN_APP.contains(&scheme),
        };
        let url = Url::parse(text).ok().filter(|url| is_plain && is_allowed(url)).ok_or_else(|| {
            Error::invalid(
                "A redirect must be https, http on localhost, 127.0.0.1 or [::1], or an app's own scheme, \
                 with no user name or fragment.",
            )
        })?;
        Ok(Self { text: text.into(), url })
    }

    /// The URI exactly as the app wrote it.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The parsed form, to add an answer to.
    pub fn url(&self) -> &Url {
        &self.url
    }

    /// Whether the two are the same, but for a loopback port, which an app picks anew each time.
    pub fn matches(&self, other: &str) -> bool {
        self.text == other || without_port(&self.text).is_some_and(|bare| Some(bare) == without_port(other))
    }

    /// Where the browser will take the code.
    pub fn destination(&self) -> Destination<'_> {
        match self.url.scheme() {
            "http" => Destination::ThisComputer,
            "https" => Destination::Site(self.url.host_str().unwrap_or_default()),
            scheme => Destination::App(scheme),
        }
    }
}

/// What comes before and after the port of a loopback URL. An empty path is the same as `/`.
fn without_port(text: &str) -> Option<(&'static str, &str)> {
    LOOPBACK.into_iter().find_map(|start| {
        let rest = text.strip_prefix(start)?;
        let rest = rest.strip_prefix(':').map_or(rest, |port| port.trim_start_matches(|c: char| c.is_ascii_digit()));
        (rest.is_empty() || rest.starts_with(['/', '?'])).then_some((start, if rest.is_empty() { "/" } else { rest }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_https_loopback_and_an_apps_own_scheme_are_allowed() {
        for good in ["https://a.example/cb?x=1", "http://[::1]:9/cb", "http://127.0.0.1", "org.example.app:/cb"] {
            assert!(Redirect::parse(good).is_ok(), "{good}");
        }
        let bad = "http://a.example/cb http://localhost.a.example/ http://localhost:80@a.example/ http://127.0.0.1.5/ \
                   https://good.example@a.example/ https://a.example/#x JavaScript:x data:,x file:///x java\tscript:x /cb";
        for bad in bad.split(' ') {
            assert!(Redirect::parse(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn only_a_loopback_port_may_differ() {
        let matches = |asked: &str, registered| Redirect::parse(asked).unwrap().matches(registered);
        assert!(matches("http://localhost:5/cb", "http://localhost/cb"));
        assert!(matches("http://127.0.0.1:5/", "http://127.0.0.1:6"));
        for other in ["http://127.0.0.1:5/cb", "http://localhost:5/cb/", "http://localhost/CB", "http://localhost/cb?x"]
        {
            assert!(!matches(other, "http://localhost/cb"), "{other}");
        }
        assert!(!matches("https://a.example:8443/cb", "https://a.example/cb"));
    }
}

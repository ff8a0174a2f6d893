//! The web app's cookies: their names, lifetimes and paths.

use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;
use cookie::SameSite;
use cookie::time::Duration;
use jiff::SignedDuration;
use mailtag_app::auth::session;
use mailtag_platform::config::Config;

use super::page::SECTIONS;

/// Paths outside the sections that need the owner session.
const OTHER_PATHS: [&str; 2] = ["/sign-in", crate::oauth::authorize::PATH];

/// Each cookie that the web app sets.
#[derive(Clone, Copy)]
pub enum Cookie {
    /// The token of the owner session.
    Session,
    /// What the sign-in form's CSRF token is made from, while there is no session.
    Visitor,
    /// The page that a sign-in link leads on to.
    Next,
    /// The secret of an attempt to sign in through external OIDC.
    Attempt,
}

impl Cookie {
    /// The first value that the request has for this cookie.
    pub fn read(self, config: &Config, headers: &HeaderMap) -> Option<String> {
        let name = self.name(config);
        let lines = headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let mut cookies = lines.flat_map(cookie::Cookie::split_parse).flatten();
        cookies.find(|cookie| cookie.name() == name).map(|cookie| cookie.value().to_owned())
    }

    /// Adds the cookie to `response`. An empty value removes it from the browser.
    pub fn set(self, config: &Config, value: &str, response: &mut Response) {
        let lifetime = match self {
            _ if value.is_empty() => SignedDuration::ZERO,
            Self::Session | Self::Visitor => session::LIFETIME,
            Self::Next | Self::Attempt => SignedDuration::from_mins(15),
        };
        // Browsers send a cookie to every port of its host. On loopback, naming MailTag's own paths keeps it from
        // an app's OAuth callback and from other local servers.
        let paths = match self {
            _ if is_https(config) => vec!["/"],
            Self::Session => SECTIONS.iter().map(|section| section.path).chain(OTHER_PATHS).collect(),
            Self::Visitor | Self::Next | Self::Attempt => vec!["/sign-in"],
        };
        let cookie = cookie::Cookie::build((self.name(config), value))
            .max_age(Duration::seconds(lifetime.as_secs()))
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(is_https(config));
        for path in paths {
            if let Ok(line) = HeaderValue::try_from(cookie.clone().path(path).to_string()) {
                response.headers_mut().append(SET_COOKIE, line);
            }
        }
    }

    /// The port keeps two MailTags on one machine apart.
    fn name(self, config: &Config) -> String {
        let kind = match self {
            Self::Session => "session",
            Self::Visitor => "visitor",
            Self::Next => "next",
            Self::Attempt => "attempt",
        };
        let port = config.public_url.as_ref().and_then(|url| url.port_or_known_default());
        match is_https(config) {
            true => format!("__Host-mailtag-{kind}"),
            false => format!("mailtag-{kind}-{}", port.unwrap_or(config.listen.port())),
        }
    }
}

fn is_https(config: &Config) -> bool {
    config.base_url().starts_with("https:")
}

use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, HeaderValue};
use axum::response::Response;
use jiff::SignedDuration;
use mailtag_app::auth::session;
use mailtag_platform::config::Config;

use super::page::SECTIONS;

/// Paths outside the sections that need to know who is signed in.
const OTHER_PATHS: [&str; 2] = ["/sign-in", crate::oauth::authorize::PATH];

#[derive(Clone, Copy)]
pub enum Cookie {
    Session,
    /// What the sign-in form's CSRF token is made from, while there is no session.
    Visitor,
    /// The page that a sign-in link leads on to.
    Next,
    /// The secret of a sign-in at an outside issuer.
    Attempt,
}

impl Cookie {
    pub fn read(self, config: &Config, headers: &HeaderMap) -> Option<String> {
        let prefix = self.name(config) + "=";
        let lines = headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        lines
            .into_iter()
            .find_map(|line| line.split(';').find_map(|pair| pair.trim().strip_prefix(&prefix).map(str::to_owned)))
    }

    /// An empty value removes it.
    pub fn set(self, config: &Config, value: &str, response: &mut Response) {
        let lifetime = match self {
            _ if value.is_empty() => SignedDuration::ZERO,
            Self::Session | Self::Visitor => session::LIFETIME,
            Self::Next | Self::Attempt => SignedDuration::from_mins(15),
        };
        // Browsers send a cookie to every port of its host. On loopback, naming MailTag's own paths keeps it from
        // an app's OAuth callback and from other local servers.
        let (paths, secure): (Vec<&str>, _) = match self {
            _ if is_https(config) => (vec!["/"], "; Secure"),
            Self::Session => (SECTIONS.iter().map(|section| section.path).chain(OTHER_PATHS).collect(), ""),
            Self::Visitor | Self::Next | Self::Attempt => (vec!["/sign-in"], ""),
        };
        let (name, seconds) = (self.name(config), lifetime.as_secs());
        for path in paths {
            let line = format!("{name}={value}; Path={path}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
            if let Ok(line) = HeaderValue::try_from(line) {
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

//! Reads the real target out of a link that a mail gateway rewrote. The gateway is never asked.

use std::collections::HashMap;
use std::sync::LazyLock;

use url::form_urlencoded;

use super::Route;
use crate::text::{entries, word_list};

/// How much of a gateway's link is read. The target comes early, and its host is what matters.
const LONGEST: usize = 4096;

/// The headings of `gateways.txt`.
#[derive(Clone, Copy)]
enum Format {
    /// Percent-encoded, in the parameter of that name.
    Query(&'static str),
    /// In base64, in the parameter of that name.
    Base64(&'static str),
    /// In `u` with `-` for `%` and `_` for `/` up to version 2, then between double underscores.
    Proofpoint,
    /// In the path, between triple underscores.
    Fenced,
    /// Percent-encoded, at the end of the path.
    LastSegment,
    /// The gateway looks the target up, and notes its domain for the reader in the parameter of that name.
    Hint(&'static str),
    /// The gateway alone knows.
    Opaque,
}

static GATEWAYS: LazyLock<HashMap<&str, Format>> = LazyLock::new(|| {
    let format = |heading: &'static str| match heading.split_once(' ').unwrap_or((heading, "")) {
        ("query", name) => Format::Query(name),
        ("base64", name) => Format::Base64(name),
        ("proofpoint", _) => Format::Proofpoint,
        ("fenced", _) => Format::Fenced,
        ("last-segment", _) => Format::LastSegment,
        ("hint", name) => Format::Hint(name),
        ("opaque", _) => Format::Opaque,
        _ => panic!("the heading [{heading}] is unknown"),
    };
    let sections = word_list!("gateways.txt").sections();
    sections.flat_map(|(heading, hosts)| entries(hosts).map(move |host| (host, format(heading)))).collect()
});

/// What a rewritten link holds.
pub(super) struct Wrapped {
    /// `None` if it names no target that can be read.
    pub href: Option<String>,
    pub route: Route,
}

fn format_of(host: &str) -> Option<Format> {
    let parents = host.match_indices('.').map(|(dot, _)| &host[dot + 1..]);
    let mut names = [host].into_iter().chain(parents).filter(|name| name.contains('.'));
    // Trend Micro's gateways have many names, right beside its web site.
    names.find_map(|name| GATEWAYS.get(name).copied()).filter(|_| !host.starts_with("www."))
}

pub(super) fn is_one(host: &str) -> bool {
    format_of(host).is_some()
}

/// Whether any link to `host` can hold another.
pub(super) fn may_wrap(host: &str) -> bool {
    is_google(host) || is_one(host)
}

/// Gmail and Google Calendar wrap the links that people paste or forward.
fn is_google(host: &str) -> bool {
    matches!(host, "www.google.com" | "google.com")
}

/// `path` is all that follows the host. `None` for a link that is no wrapping.
pub(super) fn unwrap(host: &str, path: &str) -> Option<Wrapped> {
    let path = &path[..path.floor_char_boundary(LONGEST)];
    if is_google(host) {
        let href = || parameter(path, "q").filter(|href| !href.is_empty()).or_else(|| parameter(path, "url"));
        return path.starts_with("/url?").then(|| Wrapped { href: href(), route: Route::Redirected });
    }
    let format = format_of(host)?;
    let href = match format {
        Format::Query(name) => parameter(path, name),
        Format::Base64(name) => parameter(path, name).and_then(|coded| from_base64(&coded)),
        Format::Proofpoint if path.starts_with("/v3/") => between(path, "/v3/__", "__;"),
        Format::Proofpoint if path.starts_with("/v1/") => parameter(path, "u"),
        Format::Proofpoint => parameter(path, "u").map(|coded| unescaped(&coded.replace('-', "%").replace('_', "/"))),
        Format::Fenced => between(path, "/___", "___").map(|href| href.replacen("%3A", ":", 1)),
        Format::LastSegment => path.rsplit('/').next().map(unescaped),
        Format::Hint(name) => parameter(path, name).map(|domain| format!("https://{domain}")),
        Format::Opaque => None,
    };
    Some(Wrapped { href, route: if matches!(format, Format::Hint(_)) { Route::Hinted } else { Route::Direct } })
}

/// `None` also if it is given twice, since nothing tells which one the gateway follows.
fn parameter(path: &str, name: &str) -> Option<String> {
    let (_, query) = path.split('#').next()?.split_once('?')?;
    let mut values = form_urlencoded::parse(query.as_bytes()).filter(|(found, _)| found.eq_ignore_ascii_case(name));
    values.next().filter(|_| values.next().is_none()).map(|(_, value)| value.into_owned())
}

/// A link in plain text often loses its end, so that may be missing.
fn between(path: &str, open: &str, close: &str) -> Option<String> {
    let (_, rest) = path.split(['?', '#']).next().filter(|start| start.contains(open)).and(path.split_once(open))?;
    rest.split(close).next().map(str::to_owned)
}

fn unescaped(coded: &str) -> String {
    let coded = coded.replace('&', "%26").replace('=', "%3D");
    form_urlencoded::parse(coded.as_bytes()).map(|(text, _)| text).collect()
}

fn from_base64(coded: &str) -> Option<String> {
    // Reading the query has made a space of each plus.
    String::from_utf8(encodify::base64::MIME.decode(coded.replace([' ', '-'], "+").replace('_', "/")).ok()?).ok()
}

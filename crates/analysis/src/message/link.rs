//! Links, read as a browser would read them. None is ever opened.

use mailtag_model::first_chars;
use url::{Host, Url};

use super::ascii_domain;
use super::gateway::{self, Wrapped};

const MAX_TEXT: usize = 200;
/// No longer name resolves.
const MAX_HOST: usize = 254;
/// Forwarded mail passes through several gateways, and each wraps what the last one wrote.
const MOST_WRAPPINGS: usize = 5;

/// Where a link leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A host name, in lower case and ASCII form.
    Site(String),
    /// A numeric host, in any spelling that a browser accepts.
    IpAddress(std::net::IpAddr),
    /// A `javascript:` or `data:` link, which brings its own page.
    Script,
}

/// How a link's target is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Route {
    /// The link names it, or a mail gateway's link that stands in its place does.
    Direct,
    /// A search engine's redirect names it, and lends it a good name.
    Redirected,
    /// A gateway's link names it in a note that the gateway doesn't follow, so a sender could have changed it.
    Hinted,
    /// A gateway keeps it to itself. The target is the gateway.
    Unknown,
}

/// A link to a web page or a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Where a browser would end up, whatever the text shows.
    pub target: Target,
    /// How far `target` can be relied on.
    pub route: Route,
    /// Whether a user name precedes the host, as in `https://bank.example@elsewhere.example`.
    pub has_user_name: bool,
    /// The start of what follows the host.
    pub path: String,
    /// The start of what the reader clicks on. Empty for an image, and in plain text.
    pub text: String,
    /// Whether it is a link in HTML, rather than an address written out.
    pub is_anchor: bool,
}

impl Link {
    /// Parses `href`. `None` for a link that leads to no web page, such as `mailto:`.
    pub fn new(href: &str) -> Option<Self> {
        Links::default().read(href)
    }

    fn to_site(site: &str) -> Option<Self> {
        let url = match site.trim_start().strip_prefix("//") {
            Some(site) => Url::parse(&format!("https://{site}")).ok()?,
            None => Url::parse(site).ok()?,
        };
        let target = match (url.scheme(), url.host()) {
            ("javascript" | "vbscript" | "data", _) => Target::Script,
            ("http" | "https" | "ftp" | "file", Some(host)) => match host {
                Host::Domain(name) if name.len() > MAX_HOST => return None,
                Host::Domain(name) => Target::Site(name.trim_end_matches('.').to_owned()),
                Host::Ipv4(address) => Target::IpAddress(address.into()),
                Host::Ipv6(address) => Target::IpAddress(address.into()),
            },
            _ => return None,
        };
        let has_user_name = !url.username().is_empty() || url.password().is_some();
        let route = Route::Direct;
        Some(Self { target, route, has_user_name, path: String::new(), text: String::new(), is_anchor: false })
    }

    pub(super) fn set_text(&mut self, text: &str) {
        self.is_anchor = true;
        first_chars(text.trim_start(), MAX_TEXT).trim_end().clone_into(&mut self.text);
    }

    /// The site that its text shows, if the text is a web address.
    pub fn shown_site(&self) -> Option<String> {
        memchr::memchr(b'.', self.text.as_bytes())?;
        let text = self.text.trim_matches(|c: char| !c.is_alphanumeric());
        let (has_scheme, rest) = text.split_once("://").map_or((false, text), |(_, rest)| (true, rest));
        let host =
            rest.split(['/', '?', '#', ':']).next().filter(|host| host.contains('.') && !host.trim().contains(' '))?;
        let host = ascii_domain(host)?;
        // `README.md` and `Node.js` are no web addresses.
        let is_web = has_scheme || host.starts_with("www.") || rest.contains('/') || host.ends_with(".com");
        (is_web && !gateway::is_one(&host)).then_some(host)
    }
}

/// Reads the links of one email. Most go to the same site as the one before, which is then not parsed again.
#[derive(Default)]
pub(super) struct Links {
    last: Option<Site>,
}

struct Site {
    written: String,
    link: Option<Link>,
    may_wrap: bool,
}

impl Links {
    pub fn read(&mut self, href: &str) -> Option<Link> {
        self.read_inside(href, 0)
    }

    fn read_inside(&mut self, href: &str, wrappings: usize) -> Option<Link> {
        let (written, path) = href.split_at(end_of_host(href));
        self.last.take_if(|last| last.written != written);
        let site = self.last.get_or_insert_with(|| {
            let link = Link::to_site(written);
            let may_wrap = matches!(&link, Some(Link { target: Target::Site(host), .. }) if gateway::may_wrap(host));
            Site { written: written.to_owned(), link, may_wrap }
        });
        let link = Link { path: path[..path.floor_char_boundary(MAX_TEXT)].to_owned(), ..site.link.clone()? };
        let wrapped = match &link.target {
            Target::Site(host) if site.may_wrap && !link.has_user_name => gateway::unwrap(host, path),
            _ => None,
        };
        let Some(Wrapped { href, route }) = wrapped else { return Some(link) };
        let inner = href.filter(|_| wrappings < MOST_WRAPPINGS);
        Some(match inner.and_then(|href| Self::default().read_inside(&href, wrappings + 1)) {
            Some(inner) => Link { route: route.max(inner.route), ..inner },
            None if route == Route::Redirected => Link { route, ..link },
            None => Link { route: Route::Unknown, ..link },
        })
    }
}

/// Only the start of a link is parsed, since a tracker's path can run to kilobytes.
fn end_of_host(href: &str) -> usize {
    let after_scheme = href.find(':').filter(|&colon| !href[..colon].contains('/')).map_or(0, |colon| colon + 1);
    let host = href[after_scheme..].trim_start_matches(['/', '\\', '\t', '\r', '\n']);
    href.len() - host.len() + host.find(['/', '\\', '?', '#']).unwrap_or(host.len())
}

/// The web addresses written out in `text`.
pub(super) fn written_in(text: &str) -> impl Iterator<Item = Link> {
    let mut read_to = 0;
    let colons = memchr::memchr_iter(b':', text.as_bytes());
    colons.filter(|at| text[*at..].starts_with("://")).filter_map(move |at| {
        let before = text.get(read_to..at)?;
        let start = read_to + before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        let is_end = |c: char| c.is_whitespace() || matches!(c, '<' | '>' | '"' | ')' | '|');
        read_to = text[at..].find(is_end).map_or(text.len(), |length| at + length);
        Link::new(text[start..read_to].trim_end_matches(['.', ',', ';', '!', '\'']))
    })
}

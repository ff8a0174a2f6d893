//! A browser reduced to its cookies, which can also trust a test's own certificate authority.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::sync::Mutex;

use mailtag_app::auth::terminal::APPROVAL_PATH;
use mailtag_model::challenge_of;
use mailtag_platform::net::tls::RING;
use reqwest::{Client, Method, RequestBuilder};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::{Value, json};
use url::Url;

use super::text;
use crate::sign_in::browser::{field, header};
use crate::support::agent::{Reply, send};
use crate::support::home::{Home, MAILTAG};

pub struct Visitor {
    base: Url,
    client: Client,
    cookies: Mutex<BTreeMap<String, String>>,
}

pub fn parameter(url: &str, name: &str) -> String {
    let url = Url::parse(url).unwrap_or_else(|_| panic!("not a URL: {url:?}"));
    url.query_pairs().find(|(key, _)| key == name).unwrap_or_else(|| panic!("no {name} in {url}")).1.into()
}

impl Visitor {
    pub fn new(base: &str, ca_file: Option<&Path>) -> Self {
        let mut roots = rustls::RootCertStore::empty();
        roots.add_parsable_certificates(ca_file.map(|path| CertificateDer::from_pem_file(path).unwrap()));
        let tls =
            rustls::ClientConfig::builder_with_provider(RING.clone()).with_safe_default_protocol_versions().unwrap();
        let client =
            Client::builder().tls_backend_preconfigured(tls.with_root_certificates(roots).with_no_client_auth());
        let client = client.no_proxy().redirect(reqwest::redirect::Policy::none()).build().unwrap();
        Self { base: base.parse().unwrap(), client, cookies: Mutex::default() }
    }

    /// Signed in by a new user's invitation.
    pub fn invited(home: &Home, email: &str) -> Self {
        let visitor = Self::new(&home.base_url(), None);
        assert_eq!(visitor.get(text(&home.json(&["users", "add", email])["url"])).status, 303);
        visitor
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let url = self.base.join(path).unwrap();
        assert!(mailtag_platform::config::is_loopback(&url), "{url}");
        let cookies = self.cookies.lock().unwrap();
        let cookies =
            cookies.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!("{name}={value}"));
        self.client.request(method, url).header("cookie", Vec::from_iter(cookies).join("; "))
    }

    pub fn send(&self, request: RequestBuilder) -> Reply {
        let reply = send(request);
        for line in reply.headers.get_all("set-cookie") {
            let (name, value) = line.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
            self.cookies.lock().unwrap().insert(name.into(), value.into());
        }
        reply
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(self.request(Method::GET, path))
    }

    pub fn csrf(&self) -> String {
        field(&self.get("/help"), "csrf")
    }

    pub fn submit(&self, path: &str, form: &[(&str, &str)]) -> Reply {
        self.send(self.request(Method::POST, path).form(&[form, &[("csrf", &self.csrf())]].concat()))
    }

    /// Follows redirects until one leads to a URL that starts with `end`.
    #[track_caller]
    pub fn follow(&self, start: &str, end: &str) -> String {
        let mut url = self.base.join(start).unwrap();
        while !url.as_str().starts_with(end) {
            let reply = self.get(url.as_str());
            assert_eq!(reply.status / 100, 3, "{url}: {reply:?}");
            url = url.join(header(&reply, "location")).unwrap();
        }
        url.into()
    }

    pub fn terminal_code(&self, verifier: &str) -> String {
        let form = [("port", "1"), ("challenge", &challenge_of(verifier)), ("decision", "allow")];
        parameter(header(&self.submit(APPROVAL_PATH, &form), "location"), "code")
    }

    pub fn redeem(&self, code: &str, verifier: &str) -> Reply {
        self.send(self.request(Method::POST, "/api/login").json(&json!({"code": code, "verifier": verifier})))
    }

    /// What `mailtag login` would keep.
    pub fn owner_token(&self) -> String {
        text(&self.redeem(&self.terminal_code("verifier"), "verifier").json()["token"]).into()
    }

    pub fn command(&self, token: &str, name: &str, command: &Value) -> Reply {
        let request = self.request(Method::POST, &format!("/api/commands/{name}"));
        self.send(request.bearer_auth(token).json(&json!({"command": command})))
    }

    /// Runs `mailtag login` on `laptop`, and answers its page. Gives the exit code.
    pub fn log_in(&self, laptop: &Home, decision: &str) -> Option<i32> {
        let mut command = laptop.command(MAILTAG);
        command.args(["login", "--print", self.base.as_str()]).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let link = lines.find(|line| line.starts_with("http") || line.starts_with("error")).unwrap();
        assert!(link.starts_with("http"), "{link}");
        let page = self.get(&link);
        let [port, state, challenge] = ["port", "state", "challenge"].map(|name| field(&page, name));
        let form = [("port", &*port), ("state", &state), ("challenge", &challenge), ("decision", decision)];
        assert_eq!(self.get(header(&self.submit(APPROVAL_PATH, &form), "location")).status, 200);
        child.wait().unwrap().code()
    }
}

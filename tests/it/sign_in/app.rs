//! An OAuth client that can be made to misbehave.

use std::collections::HashMap;

use reqwest::Method;
use serde_json::{Value, json};
use url::Url;

use super::browser::{Browser, Form, header};
use crate::support::agent::{Agent, Reply, rpc};
use crate::support::home::Home;

pub const REDIRECT: &str = "https://app.example/callback";
/// The example of RFC 7636, appendix B.
const VERIFIER: &str = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE: &str = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";
pub const ALLOW_ALL: [(&str, &str); 4] =
    [("emails", "all"), ("category", ""), ("mailboxes", "all"), ("decision", "allow")];

type Pairs<'a> = &'a [(&'a str, &'a str)];

pub struct App {
    pub id: String,
    pub redirect: String,
    pub owner: Browser,
    http: Browser,
    mcp_url: String,
}

pub fn register(home: &Home, metadata: &Value) -> Reply {
    let http = Browser::new(home);
    http.send(http.request(Method::POST, "/oauth/register").json(metadata))
}

/// An empty value leaves the parameter out.
fn overridden<'a>(usual: Pairs<'a>, changes: Pairs<'a>) -> Vec<(&'a str, &'a str)> {
    let kept = usual.iter().filter(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    kept.chain(changes).filter(|(_, value)| !value.is_empty()).copied().collect()
}

/// The parameters of a redirect back to the app.
#[track_caller]
pub fn answer(reply: &Reply) -> HashMap<String, String> {
    let url = Url::parse(header(reply, "location")).unwrap_or_else(|_| panic!("no redirect to the app: {reply:?}"));
    url.query_pairs().into_owned().collect()
}

#[track_caller]
pub fn assert_error(reply: &Reply, error: &str) {
    assert!(reply.status == 400 && reply.json()["error"] == error, "expected {error}: {reply:?}");
}

impl App {
    pub fn new(home: &Home) -> Self {
        Self::registered(home, &json!({"client_name": "App", "redirect_uris": [REDIRECT]}))
    }

    pub fn registered(home: &Home, metadata: &Value) -> Self {
        let client = register(home, metadata).json();
        Self::with_id(home, client["client_id"].as_str().unwrap(), client["redirect_uris"][0].as_str().unwrap())
    }

    pub fn with_id(home: &Home, id: &str, redirect: &str) -> Self {
        let (owner, http) = (Browser::signed_in(home), Browser::new(home));
        Self { id: id.into(), redirect: redirect.into(), owner, http, mcp_url: home.mcp_url() }
    }

    /// Sends the owner to consent.
    pub fn ask(&self, changes: Pairs) -> Reply {
        let usual = [
            ("client_id", self.id.as_str()),
            ("redirect_uri", &self.redirect),
            ("response_type", "code"),
            ("state", "a b&c"),
            ("scope", "mcp"),
            ("resource", &self.mcp_url),
            ("code_challenge", CHALLENGE),
            ("code_challenge_method", "S256"),
        ];
        self.owner.send(self.owner.request(Method::GET, "/oauth/authorize").query(&overridden(&usual, changes)))
    }

    /// Has the choices previewed, and then presses the button that `decision` among them names.
    #[track_caller]
    pub fn decide(&self, page: &Reply, choices: Pairs) -> Reply {
        self.owner.press(&self.owner.previewed(Form::of(page, "/oauth/authorize"), choices).with(choices))
    }

    #[track_caller]
    pub fn code(&self, changes: Pairs) -> String {
        answer(&self.decide(&self.ask(changes), &ALLOW_ALL))["code"].clone()
    }

    pub fn redeem(&self, code: &str, changes: Pairs) -> Reply {
        let usual = [
            ("grant_type", "authorization_code"),
            ("client_id", &self.id),
            ("code", code),
            ("code_verifier", VERIFIER),
            ("redirect_uri", &self.redirect),
        ];
        self.http.post("/oauth/token", &overridden(&usual, changes))
    }

    /// The whole flow, with `changes` at both endpoints. The tokens are seen to work.
    #[track_caller]
    pub fn connect(&self, changes: Pairs) -> Value {
        let tokens = self.redeem(&self.code(changes), changes).json();
        assert!(self.works(&tokens), "{tokens}");
        tokens
    }

    pub fn refresh(&self, tokens: &Value) -> Reply {
        let token = tokens["refresh_token"].as_str().unwrap();
        let form = [("grant_type", "refresh_token"), ("client_id", &self.id), ("refresh_token", token)];
        self.http.post("/oauth/token", &form)
    }

    pub fn revoke(&self, token: &Value) {
        assert_eq!(self.http.post("/oauth/revoke", &[("token", token.as_str().unwrap())]).status, 200);
    }

    pub fn agent(&self, tokens: &Value) -> Agent {
        Agent::new(&self.mcp_url, tokens["access_token"].as_str().unwrap_or_else(|| panic!("no token: {tokens}")))
    }

    pub fn works(&self, tokens: &Value) -> bool {
        self.agent(tokens).post(&rpc("tools/list", json!({}))).status == 200
    }
}

//! Tokens and sign-ins from a real `oidc-provider`.

use std::process::{Command, Stdio};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jiff::SignedDuration;
use mailtag_model::{Clock, challenge_of};
use reqwest::Method;
use serde_json::{Value, json};
use url::Url;

use super::visitor::{Visitor, parameter};
use super::{Acting, text};
use crate::sign_in::browser::{assert_page, header};
use crate::support::agent::{Agent, rpc};
use crate::support::home::{Home, Served};
use crate::support::{eventually, free_port, project_file, tool};

const ANN: &str = "ann@example.org";
const AS_ANN: &str = "account=ann&email=Ann@example.org&verified=true&alg=RS256";
const REDIRECT: &str = "https://app.example/callback";

struct Issuer {
    url: String,
    _process: Served,
}

impl Issuer {
    /// With an installation that trusts it, and has Ann as a user.
    fn start() -> (Self, Home) {
        let (home, port) = (Home::new(), free_port());
        let mut node = Command::new(tool("node/bin/node"));
        node.args([
            project_file("tests/clients/oidc/issuer.mjs"),
            tool("oidc/node_modules/oidc-provider/lib/index.js"),
        ]);
        node.args([port.to_string(), home.base_url()])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let issuer = Self { url: format!("http://127.0.0.1:{port}"), _process: Served(node.spawn().unwrap()) };
        eventually("the issuer listens", || std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());
        let home = home.with("MAILTAG_ISSUER", &issuer.url).with("MAILTAG_ISSUER_CLIENT_ID", "mailtag");
        home.json(&["users", "add", ANN]);
        (issuer, home.with("MAILTAG_ISSUER_CLIENT_SECRET", "a+b secret"))
    }

    /// `changes` are from Ann's usual sign-in.
    fn control(&self, changes: &str) -> Value {
        Visitor::new(&self.url, None).get(&format!("/control?{AS_ANN}&{changes}")).json()
    }

    /// By the code flow, as an MCP client gets one.
    fn token_at(&self, path: &str, resource: &str, changes: &str) -> String {
        self.control(changes);
        let (browser, verifier) = (Visitor::new(&self.url, None), "v".repeat(43));
        let both = [("client_id", "assistant"), ("redirect_uri", REDIRECT), ("resource", resource)];
        let challenge = challenge_of(&verifier);
        let ask = [
            ("response_type", "code"),
            ("scope", "mcp"),
            ("code_challenge", &challenge),
            ("code_challenge_method", "S256"),
        ];
        let page = Url::parse_with_params(&format!("{}{path}/auth", self.url), both.iter().chain(&ask)).unwrap();
        let code = parameter(&browser.follow(page.as_str(), REDIRECT), "code");
        let form = [&both[..], &[("grant_type", "authorization_code"), ("code", &code), ("code_verifier", &verifier)]]
            .concat();
        text(&browser.send(browser.request(Method::POST, &format!("{path}/token")).form(&form)).json()["access_token"])
            .into()
    }

    fn agent(&self, home: &Home, changes: &str) -> Agent {
        Agent::new(&home.mcp_url(), &self.token_at("", &home.mcp_url(), changes))
    }
}

fn status(agent: &Agent) -> u16 {
    agent.post(&rpc("ping", json!({}))).status
}

#[test]
fn an_agent_awaits_approval_outlives_a_key_rotation_and_stays_revoked() {
    let (issuer, home) = Issuer::start();
    let (served, ann, web) = (home.serve(), Acting(&home, Some(ANN)), Visitor::new(&home.base_url(), None));
    assert_eq!(
        web.get("/.well-known/oauth-protected-resource/mcp").json()["authorization_servers"],
        json!([issuer.url])
    );
    for built_in in ["/.well-known/oauth-authorization-server", "/oauth/authorize", "/oauth/token"] {
        assert_eq!(web.get(built_in).status, 404);
    }
    let (key, agent) = (ann.furnish_simply(), issuer.agent(&home, ""));
    assert_eq!(status(&Agent::new(&home.mcp_url(), &key)), 200);
    for tool in agent.tools() {
        assert_eq!(agent.code(text(&tool["name"]), json!({})), "APPROVAL_REQUIRED");
    }
    ann.json(&["agents", "update", "assistant", "--all-emails", "--subject"]);
    for changes in ["", "alg=PS256", "alg=RS512", "alg=ES256", "alg=EdDSA", "email=renamed@example.org"] {
        assert_eq!(issuer.agent(&home, changes).subjects(json!({})), ["Mine sale 0"], "{changes}");
    }
    assert_eq!(issuer.control("")["keyReads"], 1);

    let rotated = issuer.agent(&home, "rotate");
    assert_eq!(rotated.subjects(json!({})), ["Mine sale 0"]);
    std::thread::scope(|scope| {
        (0..20).for_each(|_| drop(scope.spawn(|| assert_eq!(status(&agent), 401, "a withdrawn key"))))
    });
    assert!(issuer.control("")["keyReads"].as_u64().unwrap() < 8);

    ann.json(&["agents", "revoke", "assistant"]);
    assert_eq!([status(&rotated), status(&issuer.agent(&home, ""))], [401, 401]);
    assert_eq!(ann.json(&["activity"])[0]["dead_key"], "revoked");
    ann.json(&["agents", "readmit"]);
    assert_eq!(rotated.code("list_emails", json!({})), "APPROVAL_REQUIRED");

    drop(issuer);
    assert_eq!(status(&rotated), 200);
    drop(served);
    let _served = home.serve();
    assert_eq!(status(&rotated), 503, "an issuer that is down makes no token bad");
}

#[test]
fn a_wrong_audience_issuer_algorithm_time_or_user_is_refused() {
    let ((issuer, home), clock) = (Issuer::start(), Clock::default());
    let _served = home.serve_on(&clock);
    home.json(&["agents", "list"]);
    for stranger in ["verified=false", "account=eve&email=eve@example.org", "account=eve&email="] {
        assert_eq!(status(&issuer.agent(&home, stranger)), 401, "{stranger}");
    }
    let good = issuer.agent(&home, "");
    assert_eq!(status(&good), 200);
    let [head, claims, signature] = Vec::from_iter(good.key.split('.')).try_into().unwrap();
    let other = issuer.token_at("", &home.mcp_url(), "");
    let bad = [
        ("audience", issuer.token_at("", "https://other.example/mcp", "")),
        ("issuer", issuer.token_at("/other", &home.mcp_url(), "")),
        ("HS256", issuer.token_at("", &home.mcp_url(), "alg=HS256")),
        ("no signature", format!("{}.{claims}.", BASE64_URL_SAFE_NO_PAD.encode(r#"{"alg":"none"}"#))),
        ("another token's claims", format!("{head}.{}.{signature}", other.split('.').nth(1).unwrap())),
        ("her address on another account", issuer.token_at("", &home.mcp_url(), "account=eve")),
    ];
    for (fault, token) in bad {
        assert_eq!(status(&Agent::new(&home.mcp_url(), &token)), 401, "{fault}");
    }
    home.json(&["users", "link", ANN, "eve"]);
    assert_eq!([status(&issuer.agent(&home, "account=eve&verified=false")), status(&good)], [200, 401]);
    home.json(&["users", "link", ANN, "ann"]);
    assert_eq!(status(&good), 200);
    clock.advance(SignedDuration::from_mins(61));
    assert_eq!(status(&good), 401, "expired");
}

#[test]
fn owners_sign_in_by_openid_connect() {
    let (issuer, home) = Issuer::start();
    let _served = home.serve();
    let begin = |changes: &str| {
        issuer.control(changes);
        let browser = Visitor::new(&home.base_url(), None);
        assert_page(&browser.get("/sign-in?next=/agents"), 200, "single sign-on");
        let back = browser.follow("/sign-in/issuer", &format!("{}/sign-in/issuer/callback", home.base_url()));
        (browser, back)
    };
    for stranger in ["verified=false", "account=eve&email=eve@example.org"] {
        let (browser, back) = begin(stranger);
        assert_page(&browser.get(&back), 403, "not been invited");
    }
    let ((victim, _), (browser, back)) = (begin(""), begin(""));
    let page = victim.get(&back);
    assert_page(&page, 401, "not begun in this browser");
    assert_eq!(header(&browser.get(&back), "location"), "/agents");
    assert_page(&browser.get("/help"), 200, ANN);
    assert!(!page.text.contains("type=\"password\""));
}

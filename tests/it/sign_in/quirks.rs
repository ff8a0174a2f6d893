//! What real clients do, going by their bug trackers and documentation.

use reqwest::Method;
use serde_json::json;

use super::app::{ALLOW_ALL, App, REDIRECT, answer, assert_error, register};
use super::browser::{Browser, Form, field, header};
use crate::support::agent::rpc;
use crate::support::home::Home;

#[test]
fn a_bare_url_leads_to_the_server_under_either_loopback_name() {
    let home = Home::new();
    let (_served, http) = (home.serve(), Browser::new(&home));
    for host in ["127.0.0.1", "localhost"].map(|name| format!("{name}:{}", home.port)) {
        let as_asked = |method, path| http.send(http.request(method, path).header("host", &host));
        let challenge = format!(r#"resource_metadata="http://{host}/.well-known/oauth-protected-resource/mcp""#);
        assert!(header(&as_asked(Method::POST, "/mcp"), "www-authenticate").contains(&challenge));
        for path in ["/.well-known/oauth-protected-resource", "/.well-known/oauth-protected-resource/mcp"] {
            let resource = as_asked(Method::GET, path).json();
            assert_eq!(resource["resource"], format!("http://{host}/mcp"));
            assert_eq!(resource["authorization_servers"], json!([home.base_url()]));
        }
    }
    assert_eq!(http.get("/.well-known/oauth-authorization-server").json()["issuer"], home.base_url());
}

#[test]
fn registers_localhost_and_then_uses_another_port() {
    let home = Home::new();
    let _served = home.serve();
    let app = App::registered(&home, &json!({"redirect_uris": ["http://localhost/callback"]}));
    app.connect(&[("redirect_uri", "http://localhost:53124/callback")]);
}

#[test]
fn registers_its_own_scheme_https_and_loopback_together() {
    let home = Home::new();
    let _served = home.serve();
    let redirects = ["cursor://anysphere.cursor-mcp/oauth/callback", REDIRECT, "http://127.0.0.1:8787/callback"];
    let app = App::registered(&home, &json!({"redirect_uris": redirects}));
    for redirect in redirects {
        let allowed = app.decide(&app.ask(&[("redirect_uri", redirect)]), &ALLOW_ALL);
        assert!(header(&allowed, "location").starts_with(&format!("{redirect}?code=")));
        assert!(app.works(&app.redeem(&answer(&allowed)["code"], &[("redirect_uri", redirect)]).json()));
    }
}

#[test]
fn asks_for_grant_types_and_an_auth_method_that_mailtag_lacks() {
    let home = Home::new();
    let _served = home.serve();
    let grants = ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"];
    let asked =
        json!({"redirect_uris": [REDIRECT], "grant_types": grants, "token_endpoint_auth_method": "client_secret_post"});
    let reply = register(&home, &asked);
    let client = reply.json();
    assert_eq!((reply.status, &client["grant_types"]), (201, &json!(grants[..2])));
    assert!(client["token_endpoint_auth_method"] == "none" && client.get("client_secret").is_none());
}

#[test]
fn adds_offline_access_or_unknown_parameters_or_sends_no_scope() {
    let home = Home::new();
    let _served = home.serve();
    let app = App::new(&home);
    for change in [("scope", "mcp offline_access"), ("scope", ""), ("ui_locales", "en-GB"), ("state", "")] {
        assert_eq!(app.connect(&[change])["scope"], "mcp");
    }
}

#[test]
fn spells_the_resource_in_several_ways() {
    let home = Home::new();
    let _served = home.serve();
    let (app, by_name) = (App::new(&home), format!("http://localhost:{}/mcp", home.port));
    for ours in [home.mcp_url() + "/", home.base_url(), home.base_url() + "/", String::new(), by_name] {
        app.connect(&[("resource", &ours)]);
    }
    for foreign in ["https://other.example/mcp", "http://127.0.0.1:1/mcp", &(home.base_url() + "/mail"), "mcp"] {
        assert_eq!(answer(&app.ask(&[("resource", foreign)]))["error"], "invalid_target");
    }
}

#[test]
fn presents_a_dead_refresh_token() {
    let home = Home::new();
    let _served = home.serve();
    assert_error(&App::new(&home).refresh(&json!({"refresh_token": "mtr_dead"})), "invalid_grant");
}

#[test]
fn opens_consent_in_a_pop_up_and_redirects_across_origins() {
    let home = Home::new();
    let _served = home.serve();
    let (consent, sign_in) = (App::new(&home).ask(&[]), Browser::new(&home).get("/sign-in"));
    for (page, limits_forms) in [(consent, false), (sign_in, true)] {
        let policy = header(&page, "content-security-policy");
        assert_eq!(policy.contains("form-action"), limits_forms);
        assert!(policy.contains("frame-ancestors 'none'") && policy.contains("default-src 'none'"));
        assert_eq!((page.status, header(&page, "cross-origin-opener-policy")), (200, ""));
    }
}

#[test]
fn posts_consent_with_a_null_origin() {
    let home = Home::new();
    let _served = home.serve();
    let app = App::new(&home);
    let page = app.ask(&[]);
    let form = app.owner.previewed(Form::of(&page, "/oauth/authorize"), &ALLOW_ALL).with(&ALLOW_ALL);
    let post = |csrf: &str| {
        let form = form.clone().with(&[("csrf", csrf)]).fields;
        app.owner.send(app.owner.request(Method::POST, "/oauth/authorize").header("origin", "null").form(&form))
    };
    assert_eq!([post("").status, post(&Browser::signed_in(&home).csrf()).status], [403, 403]);
    assert_eq!(home.json(&["agents", "list"]), json!([]));
    assert!(answer(&post(&field(&page, "csrf"))).contains_key("code"));
}

#[test]
fn runs_in_a_browser() {
    let home = Home::new().with("MAILTAG_ALLOWED_ORIGINS", "https://listed.example");
    let (_served, http, key) = (home.serve(), Browser::new(&home), home.agent("bot", &["--all-emails"]).key);
    let from = |origin: &str, method: Method, path: &str| {
        let request = http.request(method, path).header("origin", origin).bearer_auth(&key);
        let reply = http.send(request.json(&rpc("tools/list", json!({}))));
        (reply.status, header(&reply, "access-control-allow-origin").to_owned())
    };
    for path in ["/.well-known/oauth-authorization-server", "/oauth/register", "/oauth/token", "/oauth/revoke"] {
        assert_eq!(from("https://any.example", Method::OPTIONS, path), (204, "*".into()));
    }
    assert_eq!(from("https://any.example", Method::GET, "/.well-known/oauth-protected-resource"), (200, "*".into()));
    assert_eq!(from("https://any.example", Method::POST, "/oauth/token"), (400, "*".into()));
    assert_eq!(from("https://any.example", Method::OPTIONS, "/mcp").1, "");
    assert_eq!(from("https://any.example", Method::POST, "/mcp"), (403, String::new()));
    assert_eq!(from("https://listed.example", Method::GET, "/sign-in").1, "");
    for (method, status) in [(Method::OPTIONS, 204), (Method::POST, 200)] {
        assert_eq!(from("https://listed.example", method, "/mcp"), (status, "https://listed.example".into()));
    }
}

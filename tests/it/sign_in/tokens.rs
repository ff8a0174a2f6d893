//! Codes, access tokens and refresh tokens.

use jiff::SignedDuration;
use mailtag_model::Clock;
use reqwest::Method;
use serde_json::{Value, json};

use super::app::{ALLOW_ALL, App, REDIRECT, answer, assert_error, register};
use super::browser::{Browser, assert_page};
use crate::support::block_on;
use crate::support::home::Home;

fn twenty_at_once(request: impl Fn() -> Value + Sync) -> Vec<Value> {
    let start = std::sync::Barrier::new(20);
    let one = || {
        start.wait();
        request()
    };
    std::thread::scope(|scope| [(); 20].map(|()| scope.spawn(one)).map(|thread| thread.join().unwrap()).into())
}

#[test]
fn a_code_needs_its_verifier_client_redirect_and_resource_within_five_minutes() {
    let (home, clock) = (Home::new(), Clock::default());
    let _served = home.serve_on(&clock);
    let (app, other) = (App::new(&home), App::new(&home));
    let (code, late) = (app.code(&[]), app.code(&[]));
    for (change, error) in [
        (("code_verifier", "a".repeat(43).as_str()), "invalid_grant"),
        (("code_verifier", ""), "invalid_request"),
        (("client_id", &other.id), "invalid_grant"),
        (("redirect_uri", "https://app.example/other"), "invalid_grant"),
        (("resource", "https://other.example/mcp"), "invalid_target"),
        (("grant_type", "password"), "unsupported_grant_type"),
    ] {
        assert_error(&app.redeem(&code, &[change]), error);
    }
    assert!(app.works(&app.redeem(&code, &[]).json()));
    clock.advance(SignedDuration::from_mins(5));
    assert_error(&app.redeem(&late, &[]), "invalid_grant");
}

#[test]
fn a_reused_code_revokes_that_apps_tokens_and_no_others() {
    let home = Home::new();
    let _served = home.serve();
    let (app, other) = (App::new(&home), App::new(&home));
    let (code, others) = (app.code(&[]), other.connect(&[]));
    let tokens = app.redeem(&code, &[]).json();
    assert_error(&app.redeem(&code, &[]), "invalid_grant");
    assert!(!app.works(&tokens) && other.works(&others));
    assert_error(&app.refresh(&tokens), "invalid_grant");
}

#[test]
fn twenty_redemptions_at_once_yield_one_token_and_twenty_refreshes_one_successor() {
    let home = Home::new();
    let _served = home.serve();
    let app = App::new(&home);
    let code = app.code(&[]);
    let replies = twenty_at_once(|| app.redeem(&code, &[]).json());
    assert_eq!(replies.iter().filter(|reply| reply["error"] == "invalid_grant").count(), 19);
    let granted = replies.iter().find(|reply| reply["access_token"].is_string()).unwrap();
    assert!(!app.works(granted), "the replays revoke the one token");

    let tokens = app.connect(&[]);
    let replies = twenty_at_once(|| app.refresh(&tokens).json());
    assert!(replies.iter().all(|reply| reply["refresh_token"] == replies[0]["refresh_token"] && app.works(reply)));
    assert_ne!(replies[0]["refresh_token"], tokens["refresh_token"]);
}

#[test]
fn a_replaced_refresh_token_revokes_after_ninety_seconds_or_once_its_successor_is_used() {
    let (home, clock) = (Home::new(), Clock::default());
    let _served = home.serve_on(&clock);
    let app = App::new(&home);
    let first = app.connect(&[]);
    let second = app.refresh(&first).json();
    clock.advance(SignedDuration::from_secs(91));
    assert_error(&app.refresh(&first), "invalid_grant");
    assert!(!app.works(&second));
    assert_error(&app.refresh(&second), "invalid_grant");

    let first = app.connect(&[]);
    let third = app.refresh(&app.refresh(&first).json()).json();
    assert!(app.works(&third));
    assert_error(&app.refresh(&first), "invalid_grant");
    assert!(!app.works(&third));
}

#[test]
fn access_lasts_an_hour_refresh_a_month_and_an_unused_registration_three_days() {
    let (home, clock) = (Home::new(), Clock::default());
    let _served = home.serve_on(&clock);
    let (app, unused) = (App::new(&home), App::new(&home));
    let tokens = app.connect(&[]);
    assert_eq!((&tokens["expires_in"], &tokens["scope"]), (&json!(3600), &json!("mcp")));
    clock.advance(SignedDuration::from_hours(1));
    assert!(!app.works(&tokens));
    for _ in 0..3 {
        clock.advance(SignedDuration::from_hours(24));
        block_on(home.engine(&clock).store.prune()).unwrap();
    }
    assert_page(&unused.ask(&[]), 400, "know this app");
    assert_error(&unused.redeem("gone", &[]), "invalid_client");
    assert_eq!(app.ask(&[]).status, 200);
    let tokens = app.refresh(&tokens).json();
    assert!(app.works(&tokens));
    clock.advance(SignedDuration::from_hours(30 * 24));
    assert_error(&app.refresh(&tokens), "invalid_grant");
}

#[test]
fn an_app_revokes_its_own_sign_in_and_the_owner_revokes_the_app() {
    let home = Home::new();
    let _served = home.serve();
    let (app, key) = (App::new(&home), home.agent("bot", &["--all-emails"]));
    let (here, there) = (app.connect(&[]), app.connect(&[]));
    for token in [&here["refresh_token"], &json!(key.key), &json!("unknown")] {
        app.revoke(token);
    }
    assert!(!app.works(&here) && app.works(&there) && !key.tools().is_empty());
    assert_error(&app.refresh(&here), "invalid_grant");
    assert!(!app.works(&json!({"access_token": there["refresh_token"]})));
    assert_error(&app.refresh(&json!({"refresh_token": there["access_token"]})), "invalid_grant");
    let stranger = Browser::new(&home);
    let request = stranger.request(Method::GET, "/mail").bearer_auth(there["access_token"].as_str().unwrap());
    assert_eq!(stranger.send(request).status, 303);

    home.json(&["agents", "revoke", "app"]);
    assert!(!app.works(&there));
    assert_error(&app.refresh(&there), "invalid_grant");
    assert!(!home.log().contains("mto_") && !home.log().contains("mtr_"));
}

#[test]
fn an_apps_grant_ends_its_tokens_and_shares_the_limit_and_record_of_keys() {
    let (home, clock) = (Home::new().with("MAILTAG_REQUESTS_PER_MINUTE", "1"), Clock::default());
    let _served = home.serve_on(&clock);
    let app = App::new(&home);
    let allowed = app.decide(&app.ask(&[]), &[&ALLOW_ALL[..], &[("expires", "30m")]].concat());
    let tokens = app.redeem(&answer(&allowed)["code"], &[]).json();
    app.agent(&tokens).call("list_views", json!({}));
    assert_eq!(home.json(&["activity"])[0]["agent"], "App");
    let tokens = app.refresh(&tokens).json();
    assert_eq!(app.agent(&tokens).post(&json!({})).status, 429);
    clock.advance(SignedDuration::from_mins(30));
    assert!(!app.works(&tokens));
    assert_error(&app.refresh(&tokens), "invalid_grant");
}

#[test]
fn registration_refuses_bad_metadata_and_floods() {
    let home = Home::new().with("MAILTAG_TRUSTED_PROXIES", "127.0.0.1");
    let _served = home.serve();
    for redirects in [json!([]), json!(["javascript:alert(1)"]), json!([REDIRECT, "http://app.example/callback"])] {
        assert_error(&register(&home, &json!({"redirect_uris": redirects})), "invalid_redirect_uri");
    }
    assert_error(&register(&home, &json!({"redirect_uris": 5})), "invalid_client_metadata");
    let accepted = (0..1000).take_while(|_| register(&home, &json!({"redirect_uris": [REDIRECT]})).status != 429);
    assert!((60..1000).contains(&accepted.count()));
    let http = super::browser::Browser::new(&home);
    let elsewhere = http.request(reqwest::Method::POST, "/oauth/register").header("x-forwarded-for", "192.0.2.9");
    assert_eq!(http.send(elsewhere.json(&json!({"redirect_uris": [REDIRECT]}))).status, 201);
}

//! The owner's links, password and session.

use jiff::SignedDuration;
use mailtag_model::Clock;
use reqwest::Method;

use super::browser::{Browser, assert_page, header, link};
use crate::support::agent::{Agent, rpc};
use crate::support::block_on;
use crate::support::home::Home;

const PASSWORD: &str = "correct h\u{F6}rse";
const NEW: [(&str, &str); 2] = [("password", PASSWORD), ("again", PASSWORD)];

#[test]
fn a_link_works_once_and_for_ten_minutes_and_a_session_for_two_weeks() {
    let (home, clock) = (Home::new(), Clock::default());
    let _served = home.serve_on(&clock);
    let (first, late, browser) = (link(&home, &[]), link(&home, &[]), Browser::new(&home));
    assert!(!browser.is_signed_in());
    let cookie = header(&browser.get(&first), "set-cookie").to_owned();
    assert!(cookie.contains("HttpOnly; SameSite=Lax") && browser.is_signed_in());
    assert_page(&Browser::new(&home).get(&first), 401, "used already");
    clock.advance(SignedDuration::from_mins(11));
    assert_page(&Browser::new(&home).get(&late), 401, "expired");
    clock.advance(SignedDuration::from_hours(14 * 24));
    assert!(!browser.is_signed_in());
}

#[test]
fn signing_in_leads_to_the_page_asked_for_and_never_to_another_site() {
    let home = Home::new();
    let _served = home.serve();
    let browser = Browser::new(&home);
    let sign_in = browser.get(header(&browser.get("/mailboxes/new?a=1&b=2"), "location"));
    assert_page(&sign_in, 200, "mailtag open");
    assert_eq!(header(&browser.get(&link(&home, &[])), "location"), "/mailboxes/new?a=1&b=2");
    let first_page = browser.get("/");
    for foreign in ["//example.org", "/%5Cexample.org", "https://example.org", "/%09/example.org", "javascript:x"] {
        let reply = browser.get(&format!("/sign-in?next={foreign}"));
        assert_eq!(header(&reply, "location"), header(&first_page, "location"), "{foreign}");
    }
}

#[test]
fn a_password_signs_in_and_guesses_are_throttled() {
    let (home, clock) = (Home::new(), Clock::default());
    let _served = home.serve_on(&clock);
    let (browser, other) = (Browser::signed_in(&home), Browser::signed_in(&home));
    assert_page(&browser.submit("/settings/password", &[("password", "a"), ("again", "a")]), 400, "from 8");
    assert_page(&browser.complete("/settings/password", &NEW), 200, "Your password is set");
    assert!(!other.is_signed_in());
    assert_page(&browser.submit("/settings/password", &NEW), 401, "not right");

    assert_eq!(other.post("/sign-in", &[("password", PASSWORD)]).status, 403);
    let statuses: Vec<u16> = (0..5).map(|_| other.sign_in(&[("password", "guess")]).status).collect();
    assert_eq!(statuses, [401, 401, 401, 401, 429]);
    assert_eq!(other.sign_in(&[("password", PASSWORD)]).status, 429);
    clock.advance(SignedDuration::from_mins(5));
    let reply = other.sign_in(&[("password", "correct ho\u{308}rse"), ("next", "/settings")]);
    assert_eq!(header(&reply, "location"), "/settings");

    let cookies = other.cookies_for("/settings");
    other.complete("/sign-in/end", &[]);
    assert_eq!(other.send(other.request(Method::GET, "/settings").header("cookie", cookies)).status, 303);
}

#[test]
fn each_user_signs_in_by_address_and_leaves_nothing_behind() {
    let home = Home::new();
    let (_served, engine) = (home.serve(), home.engine(&Clock::default()));
    home.add_maildir("Local", &[]);
    Browser::signed_in(&home)
        .complete("/settings/password", &[("password", "the local one"), ("again", "the local one")]);
    let browser = Browser::new(&home);
    assert!(!browser.get("/sign-in").text.contains(r#"name="email""#));

    let user = block_on(engine.store.ensure_owner("user@example.org")).unwrap();
    let open = ["open", "--print", "--as", "user@example.org", "--owner-password-stdin"];
    browser.get(home.json_with_input(&open, "the local one")["url"].as_str().unwrap());
    browser.complete("/settings/password", &NEW);
    let browser = Browser::new(&home);
    assert_page(&browser.get("/sign-in"), 200, r#"name="email""#);
    for email in ["", "nobody@example.org"] {
        assert_page(&browser.sign_in(&[("email", email), ("password", PASSWORD)]), 401, "not right");
    }
    assert_eq!(browser.sign_in(&[("email", " User@Example.org "), ("password", PASSWORD)]).status, 303);
    assert_page(&browser.get("/mailboxes"), 200, "No mailbox yet");
    assert_page(&browser.get("/help"), 200, "user@example.org");
    block_on(engine.store.remove_owner(user)).unwrap();
    assert!(!browser.is_signed_in());
}

#[test]
fn no_credential_works_in_anothers_place() {
    let home = Home::new();
    let _served = home.serve();
    let (agent, stranger) = (home.agent("bot", &["--all-emails"]), Browser::new(&home));
    let cookie = Browser::signed_in(&home).cookies_for("/settings");
    let ((name, session), link) = (cookie.split_once('=').unwrap(), link(&home, &[]));
    let link_token = link.split_once('=').unwrap().1;
    for token in [agent.key.as_str(), link_token] {
        let request = stranger.request(Method::GET, "/settings").bearer_auth(token);
        assert_eq!(stranger.send(request.header("cookie", format!("{name}={token}"))).status, 303);
    }
    for token in [session, link_token] {
        assert_eq!(Agent::new(&home.mcp_url(), token).post(&rpc("ping", serde_json::json!({}))).status, 401);
    }
    assert_eq!(stranger.get(&format!("/sign-in/link?token={}", agent.key)).status, 401);
    assert!(![session, link_token].iter().any(|token| home.log().contains(token)));
}

#[test]
fn behind_https_the_cookie_is_secure() {
    let home = Home::new().with("MAILTAG_PUBLIC_URL", "https://mail.example.org");
    let _served = home.serve();
    let reply = Browser::new(&home).get(&link(&home, &[]));
    assert!(reply.headers.contains_key("set-cookie"));
    for cookie in reply.headers.get_all("set-cookie").iter().map(|line| line.to_str().unwrap()) {
        assert!(cookie.starts_with("__Host-") && cookie.contains("; Secure;"), "{cookie}");
    }
    assert_eq!(reply.status, 303);
}

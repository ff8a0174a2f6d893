//! The activity record: whose calls it tells apart, how far it pages, and what it notes of dead keys.

use std::collections::HashSet;

use jiff::SignedDuration;
use mailtag_model::Clock;
use regex::Regex;
use serde_json::{Value, json};

use super::app::App;
use super::browser::{Browser, assert_page};
use crate::support::agent::{Agent, rpc, texts, tool_call};
use crate::support::home::Home;

fn rows(page: &str) -> usize {
    page.matches("<time ").count()
}

#[test]
fn agents_of_one_name_are_kept_apart() {
    let home = Home::new();
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let mut ids = Vec::new();
    for calls in 1..=3 {
        let agent = home.agent("bot", &["--all-emails"]);
        (0..calls).for_each(|_| drop(agent.call("list_views", json!({}))));
        ids.push(home.json(&["agents", "show", "bot"])["id"].as_str().unwrap().to_owned());
        if calls < 3 {
            home.json(&["agents", "revoke", "bot"]);
        }
    }
    let page = owner.get("/activity");
    let labels = [format!("bot (revoked, {:.6})", ids[0]), format!("bot (revoked, {:.6})", ids[1]), "bot".into()];
    for ((id, label), calls) in ids.iter().zip(&labels).zip(1..) {
        assert_page(&page, 200, &format!(r#"?id={id}">{label}</a> <span class="muted">{calls}<"#));
        assert_eq!(rows(&owner.get(&format!("/activity?id={id}")).text), calls);
    }
    assert_page(&owner.get("/agents"), 200, &format!("/activity?id={}", ids[2]));
    let calls = home.json(&["activity", "--agent", "bot"]);
    assert_eq!(HashSet::<String>::from_iter(texts(&calls, "agent_id")), HashSet::from_iter(ids));
}

#[test]
fn the_pages_of_the_record_hold_every_call_once() {
    let home = Home::new().with("MAILTAG_REQUESTS_PER_MINUTE", "1000");
    let (agent, _served) = (home.agent("bot", &["--all-emails"]), home.serve());
    (0..205).for_each(|_| drop(agent.call("list_views", json!({}))));
    // Calls of one moment must not be lost or repeated where a page ends.
    home.sql("UPDATE activity SET time = (SELECT MIN(time) FROM activity)");
    let (owner, older) = (Browser::signed_in(&home), Regex::new(r#"href="([^"]*)">Older calls"#).unwrap());
    let next = |page: &String| Some(owner.get(&older.captures(page)?[1].replace("&#38;", "&")).text);
    let pages = std::iter::successors(Some(owner.get("/activity?agent=bot").text), next).take(5);
    assert_eq!(pages.map(|page| rows(&page)).collect::<Vec<_>>(), [100, 100, 5]);
    assert_eq!(owner.get("/activity?before=soon").status, 400);
}

#[test]
fn calls_with_dead_keys_are_recorded_and_answered_like_any_wrong_key() {
    let (home, clock) = (Home::new(), Clock::default());
    let _served = home.serve_on(&clock);
    let [revoked, replaced] = ["revoked", "replaced"].map(|name| home.agent(name, &["--all-emails"]));
    let (expired, app) = (home.agent("expired", &["--all-emails", "--expires", "10m"]), App::new(&home));
    let connected = app.agent(&app.connect(&[]));
    for command in [["agents", "revoke", "revoked"], ["keys", "rotate", "replaced"], ["agents", "revoke", "App"]] {
        home.json(&command);
    }
    clock.advance(SignedDuration::from_mins(11));
    let call = |agent: &Agent| {
        let reply = agent.post(&tool_call("list_emails", json!({"search": "private-argument"})));
        (reply.status, reply.headers["www-authenticate"].clone(), reply.text)
    };
    let unknown = call(&Agent::new(&home.mcp_url(), "mta_unknown"));
    assert_eq!(unknown.0, 401);
    for (agent, name, cause) in [
        (&revoked, "revoked", "revoked"),
        (&replaced, "replaced", "replaced"),
        (&expired, "expired", "expired"),
        (&connected, "App", "revoked"),
    ] {
        assert_eq!(call(agent), unknown);
        let calls = home.json(&["activity", "--agent", name]);
        let facts = |call: &Value| json!([call["tool"], call["outcome"], call["dead_key"]]);
        assert_eq!(
            Vec::from_iter(calls.as_array().unwrap().iter().map(facts)),
            [json!(["list_emails", "blocked", cause])]
        );
    }
    assert_eq!(home.json(&["activity"]).as_array().unwrap().len(), 4);
    assert_page(&app.owner.get("/activity"), 200, "Refused: old key");
}

#[test]
fn a_dead_key_adds_at_most_a_hundred_calls_a_day() {
    let (home, clock) = (Home::new(), Clock::default());
    let (agent, _served) = (home.agent("bot", &["--all-emails"]), home.serve_on(&clock));
    home.json(&["agents", "revoke", "bot"]);
    let recorded_after = |requests| {
        (0..requests).for_each(|_| drop(agent.post(&rpc("initialize", json!({})))));
        home.json(&["activity", "--limit", "0"]).as_array().unwrap().len()
    };
    assert_eq!(recorded_after(120), 100);
    clock.advance(SignedDuration::from_hours(25));
    assert_eq!(recorded_after(1), 101);
}

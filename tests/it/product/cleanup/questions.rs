//! What an assistant can learn.

use serde_json::json;

use super::{CLEANER, Mailbox, advert, advert_with, days_ago, id};
use crate::support::agent::{python_sdk, texts};
use crate::support::home::Home;
use crate::support::hours_ago;

#[test]
fn one_call_answers_each_question_through_the_official_sdk() {
    for (home, mailbox) in Mailbox::of_each_kind() {
        let old = days_ago(100);
        mailbox.deliver((0..8).map(|number| advert(&format!("sale {number}"))), old, false);
        mailbox.deliver(
            (0..6).map(|number| advert_with("mailto:x@b.example", "a@b.example", &format!("offer {number}"))),
            days_ago(200),
            false,
        );
        home.sync();
        let cleared = home.json(&["cleanup", "prepare", "--track", "trash", "--sender-domain", "b.example"]);
        home.json(&["cleanup", "approve", id(&cleared)]);
        let (key, _served) = (home.agent("tidy", CLEANER).key, home.serve());
        let day = old.strftime("%F").to_string();
        let calls = json!([
            ["get_connection_status", {}], ["get_suggestion_stats", {}], ["list_top_senders", {"since": day, "until": day}],
            ["list_subscriptions", {}], ["prepare_apply_plan", {"track": "trash", "category": "Promotions", "older_than_days": 30}],
            ["get_apply_plan", {}], ["list_automation_candidates", {}], ["list_cleanup_history", {}], ["list_suggestions", {"track": "trash"}],
        ]);
        let results = python_sdk(&home, &key, "auto", &home.mcp_url(), calls)["results"].clone();
        let data = |call: usize| &results[call]["data"];
        assert_eq!(data(0)["mailboxes"][0]["scan_complete"], true);
        assert!(data(1)["trash"]["count"] == 8 && data(1)["trash"]["bytes"].as_u64() > Some(8 * 300));
        assert_eq!(data(2)["senders"], json!([{"sender_domain": "shop.example", "count": 8, "unread": 8}]));
        let subscription = json!({"sender_domain": "shop.example", "count": 8, "unread": 8, "per_month": 8.0, "can_unsubscribe": true});
        assert_eq!(data(3)["subscriptions"], json!([subscription]));
        assert!(data(4)["plan"]["count"] == 8 && data(5) == data(4));
        assert_eq!(texts(&data(6)["candidates"], "sender_domain"), ["b.example"]);
        assert_eq!(
            (data(7)["plans"].as_array().unwrap().len(), &data(7)["totals"]["cleaned"]),
            (1, &json!(0)),
            "only its own plans"
        );
        assert_eq!((&data(8)["suggestions"], &data(8)["older_count"]), (&json!([]), &json!(8)));
    }
}

#[test]
fn beyond_the_window_ranges_widen_to_months_and_from_now_bounds_totals() {
    let home = Home::new();
    let mailbox = Mailbox::Files(home.add_maildir("ann", &[]));
    for day in ["2025-02-28", "2025-03-01", "2025-03-15", "2025-03-31", "2025-04-01"] {
        mailbox.deliver([advert(day)], format!("{day}T12:00:00Z").parse().unwrap(), false);
    }
    mailbox.deliver([advert("recent")], days_ago(5), false);
    home.sync();
    let (agent, from_now) =
        (home.agent("tidy", CLEANER), home.agent("new", &[CLEANER, &["--window", "from-now"]].concat()));
    let _served = home.serve();
    let count = |since: String, until: String| {
        agent.ok("list_top_senders", json!({"since": since, "until": until}))["senders"][0]["count"].clone()
    };
    assert_eq!(count("2025-03-15T11:00:00Z".into(), "2025-03-15T13:00:00Z".into()), 3);
    assert_eq!(count("2025-03-01".into(), "2025-03-31".into()), 3);
    assert_eq!(count(days_ago(4).to_string(), days_ago(1).to_string()), json!(null));
    let days_since = |time: &str| hours_ago(0).duration_since(time.parse().unwrap()).as_hours() / 24;
    for limit in ["2025-03-10T00:00:00Z", "2025-03-20T00:00:00Z"] {
        assert_eq!(
            agent.ok("prepare_apply_plan", json!({"track": "trash", "older_than_days": days_since(limit)}))["plan"]["count"],
            1
        );
    }
    assert_eq!(from_now.ok("list_top_senders", json!({}))["senders"], json!([]));
    assert_eq!(from_now.ok("get_suggestion_stats", json!({}))["trash"]["count"], 0);
}

//! The change tools and their guards.

use jiff::SignedDuration;
use mailtag_model::Clock;
use serde_json::json;

use crate::support::agent::texts;
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::{email, message_id, note};

#[test]
fn a_relabel_changes_all_of_a_message_id_in_scope_and_names_the_agent() {
    let home = Home::new();
    let (mine, other) = (home.add_maildir("Mine", &[]), home.add_maildir("Other", &[]));
    mine.deliver("", &note("Dinner"), hours_ago(1), "");
    mine.deliver("", &note("Dinner"), hours_ago(2), "");
    other.deliver("", &note("Dinner"), hours_ago(3), "");
    home.sync();
    let agent = home.agent("Filer", &["--category", "Personal", "Travel", "--mailbox", "Mine", "--change", "labels"]);
    let _served = home.serve();
    let relabel = |category: &str| json!({"message_id": message_id("Dinner"), "category": category});
    assert_eq!(agent.call("relabel_email", relabel("Work")), agent.call("relabel_email", relabel("No such")));
    let dates = texts(&json!(home.emails()), "date");
    assert_eq!(agent.ok("relabel_email", relabel(" travel"))["email"]["category"], "Travel");
    assert_eq!(texts(&json!(home.emails()), "category"), ["Travel", "Travel", "Personal"]);
    assert_eq!(texts(&json!(home.emails()), "date"), dates);
    let explained = home.json(&["emails", "explain", &message_id("Dinner")]);
    assert_eq!(explained["history"][0]["by"], "the agent \"Filer\"");
    assert_eq!(explained["categories"][0]["name"], "Personal", "an agent teaches nothing");
    assert_eq!(home.json(&["emails", "resort"])["changed"], 0);
    assert_eq!(home.json(&["emails", "resort", "--agent-labels"])["changed"], 2);
}

#[test]
fn categories_are_guarded() {
    let home = Home::new();
    home.add_maildir("Mail", &[]).deliver("", &note("Dinner"), hours_ago(1), "");
    home.sync();
    home.json(&["views", "create", "Trips", "--category", "Travel"]);
    home.json(&["categories", "update", "Social", "--webhook", "https://hooks.example/private-path"]);
    let limited = [home.agent("accountant", &["--category", "Finance"]), home.agent("planner", &["--view", "Trips"])];
    let (agent, _served) = (home.agent("tidy", &["--all-emails", "--change", "categories,views"]), home.serve());

    for (tool, name) in [
        ("update_category", "finance"),
        ("delete_category", "Travel"),
        ("update_view", "Trips"),
        ("delete_view", "trips"),
    ] {
        let refusal = agent.call(tool, json!({"name": name}));
        assert_eq!(refusal["issue"]["code"], "IN_USE");
        assert!(!refusal.to_string().contains("accountant") && !refusal.to_string().contains("planner"));
    }
    assert_eq!(agent.code("create_category", json!({"name": "WORK "})), "NAME_TAKEN");
    assert_eq!(agent.code("update_category", json!({"name": "Work", "new_name": "social"})), "NAME_TAKEN");
    for name in ["", "two\r\nlines", &"long".repeat(20)] {
        assert_eq!(agent.code("create_category", json!({"name": name})), "INVALID_ARGUMENT");
    }
    assert_eq!(
        agent.code("update_category", json!({"name": "Social", "webhook": "https://other.example"})),
        "INVALID_ARGUMENT"
    );
    let renamed = agent.ok("update_category", json!({"name": "Social", "new_name": "Friends", "description": ""}));
    assert_eq!(renamed, json!({"category": {"name": "Friends", "description": "", "count": 0}}));
    assert_eq!(home.json(&["categories", "list"])[7]["webhook"], "hooks.example");

    agent.ok("delete_category", json!({"name": "Personal"}));
    home.sync();
    assert_eq!(home.email("Dinner")["category"], json!(null));
    assert!(limited.iter().all(|agent| agent.subjects(json!({})).is_empty()));
    home.json(&["agents", "revoke", "accountant"]);
    home.json(&["agents", "revoke", "planner"]);
    let names = texts(&agent.ok("list_categories", json!({}))["categories"], "name");
    let codes: Vec<_> = names.iter().map(|name| agent.code("delete_category", json!({"name": name}))).collect();
    assert_eq!(codes, [&["ok"; 7][..], &["MIN_CATEGORIES"; 2]].concat());
    home.fails(&["categories", "delete", "Security", "--yes"], 1, "two categories");
}

#[test]
fn an_agents_description_sorts_only_later_mail() {
    let home = Home::new();
    let maildir = home.add_maildir("Mail", &["--label-with", "none"]);
    let bees = |subject| {
        email(
            "Ida <ida@example.org>",
            subject,
            "The beehives need a new queen, and the honey from the apiary is ready.",
        )
    };
    maildir.deliver("", &bees("Swarm, indexed"), hours_ago(2), "");
    home.sync();
    let (agent, _served) =
        (home.agent("probe", &["--all-emails", "--subject", "--change", "categories"]), home.serve());
    let description = "Beekeeping: beehives, hives, honey, queen, apiary";
    agent.ok("create_category", json!({"name": "Bees", "description": description}));
    maildir.deliver("", &bees("Swarm, old but found late"), hours_ago(3), "");
    maildir.deliver("", &bees("Swarm, new"), hours_ago(0), "");
    home.sync();
    home.json(&["emails", "resort"]);
    assert_eq!(agent.subjects(json!({"category": "Bees"})), ["Swarm, new"]);

    home.json(&["categories", "update", "Bees", "--description", description]);
    home.json(&["emails", "resort"]);
    assert_eq!(agent.subjects(json!({"category": "Bees"})).len(), 3);
}

#[test]
fn unreadable_filters_are_hidden_ignored_kept_and_refused() {
    let home = Home::new();
    home.add_maildir("Mail", &[]).deliver("", &note("Dinner"), hours_ago(1), "");
    home.sync();
    home.json(&[
        "views",
        "create",
        "Boss",
        "--sender-address",
        "Boss@Work.example",
        "--read",
        "no",
        "--last-days",
        "9",
    ]);
    let (agent, _served) = (home.agent("desk", &["--all-emails", "--subject", "--change", "views"]), home.serve());
    assert_eq!(agent.ok("list_views", json!({}))["views"], json!([{"name": "Boss", "filters": {"last_days": 9}}]));
    assert_eq!(agent.subjects(json!({"view": "boss"})), ["Dinner"]);
    for filters in [json!({"sender_domains": ["a.example"]}), json!({"search": "x"}), json!({"in_inbox": true})] {
        assert_eq!(agent.code("create_view", json!({"name": "Probe", "filters": filters})), "NOT_ALLOWED");
        assert_eq!(agent.code("update_view", json!({"name": "Boss", "filters": filters})), "NOT_ALLOWED");
    }
    assert_eq!(agent.code("create_view", json!({"name": "Empty", "filters": {"categories": []}})), "INVALID_ARGUMENT");
    let updated =
        agent.ok("update_view", json!({"name": "Boss", "new_name": "Chief", "filters": {"categories": "work"}}));
    assert_eq!(updated["view"], json!({"name": "Chief", "filters": {"categories": ["Work"]}}));
    let kept = json!({"categories": ["Work"], "sender_addresses": ["boss@work.example"], "read": false});
    assert_eq!(home.json(&["views", "list"])[0]["filters"], kept);
    agent.ok("delete_view", json!({"name": "chief"}));
    assert_eq!(home.json(&["views", "list"]), json!([]));
}

#[test]
fn the_hourly_limit_holds_under_a_burst_and_survives_a_restart() {
    let home = Home::new();
    home.add_maildir("Mail", &[]);
    home.json(&["views", "create", "Mine"]);
    let agent = home.agent("busy", &["--all-emails", "--change", "views"]);
    let change = || agent.code("update_view", json!({"name": "Mine"}));
    let served = home.serve();
    let codes = std::thread::scope(|scope| {
        [(); 5].map(|()| scope.spawn(|| [(); 25].map(|()| change()))).map(|thread| thread.join().unwrap()).concat()
    });
    assert_eq!(codes.iter().filter(|code| *code == "ok").count(), 120);
    drop(served);

    let clock = Clock::default();
    let _served = home.serve_on(&clock);
    assert_eq!((change().as_str(), agent.code("list_views", json!({})).as_str()), ("CHANGE_LIMIT", "ok"));
    clock.advance(SignedDuration::from_mins(61));
    assert_eq!(change(), "ok");
}

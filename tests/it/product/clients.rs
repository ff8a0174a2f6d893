//! The main job, with real clients at one end and a real server at the other.

use serde_json::json;

use crate::support::agent::{python_sdk, texts};
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::home::{Home, MAILTAG_MCP};
use crate::support::mail::{email, note};
use crate::support::{hours_ago, server_view, succeed, tool};

#[test]
fn the_python_sdk_lists_sorted_mail_both_ways_in_both_families() {
    let home = Home::new();
    let servers = [Profile::Modern, Profile::Legacy, Profile::German].map(Dovecot::start);
    for (dovecot, user) in servers.iter().zip(["modern", "legacy", "german"]) {
        let reset =
            email("Accounts <no-reply@bank.example>", "Reset your password", "Use this link to choose a new password.");
        dovecot.deliver(user, "INBOX", &reset, hours_ago(1), "");
        dovecot.deliver(user, "INBOX", &note("Dinner on Saturday"), hours_ago(2), "");
        home.add_imap(user, dovecot, &[]);
    }
    home.sync();
    let key =
        home.agent("sdk", &["--all-emails", "--sender", "full", "--subject", "--read-state", "--change", "views"]).key;
    let _served = home.serve();
    let calls = json!([
        ["list_emails", {}], ["get_email", {"id": "none"}], ["get_connection_status", {}], ["list_categories", {}],
        ["find_by_sender", {"domain": "bank.example"}], ["get_safety", {"message_id": "Reset-your-password@example.org"}],
        ["update_view", {"name": "None"}], ["list_views", {}],
    ]);
    for target in [&home.mcp_url(), MAILTAG_MCP] {
        for (mode, version) in [("auto", "2026-07-28"), ("legacy", "2025-11-25")] {
            let seen = python_sdk(&home, &key, mode, target, calls.clone());
            assert_eq!(seen["version"], version);
            assert_eq!(seen["tools"].as_array().unwrap().len(), 11);
            let categories = texts(&seen["results"][0]["data"]["emails"], "category");
            assert_eq!(categories, [["Security"; 3], ["Personal"; 3]].concat());
            assert_eq!(texts(&seen["results"], "outcome"), ["ok", "blocked", "ok", "ok", "ok", "ok", "blocked", "ok"]);
        }
    }
    for (dovecot, user) in servers.iter().zip(["modern", "legacy", "german"]) {
        let held = server_view::everything(&mut dovecot.client(user));
        assert!(held.len() == 2 && !held.iter().any(|held| held.has("\\Seen")), "{held:?}");
    }
}

#[test]
fn claude_code_connects_both_ways() {
    let home = Home::new().with("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1").with("DISABLE_AUTOUPDATER", "1");
    let key = home.agent("claude", &["--all-emails"]).key;
    let _served = home.serve();
    let claude = |args: &[&str]| succeed(home.command(tool("claude/node_modules/.bin/claude")).arg("mcp").args(args));
    claude(&[
        "add",
        "--transport",
        "http",
        "over-http",
        &home.mcp_url(),
        "--header",
        &format!("Authorization: Bearer {key}"),
    ]);
    claude(&["add", "over-stdio", "--env", &format!("MAILTAG_KEY={key}"), "--", MAILTAG_MCP, "stdio"]);
    let listing = claude(&["list"]);
    assert_eq!(listing.matches("Connected").count(), 2, "{listing}");
}

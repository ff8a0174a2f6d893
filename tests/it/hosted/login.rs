//! `mailtag login`: the owner's commands, run on a server from another machine.

use serde_json::json;

use super::visitor::Visitor;
use super::{Acting, text};
use crate::support::agent::{Agent, rpc};
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::home::Home;
use crate::support::keyring::Keyring;

const ANN: &str = "ann@example.org";

#[test]
fn after_a_login_commands_run_on_the_server_as_they_do_locally() {
    let (server, keyring) = (Home::new().with("MAILTAG_ALLOWED_PRIVATE_HOSTS", "127.0.0.1"), Keyring::start());
    let (_served, dovecot) = (server.serve(), Dovecot::start(Profile::Modern));
    let (browser, there) = (Visitor::invited(&server, ANN), Acting(&server, Some(ANN)));
    there.furnish_simply();
    Home::on_sqlite().fails(&["login", &server.base_url()], 1, "keyring");
    let laptop = Home::on_sqlite().with("DBUS_SESSION_BUS_ADDRESS", &keyring.bus);
    laptop.fails(&["login", "http://mail.example.org"], 2, "https");
    assert_eq!([browser.log_in(&laptop, "deny"), browser.log_in(&laptop, "allow")], [Some(4), Some(0)]);

    let (email, plan) = (there.json(&["emails", "list"])[0].clone(), there.json(&["cleanup", "plans"])[0].clone());
    let (explain, show) =
        (format!("emails explain {}", text(&email["id"])), format!("cleanup show {}", text(&plan["id"])));
    let lists = ["agents list", "agents preview Mine", "emails list --view Mine", "views list", "categories list"];
    let cleanup = ["cleanup suggestions", "cleanup senders", "cleanup subscriptions", "cleanup rules", "cleanup plans"];
    for line in lists.into_iter().chain(cleanup).chain([&*explain, &show, "settings list", "activity"]) {
        let args = Vec::from_iter(line.split(' '));
        assert_eq!(laptop.json(&args), there.json(&args), "{line}");
    }
    laptop.add_imap("Work", &dovecot, &[]);
    assert_eq!(laptop.sync()["mailboxes"].as_array().unwrap().len(), 2);
    assert!(text(&laptop.json(&["open", "--print"])["url"]).starts_with(&server.base_url()));
    laptop.fails(&["agents", "show", "nobody"], 1, "Use one of: Mine");
    for kind in ["maildir", "mbox"] {
        laptop.fails(&["mailboxes", "add", kind, "Files", server.path(ANN).to_str().unwrap()], 1, "only on the server");
    }
    laptop.fails(&["mailboxes", "add", "gmail", "G"], 1, "web app");
    laptop.fails(&["users", "list"], 1, "on the server itself");
    laptop.fails(&["--as", ANN, "agents", "list"], 1, "on the server itself");
    assert!(!laptop.path("mailtag/mailtag.db").exists());

    laptop.json_with_input(&["password", "set"], "long enough\n");
    laptop.fails(&["agents", "list"], 4, "mailtag login");
    browser.get(text(&server.json(&["users", "invite", ANN])["url"]));
    browser.log_in(&laptop, "allow");
    laptop.fails(&["keys", "create", "bot", "--all-emails", "--yes"], 4, "--owner-password-stdin");
    laptop.json_with_input(&["keys", "create", "bot", "--all-emails", "--owner-password-stdin"], "long enough\n");
    assert_eq!(laptop.json(&["agents", "list"]).as_array().unwrap().len(), 2);

    let tokens = super::row_counts(&server)["owner_tokens"];
    laptop.json(&["logout"]);
    assert_eq!(super::row_counts(&server)["owner_tokens"], tokens - 1);
    assert_eq!(laptop.json(&["agents", "list"]), json!([]));
    assert!(!server.log().contains("long enough"));
}

#[test]
fn the_api_takes_only_a_login_and_a_login_works_nowhere_else() {
    let home = Home::new();
    let _served = home.serve();
    let (browser, agent) = (Visitor::invited(&home, ANN), home.agent("bot", &["--all-emails"]));
    let (token, code) = (browser.owner_token(), browser.terminal_code("verifier"));
    let list = |token: &str| browser.command(token, "agents.list", &json!(null)).status;
    assert_eq!([list(&token), list(&agent.key), list(&code), list("")], [200, 401, 401, 401]);
    assert_eq!(Agent::new(&home.mcp_url(), &token).post(&rpc("ping", json!({}))).status, 401);
    assert_eq!(Visitor::new(&home.base_url(), None).get(&format!("/sign-in/link?token={token}")).status, 401);
    assert_eq!(
        ["other", "verifier", "verifier"].map(|verifier| browser.redeem(&code, verifier).status),
        [401, 200, 401]
    );
    for (name, command) in [("agents.show", json!({"name": 1})), ("views.delete", json!({"name": "a\0"}))] {
        assert_eq!(browser.command(&token, name, &command).status, 400);
    }
    assert_eq!(browser.command(&token, "users.add", &json!({})).status, 404);
}

//! The operator's commands that add, limit and erase users.

use jiff::SignedDuration;
use mailtag_model::Clock;
use serde_json::json;

use super::visitor::Visitor;
use super::{Acting, row_counts, text};
use crate::support::agent::{Agent, rpc};
use crate::support::dovecot::{Dovecot, PASSWORD, Profile};
use crate::support::eventually;
use crate::support::home::{Home, MAILTAG};
use crate::support::receiver::Receiver;

const ANN: &str = "ann@example.org";

#[test]
fn an_invitation_works_once_and_for_a_week() {
    let (home, clock) = (Home::new(), Clock::default());
    let _served = home.serve_on(&clock);
    let first = home.json(&["users", "add", " Ann@Example.org "]);
    home.fails(&["users", "add", ANN], 1, "users invite");
    home.fails(&["users", "add", "ann"], 2, "name@example.org");
    home.fails(&["users", "remove", "", "--yes"], 2, "name@example.org");
    assert_eq!(home.json(&["users", "list"]), json!([{"email": ANN, "entitled": true, "mailboxes": 0, "agents": 0}]));
    let second = home.json(&["users", "invite", ANN]);
    let open = |invited: &serde_json::Value| Visitor::new(&home.base_url(), None).get(text(&invited["url"])).status;
    clock.advance(SignedDuration::from_hours(6 * 24));
    assert_eq!([open(&first), open(&first)], [303, 401]);
    clock.advance(SignedDuration::from_hours(2 * 24));
    assert_eq!(open(&second), 401);
}

#[test]
fn entitlement_holds_at_once_and_removal_leaves_no_row() {
    let (home, ann) = (Home::new(), ANN);
    let _served = home.serve();
    let (browser, acting) = (Visitor::invited(&home, ann), Acting(&home, Some(ann)));
    let agent = Agent::new(&home.mcp_url(), &acting.furnish_simply());
    for (state, code) in [("OFF", 1), ("on", 0)] {
        home.json(&["users", "entitle", ann, state]);
        let ran = home.run(&["--as", ann, "--yes", "cleanup", "rules", "add", "new@shop.example", "--track", "trash"]);
        assert_eq!(ran.code, code, "{ran:?}");
    }
    agent.ok("prepare_apply_plan", json!({"track": "trash"}));
    acting.json(&["emails", "relabel", text(&acting.json(&["emails", "list"])[0]["id"]), "Mine"]);
    acting.json(&["cleanup", "protect", "bank.example"]);
    browser.submit("/settings/password", &[("password", "long enough"), ("again", "long enough")]);
    let token = browser.owner_token();
    eventually("the mailbox is watched", || row_counts(&home).contains_key("leases"));
    assert!(row_counts(&home).len() > 18, "{:?}", row_counts(&home));

    home.fails(&["users", "remove", ann], 2, "--yes");
    home.json(&["users", "remove", ann]);
    assert_eq!(Vec::from_iter(row_counts(&home).into_keys()), ["installation", "replicas"]);
    assert_eq!(agent.post(&rpc("ping", json!({}))).status, 401);
    assert_eq!(browser.command(&token, "agents.list", &json!(null)).status, 401);
    assert_eq!(browser.get("/help").status, 303);
}

/// A table that the test above leaves empty must still go with its owner.
#[test]
fn every_table_hangs_from_the_owner_or_belongs_to_nobody() {
    let schema = super::source("crates/store/src/migrations");
    let nobodys = ["installation", "replicas", "oauth_clients", "owners"];
    let parent = regex::Regex::new(r"REFERENCES (\w+) (\(.*\) )?ON DELETE CASCADE").unwrap();
    for table in schema.split("CREATE TABLE ").skip(1).map(|rest| rest.split("\n)").next().unwrap()) {
        let hangs = parent.captures_iter(table).any(|found| !nobodys[..3].contains(&&found[1]));
        assert!(hangs || nobodys.contains(&table.split(' ').next().unwrap()), "{table}");
    }
}

#[test]
fn a_users_mail_hosts_and_webhooks_are_guarded_even_on_a_private_installation() {
    let (home, dovecot, receiver) = (Home::new(), Dovecot::start(Profile::Modern), Receiver::start(&[]));
    home.json(&["users", "add", ANN]);
    home.add_imap("local", &dovecot, &[]);
    let (port, ca_file) = (dovecot.tls_port().to_string(), dovecot.ca_file());
    let mut add = vec!["--as", ANN, "mailboxes", "add", "imap", "Work", "--user", "ann", "--host", "localhost"];
    add.extend(["--port", &port, "--ca-file", ca_file.to_str().unwrap(), "--password-stdin"]);
    assert!(home.run_program(MAILTAG, &add, PASSWORD).stderr.contains("not a public address"));
    let hook = ["--as", ANN, "categories", "update", "Personal", "--webhook", &receiver.url];
    home.fails(&hook, 1, "not a public address");

    // What an exception once let through is stopped when the exception goes.
    let home = home.with("MAILTAG_ALLOWED_PRIVATE_HOSTS", "127.0.0.1");
    home.json_with_input(&add, PASSWORD);
    home.json(&hook);
    dovecot.deliver("ann", "INBOX", &crate::support::mail::note("Dinner"), crate::support::hours_ago(0), "");
    let home = home.without("MAILTAG_ALLOWED_PRIVATE_HOSTS");
    let _served = home.serve();
    let mailboxes = || Acting(&home, Some(ANN)).json(&["mailboxes", "list"]).to_string();
    eventually("the worker is refused", || mailboxes().contains("not a public address"));
    assert!(receiver.posted().is_empty());
}

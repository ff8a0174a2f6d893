//! The official SDKs, the protocol's own checkers, and Chromium.

use serde_json::json;

use crate::support::home::{Home, MAILTAG, Served};
use crate::support::mail::note;
use crate::support::{free_port, hours_ago, project_file, succeed, tool};

fn run(home: &Home, script: &str, arguments: &[&str]) {
    let mut command = home.command(tool(if script.ends_with(".py") { "python/bin/python" } else { "node/bin/node" }));
    command.env("TEST_TOOLS", tool("")).env("TEST_MAILTAG", MAILTAG);
    succeed(command.arg(project_file("tests/clients/browser").join(script)).args(arguments));
}

fn serving_one_email() -> (Home, Served) {
    let home = Home::new();
    home.add_maildir("Mail", &[]).deliver("", &note("Dinner"), hours_ago(1), "");
    home.sync();
    let served = home.serve();
    (home, served)
}

#[test]
fn the_typescript_sdk_signs_in_calls_refreshes_and_is_revoked() {
    let (home, _served) = serving_one_email();
    run(&home, "typescript_sdk.mjs", &[&format!("http://localhost:{}/mcp", home.port)]);
}

#[test]
fn the_python_sdk_signs_in_calls_refreshes_and_is_revoked() {
    let (home, _served) = serving_one_email();
    run(&home, "python_sdk.py", &[&home.mcp_url()]);
}

#[test]
fn the_conformance_suite_and_the_inspector_pass() {
    let (home, _served) = serving_one_email();
    run(&home, "conformance.mjs", &[&home.mcp_url(), &free_port().to_string()]);
}

#[test]
fn every_page_is_accessible_and_fits_a_phone() {
    let (home, _served) = serving_one_email();
    let lure = std::fs::read(project_file("tests/data/awkward/double-extension.eml")).unwrap();
    home.add_maildir("Other", &[]).deliver("", &lure, hours_ago(2), "");
    home.sync();
    home.json(&["views", "create", "Unread", "--read", "false"]);
    home.agent("Helper", &["--all-emails", "--subject"]).ok("list_emails", json!({}));
    run(&home, "pages.mjs", &[]);
}

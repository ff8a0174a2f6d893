//! Real clients, after `mailtag connect` alone, with the daemon stopped.

use serde_json::{Value, json};

use super::{desktop, put};
use crate::support::dovecot::{Dovecot, Profile};
use crate::support::keyring::Keyring;
use crate::support::mail::note;
use crate::support::stdio::Proxy;
use crate::support::{hours_ago, succeed, tool};

/// Keeps Codex off the network, and patient on a busy machine.
const CODEX_SETTINGS: &str = r#"
check_for_update_on_startup = false
model_provider = "offline"
analytics.enabled = false
feedback.enabled = false
features = { apps = false, plugins = false, remote_plugin = false, daemon_updates = false, in_app_updates = false }

[mcp_servers.mailtag]
startup_timeout_sec = 90

[model_providers.offline]
name = "offline"
"#;

#[test]
fn claude_code_is_connected() {
    let keyring = Keyring::start();
    let home = desktop(&keyring).with("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1").with("DISABLE_AUTOUPDATER", "1");
    home.json(&["connect", "claude-code", "--all-emails"]);
    let listing = succeed(home.command(tool("claude/node_modules/.bin/claude")).args(["mcp", "list"]));
    assert!(listing.contains("mailtag: ") && listing.contains("Connected"), "{listing}");
    assert_eq!(home.json(&["connect", "claude-code", "--all-emails"])["changed"], false);
}

#[test]
fn codex_lists_mail_from_dovecot() {
    let (keyring, dovecot) = (Keyring::start(), Dovecot::start(Profile::Modern));
    let home = desktop(&keyring);
    dovecot.deliver("ann", "INBOX", &note("Dinner"), hours_ago(1), "");
    home.add_imap("ann", &dovecot, &[]);
    home.sync();
    put(&home, ".codex/config.toml", format!("{CODEX_SETTINGS}base_url = \"{}/none\"\n", home.base_url()));
    home.json(&["connect", "codex", "--all-emails", "--subject"]);

    let mut command = home.command(tool("node/bin/node"));
    let mut codex = Proxy::launch(command.arg(tool("codex/node_modules/.bin/codex")).arg("app-server"));
    let mut ask = |method: &str, params: Value| {
        codex.send(json!({"id": method, "method": method, "params": params}));
        let mut lines = std::iter::repeat_with(|| serde_json::from_str::<Value>(&codex.receive_line()).unwrap());
        let mut reply = lines.find(|line| line["id"] == method).unwrap();
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    };
    ask("initialize", json!({"clientInfo": {"name": "test", "version": "1"}}));
    let thread = ask("thread/start", json!({}))["thread"]["id"].take();
    let call = json!({"threadId": thread, "server": "mailtag", "tool": "list_emails", "arguments": {}});
    let result = ask("mcpServer/tool/call", call);
    assert_eq!(result["structuredContent"]["data"]["emails"][0]["subject"], "Dinner", "{result}");
}

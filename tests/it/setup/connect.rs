use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use super::{desktop, put};
use crate::support::agent::tool_call;
use crate::support::home::{Home, MAILTAG_MCP};
use crate::support::keyring::Keyring;
use crate::support::stdio::Proxy;

const CURSOR: &str = ".cursor/mcp.json";
const CODEX: &str = ".codex/config.toml";

#[test]
fn an_entry_works_with_nothing_else_in_the_environment() {
    let keyring = Keyring::start();
    let home = desktop(&keyring);
    home.add_maildir("mail", &[]);
    for (client, file, section) in [
        ("claude-desktop", ".config/Claude/claude_desktop_config.json", "mcpServers"),
        ("cursor", CURSOR, "mcpServers"),
        ("vscode", ".config/Code/User/mcp.json", "servers"),
        ("windsurf", ".codeium/windsurf/mcp_config.json", "mcpServers"),
    ] {
        home.json(&["connect", client, "--all-emails"]);
        let text = fs::read_to_string(home.path(file)).unwrap();
        assert!(!text.contains(mailtag_model::AGENT_KEY_PREFIX), "{text}");
        let entry = &serde_json::from_str::<Value>(&text).unwrap()[section]["mailtag"];
        assert_eq!(entry["args"], json!(["stdio", "--agent", client]));
        let mut command = home.command(entry["command"].as_str().unwrap());
        command.env_clear().args(["stdio", "--agent", client]);
        command.envs(entry["env"].as_object().unwrap().iter().map(|(name, value)| (name, value.as_str().unwrap())));
        let mut proxy = Proxy::launch(&mut command);
        let mut outcome =
            || proxy.ask(tool_call("list_emails", json!({})))["result"]["structuredContent"]["outcome"].take();
        assert_eq!(outcome(), "ok");

        let agents = home.json(&["agents", "list"]);
        assert_eq!(home.json(&["connect", client, "--all-emails"])["changed"], false);
        assert_eq!((fs::read_to_string(home.path(file)).unwrap(), home.json(&["agents", "list"])), (text, agents));
        assert_eq!(outcome(), "ok");
    }
}

#[test]
fn the_rest_of_a_file_survives() {
    let keyring = Keyring::start();
    let home = desktop(&keyring);
    let json =
        "// mine\n{\n\t\"mcpServers\": {\n\t\t/* café */\n\t\t\"other\": {\"command\": \"x\", \"n\": 1.50},\n\t},\n}\n";
    let toml = "# mine\nmodel   =  'm' # café\n\n[mcp_servers.other]\ncommand = \"x\"\n\n[tui]\nn = 1.50\n";
    for (client, file, text) in [("cursor", CURSOR, json), ("codex", CODEX, toml)] {
        for (mark, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let text = text.replace('\n', line_end);
            let (real, link) = (put(&home, "dotfiles/real", format!("{mark}{text}")), put(&home, file, ""));
            fs::remove_file(&link).unwrap();
            symlink("../dotfiles/real", &link).unwrap();
            fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
            assert_eq!(home.json(&["connect", client, "--all-emails"])["changed"], true);

            let edited = fs::read_to_string(&real).unwrap();
            let mut lines = edited.split_inclusive('\n');
            assert!(text.split_inclusive('\n').all(|old| lines.any(|new| new == old)), "{edited}");
            assert!(edited.contains(MAILTAG_MCP) && edited.matches(line_end).count() == edited.matches('\n').count());
            assert!(link.is_symlink());
            assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
            fs::remove_file(&link).unwrap();
        }
    }
}

#[test]
fn an_older_entry_is_mended_and_keeps_the_owners_additions() {
    let keyring = Keyring::start();
    let home = desktop(&keyring);
    for old in [
        "[mcp_servers.mailtag]\nurl = 'http://x'\ntool_timeout_sec = 9\n[mcp_servers.mailtag.env]\nMAILTAG_KEY = 'k'\nA = 'b'\n",
        "mcp_servers = { mailtag = { command = 'gone', tool_timeout_sec = 9, env = { A = 'b' } } }\n",
        "mcp_servers.mailtag.tool_timeout_sec = 9\nmcp_servers.mailtag.env.A = 'b'\n",
    ] {
        let path = put(&home, CODEX, old);
        home.json(&["connect", "codex", "--all-emails"]);
        let wanted = json!({
            "command": MAILTAG_MCP, "args": ["stdio", "--agent", "codex"], "env_vars": ["DBUS_SESSION_BUS_ADDRESS"],
            "tool_timeout_sec": 9, "env": {"A": "b"},
        });
        let found: Value = toml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
        assert_eq!(found["mcp_servers"]["mailtag"], wanted);
    }
}

#[test]
fn a_file_that_cannot_be_edited_stops_everything() {
    let keyring = Keyring::start();
    let home = desktop(&keyring);
    let cases: [(&str, &str, &[u8], &str); 7] = [
        ("cursor", CURSOR, b"{\n\"a\": 1\n\"b\": 2}", "line 2"),
        ("cursor", CURSOR, b"[]", "not a set of names"),
        ("cursor", CURSOR, b"{\"mcpServers\": []}", "mcpServers is not"),
        ("cursor", CURSOR, b"{\"mcpServers\": {}, \"mcpServers\": {}}", "twice"),
        ("cursor", CURSOR, b"{\"caf\xe9\": 1}", "not UTF-8"),
        ("codex", CODEX, b"a = 1\n[broken", "line 2"),
        ("codex", CODEX, b"mcp_servers = 3", "mcp_servers is not"),
    ];
    for (client, file, content, cause) in cases {
        let path = put(&home, file, content);
        home.fails(&["connect", client, "--all-emails"], 1, cause);
        assert_eq!(fs::read(path).unwrap(), content);
    }
    assert_eq!(home.json(&["agents", "list"]), json!([]));
}

#[test]
fn print_leaves_the_client_alone() {
    let keyring = Keyring::start();
    let home = desktop(&keyring);
    assert_eq!(home.json(&["connect", "cursor", "--print"])["agent"], Value::Null);
    assert!(!home.path("mailtag/mailtag.db").exists());
    let printed = home.run(&["connect", "cursor", "--all-emails", "--print"]).stdout;
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["mcpServers"]["mailtag"]["command"], MAILTAG_MCP);
    assert!(!home.path(".cursor").exists());
}

#[test]
fn the_grant_is_what_was_typed_last() {
    let keyring = Keyring::start();
    let home = desktop(&keyring);
    let grant = |flags: &[&str]| home.json(&[&["connect", "cursor"], flags].concat())["agent"]["permissions"].take();
    let narrow = grant(&["--category", "Finance", "--name", "Editor"]);
    let wide = grant(&["--all-emails", "--subject", "--sender", "full", "--flagged", "show", "--change", "labels"]);
    assert_eq!((&wide["subject"], grant(&[])), (&json!(true), wide.clone()));
    assert_eq!(grant(&["--category", "Finance"]), narrow);
    assert_eq!(home.json(&["agents", "list"]).as_array().unwrap().len(), 1);
}

#[test]
fn without_a_keyring_nothing_is_made() {
    let home = Home::new();
    home.fails(&["connect", "cursor", "--all-emails"], 1, "keyring");
    assert!(!home.path(".cursor").exists());
    assert_eq!(home.json(&["agents", "list"]), json!([]));
}

#[test]
fn an_imported_key_needs_no_mailtag_of_ones_own() {
    let (keyring, server) = (Keyring::start(), Home::new());
    let home = Home::on_sqlite().with("DBUS_SESSION_BUS_ADDRESS", &keyring.bus);
    let key = server.agent("cursor", &["--all-emails"]).key;
    home.json_with_input(&["keys", "import", "cursor", "--url", &server.mcp_url()], &key);
    assert_eq!(home.json(&["connect", "cursor"])["changed"], true);
    assert_eq!(home.run(&["doctor"]).code, 1);
    let _served = server.serve();
    assert_eq!(home.run(&["doctor"]).code, 0);
    assert!(!home.path("mailtag").exists());
}

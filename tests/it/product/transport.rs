//! `/mcp` on the wire: who is refused, the limits, and the record.

use jiff::SignedDuration;
use mailtag_model::Clock;
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::agent::{Agent, rpc, send, texts, tool_call};
use crate::support::home::{Home, MAILTAG_MCP};
use crate::support::{block_on, succeed};

const EVERYTHING: &[&str] =
    &["--all-emails", "--sender", "full", "--read-state", "--change", "labels,done,categories,views", "--facts=all"];

fn ping() -> Value {
    rpc("ping", json!({}))
}

#[test]
fn only_a_valid_key_from_our_own_origin_gets_in() {
    let home = Home::new();
    let _served = home.serve();
    let stranger = Agent::new(&home.mcp_url(), "mta_guess").post(&ping());
    assert_eq!(stranger.status, 401);
    assert!(stranger.headers["www-authenticate"].to_str().unwrap().starts_with("Bearer "));

    let agent = home.agent("desk", &["--all-emails"]);
    assert!(agent.key.starts_with("mta_") && agent.key.len() >= 4 + 43);
    let status =
        |name: &str, value: &str| send(agent.request(Method::POST).header(name, value).body(ping().to_string())).status;
    assert_eq!(status("accept", "*/*"), 200);
    assert_eq!(status("origin", &home.base_url()), 200);
    for origin in ["https://evil.example", "null", "http://localhost:1"] {
        assert_eq!(status("origin", origin), 403, "{origin}");
    }
    assert_eq!(status("host", "evil.example"), 403);
    assert_eq!(status("host", "evil.example@127.0.0.1"), 403);
    assert_eq!([Method::GET, Method::DELETE].map(|method| send(agent.request(method)).status), [405, 405]);

    let new = Agent::new(&home.mcp_url(), home.json(&["keys", "rotate", "desk"])["key"].as_str().unwrap());
    assert_eq!((agent.post(&ping()).status, new.post(&ping()).status), (401, 200));
}

#[test]
fn malformed_requests_get_a_json_rpc_error_that_names_the_cause() {
    let home = Home::new();
    let (agent, _served) = (home.agent("desk", &["--all-emails"]), home.serve());
    let cases = [
        ("{\"jsonrpc\":".to_owned(), 400, "not JSON"),
        ("[".repeat(5000), 400, "recursion"),
        (json!([ping()]).to_string(), 400, "Batches"),
        (json!({"id": 1, "method": "ping"}).to_string(), 400, "2.0"),
        (json!({"jsonrpc": "2.0", "id": 1}).to_string(), 400, "method"),
        (json!({"jsonrpc": "2.0", "id": {}, "method": "ping"}).to_string(), 400, "id"),
        (" ".repeat(1 << 20) + "{}", 413, "1 MiB"),
    ];
    for (body, status, cause) in cases {
        let reply = send(agent.request(Method::POST).body(body));
        assert!(
            reply.status == status && reply.json()["error"]["message"].as_str().unwrap().contains(cause),
            "{reply:?}"
        );
    }
    assert!(agent.post(&rpc("tools/call", json!({"name": 7}))).json()["error"].is_object());
    assert_eq!(agent.post(&rpc("no/such", json!({}))).json()["error"]["code"], -32601);
    for arguments in [
        json!({"limit": "many"}),
        json!({"limit": 0}),
        json!({"from": "x"}),
        json!({"cursor": "x"}),
        json!({"since": "1/2/26"}),
    ] {
        assert_eq!(agent.code("list_emails", arguments.clone()), "INVALID_ARGUMENT", "{arguments}");
    }
    assert_eq!(
        agent.code("list_emails", json!({"limit": "5", "category": "", "cursor": null, "safety": " SAFE"})),
        "NO_MAILBOX"
    );
}

#[test]
fn both_protocol_families_are_stateless_json() {
    let home = Home::new();
    let (agent, _served) = (home.agent("desk", &["--all-emails"]), home.serve());
    for version in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let client =
            json!({"protocolVersion": version, "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        let reply = agent.post(&rpc("initialize", client));
        assert!(!reply.headers.contains_key("mcp-session-id"));
        assert_eq!(reply.json()["result"]["protocolVersion"], version);
        assert!(["rfc822msgid:", "internetMessageId", "SEARCH HEADER"].iter().all(|way| reply.text.contains(way)));
    }
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    let post = |method: &str, header: &str| {
        let request =
            agent.request(Method::POST).header("mcp-protocol-version", "2026-07-28").header("mcp-method", header);
        send(request.body(rpc(method, json!({"_meta": meta})).to_string()))
    };
    for method in ["server/discover", "tools/list"] {
        assert_eq!(post(method, method).json()["result"]["cacheScope"], "private");
    }
    assert_eq!(post("tools/list", "ping").status, 400);
}

#[test]
fn tools_are_listed_by_grant_with_plain_schemas() {
    let home = Home::new();
    let (narrow, wide, _served) =
        (home.agent("narrow", &["--all-emails"]), home.agent("wide", EVERYTHING), home.serve());
    let reads = [
        "get_connection_status",
        "list_categories",
        "list_emails",
        "list_changes",
        "get_email",
        "get_safety",
        "list_views",
    ];
    assert_eq!(texts(&json!(narrow.tools()), "name"), reads);
    let made_up = narrow.post(&tool_call("send_email", json!({}))).text;
    assert!(made_up.contains("Unknown tool"));
    for tool in wide.tools() {
        let name = tool["name"].as_str().unwrap();
        if !reads.contains(&name) {
            assert_eq!(narrow.post(&tool_call(name, json!({}))).text, made_up);
        }
        assert_eq!(tool["securitySchemes"], json!([{"type": "oauth2", "scopes": ["mcp"]}]));
        assert_eq!(tool["securitySchemes"], tool["_meta"]["securitySchemes"]);
        assert_eq!(tool["annotations"].as_object().unwrap().values().filter(|hint| hint.is_boolean()).count(), 4);
        for schema in [&tool["inputSchema"], &tool["outputSchema"]] {
            assert!(schema["type"] == "object" && schema.get("anyOf").is_none());
            assert!(
                !["$ref", "\"format\"", "\"type\":["].iter().any(|clever| schema.to_string().contains(clever)),
                "{schema}"
            );
        }
    }
}

#[test]
fn the_request_limit_is_per_agent_and_per_minute_and_a_grant_expires() {
    let (home, clock) = (Home::new().with("MAILTAG_REQUESTS_PER_MINUTE", "3"), Clock::default());
    let (busy, calm) =
        (home.agent("busy", &["--all-emails"]), home.agent("calm", &["--all-emails", "--expires", "1h"]));
    let _served = home.serve_on(&clock);
    let replies = [(); 4].map(|()| busy.post(&tool_call("list_views", json!({}))));
    assert_eq!(replies.each_ref().map(|reply| reply.status), [200, 200, 200, 429]);
    assert!((1..=60).contains(&replies[3].headers["retry-after"].to_str().unwrap().parse::<u32>().unwrap()));
    assert_eq!(home.json(&["activity"]).as_array().unwrap().len(), 4);
    assert_eq!(calm.post(&ping()).status, 200);
    clock.advance(SignedDuration::from_secs(61));
    assert_eq!(busy.post(&ping()).status, 200);
    clock.advance(SignedDuration::from_hours(1));
    assert_eq!(calm.post(&ping()).status, 401);
}

#[test]
fn every_call_is_recorded_without_its_arguments_for_ninety_days() {
    let home = Home::new();
    home.add_maildir("mail", &[]);
    let (agent, _served) = (home.agent("desk", &["--all-emails"]), home.serve());
    agent.ok("list_categories", json!({}));
    agent.code("get_email", json!({"message_id": "private-argument@example.org"}));
    agent.post(&tool_call("made_up_name", json!({})));
    agent.post(&tool_call("delete_view", json!({})));
    home.json(&["agents", "revoke", "desk"]);

    let calls = home.json(&["activity", "--agent", "DESK", "--since", "1h"]);
    let mut rows: Vec<_> = calls
        .as_array()
        .unwrap()
        .iter()
        .map(|call| json!([call["tool"], call["outcome"], call["items"]]).to_string())
        .collect();
    rows.sort();
    let wanted = [
        r#"["delete_view","blocked",0]"#,
        r#"["get_email","blocked",0]"#,
        r#"["list_categories","ok",10]"#,
        r#"[null,"blocked",0]"#,
    ];
    assert_eq!(rows, wanted);
    assert!(!home.log().contains("private-argument") && !home.log().contains("made_up_name"));

    let clock = Clock::default();
    let engine = home.engine(&clock);
    for (days, left) in [(89, 4), (2, 0)] {
        clock.advance(SignedDuration::from_hours(24 * days));
        block_on(engine.store.prune()).unwrap();
        assert_eq!(home.json(&["activity"]).as_array().unwrap().len(), left);
    }
}

#[test]
fn a_call_that_cannot_be_recorded_fails_and_changes_nothing() {
    let home = Home::new();
    home.add_maildir("mail", &[]);
    let (agent, _served) = (home.agent("desk", EVERYTHING), home.serve());
    home.sql("ALTER TABLE activity RENAME COLUMN items TO broken");
    for (tool, arguments) in [("list_categories", json!({})), ("create_view", json!({"name": "New"}))] {
        let envelope = agent.call(tool, arguments);
        assert_eq!(
            (&envelope["issue"]["code"], &envelope["issue"]["retryable"], &envelope["data"]),
            (&json!("UNAVAILABLE"), &json!(true), &json!({}))
        );
    }
    assert_eq!(home.json(&["views", "list"]), json!([]));
}

#[test]
fn the_daemon_starts_only_where_it_safely_can_and_stops_cleanly() {
    let home = Home::new();
    let mut served = home.serve();
    let other = Home::new();
    let used = other.run_program(MAILTAG_MCP, &["serve", "--listen", &home.env["MAILTAG_LISTEN"]], "");
    assert!(used.code == 1 && used.stderr.contains("already in use"), "{used:?}");
    for args in [["--listen", "0.0.0.0:0"], ["--public-url", "http://mail.example"]] {
        let exposed = other.run_program(MAILTAG_MCP, &["serve", args[0], args[1]], "");
        assert!(exposed.code == 2 && exposed.stderr.contains("MAILTAG_PUBLIC_URL"), "{exposed:?}");
    }
    crate::support::eventually("it serves", || home.log().contains("is listening"));
    succeed(std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", served.0.id())]));
    assert!(served.0.wait().unwrap().success());
    assert_eq!(home.json(&["daemon", "status"])["running"], false);
}

//! The daemon, as an operator meets it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

use super::Acting;
use super::visitor::Visitor;
use crate::sign_in::browser::header;
use crate::support::agent::{Agent, rpc, send, tool_call};
use crate::support::home::{Home, MAILTAG_MCP};
use crate::support::{eventually, free_port, succeed};

const PING: &str = r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#;

fn open(home: &Home, start: &str) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", home.port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream.write_all(start.as_bytes()).unwrap();
    stream
}

/// The head of a ping, whose body is yet to come.
fn head(key: &str) -> String {
    let length = PING.len();
    format!(
        "POST /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
    )
}

/// All that the server says before it hangs up.
fn rest(mut stream: TcpStream) -> String {
    let mut said = String::new();
    let ended = stream.read_to_string(&mut said).map_err(|error| error.kind());
    assert!(matches!(ended, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)), "{ended:?}");
    said
}

#[test]
fn with_nothing_configured_all_mcp_traffic_is_refused_and_it_stays_on_loopback() {
    let home = Home::new().without("MAILTAG_SECRET_KEY_FILE");
    for flags in [&[][..], &["--public-url", "http://mail.example.org"]] {
        let ran = home.run_program(MAILTAG_MCP, &[&["serve", "--listen", "0.0.0.0:0"], flags].concat(), "");
        assert!(ran.code == 2 && ran.stderr.contains("https"), "{ran:?}");
    }
    let (_served, stranger) = (home.serve(), Visitor::new(&home.base_url(), None));
    for message in [rpc("initialize", json!({})), rpc("tools/list", json!({})), tool_call("list_emails", json!({}))] {
        assert_eq!(send(stranger.request(Method::POST, "/mcp").json(&message)).status, 401);
        for token in ["", "mta_made-up", "e30.e30."] {
            assert_eq!(Agent::new(&home.mcp_url(), token).post(&message).status, 401);
        }
    }
    assert_eq!(stranger.get("/mcp").status, 405);
}

#[test]
fn probes_metrics_and_logs_work_and_name_nobody() {
    let metrics = format!("127.0.0.1:{}", free_port());
    let home = Home::new().with("MAILTAG_METRICS_LISTEN", &metrics).with("MAILTAG_LOG_FORMAT", "JSON");
    let _served = home.serve();
    let browser = Visitor::invited(&home, "ann@example.org");
    let key = Acting(&home, Some("ann@example.org")).furnish_simply();
    Agent::new(&home.mcp_url(), &key).ok("list_emails", json!({}));
    let probe = |path| send(browser.request(Method::GET, path).header("host", "10.1.2.3:80")).status;
    assert_eq!(["/healthz", "/readyz", "/help", "/no-such-page"].map(probe), [200, 200, 403, 403]);
    assert!(rest(open(&home, "GET /readyz HTTP/1.0\r\n\r\n")).contains("200 OK"));
    assert_eq!(browser.get("/metrics").status, 404);

    let page = || browser.get(&format!("http://{metrics}/metrics")).text;
    eventually("the mailbox is watched", || page().contains("mailtag_watched_mailboxes 1\n"));
    let expected = [
        r#"mailtag_requests_total{area="mcp",status="200"} 1"#,
        r#"mailtag_request_seconds_count{area="mcp"} 1"#,
        r#"mailtag_request_seconds_bucket{le="+Inf",area="mcp"} 1"#,
        "mailtag_database_up 1",
        "mailtag_replicas 1",
        "mailtag_users 1",
        "mailtag_agents 1",
        "# TYPE mailtag_mailboxes gauge",
        "# EOF",
    ];
    let text = page();
    assert_eq!(expected.iter().find(|wanted| !text.lines().any(|line| line == **wanted)), None, "{text}");
    assert!(home.log().contains("is listening"));
    for line in home.log().lines() {
        assert!(serde_json::from_str::<Value>(line).unwrap()["message"].is_string(), "{line}");
    }
    let both = page() + &home.log();
    assert!(!["ann@", "Mine", "shop.example", "mtl_", &key].iter().any(|private| both.contains(private)), "{both}");
}

#[test]
fn sigterm_fails_readiness_first_and_lets_a_request_finish() {
    let home = Home::new().with("MAILTAG_DRAIN_SECONDS", "3");
    let (agent, mut served, probe) =
        (home.agent("bot", &["--all-emails"]), home.serve(), Visitor::new(&home.base_url(), None));
    assert_eq!(probe.get("/readyz").status, 200);
    let mut in_flight = open(&home, &head(&agent.key));
    succeed(Command::new("kill").arg(served.0.id().to_string()));
    eventually("it is not ready", || probe.get("/readyz").status == 503);
    eventually("it stops listening", || TcpStream::connect(("127.0.0.1", home.port)).is_err());
    in_flight.write_all(PING.as_bytes()).unwrap();
    assert!(rest(in_flight).contains("200 OK"));
    assert!(served.0.wait().unwrap().success());
    assert!(!super::row_counts(&home).contains_key("replicas"));
}

#[test]
fn slow_clients_are_cut_off_and_give_way_when_the_server_is_full() {
    let home = Home::new().with("MAILTAG_CLIENT_TIMEOUT_SECONDS", "1");
    let (agent, served) = (home.agent("bot", &["--all-emails"]), home.serve());
    let starts = ["", "POST /mcp HTTP/1.1\r\nHost: local", &head(&agent.key), &(head(&agent.key) + PING)];
    let said = starts.map(|start| open(&home, start)).map(rest);
    assert_eq!(said.map(|said| said.contains("200 OK")), [false, false, false, true]);
    for start in ["GET /".into(), head(&agent.key).replace("Length: ", "Length: 99")] {
        let mut trickle = open(&home, &start);
        eventually("a trickle is cut off", || trickle.write_all(b"a").is_err());
    }
    drop(served);

    let home = home.with("MAILTAG_CLIENT_TIMEOUT_SECONDS", "3600").with("MAILTAG_MAX_CONNECTIONS", "4");
    let _served = home.serve();
    let slow: Vec<_> = starts.iter().cycle().take(16).map(|start| open(&home, start)).collect();
    assert_eq!(agent.post(&rpc("ping", json!({}))).status, 200);
    let is_open = |mut stream: &TcpStream| {
        stream.set_nonblocking(true).unwrap();
        stream.read_to_end(&mut Vec::new()).is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
    };
    assert!(slow.iter().filter(|stream| is_open(stream)).count() <= 4);
}

#[test]
fn strangers_are_throttled_by_the_address_that_a_trusted_proxy_gives() {
    for (trusted, other_client) in [("127.0.0.1, 10.0.0.0/8", 401), ("", 429)] {
        let home = Home::new().with("MAILTAG_UNAUTHENTICATED_PER_MINUTE", "2").with("MAILTAG_TRUSTED_PROXIES", trusted);
        let (agent, _served, client) =
            (home.agent("bot", &["--all-emails"]), home.serve(), Visitor::new(&home.base_url(), None));
        let post = |path, key: &str, from: &str| {
            send(
                client
                    .request(Method::POST, path)
                    .bearer_auth(key)
                    .header("x-forwarded-for", from)
                    .json(&rpc("ping", json!({}))),
            )
        };
        let from = ["2001:db8::1", "192.0.2.9, 2001:db8::2, 10.0.0.1", "192.0.2.10, [2001:db8::3]:443"];
        assert_eq!(from.map(|from| post("/mcp", "wrong", from).status), [401, 401, 429]);
        for path in ["/mcp", "/sign-in", "/oauth/register", "/oauth/token", "/api/logout"] {
            let refusal = post(path, "wrong", from[0]);
            assert!(refusal.status == 429 && !header(&refusal, "retry-after").is_empty(), "{path}: {refusal:?}");
        }
        assert_eq!(post("/mcp", &agent.key, from[0]).status, 200);
        assert_eq!(post("/mcp", "wrong", "192.0.2.9").status, other_client);
    }
}

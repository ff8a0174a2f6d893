//! The habits that all of the owner's commands share, and the demo.

use std::fs;
use std::io::BufReader;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::agent::Agent;
use crate::support::home::{Home, MAILTAG, Served};
use crate::support::hours_ago;
use crate::support::mail::email;

#[test]
fn the_demo_needs_nothing_and_leaves_nothing() {
    let home = Home::on_sqlite().with("MAILTAG_DATABASE_URL", "postgres://never.example/used").with_unusable_database();
    let mut demo = Served(home.command(MAILTAG).args(["demo", "--json"]).stdout(Stdio::piped()).spawn().unwrap());
    let output = BufReader::new(demo.0.stdout.take().unwrap());
    let facts: Value = serde_json::Deserializer::from_reader(output).into_iter().next().unwrap().unwrap();
    let agent = Agent::new(facts["url"].as_str().unwrap(), facts["key"].as_str().unwrap());
    let categories = agent.ok("list_categories", json!({}))["categories"].as_array().unwrap().clone();
    assert_eq!(categories.len(), 10);
    assert!(
        facts["emails"].as_u64() > Some(300) && categories.iter().all(|category| category["count"].as_u64() > Some(0))
    );
    assert!(!home.path("mailtag").exists() && !home.path("secret.key").exists());

    let inside = Home::on_sqlite().with("MAILTAG_HOME", facts["home"].as_str().unwrap());
    inside.json(&["daemon", "stop"]);
    assert!(demo.0.wait().unwrap().success() && !fs::exists(facts["home"].as_str().unwrap()).unwrap());
}

#[test]
fn tables_carry_no_escape_codes_and_destructive_commands_need_yes() {
    let home = Home::new();
    let subject = "=?utf-8?Q?Red=1B[31m=07_=C2=9Balert?=";
    home.add_maildir("mail", &[]).deliver(
        "",
        &email("=?utf-8?Q?A=1B]0;x?= <a@example.org>", subject, "Hi"),
        hours_ago(1),
        "",
    );
    home.sync();
    home.agent("desk", &["--all-emails", "--subject", "--sender", "full"]);
    let id = home.emails()[0]["id"].as_str().unwrap().to_owned();
    for args in [&["emails", "list"][..], &["emails", "explain", &id], &["agents", "preview", "desk"]] {
        let text = home.run(args).stdout;
        assert!(text.contains("alert") && !text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
    home.fails(&["mailboxes", "remove", "mail"], 2, "--yes");
    home.fails(&["categories", "delete", "Work"], 2, "--yes");
    home.fails(&["emails", "list", "--category", "Wrok"], 1, "Personal, Work");
    assert_eq!(home.emails().len(), 1);
}

#[test]
fn flags_beat_the_environment_which_beats_the_file_however_it_is_saved() {
    let mut home = Home::new().without("MAILTAG_LISTEN");
    home.agent("desk", &["--all-emails"]);
    fs::create_dir_all(home.path("mailtag")).unwrap();
    let url = |home: &Home| home.json(&["keys", "rotate", "desk"])["url"].clone();
    assert_eq!(url(&home), "http://127.0.0.1:7717/mcp");
    let text = "# Mine\r\nListen = ' localhost:1234 '\r\nrequests-per-minute = \"5\"\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16] {
        fs::write(home.path("mailtag/config.toml"), bytes).unwrap();
        assert_eq!(url(&home), "http://127.0.0.1:1234/mcp");
    }
    home = home.with("MAILTAG_LISTEN", "127.0.0.1:4321");
    assert_eq!(url(&home), "http://127.0.0.1:4321/mcp");

    for (text, cause) in [
        ("lisen = 1", "unknown setting: lisen"),
        ("\n\nlisten = ", "line 3"),
        ("changes_per_hour = -1", "changes_per_hour in"),
    ] {
        fs::write(home.path("mailtag/config.toml"), text).unwrap();
        home.fails(&["views", "list"], 2, cause);
    }
}

#[test]
fn today_starts_in_the_owners_time_zone() {
    let home = Home::new();
    assert_eq!(home.json(&["settings", "set", "time-zone", "pacific/auckland"])["value"], "Pacific/Auckland");
    home.fails(&["settings", "set", "time-zone", "Mars/Olympus"], 2, "Europe/Berlin");
    let maildir = home.add_maildir("mail", &[]);
    for (subject, time) in
        [("before", "2026-01-14T10:59:59Z"), ("within", "2026-01-14T11:00:00Z"), ("after", "2026-01-15T11:00:00Z")]
    {
        maildir.deliver("", &email("a@example.org", subject, "Hi"), time.parse().unwrap(), "");
    }
    home.sync();
    let day = home.json(&["emails", "list", "--since", "15 Jan 2026", "--until", "2026-01-15"]);
    assert_eq!(crate::support::agent::texts(&day, "subject"), ["within"]);
}

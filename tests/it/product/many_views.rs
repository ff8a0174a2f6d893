//! Grants that are made of as many views as there can be, each as full as a view can be.

use mailtag_app::owner::views::CreateView;
use mailtag_app::owner::{Command, Owner};
use mailtag_model::{Clock, FilterSpec};
use serde_json::{Value, json};

use crate::support::agent::{Agent, texts};
use crate::support::home::Home;
use crate::support::mail::email_with;
use crate::support::postgres::Postgres;
use crate::support::{block_on, hours_ago};

const SEARCH: &str = r#"100% a_b c\d "é""#;
const LIST: &str = "List-Id: <news.example>\nList-Unsubscribe: <mailto:leave@news.example>\n";

/// Lists of 100, which differ from view to view. Only view 7 has what the test's mail needs.
fn full_filters(view: usize) -> FilterSpec {
    let hundred = |make: &dyn Fn(usize) -> String| Some((0..100).map(make).collect());
    FilterSpec {
        categories: None,
        mailboxes: hundred(&|number| ["Mail", "Other"][number % 2].into()),
        safety: hundred(&|number| ["safe", "doubtful", "dangerous"][number % 3].into()),
        sender_domains: hundred(&|number| format!("d{number}.v{view}.example")),
        sender_addresses: hundred(&|number| match number % 4 {
            0 => format!("ann@d{number}.v{view}.example"),
            1 => format!("ann@mail.d{number}.v{view}.example"),
            _ => format!("ann@xd{number}.v{view}.example"),
        }),
        search: Some(format!("{SEARCH}{}", " a n".repeat(45))),
        last_days: Some(view as u32 + 10),
        ..FilterSpec::default()
    }
}

fn reads_its_mail(agent: &Agent, wanted: &[&str]) {
    let names = |emails: &Value| -> Vec<String> {
        texts(emails, "subject").iter().map(|subject| subject.split(' ').next().unwrap().to_owned()).collect()
    };
    let page = agent.ok("list_emails", json!({}));
    assert_eq!(names(&page["emails"]), wanted);
    let first = agent.ok("list_emails", json!({"view": "v7", "mailbox": "Mail", "since": "2001-01-01", "limit": 1}));
    let rest = agent.ok("list_emails", json!({"view": "v7", "cursor": first["next_cursor"]}));
    assert_eq!([names(&first["emails"]), names(&rest["emails"])].concat(), wanted);
    assert_eq!(names(&agent.ok("list_emails", json!({"view": "v8"}))["emails"]), [""; 0]);
    assert_eq!(names(&agent.ok("find_by_sender", json!({"domain": "v7.example"}))["emails"]), wanted);
    assert_eq!(agent.ok("get_email", json!({"id": page["emails"][0]["id"]}))["email"], page["emails"][0]);
    let total = |rows: &Value| rows.as_array().unwrap().iter().map(|row| row["count"].as_u64().unwrap()).sum::<u64>();
    assert_eq!(total(&agent.ok("list_categories", json!({}))["categories"]), wanted.len() as u64);
    assert_eq!(total(&agent.ok("list_top_senders", json!({}))["senders"]), wanted.len() as u64);
    assert_eq!(texts(&agent.ok("list_subscriptions", json!({}))["subscriptions"], "sender_domain"), ["d4.v7.example"]);
    for tool in ["get_suggestion_stats", "list_suggestions", "list_automation_candidates"] {
        agent.ok(tool, json!({}));
    }
    agent.ok("prepare_apply_plan", json!({"track": "archive"}));
    agent.ok("prepare_apply_plan", json!({"track": "trash", "unsubscribe": true}));
}

fn an_agent_of_many_full_views_gets_just_their_mail(home: Home) {
    let maildir = home.add_maildir("Mail", &[]);
    home.add_maildir("Other", &[]);
    let mail = [
        ("one", "ann@d4.v7.example", SEARCH),
        ("two", "ann@d4.v7.example", SEARCH),
        ("three", "ann@d4.v7.example", SEARCH),
        ("subdomain", "ann@mail.d5.v7.example", SEARCH),
        ("lookalike", "ann@xd6.v7.example", SEARCH),
        ("unlisted", "bob@d4.v7.example", SEARCH),
        ("percent", "ann@d4.v7.example", r#"1000 a_b c\d "é""#),
        ("underscore", "ann@d4.v7.example", r#"100% a-b c\d "é""#),
        ("backslash", "ann@d4.v7.example", r#"100% a_b cd "é""#),
    ];
    for ((name, from, words), hours) in mail.into_iter().zip(1..) {
        maildir.deliver("", &email_with(LIST, from, &format!("{name} {words}"), "Hello."), hours_ago(hours), "");
    }
    home.sync();
    let names: Vec<String> = (0..100).map(|view| format!("v{view}")).collect();
    let engine = home.engine(&Clock::default());
    block_on(async {
        let owner = Owner::local(&engine).await.unwrap();
        for (view, name) in names.iter().enumerate() {
            CreateView { name: name.clone(), filters: full_filters(view) }.run(&owner).await.unwrap();
        }
    });
    let grant = ["--sender", "full", "--subject", "--read-state", "--cleanup", "--flagged", "show", "--view"];
    let agent = home.agent("reader", &grant.into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>());
    let _served = home.serve();
    reads_its_mail(&agent, &["one", "two", "three", "subdomain"]);
    assert_eq!(home.json(&["agents", "preview", "reader"])["total"], 4);

    // A granted view grows, here to a whole top-level domain. Folding makes four words of each of these signs.
    home.json(&["views", "update", "v7", "--sender-domain", "example,org"]);
    home.json(&["views", "update", "v9", "--search", &"\u{fdfa}".repeat(200)]);
    reads_its_mail(&agent, &["one", "two", "three", "subdomain", "lookalike"]);
    assert!(home.json(&["emails", "list", "--view", "v9"]).as_array().unwrap().is_empty());
}

#[test]
fn on_sqlite() {
    an_agent_of_many_full_views_gets_just_their_mail(Home::on_sqlite());
}

#[test]
fn on_postgresql() {
    let url = Postgres::shared().new_database();
    an_agent_of_many_full_views_gets_just_their_mail(Home::on_sqlite().with("MAILTAG_DATABASE_URL", &url));
}

#[test]
fn a_query_that_fails_is_not_logged() {
    let home = Home::new();
    home.add_maildir("Mail", &[]);
    let (agent, _served) = (home.agent("reader", &["--all-emails"]), home.serve());
    home.sql("ALTER TABLE emails RENAME COLUMN sender_name TO renamed");
    assert_eq!(agent.code("list_emails", json!({})), "UNAVAILABLE");
    let log = home.log();
    assert!(log.contains("sender_name") && !log.contains("FROM emails"), "{log}");
}

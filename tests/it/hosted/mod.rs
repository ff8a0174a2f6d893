//! Many users, replicas, external OIDC, and what an operator does.

mod copies;
mod isolation;
mod issuer;
mod lock;
mod login;
mod replicas;
mod server;
mod users;
mod visitor;

use std::collections::BTreeMap;

use jiff::Timestamp;
use regex::Regex;
use serde_json::Value;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::support::home::Home;
use crate::support::mail::{Maildir, email_with};
use crate::support::{block_on, hours_ago, project_file};

const EVERYTHING: &[&str] = &[
    "--all-emails",
    "--subject",
    "--sender",
    "full",
    "--read-state",
    "--cleanup",
    "--change",
    "labels,done,categories,views",
    "--facts=all",
];

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}"))
}

/// Runs the owner's commands as `user`, or as the local owner.
struct Acting<'a>(&'a Home, Option<&'a str>);

impl Acting<'_> {
    #[track_caller]
    fn json(&self, args: &[&str]) -> Value {
        let flags = self.1.map_or(Vec::new(), |user| vec!["--as", user]);
        self.0.json(&[&flags, args].concat())
    }

    /// Gives them a mailbox of old adverts, a category, a view and an agent, all called `name`, and a plan and a
    /// rule. Returns the agent's key.
    fn furnish(&self, name: &str, sender: &str, newest: Timestamp) -> String {
        let maildir = Maildir::create(self.0.path(self.1.unwrap_or("local")));
        let headers = "List-Unsubscribe: <https://shop.example/leave>\nPrecedence: bulk\n";
        for (number, days) in [0, 70, 71, 72, 73, 74, 75].into_iter().enumerate() {
            let body = "Sale! Save 40% on jackets and boots. Shop the deals now, with free shipping.";
            let advert = email_with(headers, sender, &format!("{name} sale {number}"), body);
            maildir.deliver("", &advert, newest - jiff::SignedDuration::from_hours(24 * days), "");
        }
        self.json(&["mailboxes", "add", "maildir", name, maildir.path.to_str().unwrap(), "--label-with", "none"]);
        self.json(&["sync"]);
        self.json(&["categories", "create", name]);
        self.json(&["views", "create", name, "--search", "sale"]);
        self.json(&["cleanup", "prepare", "--track", "trash"]);
        self.json(&["cleanup", "rules", "add", "other@shop.example", "--track", "trash"]);
        text(&self.json(&[&["keys", "create", name], EVERYTHING].concat())["key"]).into()
    }

    fn furnish_simply(&self) -> String {
        self.furnish("Mine", "deals@shop.example", hours_ago(2))
    }
}

fn source(folder: &str) -> String {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        if path.is_dir() {
            source(path.to_str().unwrap())
        } else {
            String::from_utf8_lossy(&std::fs::read(path).unwrap()).into()
        }
    };
    std::fs::read_dir(project_file(folder)).unwrap().map(read).collect()
}

/// Of every table in the schema that has any.
fn row_counts(home: &Home) -> BTreeMap<String, i64> {
    let schema = source("crates/store/src/migrations");
    let count = |table: &str| format!("SELECT '{table}', COUNT(*) FROM {table} HAVING COUNT(*) > 0");
    let tables = Regex::new(r"CREATE TABLE (\w+)").unwrap();
    let query = Vec::from_iter(tables.captures_iter(&schema).map(|found| count(&found[1]))).join(" UNION ");
    let Some(url) = home.env.get("MAILTAG_DATABASE_URL") else {
        let file = home.sqlite();
        let mut statement = file.prepare(&query).unwrap();
        return statement.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
    };
    let rows = async { sqlx::query_as(AssertSqlSafe(query)).fetch_all(&mut PgConnection::connect(url).await?).await };
    block_on(rows).unwrap().into_iter().collect()
}

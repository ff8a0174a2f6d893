//! Gmail against an emulator that others wrote. The provider contract runs on it too.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jiff::Timestamp;
use reqwest::Method;
use serde_json::{Value, json};

use super::fake::ADDRESS;
use super::{home_at, request, send, subjects, with_browser};
use crate::support::mail::note;
use crate::support::{block_on, free_port, hours_ago, project_file, tool};

pub struct Emulator {
    pub url: String,
    node: Child,
}

impl Emulator {
    pub fn start() -> Self {
        let ports = [free_port(), free_port()].map(|port| port.to_string());
        let mut node = Command::new(tool("node/bin/node"));
        node.arg(project_file("tests/support/gmail_emulator.mjs"))
            .arg(tool("emulate/node_modules/emulate/dist/api.js"));
        let mut node = node.args(&ports).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        assert!(BufReader::new(node.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == "ready"));
        Self { url: format!("http://127.0.0.1:{}", ports[0]), node }
    }

    /// As the owner's other mail program.
    pub fn call(&self, method: Method, path: &str, body: Value) -> Value {
        let mut request =
            request(method, &format!("{}/gmail/v1/users/me/{path}", self.url)).bearer_auth("access-token-0");
        if !body.is_null() {
            request = request.json(&body);
        }
        let reply =
            async { request.send().await.unwrap().error_for_status().unwrap().json().await.unwrap_or_default() };
        std::thread::scope(|scope| scope.spawn(|| block_on(reply)).join().unwrap())
    }

    pub fn deliver(&self, folder: &str, bytes: &[u8], arrival: Timestamp) -> String {
        let labels = Vec::from_iter([folder, "UNREAD"].into_iter().filter(|label| !label.starts_with('(')));
        let (raw, date) = (BASE64_URL_SAFE_NO_PAD.encode(bytes), arrival.as_millisecond().to_string());
        let added = self.call(Method::POST, "messages", json!({"raw": raw, "labelIds": labels, "internalDate": date}));
        added["id"].as_str().unwrap().into()
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        // Waiting closes its standard input first.
        self.node.wait().ok();
    }
}

#[test]
fn from_sign_in_to_correction() {
    let gmail = Emulator::start();
    let id = gmail.deliver("INBOX", &note("Dinner"), hours_ago(2));
    let home = home_at(&gmail.url).with("MAILTAG_GOOGLE_AUTHORIZE_URL", &format!("{}/o/oauth2/v2/auth", gmail.url));
    let ran = with_browser(&home, &["add", "gmail", "Mine"], |page| {
        let mut form: HashMap<_, _> = url::Url::parse(page).unwrap().query_pairs().into_owned().collect();
        form.insert("email".into(), ADDRESS.into());
        let chosen = request(Method::POST, &format!("{}/o/oauth2/v2/auth/callback", gmail.url)).form(&form);
        send(request(Method::GET, &send(chosen).1));
    });
    assert_eq!(ran.code, 0, "{ran:?}");
    home.sync();

    let travel = gmail.call(Method::POST, "labels", json!({"name": "MailTag-Travel"}))["id"].clone();
    gmail.call(
        Method::POST,
        &format!("messages/{id}/modify"),
        json!({"addLabelIds": [travel], "removeLabelIds": ["UNREAD"]}),
    );
    gmail.deliver("INBOX", &note("Lunch"), hours_ago(1));
    home.sync();
    assert_eq!(subjects(&home), ["Lunch", "Dinner"]);
    assert_eq!((&home.email("Dinner")["category"], &home.email("Dinner")["read"]), (&json!("Travel"), &json!(true)));
    assert_eq!(gmail.call(Method::GET, &format!("messages/{id}"), Value::Null)["labelIds"], json!(["INBOX", travel]));
    home.json(&["mailboxes", "check", "Mine", "--write"]);

    gmail.call(Method::POST, &format!("messages/{id}/trash"), Value::Null);
    home.sync();
    assert_eq!(subjects(&home), ["Lunch"]);
}

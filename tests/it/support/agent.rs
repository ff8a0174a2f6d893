//! An agent that speaks plain HTTP, so that tests see the exact bytes.

use mailtag_platform::net::Net;
use reqwest::header::HeaderMap;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use super::home::Home;
use super::{block_on, project_file, succeed, tool};

pub struct Agent {
    pub url: String,
    pub key: String,
    net: Net,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

pub fn try_send(request: RequestBuilder) -> reqwest::Result<Reply> {
    block_on(async {
        let response = request.send().await?;
        Ok(Reply {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            text: response.text().await?,
        })
    })
}

pub fn send(request: RequestBuilder) -> Reply {
    try_send(request).unwrap()
}

pub fn rpc(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

pub fn tool_call(tool: &str, arguments: Value) -> Value {
    rpc("tools/call", json!({"name": tool, "arguments": arguments}))
}

impl Agent {
    pub fn new(url: &str, key: &str) -> Self {
        Self { url: url.into(), key: key.into(), net: Net::unrestricted(Vec::new()) }
    }

    pub fn request(&self, method: Method) -> RequestBuilder {
        let request = self.net.request(method, &self.url.parse().unwrap()).unwrap();
        request.bearer_auth(&self.key).header("content-type", "application/json")
    }

    pub fn post(&self, message: &Value) -> Reply {
        send(self.request(Method::POST).body(message.to_string()))
    }

    pub fn tools(&self) -> Vec<Value> {
        self.post(&rpc("tools/list", json!({}))).json()["result"]["tools"].as_array().unwrap().clone()
    }

    /// The envelope, once it is seen to keep the rules that hold for every tool.
    #[track_caller]
    pub fn call(&self, tool: &str, arguments: Value) -> Value {
        let reply = self.post(&tool_call(tool, arguments)).json();
        let (result, envelope) = (&reply["result"], &reply["result"]["structuredContent"]);
        let text = result["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{tool}: {reply}"));
        assert_eq!(&serde_json::from_str::<Value>(text).unwrap(), envelope);
        let outcome = envelope["outcome"].as_str().unwrap();
        assert_eq!(result["isError"], matches!(outcome, "blocked" | "transient"));
        assert_eq!(envelope.get("issue").is_none(), outcome == "ok");
        envelope.clone()
    }

    /// The data of a call that must be `ok`.
    #[track_caller]
    pub fn ok(&self, tool: &str, arguments: Value) -> Value {
        let envelope = self.call(tool, arguments);
        assert_eq!(envelope["outcome"], "ok", "{tool}: {envelope}");
        envelope["data"].clone()
    }

    /// The code of the call's issue, or `ok`.
    #[track_caller]
    pub fn code(&self, tool: &str, arguments: Value) -> String {
        self.call(tool, arguments)["issue"]["code"].as_str().unwrap_or("ok").to_owned()
    }

    #[track_caller]
    pub fn subjects(&self, arguments: Value) -> Vec<String> {
        texts(&self.ok("list_emails", arguments)["emails"], "subject")
    }
}

/// One text field of each record in a list.
#[track_caller]
pub fn texts(records: &Value, field: &str) -> Vec<String> {
    records.as_array().unwrap().iter().map(|record| record[field].as_str().unwrap_or("null").to_owned()).collect()
}

/// Makes `calls`, each `[tool, arguments]`, through the official Python SDK. `target` is a URL or the proxy's path.
pub fn python_sdk(home: &Home, key: &str, mode: &str, target: &str, calls: Value) -> Value {
    let mut python = home.command(tool("python/bin/python"));
    python.arg(project_file("tests/clients/python/call_tools.py")).args([mode, target, &calls.to_string()]);
    serde_json::from_str(&succeed(python.env("MAILTAG_KEY", key))).unwrap()
}

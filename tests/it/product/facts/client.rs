//! What a client is offered: prompts, links to the owner's pages, a plan's contents, and few bytes.

use reqwest::Method;
use serde_json::{Value, json};

use crate::product::cleanup::advert;
use crate::support::agent::{Agent, rpc, send, texts};
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::note;

const EVERYTHING: &[&str] = &[
    "--all-emails",
    "--sender=full",
    "--subject",
    "--read-state",
    "--facts=all",
    "--cleanup",
    "--change=labels,done,categories,views",
];

/// The result of a call by a client of the per-request family.
fn call(agent: &Agent, can: &Value, mut params: Value) -> Value {
    params["_meta"] = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": can});
    let request = (agent.request(Method::POST))
        .header("mcp-protocol-version", "2026-07-28")
        .header("mcp-method", "tools/call")
        .header("mcp-name", params["name"].as_str().unwrap());
    send(request.body(rpc("tools/call", params).to_string())).json()["result"].clone()
}

#[test]
fn prompts_name_only_the_tools_of_the_grant() {
    let home = Home::new();
    let _served = home.serve();
    let grants = [
        (&["--all-emails"][..], "briefing"),
        (&["--all-emails", "--facts", "parcels", "--read-state"], "briefing needs_reply trips_and_parcels"),
        (EVERYTHING, "briefing needs_reply spending trips_and_parcels cleanup"),
    ];
    for (grant, offered) in grants {
        let agent = home.agent(offered, grant);
        let listed = texts(&agent.post(&rpc("prompts/list", json!({}))).json()["result"]["prompts"], "name");
        assert_eq!(listed.join(" "), offered);
        let (tools, get) =
            (texts(&json!(agent.tools()), "name"), |name| agent.post(&rpc("prompts/get", json!({"name": name}))));
        for prompt in mailtag_app::agent::PROMPTS {
            let reply = get(prompt.name).text;
            let named = mailtag_app::agent::DECLARATIONS.iter().filter(|tool| reply.contains(tool.name));
            let allowed: Vec<bool> = named.map(|tool| tools.iter().any(|name| name == tool.name)).collect();
            match offered.contains(prompt.name) {
                true => assert!(!allowed.is_empty() && !allowed.contains(&false), "{reply}"),
                false => assert_eq!(reply, get("made_up").text),
            }
        }
    }
}

#[test]
fn a_plan_says_what_it_holds_and_the_client_is_asked_to_show_it() {
    let home = Home::new();
    let maildir = home.add_maildir("Mail", &[]);
    for number in 0..4 {
        maildir.deliver("", &advert(&format!("Sale {number}")), hours_ago(24 * (60 + number)), "");
    }
    home.sync();
    let _served = home.serve();
    let (agent, blind) =
        (home.agent("all", EVERYTHING), home.agent("blind", &["--all-emails", "--read-state", "--cleanup"]));
    let prepare = |agent: &Agent, spec| agent.ok("prepare_apply_plan", spec);
    let drafted = prepare(&agent, json!({"track": "trash"}));
    let categories = json!([{"category": "Promotions", "count": 4}]);
    let senders =
        json!([{"sender_domain": "shop.example", "sender_address": "deals@shop.example", "count": 4, "unread": 4}]);
    assert_eq!(drafted["contents"], json!({"senders": senders, "categories": categories}));
    assert_eq!(prepare(&blind, json!({"track": "trash"}))["contents"], json!({"categories": categories}));
    for (spec, why) in
        [(json!({"track": "archive"}), "No inbox mail"), (json!({"track": "trash", "category": "Work"}), "filters")]
    {
        assert!(prepare(&agent, spec)["contents"]["why_empty"].as_str().unwrap().contains(why));
    }

    let mut apply = json!({"name": "apply_plan", "arguments": {"plan_id": drafted["plan"]["id"]}});
    let (by_url, by_form) = (json!({"elicitation": {"url": {}}}), json!({"elicitation": {"form": {}}}));
    let asked = call(&agent, &by_url, apply.clone());
    let link = &call(&agent, &by_form, apply.clone())["structuredContent"]["issue"]["action_url"];
    let request = &asked["inputRequests"]["owner"]["params"];
    assert!(link.is_string() && request["url"] == *link && request["mode"] == "url", "{asked}");
    apply["inputResponses"] = json!({"owner": {"action": "accept"}});
    let answer = &call(&agent, &by_url, apply)["structuredContent"];
    assert_eq!([&answer["issue"]["action_url"], &answer["data"]["plan"]["state"]], [link, &json!("awaiting_approval")]);
}

#[test]
fn a_disconnected_mailbox_interrupts_the_owner_once() {
    let home = Home::new();
    home.add_maildir("Mail", &[]);
    home.sync();
    home.sql("UPDATE mailboxes SET state = 'disconnected'; UPDATE owners SET catalog_version = 1");
    let (agent, _served) = (home.agent("desk", &["--all-emails"]), home.serve());
    let is_asked =
        |tool| call(&agent, &json!({"elicitation": {"url": {}}}), json!({"name": tool}))["inputRequests"].is_object();
    assert_eq!(["list_emails", "list_emails", "get_connection_status"].map(is_asked), [true, false, true]);
}

#[test]
fn listings_and_pages_keep_to_their_budgets() {
    let home = Home::new();
    let maildir = home.add_maildir("Mail", &[]);
    for number in 0..51 {
        maildir.deliver("", &note(&format!("Shall we have dinner on Saturday, part {number}")), hours_ago(number), "");
    }
    home.sync();
    let (agent, _served) = (home.agent("all", EVERYTHING), home.serve());
    let listing = agent.post(&rpc("tools/list", json!({}))).text;
    assert_eq!(agent.tools().len(), mailtag_http::mcp::TOOLS.len());
    assert!(listing.len() < 30_000, "{} bytes", listing.len());
    let page = agent.call("list_emails", json!({"fields": ["id", "subject"]}));
    assert!(texts(&page["data"]["emails"], "id").len() == 50 && page.to_string().len() < 5000, "{page}");
    assert_eq!(agent.code("list_emails", json!({"fields": ["body"]})), "INVALID_ARGUMENT");
}

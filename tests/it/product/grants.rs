//! What each setting of a grant lets through.

use mailtag_app::owner::agents::Preview;
use mailtag_model::{Control, Field, Grant, GrantSpec};
use serde_json::{Value, json};

use crate::support::agent::texts;
use crate::support::home::Home;
use crate::support::mail::{email, email_with, message_id, note};
use crate::support::{hours_ago, project_file};

const FORGED: &str = "Authentication-Results: mx.example.com; spf=fail; dkim=none; dmarc=fail header.from=paypal.com\n";

fn fields(email: &Value) -> String {
    email.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_field_that_is_not_allowed_is_absent_and_an_edit_holds_from_the_next_call() {
    let home = Home::new();
    home.add_maildir("Mail", &[]).deliver(
        "",
        &email("\"Shop\u{202e}\" <Hi@Mail.Shop.example>", "481516 is your code", "Hi"),
        hours_ago(1),
        "S",
    );
    home.sync();
    let (agent, _served) = (home.agent("desk", &["--all-emails"]), home.serve());
    let first = || agent.ok("list_emails", json!({}))["emails"][0].clone();
    assert_eq!(fields(&first()), "category date id mailbox message_id open_url safety");

    home.json(&["agents", "update", "desk", "--sender", "domain", "--no-message-id"]);
    assert_eq!(fields(&first()), "category date id mailbox open_url safety sender_domain");
    assert_eq!(agent.code("get_email", json!({"message_id": message_id("481516 is your code")})), "NOT_ALLOWED");
    for (domain, found) in
        [("Shop.Example", 1), ("@mail.shop.example", 1), ("example", 1), ("hop.example", 0), ("s_op.example", 0)]
    {
        assert_eq!(
            agent.ok("find_by_sender", json!({"domain": domain}))["emails"].as_array().unwrap().len(),
            found,
            "{domain}"
        );
    }

    home.json(&["agents", "update", "desk", "--sender", "FULL", "--subject", "--read-state"]);
    home.json(&["emails", "done", first()["id"].as_str().unwrap()]);
    let email = first();
    assert_eq!(email["sender"], json!({"name": "Shop", "address": "hi@mail.shop.example"}));
    assert_eq!(
        json!([email["subject"], email["read"], email["answered"], email["done"]]),
        json!(["•••••• is your code", true, false, true])
    );
    assert_eq!(home.json(&["agents", "preview", "desk"])["emails"], json!([email]));
    for (search, found) in [("CODE shop", 1), ("481516", 0), ("%", 0)] {
        assert_eq!(home.json(&["emails", "list", "--search", search]).as_array().unwrap().len(), found, "{search}");
    }
}

#[test]
fn each_field_adds_the_keys_that_it_declares_and_the_manual_names_them() {
    let home = Home::new();
    home.add_maildir("Mail", &[]).deliver("", &note("one"), hours_ago(1), "");
    home.sync();
    home.agent("desk", &["--all-emails"]);
    let manual = std::fs::read_to_string(project_file("docs/permissions.md")).unwrap();
    let seen_with = |flag: String| {
        let fields = home.json(&["agents", "update", "desk", &flag])["permissions"].clone();
        (serde_json::from_value(fields).unwrap(), home.json(&["agents", "preview", "desk"])["emails"][0].clone())
    };
    let mut tried = Vec::new();
    for Control { flag, choices, .. } in Control::all() {
        assert!(manual.contains(&format!("`--{flag}`")), "docs/permissions.md lacks --{flag}");
        let flags = match choices.as_slice() {
            [_] => vec![format!("--no-{flag}"), format!("--{flag}")],
            _ if *flag == "facts" => {
                choices.iter().flat_map(|one| ["none", one.word]).map(|word| format!("--{flag}={word}")).collect()
            }
            steps => steps.iter().map(|step| format!("--{flag}={}", step.word)).collect(),
        };
        let seen: Vec<(mailtag_model::FieldSet, Value)> = flags.into_iter().map(seen_with).collect();
        for [(fewer, before), (more, after)] in seen.array_windows() {
            let Some(field) = more.iter().find(|field| !fewer.contains(*field)) else { continue };
            let is_new = |key: &&String| before.get(key).is_none();
            let added: Vec<_> = after.as_object().unwrap().keys().filter(is_new).collect();
            assert_eq!(added.len(), field.info().keys.len(), "{field:?}");
            let others: Vec<Field> = Field::all().filter(|other| other.info().keys != field.info().keys).collect();
            let listed = Preview::other_fields(after, &others);
            for key in field.info().keys {
                assert!(added.iter().any(|added| added == key) && listed.contains(&format!("{key}: {}", after[key])));
                assert!(manual.contains(&format!("`{key}`")), "docs/permissions.md lacks {key}");
            }
            tried.push(field);
        }
    }
    assert!(Field::all().all(|field| tried.contains(&field)));
}

#[test]
fn a_stored_grant_has_just_the_fields_that_it_names() {
    let stored = json!({
        "mailboxes": "all", "emails": "all", "window": "30d", "window_chosen": "2026-01-01T00:00:00Z",
        "flagged": "show", "sender": "full", "subject": false, "message_id": false, "read_state": true,
        "changes": [], "cleanup": false, "expires": null,
    });
    let fields_of = |stored: &Value| {
        serde_json::from_value::<Grant>(stored.clone()).map(|grant| grant.fields.iter().collect::<Vec<_>>()).ok()
    };
    assert_eq!(fields_of(&stored).unwrap(), [Field::SenderDomain, Field::Sender, Field::ReadState]);
    let again = json!(serde_json::from_value::<Grant>(stored.clone()).unwrap());
    assert!(stored.as_object().unwrap().iter().all(|(key, value)| again[key] == *value), "{again}");

    let mut older = stored.clone();
    older.as_object_mut().unwrap().retain(|key, _| Control::all().iter().all(|control| control.key != *key));
    assert_eq!(fields_of(&older).unwrap(), []);
    for (key, value) in [("sender", json!("most")), ("sender", json!(true)), ("subject", json!("yes"))] {
        let mut damaged = stored.clone();
        damaged[key] = value;
        assert_eq!(fields_of(&damaged), None);
    }
}

#[test]
fn flags_reach_a_server_as_they_were_given() {
    let sent = json!({
        "all_emails": false, "all_mailboxes": false, "cleanup": false, "no_cleanup": false, "sender": "hidden",
        "subject": true, "no_subject": false, "read_state": false, "no_read_state": false,
        "message_id": false, "no_message_id": true,
    });
    let again = json!(serde_json::from_value::<GrantSpec>(sent.clone()).unwrap());
    assert!(sent.as_object().unwrap().iter().all(|(key, value)| again[key] == *value), "{again}");
    assert_eq!(serde_json::from_value::<GrantSpec>(json!(GrantSpec::default())).unwrap(), GrantSpec::default());
}

#[test]
fn windows_and_views_never_reach_past_thirty_days() {
    let home = Home::new();
    let maildir = home.add_maildir("Mail", &[]);
    for (subject, hours) in [("now", 0), ("days", 72), ("weeks", 400), ("months", 800)] {
        maildir.deliver("", &note(subject), hours_ago(hours), "");
    }
    home.sync();
    home.json(&["views", "create", "Year", "--last-days", "365"]);
    home.json(&["views", "create", "Sam", "--sender-domain", "example.org"]);
    let _served = home.serve();
    let sees = |grant: &[&str]| home.agent(grant.concat().trim_matches('-'), &[grant, &["--subject"]].concat());
    assert_eq!(
        sees(&["--all-emails"]).subjects(json!({"view": "year", "since": "2001-01-01"})),
        ["now", "days", "weeks"]
    );
    assert_eq!(sees(&["--all-emails", "--window", "7d"]).subjects(json!({"view": "Year"})), ["now", "days"]);
    assert_eq!(sees(&["--view", "Year", "--window", "today"]).subjects(json!({})), ["now", "days", "weeks"]);
    assert_eq!(sees(&["--view", "Sam", "--window", "7d"]).subjects(json!({})), ["now", "days"]);

    let from_now = sees(&["--all-emails", "--window", "from-now"]);
    maildir.deliver("", &note("later"), hours_ago(0), "");
    maildir.deliver("", &note("filed late"), hours_ago(5), "");
    home.sync();
    assert_eq!(from_now.subjects(json!({})), ["later"]);
}

#[test]
fn pages_have_no_repeat_and_no_gap_while_mail_arrives() {
    let home = Home::new();
    let (maildir, same_time) = (home.add_maildir("Mail", &["--label-with", "none"]), hours_ago(2));
    (0..230).for_each(|number| drop(maildir.deliver("", &note(&format!("old {number}")), same_time, "")));
    home.sync();
    let (agent, _served) = (home.agent("desk", &["--all-emails", "--subject"]), home.serve());
    assert_eq!((agent.subjects(json!({})).len(), agent.subjects(json!({"limit": 999})).len()), (50, 200));
    let (mut seen, mut cursor) = (Vec::new(), Value::Null);
    loop {
        let page = agent.ok("list_emails", json!({"limit": 115, "cursor": cursor}));
        seen.extend(texts(&page["emails"], "subject"));
        cursor = page["next_cursor"].clone();
        if cursor.is_null() {
            break;
        }
        maildir.deliver("", &note("new"), hours_ago(0), "");
        home.sync();
    }
    let total = seen.len();
    seen.sort();
    seen.dedup();
    assert_eq!((total, seen.len()), (230, 230));
}

#[test]
fn an_emptied_list_means_nothing_not_everything() {
    let home = Home::new();
    home.add_maildir("Kept", &[]).deliver("", &note("kept"), hours_ago(1), "");
    home.add_maildir("Gone", &[]);
    home.sync();
    home.json(&["views", "create", "Trips", "--category", "Travel"]);
    home.json(&["views", "create", "All"]);
    let grants: [&[&str]; 4] =
        [&["--category", "travel"], &["--view", "trips"], &["--view", "All"], &["--all-emails", "--mailbox", "gone"]];
    let agents = grants.map(|grant| home.agent(grant.concat().trim_matches('-'), grant));
    for gone in [["categories", "delete", "Travel"], ["views", "delete", "All"], ["mailboxes", "remove", "Gone"]] {
        home.json(&gone);
    }
    home.json(&["categories", "create", "Travel"]);
    home.json(&["emails", "relabel", &message_id("kept"), "Travel"]);
    let _served = home.serve();
    for agent in &agents {
        assert_eq!(agent.call("list_emails", json!({}))["data"]["emails"], json!([]));
    }
    assert_eq!(agents[3].code("list_emails", json!({})), "NO_MAILBOX");
    home.fails(&["keys", "create", "none"], 2, "--all-emails");
    home.fails(
        &["keys", "create", "part", "--category", "Work", "--change", "views"],
        2,
        "all emails of all mailboxes",
    );
    home.fails(&["keys", "create", "blind", "--all-emails", "--cleanup"], 2, "--read-state");
}

#[test]
fn flagged_mail_is_hidden_by_mode_and_only_while_the_check_is_on() {
    let home = Home::new();
    let maildir = home.add_maildir("Mail", &[]);
    let real = email("PayPal <service@paypal.com>", "Notice", "Your statement is ready.");
    maildir.deliver("", &real, hours_ago(1), "");
    let lure = "Your account is limited. Confirm your password today at http://192.0.2.1/in";
    maildir.deliver("", &email_with(FORGED, "PayPal <service@paypal.com>", "Notice", lure), hours_ago(2), "");
    maildir.deliver("", &email("a@example.org", "Too long to examine", &"line\n".repeat(250_000)), hours_ago(3), "");
    home.json(&["settings", "set", "Safety_Check", "OFF"]);
    home.sync();
    let agents =
        ["show", "hide-dangerous", "hide-doubtful"].map(|mode| home.agent(mode, &["--all-emails", "--flagged", mode]));
    let _served = home.serve();
    let levels = |index: usize| {
        let emails = agents[index].ok("list_emails", json!({}))["emails"].as_array().unwrap().clone();
        emails.iter().map(|email| email["safety"]["level"].as_str().unwrap_or("null").to_owned()).collect::<Vec<_>>()
    };
    let notice = json!({"message_id": message_id("Notice")});
    assert_eq!(levels(2), ["null"; 3]);
    assert_eq!(agents[0].ok("get_safety", notice.clone()), json!({"safety": null}));

    home.json(&["settings", "set", "safety-check", "on"]);
    home.sync();
    assert_eq!(
        [levels(0), levels(1), levels(2)],
        [&["safe", "dangerous", "doubtful"][..], &["safe", "doubtful"], &["safe"]]
    );
    let verdict = &agents[0].ok("get_safety", notice.clone())["safety"];
    assert!(
        verdict["level"] == "dangerous" && verdict["score"].as_u64() > Some(50),
        "the least safe of the two: {verdict}"
    );
    assert_eq!(agents[1].ok("get_safety", notice)["safety"]["level"], "safe");

    maildir.deliver("", &email("New <new@stranger.example>", "Hello", "Nice to meet you."), hours_ago(0), "");
    home.sync();
    assert_eq!(home.email("Hello")["safety"]["reasons"], json!(["FIRST_TIME_SENDER"]));
    assert_eq!(
        agents[0].ok("get_safety", json!({"message_id": message_id("Hello")}))["safety"],
        json!({"level": "safe", "score": 0, "reasons": []})
    );

    home.json(&["settings", "set", "safety-check", "off"]);
    assert_eq!(levels(2), ["null"; 4]);
}

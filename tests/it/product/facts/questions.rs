//! Everyday questions, as an assistant and as the owner ask them.

use serde_json::{Value, json};

use super::{clear_marks, day, receive};
use crate::sign_in::browser::{Browser, assert_page};
use crate::support::agent::{python_sdk, texts};
use crate::support::home::{Home, MAILTAG_MCP};
use crate::support::hours_ago;
use crate::support::mail::email_with;

const SHOP: &str = "Parcelwood <orders@parcelwood.example>";
const LIMITED: &[&str] =
    &["--all-emails", "--subject", "--sender", "domain", "--read-state", "--facts", "amounts,dates,parcels"];

fn furnished() -> Home {
    let home = Home::new();
    let maildir = home.add_maildir("Mail", &[]);
    let flight = format!(
        "Booking reference: QX7R2M\n\nFlight LH 423\nFrom: Boston (BOS)\nTo: Frankfurt (FRA)\nDeparture: {} at 17:20",
        day(12, "%-d %B %Y")
    );
    receive(&maildir, 24 * 90, "Lufthansa <booking@lufthansa.com>", "Your flight booking is confirmed", &flight);
    let order = "Order number: 40718265\n\nDesk lamp £35.00\nDelivery £4.00\nTotal paid: £39.00";
    receive(&maildir, 72, SHOP, "Thank you for your order", order);
    let shipped = format!(
        "Order number: 40718265\n\nYour parcel has shipped with DHL.\nExpected delivery: {}\n\nTotal paid: £39.00",
        day(2, "%-d %B %Y")
    );
    receive(&maildir, 24, SHOP, "Your order has shipped", &shipped);
    receive(&maildir, 50, "Zipcab <receipts@zipcab.example>", "Your receipt", "Total charged: £12.50");
    receive(&maildir, 24 * 45, "Zipcab <receipts@zipcab.example>", "Your earlier receipt", "Total charged: £99.00");
    let outing = "Dear parents,\n\nThe museum outing was a great success.";
    receive(&maildir, 100, "Office <office@elmfield-school.example>", "Année 4’s outing", outing);
    receive(
        &maildir,
        30,
        "Maya <maya@lindqvist.example>",
        "Biscuit",
        "Hi Alex,\n\nCould you take Biscuit this weekend?",
    );
    receive(&maildir, 31, "Theo <theo@marlow.example>", "Lovely evening", "Thanks again for dinner, it was lovely.");
    let forged =
        "Authentication-Results: mx.example.com; spf=fail; dkim=fail; dmarc=fail header.from=parcelwood.example\n";
    let bill = format!("Invoice number: 99120\nAmount due: £900.00\nDue date: {}", day(3, "%-d %B %Y"));
    maildir.deliver("", &email_with(forged, SHOP, "Your invoice", &bill), hours_ago(5), "");
    home.sync();
    clear_marks(&home);
    home
}

fn facts(items: &Value) -> Vec<Value> {
    items.as_array().unwrap().iter().map(|item| item["fact"].clone()).collect()
}

#[test]
fn one_call_over_stdio_answers_each_question() {
    let home = furnished();
    let (key, _served) = (home.agent("assistant", LIMITED).key, home.serve());
    let calls = json!([
        ["list_upcoming", {"kind": "flight"}],
        ["sum_amounts", {"since": day(-20, "%F"), "direction": "paid"}],
        ["list_upcoming", {"kind": "parcel"}],
        ["list_emails", {"search": "School", "fields": ["subject"]}],
        ["list_emails", {"needs_reply": true}],
        ["list_emails", {"search": "piano"}],
    ]);
    let answers = python_sdk(&home, &key, "auto", MAILTAG_MCP, calls);
    let [flight, spent, parcel, school, waiting, nothing] =
        [0, 1, 2, 3, 4, 5].map(|call| &answers["results"][call]["data"]);

    let [leg] = &facts(&flight["items"])[..] else { panic!("{flight}") };
    assert_eq!([&leg["number"], &leg["from"], &leg["to"]], ["LH423", "BOS", "FRA"]);
    assert!(leg["departs_at"].as_str().unwrap().starts_with(&day(12, "%FT17:20")), "{leg}");
    assert_eq!(flight["items"][0]["email"], Value::Null);
    assert_eq!(spent["totals"], json!([{"currency": "GBP", "direction": "paid", "value": "51.50", "count": 2}]));
    let on_its_way = json!({"kind": "parcel", "carrier": "dhl", "status": "shipped", "expected_on": day(2, "%F")});
    assert_eq!(facts(&parcel["items"]), [on_its_way]);
    assert_eq!(school["emails"], json!([{"subject": "Année 4’s outing"}]));
    assert_eq!(texts(&waiting["emails"], "subject"), ["Biscuit"]);
    let since: jiff::Timestamp = nothing["window"]["since"].as_str().unwrap().parse().unwrap();
    assert_eq!((&nothing["emails"], hours_ago(0).duration_since(since).as_hours() / 24), (&json!([]), 30));
    assert!(["QX7R2M", "40718265", "Desk lamp"].iter().all(|text| !answers.to_string().contains(text)));
}

#[test]
fn facts_keep_to_the_grant_and_flagged_mail_has_none() {
    let home = furnished();
    let _served = home.serve();
    let all = home.agent("all", &["--all-emails", "--subject", "--flagged", "show", "--facts", "all"]);
    let invoice = &all.ok("list_emails", json!({"search": "invoice"}))["emails"][0];
    assert!(invoice["safety"]["level"] != "safe" && invoice["facts"] == json!([]), "{invoice}");
    assert_eq!(home.email("Your invoice")["facts"][0]["value"], "900.00");
    assert_eq!(all.ok("sum_amounts", json!({"direction": "due"}))["totals"], json!([]));
    assert_eq!(texts(&json!(facts(&all.ok("list_upcoming", json!({}))["items"])), "kind"), ["parcel", "flight"]);
    assert_eq!(all.subjects(json!({"fact": "amount"})).len(), 3);
    assert_eq!(all.subjects(json!({"search": "ANNEE 4's"})).len(), 1);
    assert_eq!(all.subjects(json!({"search": "school"})), [""; 0]);
    assert_eq!(all.code("sum_amounts", json!({"group_by": "sender_domain"})), "NOT_ALLOWED");
    assert_eq!(all.code("list_upcoming", json!({"kind": "attachment"})), "INVALID_ARGUMENT");

    let week = home.agent("week", &["--all-emails", "--window", "7d", "--facts", "dates"]);
    assert_eq!(week.ok("list_upcoming", json!({}))["items"], json!([]));
    assert!(!texts(&json!(week.tools()), "name").contains(&"sum_amounts".into()));
    assert_eq!(week.code("list_upcoming", json!({"kind": "parcel"})), "NOT_ALLOWED");
    let filters = json!({
        "search": "x", "sender": "a.example", "read": true, "answered": true, "done": true, "needs_reply": true,
        "thread_id": "x", "fact": "amount", "fields": ["subject"],
    });
    for (name, value) in filters.as_object().unwrap() {
        assert_eq!(week.code("list_emails", json!({name: value})), "NOT_ALLOWED", "{name}");
    }
    let by_domain = home.agent("domain", LIMITED);
    assert_eq!(by_domain.subjects(json!({"sender": "@Zipcab.example"})), ["Your receipt"]);
    assert_eq!(by_domain.code("list_emails", json!({"sender": "receipts@zipcab.example"})), "NOT_ALLOWED");
    home.fails(&["keys", "create", "odd", "--all-emails", "--facts", "none,dates"], 2, "facts");
}

#[test]
fn the_owner_gets_the_same_answers_and_consent_shows_them() {
    let home = furnished();
    assert_eq!(texts(&json!(facts(&home.json(&["upcoming"]))), "kind"), ["parcel", "flight"]);
    assert!(home.run(&["upcoming", "--kind", "flight"]).stdout.contains("Flight LH423 from BOS to FRA"));
    let by_sender = home.json(&["spending", "--since", &day(-60, "%F"), "--group-by", "sender_domain"]);
    assert_eq!(texts(&by_sender["totals"], "value"), ["111.50", "39.00"]);
    assert!(home.run(&["spending"]).stdout.contains("51.50"));
    home.fails(&["spending", "--direction", "spent"], 2, "paid, due");

    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    for text in ["Biscuit", "Flight LH423", "Parcel with DHL, shipped", "Paid per week, in GBP"] {
        assert_page(&owner.get("/overview"), 200, text);
    }
    let sample =
        |facts| owner.submit("/agents/sample", &[("emails", "all"), ("mailbox", "Mail"), ("facts", facts)]).text;
    assert!(sample("dates").contains("Flight LH423") && !sample("dates").contains("GBP"));
    assert!(sample("amounts").contains("51.50 GBP paid") && !sample("amounts").contains("LH423"));
}

use serde_json::json;

use super::{CLEANER, Mailbox, advert, days_ago, id};
use crate::support::agent::texts;
use crate::support::home::Home;
use crate::support::mail::email;

#[test]
fn a_rule_starts_only_on_approval_keeps_the_protections_and_can_be_undone() {
    let home = Home::new();
    let mailbox = Mailbox::Files(home.add_maildir("ann", &[]));
    mailbox.deliver((0..7).map(|number| advert(&format!("sale {number}"))), days_ago(70), false);
    home.sync();
    let (agent, served) = (home.agent("tidy", CLEANER), home.serve());
    assert_eq!(agent.ok("list_automation_candidates", json!({}))["candidates"], json!([]));
    let plan = agent.ok("prepare_apply_plan", json!({"track": "trash"}))["plan"].clone();
    home.json(&["cleanup", "approve", id(&plan)]);
    assert_eq!(agent.ok("apply_plan", json!({"plan_id": plan["id"]}))["plan"]["state"], "applied");
    assert_eq!(agent.ok("list_cleanup_history", json!({}))["totals"]["cleaned"], 7);
    let candidate = json!({"candidate_id": agent.ok("list_automation_candidates", json!({}))["candidates"][0]["id"]});
    assert_eq!(agent.code("enable_automation", candidate.clone()), "APPROVAL_REQUIRED");
    drop(served);

    let receipt = email(
        "Shop <deals@shop.example>",
        "Your receipt for order 4411",
        "Thank you for your order. Total paid: $20.00.",
    );
    mailbox.deliver([advert("week old"), advert("starred"), receipt], days_ago(7), false);
    mailbox.deliver([advert("fresh")], days_ago(1), false);
    mailbox.meddle("starred", "Flagged");
    home.sync();
    assert_eq!(mailbox.subjects_in("INBOX").len(), 4);
    assert_eq!(texts(&home.json(&["cleanup", "rules"]), "state"), ["awaiting_approval"]);
    home.json(&["cleanup", "rules", "approve", "Deals@Shop.example"]);
    home.sync();
    assert_eq!(mailbox.subjects_in("INBOX"), ["Your receipt for order 4411", "fresh", "starred"]);

    let run = home.json(&["cleanup", "plans"])[0].clone();
    assert_eq!(json!([run["made_by"], run["state"], run["count"]]), json!(["rule", "applied", 1]));
    home.json(&["cleanup", "undo", id(&run)]);
    home.sync();
    assert_eq!(mailbox.subjects_in("INBOX").len(), 4, "what the owner put back stays");
    home.json(&["cleanup", "rules", "pause", "deals@shop.example"]);
    mailbox.deliver([advert("while paused")], days_ago(9), false);
    home.sync();
    assert_eq!(mailbox.subjects_in("INBOX").len(), 5);
    home.json(&["cleanup", "rules", "remove", "deals@shop.example"]);
    assert_eq!(home.json(&["cleanup", "rules", "candidates"]), json!([]), "something of this sender was undone");
}

#[test]
fn mail_reaches_its_track_by_growing_old() {
    let (home, clock) = (Home::new(), mailtag_model::Clock::default());
    let mailbox = Mailbox::Files(home.add_maildir("ann", &[]));
    mailbox.deliver((0..7).map(|number| advert(&format!("sale {number}"))), days_ago(1), false);
    home.sync();
    assert_eq!(home.json(&["cleanup", "suggestions"]), json!([]));
    clock.advance(jiff::SignedDuration::from_hours(24 * 31));
    let confirming = format!("Date: {}\n", clock.now().strftime("%a, %d %b %Y %H:%M:%S +0000"));
    mailbox.deliver(
        [crate::support::mail::email_with(&confirming, "sam@example.org", "A month on", "Hi")],
        clock.now(),
        false,
    );
    let (agent, _served) = (home.agent("tidy", CLEANER), home.serve_on(&clock));
    crate::support::eventually("it is suggested", || {
        agent.ok("get_suggestion_stats", json!({}))["trash"]["count"] == 7
    });
}

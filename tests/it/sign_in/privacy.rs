//! Seeing and settling withheld mail in the web app.

use serde_json::{Value, json};

use super::app::App;
use super::browser::{Browser, Form, assert_page};
use crate::support::agent::{Agent, texts};
use crate::support::home::Home;
use crate::support::mail::{Maildir, email};
use crate::support::receiver::Receiver;
use crate::support::{eventually, hours_ago};

const CARE: &str =
    "Your prescription is ready, and your blood test results are in the patient portal. Ask your doctor.";
const PLAIN: &str = "Are you free for dinner on Saturday? Love to the kids.";
const EDIT: &str = "/agents/edit?name=bot";

/// "Results" is marked `health`, and "Parking", from the same domain, may deserve that.
pub fn deliver_private_mail(maildir: &Maildir) {
    maildir.deliver("", &email("Elm Street <desk@elm.example>", "Results", CARE), hours_ago(3), "");
    maildir.deliver("", &email("Elm Street <news@elm.example>", "Parking", PLAIN), hours_ago(4), "");
}

/// The private mail, and the plain "Dinner".
fn start() -> (Home, Maildir) {
    let home = Home::new();
    let maildir = home.add_maildir("Mail", &[]);
    deliver_private_mail(&maildir);
    maildir.deliver("", &email("kim@friend.example", "Dinner", PLAIN), hours_ago(2), "");
    home.sync();
    (home, maildir)
}

fn id(home: &Home, subject: &str) -> String {
    home.email(subject)["id"].as_str().unwrap().to_owned()
}

fn gets(agent: &Agent) -> Vec<String> {
    agent.subjects(json!({}))
}

#[test]
fn consent_counts_what_each_mark_withholds_and_a_tick_allows_it() {
    let (home, _) = start();
    let _served = home.serve();
    let app = App::new(&home);
    let choose =
        |more: &[(&str, &str)]| app.decide(&app.ask(&[]), &[&[("emails", "all"), ("subject", "on")], more].concat());
    let preview = choose(&[("decision", "preview")]);
    for text in [r#"id="note-health">2 emails withheld<"#, r#"id="note-money">Allowed<"#, "would show 2", ">1 email<"] {
        assert_page(&preview, 200, text);
    }
    let code = super::app::answer(&choose(&[("decision", "allow")]))["code"].clone();
    let agent = app.agent(&app.redeem(&code, &[]).json());
    assert_eq!(gets(&agent), ["Dinner"]);
    assert_page(&app.owner.get("/agents"), 200, "<dd>Money · Account access<");
    assert_page(&app.owner.get("/agents/preview?name=App"), 200, "Health: 2 emails");

    choose(&[("private", "health"), ("private_sender", "kim@friend.example"), ("decision", "allow")]);
    assert_eq!(gets(&agent), ["Results", "Parking"]);
    app.owner.grant("/agents/edit?name=App", &[("private", "")]);
    assert_eq!(gets(&agent), [""; 0]);
}

#[test]
fn a_message_id_that_names_a_hidden_sender_takes_a_tick_of_its_own() {
    let (home, _) = start();
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let has_all_ids = || home.json(&["agents", "show", "bot"])["permissions"]["all_message_ids"].clone();
    owner.grant("/agents/new", &[("name", "bot"), ("emails", "all")]);
    assert_eq!(has_all_ids(), false);
    owner.grant(EDIT, &[("all_message_ids", "on")]);
    assert_eq!(has_all_ids(), true);
}

#[test]
fn holding_lets_through_only_the_senders_that_were_shown_or_are_cleared() {
    let (home, maildir) = start();
    let agent = home.agent("bot", &["--all-emails", "--subject"]);
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let arrive = |from, subject, hours| {
        maildir.deliver("", &email(from, subject, PLAIN), hours_ago(hours), "");
        home.sync();
    };
    let form = owner.previewed(Form::of(&owner.get(EDIT), EDIT), &[("new_senders", "hold")]);
    arrive("lee@late.example", "Late", 5);
    let again = owner.press(&form);
    assert_page(&again, 409, "lee@late.example");
    assert_eq!(owner.press(&Form::of(&again, EDIT)).status, 303);

    arrive("new@later.example", "Later", 6);
    assert_eq!(gets(&agent), ["Dinner", "Late"]);
    assert_page(&owner.get("/review"), 200, "Held from <bdi>bot</bdi>");
    owner.complete("/review", &[("sender", "new@later.example"), ("act", "clear")]);
    assert_eq!(gets(&agent), ["Dinner", "Late", "Later"]);
}

#[test]
fn emails_show_their_marks_and_are_marked_cleared_and_moved_in_bulk() {
    let (home, _) = start();
    let agent = home.agent("bot", &["--all-emails", "--subject"]);
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let [results, parking, dinner] = ["Results", "Parking", "Dinner"].map(|subject| id(&home, subject));
    for text in [r#"private">Health<"#, r#"doubtful">Health?<"#] {
        assert_page(&owner.get("/mail"), 200, text);
    }
    let page = owner.get(&format!("/mail/{results}"));
    assert_page(&page, 200, "Mail about care");
    assert_page(&page, 200, "No agent has received it");
    assert_eq!(owner.press(&Form::of(&page, "/mail/ticked").with(&[("act", "clear")])).status, 303);
    assert_eq!(gets(&agent), ["Dinner", "Results", "Parking"]);

    let ticked = Form::of(&owner.get("/mail"), "/mail/ticked");
    assert_page(&owner.press(&ticked.clone().with(&[("act", "private")])), 400, "Tick at least one");
    let ticked = ticked.with(&[("id", &dinner), ("id", &parking)]);
    assert_page(&owner.press(&ticked.clone().with(&[("act", "private")])), 200, "/agents/seen?name=bot");
    assert_eq!(gets(&agent), ["Results"]);
    assert_page(&owner.get(&format!("/mail/{dinner}")), 200, "Already received by");
    assert_page(&owner.press(&ticked.clone().with(&[("act", "move")])), 400, "Choose the category");
    owner.press(&ticked.with(&[("act", "move"), ("category", "Travel")]));
    assert_eq!(texts(&home.json(&["emails", "list", "--category", "Travel"]), "subject"), ["Dinner", "Parking"]);
    home.json(&["agents", "revoke", "bot"]);
    assert_page(&owner.get("/agents/seen?name=bot"), 200, "Parking");
}

#[test]
fn an_email_is_trusted_and_its_page_still_says_what_the_check_found() {
    let (home, maildir) = start();
    let lure = std::fs::read(crate::support::project_file("tests/data/awkward/double-extension.eml")).unwrap();
    maildir.deliver("", &lure, hours_ago(1), "");
    home.sync();
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let flagged = || texts(&home.json(&["emails", "list", "--safety", "doubtful,dangerous"]), "id");
    let id = flagged().remove(0);
    let act = |act| owner.complete("/mail/ticked", &[("id", &id), ("act", act), ("back", &format!("/mail/{id}"))]);
    assert_page(&act("trust"), 200, "The check found it");
    assert_eq!(flagged(), [""; 0]);
    assert_page(&act("distrust"), 200, "Trust this email");
}

#[test]
fn review_groups_unsure_mail_by_sender_until_the_owner_settles_it() {
    let (home, _) = start();
    let agent = home.agent("bot", &["--all-emails", "--subject"]);
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let page = owner.get("/review");
    assert_page(&page, 200, r#"name="sender" value="news@elm.example""#);
    let form = Form::of(&page, "/review").with(&[("act", "clear")]);
    for sender in ["elm.example", "a@b.example,elm.example"] {
        assert_page(&owner.press(&form.clone().with(&[("sender", sender)])), 400, "no proper address");
    }
    assert_eq!(owner.press(&form.with(&[("sender", "news@elm.example")])).status, 303);
    assert_eq!(gets(&agent), ["Dinner", "Parking"]);
    assert!(!owner.get("/review").text.contains("Parking"));
    assert_page(
        &owner.submit("/review", &[("sender", "news@elm.example"), ("act", "private")]),
        200,
        "already reached",
    );
    assert_eq!(gets(&agent), ["Dinner"]);
}

#[test]
fn sender_rules_are_set_listed_and_removed() {
    let (home, _) = start();
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let set = |fields: &[(&str, &str)]| owner.submit("/review/senders", fields);
    assert_page(&set(&[("senders", "Kim"), ("privacy", "private")]), 400, "must be an address");
    assert_page(&set(&[("senders", "friend.example")]), 400, "Choose what holds");
    set(&[("senders", "Kim <KIM@friend.example>\r\nshop.example"), ("privacy", "private"), ("category", "Work")]);
    let state = || Value::from_iter(["private", "category"].map(|key| home.email("Dinner")[key].clone()));
    assert_eq!(state(), json!([["manual"], "Work"]));
    let page = owner.get("/review/senders");
    assert_page(&page, 200, r#"value="shop.example""#);
    owner.press(&Form::of(&page, "/review/senders/unset").with(&[("sender", "kim@friend.example")]));
    assert_eq!(state()[0], json!([]));
    assert_eq!(texts(&home.json(&["senders", "list"]), "sender"), ["shop.example"]);
}

#[test]
fn a_category_stays_private_unless_the_owner_unticks_it() {
    let (home, _) = start();
    let (_served, owner, path) = (home.serve(), Browser::signed_in(&home), "/categories/edit?name=Travel");
    let (open, is_private) =
        (|| Form::of(&owner.get(path), path), || owner.get("/categories").text.contains(">Private<"));
    let stale = open();
    owner.press(&open().with(&[("private", "on")]));
    for form in [stale, open()] {
        assert!(owner.press(&form).status == 303 && is_private());
    }
    owner.press(&open().with(&[("private", "")]));
    assert!(!is_private());
}

#[test]
fn the_owners_folders_are_offered_as_categories_until_they_are_learned() {
    let (home, maildir) = start();
    for (folder, emails) in [("Hobbies.<b>Boat", 5), ("Few", 4), ("Archive", 6)] {
        for number in 0..emails {
            maildir.deliver(
                folder,
                &email("crew@club.example", &format!("{folder} {number}"), PLAIN),
                hours_ago(9),
                "",
            );
        }
    }
    home.sync();
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let offers = || owner.get("/categories").text.matches(r#"name="folder""#).count();
    assert!(offers() == 1 && !owner.get("/categories").text.contains("<b>Boat"));
    owner.complete("/categories/learn", &[("folder", "Hobbies/<b>Boat"), ("folder", "Few")]);
    let categories = home.json(&["categories", "list"]);
    assert_eq!((offers(), &categories[10]["name"], &categories[10]["count"]), (0, &json!("<b>Boat"), &json!(5)));
    assert_eq!(categories.as_array().unwrap().len(), 11);
}

#[test]
fn the_settings_offer_the_model_and_say_why_its_download_failed() {
    let hub = Receiver::start(&[503]);
    let home = Home::new().with("MAILTAG_MODEL_HUB", &hub.url);
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    assert_page(&owner.get("/settings"), 200, "Download it");
    assert_eq!(owner.submit("/settings/model", &[]).status, 303);
    eventually("the failure shows", || owner.get("/settings").text.contains("503"));
}

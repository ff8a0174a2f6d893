//! A grant is what the owner saw: in consent, in a new key and in an edit.

use jiff::SignedDuration;
use mailtag_model::Clock;
use regex::Regex;
use serde_json::{Value, json};

use super::app::{ALLOW_ALL, App, answer};
use super::browser::{Browser, Form, assert_page, header, link};
use crate::support::agent::{Agent, Reply, rpc};
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::note;

const CONSENT: &str = "/oauth/authorize";
const EDIT: &str = "/agents/edit?name=bot";
const ALLOW: [(&str, &str); 1] = [("decision", "allow")];
const TRAVEL: [(&str, &str); 2] = [("emails", "categories"), ("category", "Travel")];

/// An owner with one email in Travel and one in Work, each with that subject.
pub fn two_categories() -> Home {
    let (home, names) = (Home::new(), ["Travel", "Work"]);
    let maildir = home.add_maildir("Mail", &[]);
    for name in names {
        maildir.deliver("", &note(name), hours_ago(1), "");
    }
    home.sync();
    for name in names {
        home.json(&["emails", "relabel", home.email(name)["id"].as_str().unwrap(), name]);
    }
    home
}

fn permissions(home: &Home, agent: &str) -> Value {
    home.json(&["agents", "show", agent])["permissions"].clone()
}

fn key_on(home: &Home, page: &Reply) -> Agent {
    Agent::new(&home.mcp_url(), &page.text[page.text.find("mta_").unwrap()..][..47])
}

fn works(agent: &Agent) -> bool {
    agent.post(&rpc("tools/list", json!({}))).status == 200
}

/// The three forms that give a grant, with Travel chosen and previewed, each with the agent that it is about.
fn previewed_forms(app: &App) -> [(Form, &'static str); 3] {
    let forms = [
        (Form::of(&app.ask(&[]), CONSENT), "App"),
        (Form::of(&app.owner.get("/agents/new"), "/agents/new").with(&[("name", "new")]), "new"),
        (Form::of(&app.owner.get(EDIT), EDIT), "bot"),
    ];
    forms.map(|(form, agent)| (app.owner.previewed(form, &TRAVEL).with(&ALLOW), agent))
}

#[test]
fn choices_that_were_not_previewed_are_previewed_and_not_granted() {
    let home = two_categories();
    home.agent("bot", &["--category", "Work"]);
    let _served = home.serve();
    let app = App::new(&home);
    let wider: [&[(&str, &str)]; 11] = [
        &[("emails", "all"), ("category", "")],
        &[("private", "health")],
        &[("all_message_ids", "on")],
        &[("category", "Travel"), ("category", "Work")],
        &[("subject", "on")],
        &[("sender", "full")],
        &[("flagged", "show")],
        &[("window", "7d")],
        &[("change", "labels")],
        &[("expires", "7d")],
        &[("previewed", "")],
    ];
    for (form, agent) in previewed_forms(&app) {
        let before = home.json(&["agents", "list"]);
        let pages = wider.map(|change| app.owner.press(&form.clone().with(change)));
        pages.iter().for_each(|page| assert_page(page, 409, "Nothing is granted yet"));
        assert_eq!(home.json(&["agents", "list"]), before);
        assert_page(&pages[0], 409, ">2 emails<");
        app.owner.press(&Form::of(&pages[0], &form.action).with(&ALLOW));
        assert_eq!(permissions(&home, agent)["emails"], "all");
    }
}

#[test]
fn a_view_that_changed_since_the_preview_is_previewed_again() {
    let home = two_categories();
    home.json(&["views", "create", "Trips", "--category", "Travel"]);
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let choices = [("name", "bot"), ("emails", "views"), ("view", "Trips")];
    let form = owner.previewed(Form::of(&owner.get("/agents/new"), "/agents/new"), &choices);
    home.json(&["views", "update", "Trips", "--category", "Travel", "Work"]);
    assert_page(&owner.press(&form), 409, ">2 emails<");
}

#[test]
fn ticks_are_never_passed_over_for_all_mail() {
    let home = two_categories();
    home.agent("bot", &["--category", "Work"]);
    let _served = home.serve();
    let (app, before) = (App::new(&home), home.json(&["agents", "list"]));
    for (form, _) in previewed_forms(&app) {
        let form = app.owner.previewed(form, &[("emails", "all")]).with(&ALLOW);
        assert_page(&app.owner.press(&form), 400, "You ticked a category");
    }
    assert_eq!(home.json(&["agents", "list"]), before);
    let view = Form::of(&app.owner.get("/views/new"), "/views/new").with(&[("name", "Trips"), ("category", "Travel")]);
    assert_page(&app.owner.press(&view), 400, "You ticked a category");
}

#[test]
fn a_page_that_was_left_open_does_not_undo_a_narrowing() {
    let home = two_categories();
    home.agent("bot", &["--all-emails", "--subject"]);
    home.json(&["views", "create", "Trips", "--category", "Travel", "Work"]);
    home.json(&["settings", "set", "safety-check", "off"]);
    let _served = home.serve();
    let (app, stale) = (App::new(&home), "changed after you opened the page");
    app.connect(&[]);
    let open = |path| Form::of(&app.owner.get(path), path);
    let (view, settings) = (open("/views/edit?name=Trips"), open("/settings"));
    for (form, agent) in [(open(EDIT), "bot"), (Form::of(&app.ask(&[]), CONSENT), "App")] {
        home.json(&["agents", "update", agent, "--category", "Work"]);
        for decision in ["allow", "preview"] {
            let page = app.owner.press(&form.clone().with(&[("decision", decision)]));
            assert_page(&page, 409, stale);
            assert_page(&page, 409, r#"value="Work" checked"#);
        }
        assert_eq!(permissions(&home, agent)["emails"], json!({"categories": ["Work"]}));
    }

    let (edit, consent) = (open(EDIT), Form::of(&app.ask(&[]), CONSENT).with(&ALLOW));
    home.json(&["agents", "revoke", "bot"]);
    home.json(&["agents", "revoke", "App"]);
    home.agent("bot", &["--category", "Work"]);
    home.json(&["views", "update", "Trips", "--category", "Travel"]);
    home.json(&["settings", "set", "safety-check", "on"]);
    for form in [edit, consent, view, settings] {
        assert_page(&app.owner.press(&form), 409, stale);
    }
    for path in ["/views/edit?name=Trips", "/settings"] {
        assert_eq!(app.owner.press(&open(path)).status, 303);
    }
}

#[test]
fn later_mailboxes_are_granted_only_if_the_owner_ticks_them() {
    let home = two_categories();
    let _served = home.serve();
    let app = App::new(&home);
    app.decide(&app.ask(&[]), &[("emails", "all"), ALLOW[0]]);
    app.owner.grant("/agents/new", &[("name", "shown"), ("emails", "all")]);
    app.owner.grant("/agents/new", &[("name", "bot"), ("emails", "all"), ("mailboxes", "all")]);
    let granted = ["App", "shown", "bot"].map(|agent| permissions(&home, agent)["mailboxes"].clone());
    assert_eq!(granted, [json!(["Mail"]), json!(["Mail"]), json!("all")]);

    home.add_maildir("Later", &[]);
    assert_page(&app.owner.grant(EDIT, &[("mailbox", "Mail")]), 400, "not every mailbox");
    app.owner.grant(EDIT, &[("mailbox", "Later"), ("mailboxes", "")]);
    assert_eq!(permissions(&home, "bot")["mailboxes"], json!(["Later"]));
}

#[test]
fn saving_an_edit_as_it_stands_changes_no_part_of_a_grant() {
    let home = two_categories();
    home.json(&["views", "create", "Trips", "--category", "Travel"]);
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let grants = [
        "--all-emails",
        "--all-emails --sender full --subject --read-state --cleanup --change labels,categories,views --flagged show",
        "--category Work Travel --mailbox Mail --window from-now --no-message-id --expires 3d",
        "--category Work --private health,manual --new-senders hold",
        "--view Trips --sender domain --window today --flagged hide-doubtful --message-id",
    ];
    for flags in grants {
        home.agent("bot", &flags.split(' ').collect::<Vec<_>>());
        let before = home.json(&["agents", "show", "bot"]);
        assert_eq!(owner.press(&Form::of(&owner.get(EDIT), EDIT)).status, 303, "{flags}");
        assert_eq!(home.json(&["agents", "show", "bot"]), before, "{flags}");
        home.json(&["agents", "revoke", "bot"]);
    }
}

#[test]
fn an_expired_agent_comes_back_only_with_a_new_end() {
    let (home, clock) = (two_categories(), Clock::default());
    let agent = home.agent("bot", &["--all-emails", "--expires", "1h"]);
    let (_served, owner) = (home.serve_on(&clock), Browser::signed_in(&home));
    clock.advance(SignedDuration::from_hours(2));
    assert_page(&owner.get(EDIT), 200, "Its access has ended");
    assert_eq!(owner.grant(EDIT, &[("subject", "on")]).status, 303);
    assert!(permissions(&home, "bot")["subject"] == true && !works(&agent));
    owner.grant(EDIT, &[("expires", "1d")]);
    assert!(works(&agent));
}

#[test]
fn sending_a_keys_form_again_makes_no_other_key() {
    let home = two_categories();
    let (_served, owner) = (home.serve(), Browser::signed_in(&home));
    let new = Form::of(&owner.get("/agents/new"), "/agents/new");
    let create = owner.previewed(new, &[("name", "bot"), ("emails", "all")]);
    let first = key_on(&home, &owner.press(&create));
    let replace = Form::of(&owner.get(EDIT), "/agents/rotate");
    let second = key_on(&home, &owner.press(&replace));
    assert_eq!(header(&owner.press(&replace), "location"), "/agents?done=sent-before");
    assert!(!works(&first) && works(&second));
    home.json(&["agents", "revoke", "bot"]);
    assert_eq!(header(&owner.press(&create), "location"), "/agents?done=sent-before");
    assert_eq!(home.json(&["agents", "list"]), json!([]));
}

#[test]
fn a_card_repeats_the_words_that_were_chosen_in_consent() {
    let home = two_categories();
    let _served = home.serve();
    let app = App::new(&home);
    let more = [("sender", "domain"), ("read_state", "on"), ("cleanup", "on"), ("change", "labels"), ("window", "7d")];
    app.decide(
        &app.ask(&[]),
        &[&TRAVEL[..], &more, &[("mailboxes", "all"), ("private", "legal"), ("new_senders", "hold"), ALLOW[0]]]
            .concat(),
    );
    let (consent, card) = (app.ask(&[]).text, app.owner.get("/agents").text);
    let labels = Regex::new(r#"value="([^"]*)"( checked| selected)?>(?:<span>)?([^<\s][^<]+)"#).unwrap();
    let labels: Vec<_> =
        labels.captures_iter(consent.split_once("<aside").unwrap().0).filter(|label| &label[1] != "Mail").collect();
    assert!(labels.len() > 30, "{labels:?}");
    let card = card.split_once("<dl").unwrap().1.split_once("</dl>").unwrap().0;
    for label in labels {
        assert_eq!(card.contains(&label[3]), label.get(2).is_some(), "{}: {card}", &label[3]);
    }

    home.json(&["settings", "set", "safety-check", "off"]);
    let card = app.owner.get("/agents").text;
    assert!(card.contains("nothing is hidden") && !card.contains("Hide dangerous"), "{card}");
}

#[test]
fn consent_remembers_the_last_grant_of_a_revoked_app() {
    let home = two_categories();
    let _served = home.serve();
    let app = App::new(&home);
    app.connect(&[]);
    home.json(&["agents", "update", "App", "--category", "Work", "--subject", "--window", "7d"]);
    let before = permissions(&home, "App");
    home.json(&["agents", "revoke", "App"]);
    assert_page(&App::new(&home).ask(&[]), 200, "at least one category");
    let page = app.ask(&[]);
    assert_page(&page, 200, "and then revoked it");
    assert_eq!(home.json(&["agents", "list"]), json!([]));
    assert!(answer(&app.owner.press(&Form::of(&page, CONSENT).with(&ALLOW))).contains_key("code"));
    assert_eq!(permissions(&home, "App"), before);
}

#[test]
fn an_apps_request_outlasts_the_owner_session() {
    let home = two_categories();
    let _served = home.serve();
    let app = App::new(&home);
    let (owner, form) = (&app.owner, app.owner.previewed(Form::of(&app.ask(&[]), CONSENT), &ALLOW_ALL).with(&ALLOW));
    owner.submit("/sign-in/end", &[]);
    assert_page(&owner.get(header(&owner.press(&form), "location")), 200, "An app is asking to connect");
    let resumed = header(&owner.get(&link(&home, &[])), "location").to_owned();

    // The old page's token is of no use in the new session, but leads back to the request.
    assert_page(&owner.press(&form), 403, &format!(r#"href="{}""#, resumed.replace('&', "&#38;")));
    assert_eq!(home.json(&["agents", "list"]), json!([]));
    let answer = answer(&app.decide(&owner.get(&resumed), &ALLOW_ALL));
    assert!(answer["state"] == "a b&c" && app.works(&app.redeem(&answer["code"], &[]).json()));
}

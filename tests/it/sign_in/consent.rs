//! The authorization request, and the page that it leads to.

use serde_json::json;

use super::app::{App, answer};
use super::browser::{assert_page, header};
use crate::support::agent::texts;
use crate::support::home::Home;
use crate::support::hours_ago;
use crate::support::mail::note;

#[test]
fn a_bad_client_or_redirect_gets_a_page_and_other_faults_go_back_to_the_app() {
    let home = Home::new();
    let _served = home.serve();
    let app = App::new(&home);
    let foreign =
        ["https://other.example/callback", "https://app.example/callback/x", "https://app.example:444/callback"];
    let ids = [("client_id", "unknown\0"), ("client_id", "")];
    for change in foreign.map(|redirect| ("redirect_uri", redirect)).into_iter().chain(ids) {
        let page = app.ask(&[change]);
        assert_eq!((page.status, header(&page, "location")), (400, ""), "{change:?}");
    }
    let denied = app.decide(&app.ask(&[]), &[("decision", "deny")]);
    for (reply, error) in [
        (app.ask(&[("code_challenge_method", "plain")]), "invalid_request"),
        (app.ask(&[("code_challenge_method", "")]), "invalid_request"),
        (app.ask(&[("code_challenge", "")]), "invalid_request"),
        (app.ask(&[("response_type", "token")]), "unsupported_response_type"),
        (denied, "access_denied"),
    ] {
        let answer = answer(&reply);
        assert_eq!([&answer["error"], &answer["state"], &answer["iss"]], [error, "a b&c", &home.base_url()]);
    }
    assert_eq!(home.json(&["agents", "list"]), json!([]));
}

#[test]
fn nothing_is_chosen_at_first_and_the_preview_shows_what_the_app_then_gets() {
    let home = Home::new();
    let maildir = home.add_maildir("Mail", &[]);
    for subject in ["Shared", "Kept back"] {
        maildir.deliver("", &note(subject), hours_ago(1), "");
    }
    home.sync();
    for (subject, category) in [("Shared", "Travel"), ("Kept back", "Finance")] {
        home.json(&["emails", "relabel", home.email(subject)["id"].as_str().unwrap(), category]);
    }
    let _served = home.serve();
    let app = App::new(&home);
    let page = app.ask(&[]);
    assert_page(&page, 200, "own claim");
    assert_page(&page, 200, "<strong>app.example</strong>");
    assert_page(&app.decide(&page, &[("emails", "categories"), ("decision", "allow")]), 400, "at least one category");
    assert_page(&app.decide(&page, &[("emails", ""), ("decision", "allow")]), 400, "which emails");

    let choose = |decision| {
        app.decide(
            &page,
            &[("emails", "categories"), ("category", "Travel"), ("subject", "on"), ("decision", decision)],
        )
    };
    let preview = choose("preview");
    assert_page(&preview, 200, ">1 email<");
    assert!(preview.text.contains("Shared") && !preview.text.contains("Kept back"));
    // The owner sees the senders in a list of their own, and not in the sample.
    assert!(!preview.text.contains("Sam &#60;") && preview.text.contains(r#"name="private_sender""#));
    assert_eq!(home.json(&["agents", "list"]), json!([]));
    let tokens = app.redeem(&answer(&choose("allow"))["code"], &[]).json();
    assert_eq!(app.agent(&tokens).subjects(json!({})), ["Shared"]);

    let again = app.ask(&[]);
    assert_page(&again, 200, r#"value="Travel" checked"#);
    app.decide(&again, &[("emails", "all"), ("category", ""), ("subject", ""), ("decision", "allow")]);
    assert_eq!(app.agent(&tokens).subjects(json!({})), ["null", "null"]);
}

#[test]
fn an_app_does_not_become_another_agent_by_taking_its_name() {
    let home = Home::new();
    let _served = home.serve();
    home.agent("app", &["--category", "Travel"]);
    App::new(&home).connect(&[]);
    let agents = home.json(&["agents", "list"]);
    assert_eq!(texts(&agents, "name"), ["app", "App 2"]);
    assert_eq!(agents[0]["permissions"]["emails"], json!({"categories": ["Travel"]}));
}

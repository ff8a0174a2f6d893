//! Installing the real sentence encoder, and the mail that it reads.

use std::fs;

use axum::Router;
use axum::extract::Path;
use axum::response::Redirect;
use axum::routing::get;
use serde_json::json;
use tokio_util::task::AbortOnDropHandle;

use crate::support::home::Home;
use crate::support::mail::{email, note};
use crate::support::receiver::Receiver;
use crate::support::{block_on, hours_ago, tool};

/// Only the encoder finds the first, and only with it is the second clear.
const OBLIQUE: &str = "My sugar has been too high for months, so from Monday I inject twice a day.";
const PLAINER: &str = "The lump turned out to be harmless, so they won't have to cut. I cried with relief.";

fn with_model(home: Home) -> Home {
    home.with("MAILTAG_MODEL_DIR", tool("model").to_str().unwrap())
}

fn withheld_for(home: &Home, subject: &str) -> Vec<String> {
    let email = home.email(subject);
    ["private", "maybe_private"].map(|key| serde_json::from_value::<Vec<String>>(email[key].clone()).unwrap()).concat()
}

/// A stand-in for the model hub, which like the real one redirects to where the files are.
fn hub() -> (String, AbortOnDropHandle<std::io::Result<()>>) {
    let resolve = async |Path(parts): Path<Vec<String>>| Redirect::temporary(&format!("/files/{}", parts[3]));
    let routes = Router::new()
        .route("/{owner}/{model}/resolve/{revision}/{name}", get(resolve))
        .route("/files/{name}", get(async |Path(name): Path<String>| fs::read(tool("model").join(name)).unwrap()));
    block_on(async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        (url, AbortOnDropHandle::new(tokio::spawn(axum::serve(listener, routes).into_future())))
    })
}

#[test]
fn it_is_downloaded_checked_copied_and_removed() {
    let (url, _hub) = hub();
    let home = Home::on_sqlite().with("MAILTAG_MODEL_HUB", &url);
    assert_eq!(home.json(&["model", "status"])["installed"], false);
    assert_eq!(home.json(&["model", "install"])["installed"], true);

    let folder = home.path("mailtag/model");
    fs::write(folder.join("tokenizer.json"), "{}").unwrap();
    home.fails(&["model", "status"], 1, "tokenizer.json is damaged");
    home.add_maildir("mail", &[]).deliver("", &note("Dinner"), hours_ago(1), "");
    home.fails(&["sync"], 1, "mailtag model install");
    assert!(home.emails().is_empty(), "mail waits for the encoder");
    home.json(&["model", "install", "--from", tool("model").to_str().unwrap()]);
    assert_eq!(home.sync()["mailboxes"][0]["new_emails"], 1);

    fs::write(folder.join("notes.txt"), "mine").unwrap();
    assert_eq!(home.json(&["model", "remove"])["installed"], false);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_wrong_file_is_refused_and_leaves_nothing_behind() {
    let wrong = Receiver::start(&[200, 404]);
    let home = Home::on_sqlite().with("MAILTAG_MODEL_HUB", &wrong.url);
    home.fails(&["model", "install"], 2, "checksum differs");
    home.fails(&["model", "install"], 1, "404");
    home.fails(&["model", "install", "--from", "nowhere"], 1, "nowhere/tokenizer.json");
    fs::write(home.path("tokenizer.json"), "{}").unwrap();
    home.fails(&["model", "install", "--from", "~"], 2, "checksum differs");
    assert_eq!(fs::read_dir(home.path("mailtag/model")).unwrap().count(), 0);
}

#[test]
fn new_mail_and_mail_from_before_it_was_installed_are_read_with_it() {
    let home = Home::new();
    let maildir = home.add_maildir("mail", &[]);
    maildir.deliver("", &email("kim@mail.example", "News", OBLIQUE), hours_ago(2), "");
    maildir.deliver("", &note("Dinner"), hours_ago(2), "");
    home.sync();
    assert_eq!(withheld_for(&home, "News"), [""; 0]);

    let home = with_model(home);
    maildir.deliver("", &email("lee@post.example", "More news", OBLIQUE), hours_ago(1), "");
    home.sync();
    let marks = ["News", "More news", "Dinner"].map(|subject| withheld_for(&home, subject));
    assert_eq!(marks, [vec!["health"], vec!["health"], vec![]]);
}

#[test]
fn a_sample_of_an_old_senders_mail_raises_a_doubt_about_the_rest() {
    let home = with_model(Home::new());
    let maildir = home.add_maildir("mail", &[]);
    maildir.deliver("", &email("kim@kim.example", "News", PLAINER), hours_ago(2000), "");
    for number in 1..6 {
        let plain = email("kim@kim.example", &format!("Dinner {number}"), "Are you free for dinner on Saturday?");
        maildir.deliver("", &plain, hours_ago(2000 + number), "");
    }
    home.sync();
    assert_eq!(home.email("News")["private"], json!(["health"]));
    assert_eq!(home.email("Dinner 5")["maybe_private"], json!(["health"]));
}

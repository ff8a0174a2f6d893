//! Maildir and mbox are added only on the command line: a page must not make the server read a path.

use askama::Template;
use axum::Router;
use axum::routing::{get, post};
use mailtag_app::Engine;
use mailtag_app::owner::mailboxes::{
    AddMailbox, FolderChoices, ListMailboxes, MailboxRecord, Reconnect, RemoveMailbox, UpdateMailbox,
};
use mailtag_model::{Error, ImapAccount, MailboxState, Result, Source, Trust, choice, fold, word};
use mailtag_provider::imap::{parse_pin, well_known};

use super::page::{Page, done, with_status};
use super::visit::{Posted, Visit};
use super::words::{self, Problem, Times};
use crate::oauth::Fields;

pub fn routes() -> Router<Engine> {
    Router::new()
        .route("/mailboxes", get(list))
        .route("/mailboxes/new", get(async |visit: Visit| add_page(&visit, &Fields::default(), None)).post(add))
        .route("/mailboxes/edit", get(async |visit: Visit| edit_page(&visit, None, None).await).post(update))
        .route("/mailboxes/reconnect", post(reconnect))
        .route("/mailboxes/remove", post(remove))
}

#[derive(Template)]
#[template(path = "mailboxes.html")]
struct List {
    mailboxes: Vec<MailboxRecord>,
    times: Times,
}

#[derive(Template)]
#[template(path = "mailbox_new.html")]
struct New<'a> {
    csrf: &'a str,
    form: &'a Fields,
    problem: Option<Problem>,
}

#[derive(Template)]
#[template(path = "mailbox_edit.html")]
struct Edit<'a> {
    csrf: &'a str,
    mailbox: MailboxRecord,
    form: Fields,
    asks_for_trash: bool,
    problem: Option<Problem>,
}

fn problems(mailbox: &MailboxRecord) -> Vec<Problem> {
    mailbox
        .status
        .problem
        .iter()
        .chain(&mailbox.status.write_problem)
        .chain(&mailbox.notices)
        .cloned()
        .map(Problem)
        .collect()
}

fn place(mailbox: &MailboxRecord) -> String {
    let kind = match mailbox.kind.as_str() {
        "imap" => "IMAP",
        "gmail" => "Gmail",
        "outlook" => "Outlook",
        "maildir" => "Maildir",
        other => other,
    };
    format!("{kind} · {}", mailbox.location)
}

fn is_scanning(mailbox: &MailboxRecord) -> bool {
    !mailbox.scan_complete && mailbox.state != MailboxState::Disconnected
}

async fn list(visit: Visit) -> Page {
    visit.page("Mailboxes", &List { mailboxes: visit.run(ListMailboxes).await?, times: visit.times().await? })
}

fn add_page(visit: &Visit, form: &Fields, problem: Option<Problem>) -> Page {
    let page = New { csrf: &visit.csrf, form, problem };
    with_status(page.problem.as_ref(), visit.page("Add a mailbox", &page))
}

async fn add(Posted(visit, form): Posted) -> Page {
    match async { visit.run(imap_mailbox(&form)?).await }.await {
        Ok(added) if added.trash_is_known => done("/mailboxes", "connected"),
        Ok(added) => {
            let query = Fields::default().with("name", [added.mailbox.name]).with("ask", ["trash"]);
            done(&format!("/mailboxes/edit?{}", query.encode()), "connected")
        }
        Err(error) => add_page(&visit, &form, Some(Problem(error))),
    }
}

fn imap_mailbox(form: &Fields) -> Result<AddMailbox> {
    let user = form.given("user").ok_or_else(|| Error::invalid("Give the mailbox's address or user name."))?;
    let port = form.given("port").map(str::parse).transpose();
    let port = port.map_err(|_| Error::invalid("The port must be a number up to 65535, such as 993."))?;
    let tls = form.given("tls").map(|typed| choice("Encryption", typed)).transpose()?;
    let trust = trust(form)?.unwrap_or(Trust::System);
    Ok(AddMailbox {
        name: form.text("name").into(),
        source: Source::Imap(ImapAccount::as_typed(user, form.given("host"), port, tls, trust, well_known(user))?),
        secret: Some(form.secret("password")),
        choices: choices(form)?,
    })
}

fn trust(form: &Fields) -> Result<Option<Trust>> {
    Ok(form.given("pin").map(parse_pin).transpose()?.map(Trust::Pin))
}

pub fn choices(form: &Fields) -> Result<FolderChoices> {
    let skipped = form.text("skip").lines().map(str::trim).filter(|line| !line.is_empty());
    Ok(FolderChoices {
        skip_folders: skipped.map(str::to_owned).chain(form.all("keep_out")).collect(),
        label_with: form.given("label_with").map(|typed| choice("Labels", typed)).transpose()?,
        trash_folder: form.owned("trash"),
        ..FolderChoices::default()
    })
}

async fn edit_page(visit: &Visit, form: Option<Fields>, problem: Option<Problem>) -> Page {
    let name = fold(&visit.name());
    let mailbox = visit.run(ListMailboxes).await?.into_iter().find(|mailbox| fold(&mailbox.name) == name);
    let mailbox = mailbox.ok_or_else(|| Error::not_found("There is no mailbox of that name."))?;
    let stored = || Fields::default().with("name", [&mailbox.name]).with("label_with", [word(&mailbox.label_with)]);
    let (form, asks_for_trash) = (form.unwrap_or_else(stored), visit.query.has("ask", "trash"));
    let page = Edit { csrf: &visit.csrf, mailbox, form, asks_for_trash, problem };
    with_status(page.problem.as_ref(), visit.page(&page.mailbox.name, &page))
}

async fn update(Posted(visit, form): Posted) -> Page {
    let (name, new_name) = (visit.name(), Some(form.text("name").into()));
    let command =
        choices(&form).map(|choices| UpdateMailbox { name, new_name, include_folders: form.all("include"), choices });
    match async { visit.run(command?).await }.await {
        Ok(_) => done("/mailboxes", "saved"),
        Err(error) => edit_page(&visit, Some(form), Some(Problem(error))).await,
    }
}

async fn reconnect(Posted(visit, form): Posted) -> Page {
    let (name, secret) = (visit.name(), form.given("password").map(|_| form.secret("password")));
    match async { visit.run(Reconnect { name, secret, trust: trust(&form)? }).await }.await {
        Ok(_) => done("/mailboxes", "connected"),
        Err(error) => edit_page(&visit, None, Some(Problem(error))).await,
    }
}

async fn remove(Posted(visit, form): Posted) -> Page {
    visit.run(RemoveMailbox { name: visit.name(), forget: form.given("forget").is_some() }).await?;
    done("/mailboxes", "deleted")
}

//! Asks for a mailbox until its IMAP login or provider authorisation succeeds.

use mailtag_app::owner::mailboxes::{AddMailbox, CanAddMailbox, FolderChoices, ListMailboxes};
use mailtag_model::{Code, LabelWith, Result, Service, Source};

use super::imap::Answers;
use crate::cli::mailboxes::AddService;
use crate::cli::output::{note, report};
use crate::cli::{Session, prompt};

/// Agents see a mailbox's name, so it is not the address.
const FIRST_NAME: &str = "Mail";
const LABELS: [(&str, LabelWith); 3] = [
    ("Keywords: tags or labels on each email, which stays where it is", LabelWith::Keywords),
    ("Folders: inbox mail is moved to a folder for its category", LabelWith::Folders),
    ("None: no category is written to the mailbox", LabelWith::None),
];

pub async fn add(session: &Session) -> Result<()> {
    let Some(name) = new_name(session).await? else { return Ok(()) };
    let (mut answers, mut label_with) = (Answers::default(), None);
    eprintln!();
    let added = loop {
        let Some(account) = answers.account()? else { continue };
        let service = browser_sign_in(session, &account.host).await?;
        let secret = if service.is_none() { Some(answers.password()?) } else { None };
        // A running daemon starts to label as soon as the mailbox is added.
        if label_with.is_none() {
            label_with = Some(prompt::choose("How should categories show in your mail program?", &LABELS)?);
        }
        let choices = FolderChoices { label_with, ..FolderChoices::default() };
        let result = match service {
            Some(service) => {
                let add = AddService { name: name.clone(), browser: Default::default(), choices };
                async { session.call(add.command(session, service).await?).await }.await
            }
            None => {
                note("Signing in…");
                session.call(AddMailbox { name: name.clone(), source: Source::Imap(account), secret, choices }).await
            }
        };
        match result {
            Ok(added) => break added,
            Err(error) if error.code == Code::Unauthorized => return Err(error),
            Err(error) if service.is_some() => {
                report(&error);
                answers = Answers::default();
            }
            Err(error) => answers.note_failure(&error)?,
        }
    };
    note(&format!("Signed in. The mailbox is called \"{name}\"."));
    if !added.trash_is_known {
        note(&format!(
            "No folder looks like the trash. If one is, name it, or its mail will be shown: \
             `mailtag mailboxes update \"{name}\" --trash-folder FOLDER`."
        ));
    }
    Ok(())
}

async fn new_name(session: &Session) -> Result<Option<String>> {
    let present: Vec<_> = session.call(ListMailboxes).await?.into_iter().map(|mailbox| mailbox.name).collect();
    if present.is_empty() {
        return Ok(Some(FIRST_NAME.into()));
    }
    if !prompt::agrees(&format!("Your mailboxes: {}. Add another?", present.join(", ")))? {
        return Ok(None);
    }
    loop {
        let name = prompt::ask_or("Its name, which assistants see", None)?;
        if session.call(CanAddMailbox { name: name.clone() }).await.inspect_err(report).is_ok() {
            return Ok(Some(name));
        }
    }
}

/// Microsoft takes no passwords. Google takes app passwords, which need no OAuth client of the owner's own.
async fn browser_sign_in(session: &Session, host: &str) -> Result<Option<Service>> {
    match host {
        "outlook.office365.com" | "imap-mail.outlook.com" => Ok(Some(Service::Microsoft)),
        "imap.gmail.com" => {
            let has_client = session.engine().await?.config.services.of(Service::Google).client_id().is_ok();
            let password = ("App password, from https://myaccount.google.com/apppasswords", None);
            let options = match has_client {
                true => [("Browser: sign in at Google", Some(Service::Google)), password],
                false => [password, ("Browser: needs an OAuth client of your own at Google", Some(Service::Google))],
            };
            prompt::choose("How do you want to sign in to Gmail?", &options)
        }
        _ => Ok(None),
    }
}

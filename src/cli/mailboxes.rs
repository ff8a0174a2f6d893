//! `mailtag mailboxes`.

mod add;
mod oauth;

use mailtag_app::owner::mailboxes::{
    CheckMailbox, CheckStep, ListMailboxes, MailboxRecord, Reconnect, RemoveMailbox, UpdateMailbox,
};
use mailtag_model::{Result, fold, word};
use mailtag_provider::service::Reach;

pub use self::add::AddService;
use self::add::{Kind, Login};
use super::Session;
use super::output::{count, table, time};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Connect a mailbox
    #[command(subcommand)]
    Add(Kind),
    /// List the mailboxes and their state
    List,
    /// Change a mailbox's name, skipped folders or way of labelling
    Update(UpdateMailbox),
    /// Sign in to a mailbox again
    Reconnect {
        name: String,
        #[command(flatten)]
        sign_in: Login,
    },
    /// Try each thing that MailTag asks of a mailbox, and show how it went
    Check(CheckMailbox),
    /// Disconnect a mailbox and erase its index. The mail itself is untouched
    Remove(RemoveMailbox),
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::Add(kind) => {
                let added = session.call(kind.command(session).await?).await?;
                let name = &added.mailbox.name;
                session.print(&added, |_| format!("Added {name}."))?;
                if !added.trash_is_known {
                    session.hint(&format!(
                        "No folder looks like the trash. If one is, say so, or its mail will be shown: \
                         `mailtag mailboxes update \"{name}\" --trash-folder FOLDER`."
                    ));
                }
                session.hint("Next, run `mailtag sync`.");
                Ok(())
            }
            Self::List => {
                let mailboxes = session.call(ListMailboxes).await?;
                session.print(&mailboxes, |mailboxes| list(mailboxes))?;
                mailboxes.iter().for_each(|mailbox| hint_problems(session, mailbox));
                Ok(())
            }
            Self::Update(update) => session.show(update, |mailbox| format!("Updated {}.", mailbox.name)).await,
            Self::Reconnect { name, sign_in } => {
                let mailboxes = session.call(ListMailboxes).await?;
                let secret = match mailboxes.iter().find(|mailbox| fold(&mailbox.name) == fold(&name)) {
                    Some(MailboxRecord { signs_in_at: Some(service), kind, location, .. }) => {
                        let (reach, address) =
                            if kind == "imap" { (Reach::Imap, None) } else { (Reach::Api, Some(location.as_str())) };
                        Some(sign_in.browser.sign_in(session, *service, reach, address).await?.to_secret())
                    }
                    Some(mailbox) if mailbox.kind == "imap" => sign_in.password()?,
                    _ => None,
                };
                session
                    .show(Reconnect { name, secret, trust: sign_in.trust()? }, |mailbox| {
                        format!("Reconnected {}.", mailbox.name)
                    })
                    .await
            }
            Self::Check(check) => {
                let steps = session.call(check).await?;
                let row = |step: &CheckStep| {
                    [step.step.clone(), if step.error.is_none() { "ok" } else { "FAILED" }.into(), step.detail.clone()]
                };
                session.print(&steps, |steps| table(["STEP", "RESULT", "DETAIL"], steps.iter().map(row), ""))?;
                steps.into_iter().find_map(|step| step.error).map_or(Ok(()), Err)
            }
            Self::Remove(remove) => {
                let corrections = if remove.forget { "with your corrections" } else { "but keeps your corrections" };
                session.confirm(&format!("This erases the mailbox's index, {corrections}. The mail itself stays."))?;
                let (name, forget) = (remove.name.clone(), remove.forget);
                let removed = |mailbox: &Option<MailboxRecord>| match mailbox {
                    Some(mailbox) => format!("Removed {} and its {}.", mailbox.name, count(mailbox.emails, "email")),
                    None => "Erased its corrections.".into(),
                };
                session.show(remove, removed).await?;
                if !forget {
                    session.hint(&format!(
                        "Your corrections are kept for when you add it again. `mailtag mailboxes remove \"{name}\" --forget` erases them."
                    ));
                }
                Ok(())
            }
        }
    }
}

fn list(mailboxes: &[MailboxRecord]) -> String {
    let row = |mailbox: &MailboxRecord| {
        let scan = match (mailbox.scan_complete, mailbox.status.backlog) {
            (true, _) => String::new(),
            (false, 0) => ", not yet scanned".into(),
            (false, backlog) => format!(", {backlog} to scan"),
        };
        let MailboxRecord { name, kind, location, emails, .. } = mailbox.clone();
        [
            name,
            kind,
            word(&mailbox.state) + &scan,
            match mailbox.status.set_aside {
                0 => emails.to_string(),
                set_aside => format!("{emails}, {set_aside} set aside"),
            },
            word(&mailbox.label_with),
            time(mailbox.status.last_sync),
            location,
        ]
    };
    let header = ["NAME", "KIND", "STATE", "EMAILS", "LABELS", "LAST SYNC", "LOCATION"];
    table(header, mailboxes.iter().map(row), "No mailboxes yet. Add one with `mailtag mailboxes add`.")
}

pub fn hint_problems(session: &Session, mailbox: &MailboxRecord) {
    for problem in mailbox.status.problem.iter().chain(&mailbox.status.write_problem).chain(&mailbox.notices) {
        session.hint(&format!("{}: {problem} {}", mailbox.name, problem.remedy.as_deref().unwrap_or_default()));
    }
}

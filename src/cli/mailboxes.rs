use std::path::{Path, PathBuf};

use super::output::{count, table, time};
use super::{Session, prompt};
use crate::config::Paths;
use crate::model::{Error, ImapAccount, Result, Secret, Source, Tls, Trust, fold, word};
use crate::owner::mailboxes::{
    AddMailbox, FolderChoices, ListMailboxes, MailboxRecord, Reconnect, RemoveMailbox, UpdateMailbox,
};
use crate::provider::imap::{parse_pin, well_known};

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
        sign_in: SignIn,
    },
    /// Disconnect a mailbox and erase all that MailTag knows from it. The mail itself is untouched
    Remove(RemoveMailbox),
}

#[derive(clap::Subcommand)]
pub enum Kind {
    /// A mailbox on an IMAP server
    Imap(AddImap),
    /// A Maildir on this machine
    Maildir(AddFiles),
    /// An mbox file, such as a Google Takeout, or a folder of mbox and .eml files. Read-only
    Mbox(AddFiles),
}

#[derive(clap::Args)]
pub struct AddImap {
    /// Your name for it, which agents see
    name: String,
    /// The user name, usually the address
    #[arg(long)]
    user: String,
    /// The server [default: that of a well-known provider, by the address]
    #[arg(long)]
    host: Option<String>,
    /// [default: 993, or 143 with STARTTLS]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// [default: implicit, or starttls on port 143]
    #[arg(long, ignore_case = true)]
    tls: Option<Tls>,
    #[command(flatten)]
    sign_in: SignIn,
    #[command(flatten)]
    choices: FolderChoices,
}

#[derive(clap::Args)]
pub struct SignIn {
    /// Trust the certificate authority in this file
    #[arg(long, value_name = "PEM", conflicts_with = "pin")]
    ca_file: Option<PathBuf>,
    /// Trust only the certificate with this fingerprint
    #[arg(long, value_name = "SHA256")]
    pin: Option<String>,
    /// Read the password from standard input
    #[arg(long)]
    password_stdin: bool,
}

#[derive(clap::Args)]
pub struct AddFiles {
    /// Your name for it, which agents see
    name: String,
    path: PathBuf,
    #[command(flatten)]
    choices: FolderChoices,
}

impl SignIn {
    fn trust(&self) -> Result<Option<Trust>> {
        let read = |path: &Path| std::fs::read_to_string(path).map_err(|error| Paths::error("read", path, error));
        match (&self.ca_file, &self.pin) {
            (Some(path), _) => Ok(Some(Trust::Authority(read(path)?))),
            (None, Some(pin)) => Ok(Some(Trust::Pin(parse_pin(pin)?))),
            (None, None) => Ok(None),
        }
    }

    fn password(&self) -> Result<Option<Secret>> {
        (self.password_stdin || prompt::is_interactive()).then(|| prompt::secret("Mailbox password")).transpose()
    }
}

impl Kind {
    fn command(self) -> Result<AddMailbox> {
        let files = |AddFiles { name, path, choices }, source: fn(PathBuf) -> Source| {
            Ok(AddMailbox { name, source: source(Paths::absolute(&path, Path::new("."))?), secret: None, choices })
        };
        match self {
            Self::Maildir(add) => files(add, |path| Source::Maildir { path }),
            Self::Mbox(add) => files(add, |path| Source::Mbox { path }),
            Self::Imap(AddImap { name, user, host, port, tls, sign_in, choices }) => {
                let trust = sign_in.trust()?.unwrap_or(Trust::System);
                let account = ImapAccount::as_typed(&user, host.as_deref(), port, tls, trust, well_known(user.trim()))?;
                let needed =
                    || Error::invalid("The mailbox's password is needed.").remedy("Pipe it in, with --password-stdin.");
                Ok(AddMailbox {
                    name,
                    source: Source::Imap(account),
                    secret: Some(sign_in.password()?.ok_or_else(needed)?),
                    choices,
                })
            }
        }
    }
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::Add(kind) => {
                let added = session.call(kind.command()?).await?;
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
                let has_password =
                    mailboxes.iter().any(|mailbox| fold(&mailbox.name) == fold(&name) && mailbox.kind == "imap");
                let secret = if has_password { sign_in.password()? } else { None };
                session
                    .show(Reconnect { name, secret, trust: sign_in.trust()? }, |mailbox| {
                        format!("Reconnected {}.", mailbox.name)
                    })
                    .await
            }
            Self::Remove(remove) => {
                session.confirm("This erases the mailbox's index, with your corrections. The mail itself stays.")?;
                session
                    .show(remove, |mailbox| {
                        format!("Removed {} and its {}.", mailbox.name, count(mailbox.emails, "email"))
                    })
                    .await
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
            emails.to_string(),
            word(&mailbox.label_with),
            time(mailbox.status.last_sync),
            location,
        ]
    };
    let header = ["NAME", "KIND", "STATE", "EMAILS", "LABELS", "LAST SYNC", "LOCATION"];
    table(header, mailboxes.iter().map(row), "No mailboxes yet. Add one with `mailtag mailboxes add`.")
}

pub fn hint_problems(session: &Session, mailbox: &MailboxRecord) {
    for problem in mailbox.status.problem.iter().chain(&mailbox.status.write_problem) {
        session.hint(&format!("{}: {problem} {}", mailbox.name, problem.remedy.as_deref().unwrap_or_default()));
    }
}

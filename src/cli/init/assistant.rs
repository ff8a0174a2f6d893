//! Asks which assistant to connect, and what it may see.

use clap::ValueEnum;
use mailtag_model::{Field, FieldSpec, GrantSpec, Result};

use crate::cli::connect::{Client, Connect, SettingsFile};
use crate::cli::output::{note, report};
use crate::cli::{Session, prompt};

pub async fn connect(session: &Session) -> Result<()> {
    let option = |client: &Client| {
        let is_connected = SettingsFile::read(*client).and_then(|file| file.entry()).is_ok_and(|entry| entry.is_some());
        let is_waiting = client.seems_installed() && !is_connected;
        let state = if is_connected {
            " (connected)"
        } else if is_waiting {
            " (found)"
        } else {
            ""
        };
        (is_waiting, (format!("{}{state}", client.title()), Some(*client)))
    };
    // Enter alone must not connect a client that isn't there, or change a grant.
    let mut options = vec![(false, ("None for now".to_owned(), None))];
    options.extend(Client::value_variants().iter().map(option));
    options.sort_by_key(|(is_waiting, _)| !is_waiting);
    let mut options: Vec<_> = options.into_iter().map(|(_, option)| option).collect();
    while let Some(client) = prompt::choose("Which assistant should MailTag connect?", &options)? {
        let grant = prompt::choose("What may it see of your last 30 days of mail?", &grants())?;
        eprintln!();
        if (Connect { client, name: None, print: false, grant }).run(session).await.inspect_err(report).is_ok() {
            return Ok(());
        }
        // After a failure, Enter alone moves on.
        options.sort_by_key(|(_, client)| client.is_some());
    }
    note("Connect one later with `mailtag connect CLIENT --all-emails`.");
    Ok(())
}

fn grants() -> [(&'static str, GrantSpec); 3] {
    let least = GrantSpec { all_emails: true, ..GrantSpec::default() };
    let subjects = GrantSpec { fields: FieldSpec::revealing(&[Field::SenderDomain, Field::Subject]), ..least.clone() };
    let most = GrantSpec {
        fields: FieldSpec::revealing(&[Field::Sender, Field::Subject, Field::ReadState]),
        changes: Some(vec!["labels".into()]),
        cleanup: true,
        ..subjects.clone()
    };
    [
        ("Categories, dates, Message-IDs and safety verdicts", least),
        ("Subjects and senders' domains too", subjects),
        ("Senders and read state too; may relabel, and plan clean-ups of all mail", most),
    ]
}

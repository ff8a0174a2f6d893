//! The answers that make an IMAP account. After a failure, only those that may be wrong are asked for again.

use mailtag_model::{Code, Error, ImapAccount, Result, Secret, Tls, Trust};
use mailtag_provider::imap::{offered_pin, well_known};

use crate::cli::output::{note, report};
use crate::cli::prompt;

const USUAL_PORTS: [u16; 2] = [993, 143];

#[derive(Default)]
pub struct Answers {
    account: Option<ImapAccount>,
    password: Option<Secret>,
    doubt: Option<Doubt>,
}

enum Doubt {
    Server,
    Login,
}

impl Answers {
    /// `None` if what was typed is no account.
    pub fn account(&mut self) -> Result<Option<ImapAccount>> {
        let (doubt, before) = (self.doubt.take(), self.account.take());
        self.account = match (before, doubt) {
            (Some(account), None) => Some(account),
            (Some(before), Some(doubt)) => {
                let user = prompt::ask_or("Email address or user name", Some(&before.user))?;
                let is_same_server =
                    matches!(doubt, Doubt::Login) && domain(&user).is_none_or(|new| Some(new) == domain(&before.user));
                if user != before.user {
                    self.password = None;
                }
                match (is_same_server, user == before.user) {
                    (true, _) => Some(ImapAccount { user, ..before }),
                    (false, true) => ask_server(&user, Some(&format!("{}:{}", before.host, before.port)))?,
                    (false, false) => find_server(&user)?,
                }
            }
            (None, _) => find_server(&prompt::ask_or("Email address", None)?)?,
        };
        Ok(self.account.clone())
    }

    pub fn password(&mut self) -> Result<Secret> {
        loop {
            if let Some(password) = &self.password {
                return Ok(password.clone());
            }
            self.password = prompt::secret("Mailbox password").ok();
            if self.password.is_none() && prompt::agrees("No password was typed. Stop here?")? {
                return Err(Error::new(Code::NotAllowed, "No mailbox was added."));
            }
        }
    }

    /// Tells what went wrong, and works out what to ask next.
    pub fn note_failure(&mut self, error: &Error) -> Result<()> {
        eprintln!();
        if error.code == Code::MailboxDisconnected {
            report(error);
            (self.doubt, self.password) = (Some(Doubt::Login), None);
            return Ok(());
        }
        // The remedies name the flags of `mailboxes add`, which are questions here.
        report(&Error { remedy: None, ..error.clone() });
        if let (Some(pin), Some(account)) = (offered_pin(error), &mut self.account) {
            note("Your password was not sent. Go on only if that fingerprint is your server's.");
            if prompt::agrees("Trust this one certificate?")? {
                account.trust = Trust::Pin(pin);
                return Ok(());
            }
        }
        self.doubt = Some(Doubt::Server);
        Ok(())
    }
}

fn domain(address: &str) -> Option<String> {
    address.rsplit_once('@').map(|(_, domain)| domain.to_lowercase())
}

/// The server is never guessed from the domain, since the password goes to it.
fn find_server(user: &str) -> Result<Option<ImapAccount>> {
    match well_known(user) {
        None => ask_server(user, None),
        usual => ImapAccount::as_typed(user, None, None, None, Trust::System, usual).map(Some),
    }
}

fn ask_server(user: &str, before: Option<&str>) -> Result<Option<ImapAccount>> {
    let host = prompt::ask_or("IMAP server, as host or host:port", before)?;
    let account = ImapAccount::as_typed(user, Some(&host), None, None, Trust::System, None);
    let Ok(mut account) = account.inspect_err(report) else { return Ok(None) };
    if !USUAL_PORTS.contains(&account.port) {
        let options = [("TLS from the start", Tls::Implicit), ("STARTTLS", Tls::Starttls)];
        account.tls = prompt::choose("How is that port encrypted?", &options)?;
    }
    Ok(Some(account))
}

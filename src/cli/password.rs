//! `mailtag password`: sets or resets the owner's password.

use mailtag_app::owner::Owner;
use mailtag_model::{Error, Result};
use serde_json::json;

use super::{Session, prompt};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Choose a password, on the terminal or from standard input. It ends every session and login
    Set,
    /// Remove a forgotten password, and with it every mailbox, agent, rule and webhook
    Reset,
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::Set => {
                let new = prompt::secret("New MailTag password")?;
                if prompt::is_interactive() && prompt::secret("The same again")? != new {
                    return Err(Error::invalid("The two passwords differ. Nothing was changed."));
                }
                session.set_password(new).await?;
                session.print(&json!({"password": true}), |_| {
                    "Your password is set. All sessions and logins have ended.".into()
                })
            }
            Self::Reset => {
                session
                    .refuse_remote("Ask whoever runs it for a sign-in link, which lets you choose a new password.")?;
                session.confirm(
                    "This removes the password, every agent, rule and webhook, and every mailbox with its index and \
                     your corrections. The mail itself stays.",
                )?;
                Owner::local(session.engine().await?).await?.start_over().await?;
                session.print(&json!({"password": false}), |_| "Done. Next, run `mailtag password set`.".into())
            }
        }
    }
}

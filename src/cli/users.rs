//! `mailtag users`: the operator's commands for the users of a hosted MailTag.

use clap::builder::BoolishValueParser;
use mailtag_app::owner::users::{self, INVITATION_DAYS, Invited};
use mailtag_model::Result;
use mailtag_store::hosting::User;

use super::Session;
use super::output::table;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Add a user, and print a link that signs them in
    Add { email: String },
    /// Print a new sign-in link, as for a forgotten password
    Invite { email: String },
    /// List the users
    List,
    /// Turn clean-up on or off for a user
    Entitle {
        email: String,
        #[arg(value_name = "on|off", default_value = "on", action = clap::ArgAction::Set)]
        #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
        entitled: bool,
    },
    /// Say who a user is at the external OIDC issuer, if its tokens carry no verified address
    Link { email: String, subject: String },
    /// Erase a user and all their data. Their mail itself is untouched
    Remove { email: String },
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        let engine = session.operator().await?;
        let one = |user: User| session.print(&user, |user| list(std::slice::from_ref(user)));
        let link = |invited: Invited| {
            session.hint(&format!(
                "Send this link to {}. It works once, within {INVITATION_DAYS} days.",
                invited.user.email
            ));
            session.print(&invited, |invited| invited.url.clone())
        };
        match self {
            Self::Add { email } => link(users::add(engine, &email).await?),
            Self::Invite { email } => link(users::invite(engine, users::find(engine, &email).await?).await?),
            Self::List => session.print(&engine.store.users(None).await?, |all| list(all)),
            Self::Entitle { email, entitled } => {
                one(users::entitle(engine, users::find(engine, &email).await?, entitled).await?)
            }
            Self::Link { email, subject } => {
                one(users::link(engine, users::find(engine, &email).await?, &subject).await?)
            }
            Self::Remove { email } => {
                let owner = users::find(engine, &email).await?;
                session.confirm("This erases the user, with their mailboxes, agents and records.")?;
                session.print(&users::remove(engine, owner).await?, |user| format!("Removed {}.", user.email))
            }
        }
    }
}

fn list(users: &[User]) -> String {
    let row = |user: &User| {
        let cleanup = if user.entitled { "on" } else { "off" };
        [user.email.clone(), cleanup.into(), user.mailboxes.to_string(), user.agents.to_string()]
    };
    table(
        ["EMAIL", "CLEAN-UP", "MAILBOXES", "AGENTS"],
        users.iter().map(row),
        "No users yet. Add one with `mailtag users add`.",
    )
}

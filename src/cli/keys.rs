//! `mailtag keys`: agents' keys, printed once or kept in the OS keyring.

use mailtag_app::owner::agents::{CreateKey, ListAgents, NewKey, RevokeAgent, RotateKey};
use mailtag_model::{AGENT_KEY_PREFIX, AgentKind, Error, Result, Secret, checked_name};
use mailtag_platform::config::Config;
use mailtag_platform::secrets::{LocalDaemon, SavedKey};
use serde_json::json;

use super::output::count;
use super::{Session, agents, prompt};
use crate::proxy::endpoint_as_typed;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Make an agent, and print its key once or save it in the keyring
    Create {
        /// Save the key in the OS keyring for `mailtag-mcp stdio`, instead of printing it
        #[arg(long)]
        save: bool,
        #[command(flatten)]
        create: CreateKey,
    },
    /// List the agents that have a key
    List,
    /// Give an agent a new key. Its old one stops working
    Rotate {
        #[command(flatten)]
        rotate: RotateKey,
        /// Save the key in the OS keyring instead of printing it
        #[arg(long)]
        save: bool,
    },
    /// End an agent's access, from its next call on
    Revoke(RevokeAgent),
    /// Save a key from standard input in the OS keyring
    Import {
        /// The name to give `mailtag-mcp stdio --agent`
        name: String,
        /// The /mcp endpoint. The key is sent only there
        #[arg(long)]
        url: String,
    },
    /// Remove a key from the OS keyring. The agent itself stays
    Forget { name: String },
}

impl Verb {
    pub async fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::Create { create, save: false } => print_key(session, session.call(create).await?),
            Self::Create { create, save: true } => print_saved(session, &create_and_save(session, create).await?),
            Self::Rotate { rotate, save: false } => print_key(session, session.call(rotate).await?),
            Self::Rotate { rotate, save: true } => {
                check_slot(session, &rotate.name).await?;
                let new = session.call(rotate).await?;
                save(&new.agent.name, &new.key, &new.url).await?;
                print_saved(session, &new)
            }
            Self::List => {
                let mut all = session.call(ListAgents).await?;
                all.retain(|agent| agent.kind == AgentKind::Key);
                session.print(&all, |all| agents::list(all))
            }
            Self::Revoke(revoke) => agents::Verb::Revoke(revoke).run(session).await,
            Self::Import { name, url } => {
                let (name, url) = (checked_name("agent", &name)?, endpoint_as_typed(&url)?);
                let key = prompt::secret("Key")?;
                let key = key.expose().trim();
                if !key.starts_with(AGENT_KEY_PREFIX) || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
                    return Err(Error::invalid(format!(
                        "That is not a MailTag key, which is one word starting with {AGENT_KEY_PREFIX}."
                    )));
                }
                save(&name, key, url.as_str()).await?;
                session.print(&json!({"name": name, "url": url.as_str()}), |_| {
                    format!("Saved the key of {name}, for {url}.")
                })
            }
            Self::Forget { name } => {
                let name = checked_name("agent", &name)?;
                SavedKey::find(&name).await?.ok_or_else(|| Error::not_found("No key is saved under that name."))?;
                SavedKey::forget(&name).await?;
                session.print(&json!({"name": name}), |_| format!("Removed the key of {name} from the keyring."))
            }
        }
    }
}

/// Makes an agent and saves its key. If the key can't be saved, nobody has it, so the agent is revoked.
pub async fn create_and_save(session: &Session, create: CreateKey) -> Result<NewKey> {
    check_slot(session, &create.name).await?;
    let new = session.call(create).await?;
    if let Err(error) = save(&new.agent.name, &new.key, &new.url).await {
        session.call(RevokeAgent { name: new.agent.name }).await?;
        return Err(error);
    }
    Ok(new)
}

/// Fails before anything is changed if there is no keyring, or the name holds another installation's key.
/// Returns the key that this installation has saved under it.
pub async fn check_slot(session: &Session, name: &str) -> Result<Option<SavedKey>> {
    let config = Config::load(&[])?;
    let server = session.server_url()?;
    let is_ours = |saved: &SavedKey| match (&server, &saved.local) {
        (Some(server), _) => saved.url == format!("{server}/mcp"),
        (None, Some(local)) => local.home == config.paths.home,
        (None, None) => saved.url == config.mcp_url(),
    };
    match SavedKey::find(name).await? {
        Some(saved) if !is_ours(&saved) => {
            session.confirm(&format!("This replaces the saved key of that name, for {}.", saved.url)).map(|()| None)
        }
        ours => Ok(ours),
    }
}

/// Puts `key` in the keyring under `name`, bound to the endpoint at `url`.
pub async fn save(name: &str, key: &str, url: &str) -> Result<()> {
    let local = LocalDaemon::at(&endpoint_as_typed(url)?, &Config::load(&[])?);
    SavedKey { key: Secret::new(key), url: url.into(), local }.save(name).await
}

/// Lets the owner spot a sender that the agent should not get.
fn hint_senders(session: &Session, new: &NewKey) {
    if !new.senders.is_empty() {
        session.hint("It gets mail from these senders. Keep one from it with `mailtag senders set SENDER --private`.");
    }
    for sender in &new.senders {
        session.hint(&format!("{} <{}>: {}", sender.name, sender.address, count(sender.emails, "email")));
    }
}

fn print_key(session: &Session, new: NewKey) -> Result<()> {
    hint_senders(session, &new);
    session.hint(&format!("The key of {}, shown only now. Send it to {} as a bearer token.", new.agent.name, new.url));
    session.print(&new, |new| new.key.clone())
}

fn print_saved(session: &Session, new: &NewKey) -> Result<()> {
    hint_senders(session, new);
    let NewKey { agent, url, senders, .. } = new;
    let text = format!(
        "Saved the key of {0} in the keyring. Have your client run:\nmailtag-mcp stdio --agent \"{0}\"",
        agent.name
    );
    session.print(&json!({"agent": agent, "key": null, "url": url, "senders": senders}), |_| text)
}

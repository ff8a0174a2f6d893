//! The agent that a client acts as, with its key in the keyring.

use mailtag_app::owner::agents::{AgentRecord, CheckKey, CreateKey, ListAgents, RotateKey, UpdateAgent};
use mailtag_model::{AgentKind, Code, Error, GrantSpec, Result, fold};
use mailtag_platform::config::Config;
use mailtag_platform::secrets::SavedKey;

use crate::cli::{Session, keys};

const WITHOUT_A_KEYRING: &str = "Unlock the keyring and try again. Where there is none, run `mailtag-mcp serve` and \
                                 give the client its URL; the client then signs in through your browser.";

/// Makes or updates the agent, with a working key in the keyring. Gives `None` if the key was imported, so that its
/// agent is another MailTag's.
pub async fn ensure(session: &Session, name: &str, grant: GrantSpec) -> Result<Option<AgentRecord>> {
    let saved = SavedKey::find(name).await.map_err(|error| error.remedy(WITHOUT_A_KEYRING))?;
    if grant == GrantSpec::default() && saved.as_ref().is_some_and(|saved| saved.local.is_none()) {
        return Ok(None);
    }
    let agents = session.call(ListAgents).await?;
    let Some(mut agent) = agents.into_iter().find(|agent| fold(&agent.name) == fold(name)) else {
        return Ok(Some(keys::create_and_save(session, CreateKey { name: name.into(), grant }).await?.agent));
    };
    if agent.kind != AgentKind::Key {
        return Err(Error::new(Code::NameTaken, "An agent of that name signs in with OAuth.")
            .remedy("Choose another name with --name."));
    }
    let ours = keys::check_slot(session, name).await?;
    if grant != GrantSpec::default() {
        agent = session.call(UpdateAgent { name: name.into(), grant: grant.or_defaults(), based_on: None }).await?;
    }
    let local_url = session.server_url()?.is_none().then_some(Config::load(&[])?.mcp_url());
    let works = match ours.filter(|saved| local_url.is_none_or(|url| saved.url == url)) {
        Some(saved) => session.call(CheckKey { name: name.into(), key: Some(saved.key) }).await?,
        None => false,
    };
    if !works {
        let new = session.call(RotateKey { name: name.into() }).await?;
        keys::save(name, &new.key, &new.url).await?;
        session.hint("Its key in the keyring was missing or out of date, so it has a new one.");
    }
    Ok(Some(agent))
}

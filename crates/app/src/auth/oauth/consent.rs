//! The owner's consent, which makes an app an agent and gives it an authorization code.

use jiff::SignedDuration;
use mailtag_model::{Agent, AgentId, AgentKind, GrantSpec, Named, OwnerId, Result, Secret, TokenHash, new_token};
use mailtag_store::OwnerStore;

use super::{Client, Redirect};
use crate::Engine;

const CODE_LIFETIME: SignedDuration = SignedDuration::from_mins(5);

/// A sound request for the owner's consent.
pub struct Authorization {
    /// The app that asks.
    pub client: Client,
    /// Where the answer goes. It is one of the app's own.
    pub redirect: Redirect,
    /// PKCE's S256 challenge.
    pub challenge: String,
}

/// The agent that this app already is, if the owner has approved it before.
pub async fn earlier_agent(engine: &Engine, owner: OwnerId, client: &Client) -> Result<Option<Agent>> {
    linked_agent(&engine.store.of(owner), client).await
}

async fn linked_agent(store: &OwnerStore, client: &Client) -> Result<Option<Agent>> {
    let id = store.agent_of_client(&client.id).await?;
    Ok(store.agents().await?.into_iter().find(|agent| Some(agent.id) == id))
}

/// Makes the app an agent with this grant, or gives it this grant in place of its earlier one. Returns the code.
pub async fn approve(engine: &Engine, owner: OwnerId, asked: &Authorization, grant: &GrantSpec) -> Result<Secret> {
    let tx = engine.store.of(owner).begin().await?;
    let earlier = linked_agent(&tx, &asked.client).await?;
    let grant = grant.resolve(earlier.as_ref().map(|agent| &agent.grant), &*tx.catalog().await?, tx.now())?;
    let agent = match earlier {
        Some(agent) => Agent { grant, ..agent },
        None => {
            let (id, name) = (AgentId::random(), unused_name(&tx.agents().await?, &asked.client.name));
            Agent { id, owner, name, kind: AgentKind::Oauth, grant, created: tx.now(), last_used: None }
        }
    };
    tx.save_agent(&agent).await?;
    tx.link_client(&asked.client.id, agent.id).await?;
    let (code, expires) = (new_token("mtg_"), tx.now() + CODE_LIFETIME);
    tx.add_code(&TokenHash::of(&code), agent.id, asked.redirect.as_str(), &asked.challenge, expires).await?;
    tx.commit().await?;
    Ok(code)
}

/// A name proves nothing, so an app never takes over an agent by having the same one.
pub fn unused_name(others: &[Agent], wanted: &str) -> String {
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} {number}")));
    names.find(|name| Agent::find(others, name).is_err()).unwrap_or_default()
}

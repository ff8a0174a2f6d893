//! The owner's consent, which makes an app an agent and gives it an authorization code.

use jiff::SignedDuration;
use mailtag_model::{
    Agent, AgentId, AgentKind, Grant, GrantSpec, Named, OwnerId, Result, Secret, TokenHash, new_token,
};
use mailtag_store::OwnerStore;

use super::{Client, Redirect};
use crate::Engine;
use crate::auth::revision;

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

/// What the owner last allowed an app.
pub struct Earlier {
    /// The name that it has or had as an agent.
    pub name: String,
    /// Its last grant.
    pub grant: Grant,
    /// The [`revision`] of that grant, or `None` if the app has been revoked since.
    pub revision: Option<String>,
}

/// What the owner last allowed this app, even if they have revoked it since.
pub async fn earlier_consent(engine: &Engine, owner: OwnerId, client: &Client) -> Result<Option<Earlier>> {
    let store = engine.store.of(owner);
    if let Some(agent) = linked_agent(&store, client).await? {
        return Ok(Some(Earlier { revision: Some(revision::of(&agent)), name: agent.name, grant: agent.grant }));
    }
    Ok(store.revoked_app(None, &client.id).await?.map(|app| Earlier {
        name: app.name,
        grant: app.grant,
        revision: None,
    }))
}

async fn linked_agent(store: &OwnerStore, client: &Client) -> Result<Option<Agent>> {
    let id = store.agent_of_client(&client.id).await?;
    Ok(store.agents().await?.into_iter().find(|agent| Some(agent.id) == id))
}

/// Makes the app an agent with this grant, or gives it this grant in place of its earlier one. Returns the code.
///
/// `based_on` is the revision of the earlier grant that the owner was shown, or empty if there was none.
pub async fn approve(
    engine: &Engine,
    owner: OwnerId,
    asked: &Authorization,
    grant: &GrantSpec,
    based_on: &str,
) -> Result<Secret> {
    let tx = engine.store.of(owner).begin().await?;
    let earlier = linked_agent(&tx, &asked.client).await?;
    revision::check(&earlier.as_ref().map(revision::of).unwrap_or_default(), based_on)?;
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

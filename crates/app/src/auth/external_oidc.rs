//! External OIDC: agents and owners whom the operator's OpenID Connect issuer vouches for.

use mailtag_model::{
    Agent, AgentId, AgentKind, Code, DeadKey, Emails, Error, Grant, OwnerId, Result, Secret, challenge_of, first_chars,
    one_line,
};
use mailtag_platform::secrets::{Claims, Issuer};
use mailtag_store::auth::{DeadCaller, RevokedApp};
use url::Url;

use super::agent::Bearer;
use super::oauth::unused_name;
use super::session::Session;
use crate::Engine;
use crate::agent::Scoped;

/// Where the issuer sends the browser back to.
pub const RETURN_PATH: &str = "/sign-in/issuer/callback";
/// Past this many agents, no more record themselves.
const MAX_AGENTS: usize = 200;
const MAX_NAME_CHARS: usize = 56;
/// An owner can't choose this, so it marks an agent that they have not yet decided on.
const NO_EMAILS: Emails = Emails::Categories(Vec::new());

/// The user that the claims are about. A verified address makes the link, but never replaces one: addresses change
/// hands.
async fn user(engine: &Engine, issuer: &Issuer, claims: &Claims) -> Result<Option<OwnerId>> {
    let Some(subject) = claims.text("sub") else { return Ok(None) };
    if let Some(owner) = engine.store.owner_of_subject(issuer.name(), subject).await? {
        return Ok(Some(owner));
    }
    // Addresses are looked up in folded form, in which a look-alike could pass for a user's.
    let email = claims.verified_email().filter(|email| email.is_ascii() && email.contains('@'));
    let Some(email) = email else { return Ok(None) };
    let Some(owner) = engine.store.find_owner(email).await? else { return Ok(None) };
    let tx = engine.store.of(owner).begin().await?;
    tx.link_subject(issuer.name(), subject).await?;
    tx.commit().await?;
    engine.store.owner_of_subject(issuer.name(), subject).await
}

/// The agent of a token. Its first call records it, with an empty grant.
pub(super) async fn agent(engine: &Engine, issuer: &Issuer, token: &Secret) -> Result<Bearer> {
    let Some(claims) = issuer.verify(token, &engine.config.mcp_url(), engine.clock.now()).await? else {
        return Ok(Bearer::Unknown);
    };
    let Some(owner) = user(engine, issuer, &claims).await? else { return Ok(Bearer::Unknown) };
    let (store, client) = (engine.store.of(owner), claims.text("client_id").or(claims.text("azp")).unwrap_or_default());
    match store.external_agent(issuer.name(), client).await? {
        Some(Some(agent)) => return Ok(Bearer::Agent(agent)),
        Some(None) => {
            let dead =
                |app: RevokedApp| DeadCaller { owner, agent: app.agent, name: app.name, cause: DeadKey::Revoked };
            return Ok(store
                .revoked_app(Some(issuer.name()), client)
                .await?
                .map(dead)
                .map_or(Bearer::Unknown, Bearer::Dead));
        }
        None => {}
    }
    let tx = store.begin().await?;
    let (linked, others) = (tx.external_agent(issuer.name(), client).await?, tx.agents().await?);
    if linked.is_some() || others.len() >= MAX_AGENTS {
        return Ok(linked.flatten().map_or(Bearer::Unknown, Bearer::Agent));
    }
    let name = one_line(first_chars(client, MAX_NAME_CHARS));
    let agent = Agent {
        id: AgentId::random(),
        owner,
        name: unused_name(&others, if name.is_empty() { "Unnamed app" } else { &name }),
        kind: AgentKind::Oauth,
        grant: Grant::new(NO_EMAILS, tx.now()),
        created: tx.now(),
        last_used: None,
    };
    tx.save_agent(&agent).await?;
    tx.link_external_agent(issuer.name(), client, agent.id).await?;
    tx.commit().await.map(|()| Bearer::Agent(agent.id))
}

/// Refuses an agent that has recorded itself and has no grant from the owner yet.
pub fn check_approved(agent: &Scoped) -> Result<()> {
    if agent.grant().emails != NO_EMAILS {
        return Ok(());
    }
    Err(Error::new(Code::ApprovalRequired, "The owner has not yet chosen what this agent may see.")
        .remedy("Ask the owner to set its permissions, under Agents in the web app.")
        .at("/agents"))
}

/// One attempt to start an owner session through the issuer. All its values follow from a secret that only the browser
/// holds, so any replica can finish it.
pub struct Attempt<'a> {
    engine: &'a Engine,
    issuer: &'a Issuer,
    client: &'a str,
    secret: &'a Secret,
}

impl<'a> Attempt<'a> {
    /// Fails unless MailTag has a client at an issuer.
    pub fn new(engine: &'a Engine, secret: &'a Secret) -> Result<Self> {
        let both = engine.issuer.as_ref().and_then(|issuer| Some((issuer, issuer.config.client_id.as_deref()?)));
        let (issuer, client) = both.ok_or_else(|| Error::not_found("This MailTag has no single sign-on."))?;
        Ok(Self { engine, issuer, client, secret })
    }

    fn derive(&self, what: &str) -> String {
        blake3::hash(format!("mailtag sign-in {what} {}", self.secret.expose()).as_bytes()).to_string()
    }

    fn redirect(&self) -> String {
        self.engine.config.base_url() + RETURN_PATH
    }

    /// The issuer's page to send the browser to.
    pub async fn page(&self) -> Result<Url> {
        let mut page = self.issuer.endpoint("authorization_endpoint").await?;
        page.query_pairs_mut().extend_pairs([
            ("response_type", "code"),
            ("scope", "openid email"),
            ("client_id", self.client),
            ("redirect_uri", &self.redirect()),
            ("state", &self.derive("state")),
            ("nonce", &self.derive("nonce")),
            ("code_challenge", &challenge_of(&self.derive("verifier"))),
            ("code_challenge_method", "S256"),
        ]);
        Ok(page)
    }

    /// Redeems the code that the browser came back with, and starts a session if its user was invited.
    pub async fn finish(&self, state: &str, code: Option<&str>) -> Result<Session> {
        let refused = |detail| Error::new(Code::Unauthorized, detail).remedy("Sign in again.");
        if blake3::hash(state.as_bytes()) != blake3::hash(self.derive("state").as_bytes()) {
            return Err(refused("This sign-in has expired, or was not begun in this browser."));
        }
        let code = code.ok_or_else(|| refused("The sign-in was turned down."))?;
        let mut request = self.issuer.token_request().await?.form(&[
            ("grant_type", "authorization_code"),
            ("code", code),
            ("client_id", self.client),
            ("redirect_uri", &self.redirect()),
            ("code_verifier", &self.derive("verifier")),
        ]);
        if let Some(secret) = &self.issuer.config.client_secret {
            // RFC 6749, section 2.3.1.
            let encode = |text: &str| url::form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
            request = request.basic_auth(encode(self.client), Some(encode(secret.expose())));
        }
        let tokens = Issuer::json(request).await?;
        let token = Secret::new(tokens["id_token"].as_str().unwrap_or_default());
        let claims = self.issuer.verify(&token, self.client, self.engine.clock.now()).await?;
        let claims = claims
            .filter(|claims| claims.text("nonce") == Some(&self.derive("nonce")))
            .ok_or_else(|| refused("The sign-in service's answer was not valid."))?;
        let mut owner = user(self.engine, self.issuer, &claims).await?;
        // An issuer may keep the address out of the ID token (OpenID Connect Core, section 5.4).
        if owner.is_none() && claims.text("email").is_none() {
            let more = self.issuer.user_info(tokens["access_token"].as_str().unwrap_or_default()).await?;
            if more.text("sub") == claims.text("sub") {
                owner = user(self.engine, self.issuer, &more).await?;
            }
        }
        let owner = owner.ok_or_else(|| {
            Error::new(Code::NotAllowed, "That account has not been invited to this MailTag.")
                .remedy("Ask whoever runs it to add your verified address.")
        })?;
        Session::start(self.engine, owner, None).await
    }
}

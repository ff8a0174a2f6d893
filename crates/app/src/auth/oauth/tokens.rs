//! Codes and refresh tokens become access tokens, which `/mcp` takes as it takes keys.
//!
//! A refusal is `Unauthorized`, or `NotFound` for an unknown app. One owner's transactions run one at a time, which
//! is what lets a code or token be used only once.

use jiff::SignedDuration;
use mailtag_model::{
    Agent, AgentId, Code, Error, Named, Result, Secret, TokenHash, challenge_of, new_token, random_number,
};
use mailtag_platform::secrets::Vault;
use mailtag_store::Tx;
use mailtag_store::auth::StoredRefresh;

use super::Redirect;
use super::client::stored_client;
use crate::Engine;

const ACCESS_LIFETIME: SignedDuration = SignedDuration::from_hours(1);
const REFRESH_LIFETIME: SignedDuration = SignedDuration::from_hours(30 * 24);
/// Real clients refresh from several windows at once.
const GRACE: SignedDuration = SignedDuration::from_secs(90);
/// Each refresh leaves a row behind for a month.
const REFRESHES_PER_HOUR: u64 = 240;
const SUCCESSOR: &str = "successor";

/// What the token endpoint hands to an app.
pub struct Tokens {
    /// The bearer token for `/mcp`.
    pub access: Secret,
    /// Can be traded, once, for the next pair.
    pub refresh: Secret,
    /// The time until the access token expires.
    pub access_lasts: SignedDuration,
}

/// An app's request to trade its code for tokens.
pub struct Redemption<'a> {
    /// What the consent page sent to the app.
    pub code: Secret,
    /// The id that the app gives for itself.
    pub client: &'a str,
    /// The secret behind PKCE's challenge.
    pub verifier: Secret,
    /// If given, it must be where the code was sent.
    pub redirect: Option<&'a str>,
}

fn refused(why: &str) -> Error {
    Error::new(Code::Unauthorized, why)
}

fn dead() -> Error {
    refused("The code or token is unknown, expired or revoked.")
}

async fn begin(engine: &Engine, hash: &TokenHash, client: Option<&str>) -> Result<Tx> {
    if let Some(owner) = engine.store.owner_of_oauth_token(hash).await? {
        return engine.store.of(owner).begin().await;
    }
    // An app that learns that it is unknown registers again.
    if let Some(client) = client.filter(|client| !client.contains("://")) {
        stored_client(engine, client).await?;
    }
    Err(dead())
}

/// Trades a code for tokens. A second use revokes all the app's tokens.
pub async fn redeem(engine: &Engine, asked: Redemption<'_>) -> Result<Tokens> {
    let hash = TokenHash::of(&asked.code);
    let tx = begin(engine, &hash, Some(asked.client)).await?;
    let code = tx.code(&hash).await?.filter(|code| code.client == asked.client).ok_or_else(dead)?;
    // These come before the check for a replay, so that merely having seen a code can't sign an app out.
    if challenge_of(asked.verifier.expose()) != code.challenge {
        return Err(refused("code_verifier does not match the challenge."));
    }
    if asked.redirect.is_some_and(|text| !Redirect::parse(text).is_ok_and(|given| given.matches(&code.redirect))) {
        return Err(refused("redirect_uri is not the one that the code was sent to."));
    }
    if code.used {
        return replayed(tx, code.agent).await;
    }
    if code.expires <= tx.now() {
        return Err(dead());
    }
    tx.use_code(&hash).await?;
    let tokens = issue(&tx, code.agent, random_number()).await?;
    tx.commit().await.map(|()| tokens)
}

/// Trades a refresh token for a new pair. A second use revokes all the app's tokens, unless it follows the first
/// closely.
pub async fn refresh(engine: &Engine, token: &Secret, client: Option<&str>) -> Result<Tokens> {
    let hash = TokenHash::of(token);
    let tx = begin(engine, &hash, client).await?;
    let stored = tx.refresh_token(&hash).await?;
    let stored = stored.filter(|stored| client.is_none_or(|client| client == stored.client)).ok_or_else(dead)?;
    if stored.replaced.is_some() {
        return match unused_successor(&tx, token, &stored).await? {
            Some(tokens) => Ok(tokens),
            None => replayed(tx, stored.agent).await,
        };
    }
    let issued_an_hour_ago = tx.now() + REFRESH_LIFETIME - SignedDuration::from_hours(1);
    if tx.refresh_tokens_outlasting(stored.agent, issued_an_hour_ago).await? >= REFRESHES_PER_HOUR {
        return Err(Error::new(Code::ChangeLimit, "This app has refreshed its token too often this hour."));
    }
    let tokens = issue(&tx, stored.agent, stored.family).await?;
    let both = Secret::new(format!("{} {}", tokens.access.expose(), tokens.refresh.expose()));
    tx.replace_refresh_token(&hash, &Vault::new(token).seal(SUCCESSOR, &both)).await?;
    tx.commit().await.map(|()| tokens)
}

async fn unused_successor(tx: &Tx, token: &Secret, stored: &StoredRefresh) -> Result<Option<Tokens>> {
    let age = stored.replaced.map(|replaced| tx.now().duration_since(replaced)).filter(|age| *age <= GRACE);
    let (Some(age), Some(sealed)) = (age, &stored.sealed_successor) else { return Ok(None) };
    let both = Vault::new(token).open(SUCCESSOR, sealed)?;
    let (access, refresh) = both.expose().split_once(' ').ok_or_else(dead)?;
    let tokens =
        Tokens { access: Secret::new(access), refresh: Secret::new(refresh), access_lasts: ACCESS_LIFETIME - age };
    let successor = tx.refresh_token(&TokenHash::of(&tokens.refresh)).await?;
    Ok(successor.is_some_and(|successor| successor.replaced.is_none()).then_some(tokens))
}

/// Two parties hold the same secret, and there is no telling which is the app.
async fn replayed(tx: Tx, agent: AgentId) -> Result<Tokens> {
    tx.revoke_oauth_tokens(agent).await?;
    tx.commit().await?;
    tracing::warn!(%agent, "a code or refresh token was used twice, so the app's tokens are revoked");
    Err(refused("The code or token was used before, so this app's tokens are revoked."))
}

async fn issue(tx: &Tx, agent: AgentId, family: i64) -> Result<Tokens> {
    if Agent::by_id(&tx.agents().await?, agent).is_none_or(|agent| agent.grant.has_expired(tx.now())) {
        return Err(refused("The access that the owner gave has ended."));
    }
    let tokens = Tokens { access: new_token("mto_"), refresh: new_token("mtr_"), access_lasts: ACCESS_LIFETIME };
    let (access, refresh) = (TokenHash::of(&tokens.access), TokenHash::of(&tokens.refresh));
    tx.add_agent_token(agent, &access, Some(tx.now() + ACCESS_LIFETIME)).await?;
    tx.add_refresh_token(&refresh, &access, agent, family, tx.now() + REFRESH_LIFETIME).await?;
    Ok(tokens)
}

/// Revokes a token. A refresh token takes with it all that descend from the same code. An unknown token is no error
/// (RFC 7009, 2.2).
pub async fn revoke(engine: &Engine, token: &Secret) -> Result<()> {
    let hash = TokenHash::of(token);
    let Some(owner) = engine.store.owner_of_oauth_token(&hash).await? else { return Ok(()) };
    let tx = engine.store.of(owner).begin().await?;
    match tx.refresh_token(&hash).await? {
        Some(stored) => tx.revoke_family(&stored).await?,
        None => tx.revoke_access_token(&hash).await?,
    }
    tx.commit().await
}

//! Admits an agent's request: checks its token, and counts it against its rate limit.

use jiff::SignedDuration;
use mailtag_model::{AgentId, DeadKey, Result, Secret, TokenHash};
use mailtag_store::OwnerStore;
use mailtag_store::auth::DeadCaller;

use super::external_oidc;
use super::throttle::Throttle;
use crate::Engine;
use crate::agent::Scoped;

/// Refused requests are recorded up to this many times the limit, so that a flood can't fill the disk.
const RECORDED_EXCESS: u64 = 10;
/// How many of one agent's requests with dead keys are recorded. Nobody can revoke such a key a second time.
const RECORDED_DEAD: Throttle =
    Throttle { what: "requests with a dead key", limit: 100, period: SignedDuration::from_hours(24) };

/// What becomes of a request to `/mcp`.
pub enum Admission {
    /// It goes on, within this grant.
    Allowed(Scoped),
    /// The agent is over its rate limit.
    TooFast {
        /// The time until its count starts afresh.
        retry_after_seconds: i64,
        /// Only for recording the refusal. `None` once the agent is far over the limit.
        record_with: Option<Scoped>,
    },
    /// The token once worked. It gets the same answer as `Refused`, and the owner is to hear of it.
    Dead(DeadAttempt),
    /// The token is unknown, revoked or expired: the caller isn't told which.
    Refused,
}

/// A request with a dead key, which has yet to be recorded.
pub struct DeadAttempt {
    store: OwnerStore,
    caller: DeadCaller,
}

impl DeadAttempt {
    /// Records it as a refused call, of `tool` if it named one.
    pub async fn record(self, tool: Option<&'static str>) -> Result<()> {
        self.store.record_dead(&self.caller, tool).await
    }
}

/// Whom a token stands for.
pub(super) enum Bearer {
    Agent(AgentId),
    Dead(DeadCaller),
    Unknown,
}

/// Finds the agent of `token`, and reads its grant afresh, so that an edit or a revocation holds from the next call. An
/// error never means a bad token.
pub async fn admit_agent(engine: &Engine, token: &Secret) -> Result<Admission> {
    let (now, hash) = (engine.clock.now(), TokenHash::of(token));
    // MailTag's own keys and tokens have no dot.
    let request = match engine.issuer.as_ref().filter(|_| token.expose().contains('.')) {
        None => engine.store.count_request(&hash).await?,
        Some(issuer) => match external_oidc::agent(engine, issuer, token).await? {
            Bearer::Agent(agent) => engine.store.count_request_of(agent).await?,
            Bearer::Dead(caller) => return refuse(engine, caller).await,
            Bearer::Unknown => return Ok(Admission::Refused),
        },
    };
    let Some(request) = request else {
        let Some(caller) = engine.store.dead_token(&hash).await? else { return Ok(Admission::Refused) };
        return refuse(engine, caller).await;
    };
    if request.agent.grant.has_expired(now) {
        let (owner, agent, name) = (request.agent.owner, request.agent.id, request.agent.name);
        return refuse(engine, DeadCaller { owner, agent, name, cause: DeadKey::Expired }).await;
    }
    let catalog = engine.store.of(request.agent.owner).catalog_at(request.catalog_version).await?;
    let scoped = Scoped::new(engine, request.agent, &catalog);
    let limit = u64::from(engine.config.requests_per_minute);
    if request.number <= limit {
        return Ok(Admission::Allowed(scoped));
    }
    Ok(Admission::TooFast {
        retry_after_seconds: (request.minute_ends.duration_since(engine.clock.system()).as_secs() + 1).clamp(1, 60),
        record_with: (request.number <= limit.max(60) * RECORDED_EXCESS).then_some(scoped),
    })
}

async fn refuse(engine: &Engine, caller: DeadCaller) -> Result<Admission> {
    Ok(match RECORDED_DEAD.count(engine, &caller.agent.to_string(), None).await? {
        None => Admission::Dead(DeadAttempt { store: engine.store.of(caller.owner), caller }),
        Some(_) => Admission::Refused,
    })
}

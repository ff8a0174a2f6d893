//! Admits an agent's request: checks its token, and counts it against its rate limit.

use mailtag_model::{Result, Secret, TokenHash};

use super::external_oidc;
use crate::Engine;
use crate::agent::Scoped;

/// Refused requests are recorded up to this many times the limit, so that a flood can't fill the disk.
const RECORDED_EXCESS: u64 = 10;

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
    /// The token is unknown, revoked or expired: the caller isn't told which.
    Refused,
}

/// Finds the agent of `token`, and reads its grant afresh, so that an edit or a revocation holds from the next call. An
/// error never means a bad token.
pub async fn admit_agent(engine: &Engine, token: &Secret) -> Result<Admission> {
    let now = engine.clock.now();
    // MailTag's own keys and tokens have no dot.
    let request = match engine.issuer.as_ref().filter(|_| token.expose().contains('.')) {
        None => engine.store.count_request(&TokenHash::of(token)).await?,
        Some(issuer) => match external_oidc::agent(engine, issuer, token).await? {
            Some(agent) => engine.store.count_request_of(agent).await?,
            None => None,
        },
    };
    let Some(request) = request.filter(|request| !request.agent.grant.has_expired(now)) else {
        return Ok(Admission::Refused);
    };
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

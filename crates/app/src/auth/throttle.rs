//! Rate limits on what can be tried without a credential, counted in the database so that replicas agree.

use ipnet::IpNet;
use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Code, Error, OwnerId, Result};

use crate::Engine;

/// Where a request came from, as far as trusted proxies tell.
#[derive(Clone, Copy)]
pub struct ClientAddress(pub IpNet);

/// At most `limit` attempts in each `period`.
pub struct Throttle {
    /// What is counted, in the plural.
    pub what: &'static str,
    pub limit: u64,
    pub period: SignedDuration,
}

/// Counts a request that came from `address` without a valid credential. Tells until when it must wait, if it is over
/// the limit.
pub async fn anonymous_wait(engine: &Engine, address: &str) -> Result<Option<Timestamp>> {
    let limit = engine.config.hosting.unauthenticated_per_minute.into();
    Throttle { what: "requests", limit, period: SignedDuration::from_mins(1) }.count(engine, address, None).await
}

/// Uses up the `nonce` of a form that must act only once, and tells whether it was still unused. It is remembered for
/// as long as the owner session that could send it again.
pub async fn is_first_use(engine: &Engine, nonce: &str) -> Result<bool> {
    if nonce.is_empty() {
        return Err(Error::invalid("This form is incomplete. Nothing was changed.").remedy("Reload its page."));
    }
    let once = Throttle { what: "forms", limit: 1, period: super::session::LIFETIME };
    Ok(once.count(engine, nonce, None).await?.is_none())
}

impl Throttle {
    /// Each `subject` has a count of its own. Tells until when it must wait, if it is over the limit.
    pub(super) async fn count(
        &self,
        engine: &Engine,
        subject: &str,
        owner: Option<OwnerId>,
    ) -> Result<Option<Timestamp>> {
        let name = format!("{} {}", self.what, blake3::hash(subject.as_bytes()));
        let (attempts, ends) = engine.store.count_attempt(&name, owner, self.period).await?;
        Ok((attempts > self.limit).then_some(ends))
    }

    /// Counts an attempt, and fails with `ChangeLimit` if it is one too many.
    pub async fn admit(&self, engine: &Engine, subject: &str, owner: Option<OwnerId>) -> Result<()> {
        let Some(ends) = self.count(engine, subject, owner).await? else { return Ok(()) };
        let wait = match ends.duration_since(engine.clock.now()).as_mins() {
            ..=0 => "a minute".to_owned(),
            minutes => format!("{} minutes", minutes + 1),
        };
        Err(Error::new(Code::ChangeLimit, format!("There have been too many {}.", self.what))
            .remedy(format!("Try again in {wait}.")))
    }
}

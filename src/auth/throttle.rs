//! Limits on what a stranger can try, counted in the database so that replicas agree.

use jiff::SignedDuration;

use crate::model::{Code, Error, OwnerId, Result};
use crate::sync::Engine;

pub struct Throttle {
    /// What is counted, in the plural.
    pub what: &'static str,
    pub limit: u64,
    pub period: SignedDuration,
}

impl Throttle {
    /// Each `subject` has a count of its own.
    pub async fn admit(&self, engine: &Engine, subject: &str, owner: Option<OwnerId>) -> Result<()> {
        let name = format!("{} {}", self.what, blake3::hash(subject.as_bytes()));
        let (attempts, ends) = engine.store.count_attempt(&name, owner, self.period).await?;
        if attempts <= self.limit {
            return Ok(());
        }
        let wait = match ends.duration_since(engine.clock.now()).as_mins() {
            ..=0 => "a minute".to_owned(),
            minutes => format!("{} minutes", minutes + 1),
        };
        Err(Error::new(Code::ChangeLimit, format!("There have been too many {}.", self.what))
            .remedy(format!("Try again in {wait}.")))
    }
}

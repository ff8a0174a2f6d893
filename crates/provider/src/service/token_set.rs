//! What a sign-in leaves to be stored, encrypted.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Error, Result, Secret};
use serde::{Deserialize, Serialize};

use super::SIGN_IN_AGAIN;

#[derive(Clone, Serialize, Deserialize)]
pub struct TokenSet {
    /// Whose they are.
    pub address: String,
    pub(super) refresh: String,
    pub(super) access: String,
    pub(super) expires: Timestamp,
}

impl TokenSet {
    pub fn access(&self) -> Secret {
        Secret::new(&self.access)
    }

    pub fn is_fresh(&self, now: Timestamp) -> bool {
        now + SignedDuration::from_mins(1) < self.expires
    }

    pub fn to_secret(&self) -> Secret {
        Secret::new(serde_json::to_string(self).expect("tokens serialise"))
    }

    pub fn from_secret(secret: &Secret) -> Result<Self> {
        serde_json::from_str(secret.expose())
            .map_err(|_| Error::invalid("This mailbox takes no password.").remedy(SIGN_IN_AGAIN))
    }
}

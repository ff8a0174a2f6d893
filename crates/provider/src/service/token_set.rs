//! The OAuth tokens of a mailbox, which are stored encrypted.

use jiff::{SignedDuration, Timestamp};
use mailtag_model::{Error, Result, Secret};
use serde::{Deserialize, Serialize};

use super::SIGN_IN_AGAIN;

/// An account's refresh token and its latest access token.
#[derive(Clone, Serialize, Deserialize)]
pub struct TokenSet {
    /// The address of the account that granted them.
    pub address: String,
    pub(super) refresh: String,
    pub(super) access: String,
    pub(super) expires: Timestamp,
}

impl TokenSet {
    /// The access token, whether or not it has expired.
    pub fn access(&self) -> Secret {
        Secret::new(&self.access)
    }

    /// Whether the access token has more than a minute left.
    pub fn is_fresh(&self, now: Timestamp) -> bool {
        now + SignedDuration::from_mins(1) < self.expires
    }

    /// The form in which they are stored.
    pub fn to_secret(&self) -> Secret {
        Secret::new(serde_json::to_string(self).expect("tokens serialise"))
    }

    /// Fails for a secret that is a password.
    pub fn from_secret(secret: &Secret) -> Result<Self> {
        serde_json::from_str(secret.expose())
            .map_err(|_| Error::invalid("This mailbox takes no password.").remedy(SIGN_IN_AGAIN))
    }
}

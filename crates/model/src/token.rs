//! Keys and tokens. The plain form is a `Secret`; only its hash can be stored.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use super::{Secret, random_bytes};

/// What every agent's key starts with, so that a leaked one can be recognised.
pub const AGENT_KEY_PREFIX: &str = "mta_";

/// `prefix` and 256 random bits.
pub fn new_token(prefix: &str) -> Secret {
    Secret::new(format!("{prefix}{}", BASE64_URL_SAFE_NO_PAD.encode(random_bytes::<32>())))
}

/// The PKCE challenge (RFC 7636, S256).
pub fn challenge_of(verifier: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier))
}

/// The stored form of a key or token. A fast hash is enough, since a token is too random to guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TokenHash([u8; 32]);

impl TokenHash {
    /// Hashes `token` with SHA-256.
    pub fn of(token: &Secret) -> Self {
        Self(Sha256::digest(token.expose()).into())
    }

    /// The hash as a column holds it.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

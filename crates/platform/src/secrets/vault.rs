//! Encryption of the secrets that the database holds, with XChaCha20-Poly1305.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use chacha20poly1305::{XChaCha20Poly1305, XNonce};
use mailtag_model::{Error, Result, Secret, random_bytes};

const NONCE_BYTES: usize = 24;

/// Encrypts under one key. What is sealed for one purpose, such as one mailbox, opens for no other.
#[derive(Clone)]
pub struct Vault(XChaCha20Poly1305);

impl Vault {
    /// `key` must be random: it is hashed, not stretched.
    pub fn new(key: &Secret) -> Self {
        Self(XChaCha20Poly1305::new(&blake3::derive_key("mailtag vault 1", key.expose().as_bytes()).into()))
    }

    /// Encrypts `secret` under a fresh nonce, as base64.
    pub fn seal(&self, purpose: &str, secret: &Secret) -> String {
        let nonce = random_bytes::<NONCE_BYTES>();
        let payload = Payload { msg: secret.expose().as_bytes(), aad: purpose.as_bytes() };
        let sealed = self.0.encrypt(&XNonce::from(nonce), payload).expect("a secret is far below the cipher's limit");
        BASE64_STANDARD.encode([nonce.as_slice(), &sealed].concat())
    }

    /// Decrypts what [`Vault::seal`] gave. It fails under another key or purpose.
    pub fn open(&self, purpose: &str, sealed: &str) -> Result<Secret> {
        let opened = BASE64_STANDARD.decode(sealed).ok().and_then(|bytes| {
            let (nonce, msg) = bytes.split_first_chunk::<NONCE_BYTES>()?;
            let plain = self.0.decrypt(&XNonce::from(*nonce), Payload { msg, aad: purpose.as_bytes() }).ok()?;
            String::from_utf8(plain).ok()
        });
        opened.map(Secret::new).ok_or_else(|| {
            Error::unavailable("The secret key is not the one that this data was encrypted with.").remedy(
                "Set MAILTAG_SECRET_KEY_FILE to the original key file, or unset it if the key is in the keyring.",
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opens_only_with_its_key_and_purpose() {
        let vault = Vault::new(&Secret::new("first key"));
        let sealed = vault.seal("mailbox 1", &Secret::new("hunter2"));
        assert_eq!(vault.open("mailbox 1", &sealed).unwrap().expose(), "hunter2");
        assert!(vault.open("mailbox 2", &sealed).is_err());
        assert!(Vault::new(&Secret::new("second key")).open("mailbox 1", &sealed).is_err());
    }
}

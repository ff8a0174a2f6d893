//! The installation's secret key, and each owner's hashing keys under it.

use super::Engine;
use crate::model::{MailboxId, Result, Secret, new_token};
use crate::secrets::{KeySource, Vault};
use crate::sort::FeatureKey;
use crate::store::{Installation, OwnerStore};

const KEY_CHECK: &str = "key check";

/// With these keys out of reach, a copy of the database can't be searched for guessed words or emails.
pub struct HashKeys {
    pub features: FeatureKey,
    fingerprints: [u8; 32],
}

impl HashKeys {
    pub fn fingerprint(&self, mailbox: MailboxId, bytes: &[u8], size: u64) -> i64 {
        let mut hasher = blake3::Hasher::new_keyed(&self.fingerprints);
        hasher.update(&mailbox.number().to_le_bytes()).update(&size.to_le_bytes()).update(bytes);
        let mut first = [0; 8];
        hasher.finalize_xof().fill(&mut first);
        i64::from_le_bytes(first)
    }
}

impl Engine {
    /// Makes the key if nothing is encrypted yet.
    pub async fn vault(&self) -> Result<&Vault> {
        self.vault
            .get_or_try_init(|| async {
                let mut installation = self.store.installation().await?;
                if installation.key_check.is_none() {
                    installation = self.store.set_up_key(|installation| self.first_key(installation)).await?;
                }
                let source = self.key_source(&installation);
                let vault = Vault::new(&source.load().await?.ok_or_else(|| source.missing())?);
                vault.open(KEY_CHECK, &installation.key_check.unwrap_or_default())?;
                Ok(vault)
            })
            .await
    }

    async fn first_key(&self, installation: Installation) -> Result<Installation> {
        let source = self.key_source(&installation);
        let key = match source.load().await? {
            Some(key) => key,
            None => source.create().await?,
        };
        Ok(Installation {
            key_check: Some(Vault::new(&key).seal(KEY_CHECK, &Secret::new(""))),
            key_file: self.config.secret_key_file.as_ref().map(|path| path.display().to_string()),
            ..installation
        })
    }

    fn key_source(&self, installation: &Installation) -> KeySource {
        let file = self.config.secret_key_file.clone().or_else(|| installation.key_file.as_ref().map(Into::into));
        file.map_or_else(|| KeySource::Keyring { installation: installation.id.clone() }, KeySource::File)
    }

    pub async fn hash_keys(&self, store: &OwnerStore) -> Result<HashKeys> {
        let vault = self.vault().await?;
        let purpose = format!("features {}", store.owner());
        let sealed = loop {
            match store.sealed_feature_key().await? {
                Some(sealed) => break sealed,
                None => store.offer_feature_key(&vault.seal(&purpose, &new_token(""))).await?,
            }
            // An owner who was removed meanwhile would never get a key.
            store.catalog().await?;
        };
        let seed = vault.open(&purpose, &sealed)?;
        Ok(HashKeys {
            features: FeatureKey::new(blake3::derive_key("mailtag features 1", seed.expose().as_bytes())),
            fingerprints: blake3::derive_key("mailtag fingerprints 1", seed.expose().as_bytes()),
        })
    }

    pub async fn seal_mailbox_secret(&self, mailbox: MailboxId, secret: &Secret) -> Result<String> {
        Ok(self.vault().await?.seal(&mailbox_purpose(mailbox), secret))
    }

    pub async fn open_mailbox_secret(&self, mailbox: MailboxId, sealed: &str) -> Result<Secret> {
        self.vault().await?.open(&mailbox_purpose(mailbox), sealed)
    }
}

fn mailbox_purpose(mailbox: MailboxId) -> String {
    format!("mailbox {mailbox}")
}

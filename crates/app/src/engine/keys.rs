//! The installation's secret key, and each owner's hashing keys under it.

use std::path::PathBuf;

use mailtag_analysis::message::received_at;
use mailtag_analysis::sort::FeatureKey;
use mailtag_model::{Error, MailboxId, OwnerId, Result, Secret, hash_number, new_token, random_number};
use mailtag_platform::secrets::{KeySource, Vault};
use mailtag_store::hosting::Sealed;
use mailtag_store::{Installation, OwnerStore};

use crate::Engine;
use crate::sync::webhook;

const KEY_CHECK: &str = "key check";
const WEEK_SECONDS: i64 = 7 * 86_400;
const WEEK_BITS: i64 = -1 << 53;

/// With these keys out of reach, a copy of the database can't be searched for guessed words or emails.
pub struct HashKeys {
    pub features: FeatureKey,
    fingerprints: [u8; 32],
    links: [u8; 32],
}

impl HashKeys {
    /// A keyed hash that is of use only within `mailbox`.
    pub fn hash(&self, mailbox: MailboxId, bytes: &[u8], number: i64) -> i64 {
        let mut hasher = blake3::Hasher::new_keyed(&self.fingerprints);
        hash_number(
            hasher.update(bytes).update(&mailbox.number().to_le_bytes()).update(&number.to_le_bytes()).finalize(),
        )
    }

    /// A keyed hash of a `kind` of name that emails share, across mailboxes. It is never negative.
    pub fn link(&self, kind: &str, name: &str) -> i64 {
        hash_number(blake3::keyed_hash(&self.links, format!("{kind} {name}").as_bytes())) & i64::MAX
    }

    /// Emails of one week start with the same bits, so that a sync adds to few pages of an index at a time.
    pub fn fingerprint(&self, mailbox: MailboxId, bytes: &[u8], size: u64) -> i64 {
        let hash = |number, bytes| self.hash(mailbox, bytes, number);
        let (whole, week) = (hash(size as i64, bytes), received_at(bytes).map(|time| time.as_second() / WEEK_SECONDS));
        week.map_or(whole, |week| hash(week, &[]) & WEEK_BITS | whole & !WEEK_BITS)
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
                let vault = Vault::new(&source.load().await?.ok_or_else(|| if_lost(source.missing()))?);
                vault.open(KEY_CHECK, &installation.key_check.unwrap_or_default()).map_err(if_lost)?;
                Ok(vault)
            })
            .await
    }

    /// Fails if anything is encrypted and its key is not at hand.
    pub async fn check_secret_key(&self) -> Result<()> {
        match self.store.installation().await?.key_check {
            Some(_) => self.vault().await.map(drop),
            None => Ok(()),
        }
    }

    /// Tells how many values it encrypted anew. The new key is stored first and the old one is kept, so an
    /// interruption loses nothing. This engine is of no use afterwards.
    pub async fn rotate_secret_key(&self, key_file: Option<PathBuf>) -> Result<u64> {
        self.check_stopped().await?;
        let (old, before) = (self.vault().await?, self.store.installation().await?);
        let (id, source) = match (&key_file, self.key_source(&before)) {
            (Some(path), _) => (before.id, KeySource::File(path.clone())),
            (None, KeySource::File(_)) => return Err(Error::invalid("Name a file for the new key, with --key-file.")),
            (None, KeySource::Keyring { .. }) => {
                let id = format!("{:016x}", random_number());
                (id.clone(), KeySource::Keyring { installation: id })
            }
        };
        let new = Vault::new(&source.load_or_create().await?);
        if new.open(KEY_CHECK, &before.key_check.unwrap_or_default()).is_ok() {
            return Err(Error::invalid("That file holds the present key.").remedy("Name a new file."));
        }
        let key_file = key_file.map(|path| path.display().to_string());
        let after = Installation { id, key_check: Some(new.seal(KEY_CHECK, &Secret::new(""))), key_file };
        let reseal = |of: Sealed, sealed: &str| {
            let purpose = match of {
                Sealed::FeatureKey(owner) => features_purpose(owner),
                Sealed::Mailbox(mailbox) => mailbox_purpose(mailbox),
                Sealed::Webhook(category) => webhook::purpose(category),
            };
            Ok(new.seal(&purpose, &old.open(&purpose, sealed)?))
        };
        self.store.reseal(&after, reseal).await
    }

    /// The way on when the key is lost for good: erases all that it sealed or hashed, and makes a new one.
    pub async fn reset_secret_key(&self) -> Result<()> {
        self.check_stopped().await?;
        let installation = self.store.installation().await?;
        let key = self.key_source(&installation).load().await?;
        let opens = |check: &String| key.as_ref().is_some_and(|key| Vault::new(key).open(KEY_CHECK, check).is_ok());
        if installation.key_check.as_ref().is_none_or(opens) {
            return Err(Error::invalid("The secret key is not lost. Nothing was changed.")
                .remedy("To replace it, run `mailtag rotate-secret-key`."));
        }
        self.store.forget_secret_key().await?;
        self.vault().await.map(drop)
    }

    async fn first_key(&self, installation: Installation) -> Result<Installation> {
        let key = self.key_source(&installation).load_or_create().await?;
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

    /// The owner's keys for features and fingerprints, which are made on first use.
    pub async fn hash_keys(&self, store: &OwnerStore) -> Result<HashKeys> {
        let vault = self.vault().await?;
        let purpose = features_purpose(store.owner());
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
            links: blake3::derive_key("mailtag links 1", seed.expose().as_bytes()),
        })
    }

    /// Encrypts a password or token so that it opens only for this mailbox.
    pub async fn seal_mailbox_secret(&self, mailbox: MailboxId, secret: &Secret) -> Result<String> {
        let vault = self.vault().await?;
        // A command that has been waiting on a browser may hold a key that was replaced meanwhile.
        vault.open(KEY_CHECK, &self.store.installation().await?.key_check.unwrap_or_default())?;
        Ok(vault.seal(&mailbox_purpose(mailbox), secret))
    }

    /// Decrypts what [`Self::seal_mailbox_secret`] made.
    pub async fn open_mailbox_secret(&self, mailbox: MailboxId, sealed: &str) -> Result<Secret> {
        self.vault().await?.open(&mailbox_purpose(mailbox), sealed)
    }
}

fn if_lost(error: Error) -> Error {
    let remedy = error.remedy.clone().unwrap_or_default();
    error.remedy(format!("{remedy} If it is lost for good, `mailtag reset-secret-key` starts afresh.").trim_start())
}

fn features_purpose(owner: OwnerId) -> String {
    format!("features {owner}")
}

fn mailbox_purpose(mailbox: MailboxId) -> String {
    format!("mailbox {mailbox}")
}

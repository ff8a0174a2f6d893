//! The installation's secret key, in the OS keyring or in a file.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use mailtag_model::{Error, Result, Secret, new_token};

use super::keyring;
use crate::config::Paths;

const MIN_KEY_BYTES: usize = 32;
const USE_A_FILE: &str = "Unlock the keyring, or set MAILTAG_SECRET_KEY_FILE to a private file for the key that \
                          encrypts mailbox credentials. MailTag makes the file the first time.";

/// Where the key that encrypts an installation's secrets is kept.
#[derive(Clone, Debug)]
pub enum KeySource {
    /// A private file, for machines without a keyring.
    File(PathBuf),
    /// The OS keyring.
    Keyring {
        /// The installation's id, which keeps the keys of several apart.
        installation: String,
    },
}

impl KeySource {
    /// The key, or `None` if there is none there yet.
    pub async fn load(&self) -> Result<Option<Secret>> {
        let path = match self {
            Self::Keyring { installation } => {
                return keyring::get(&account(installation)).await.map_err(|error| error.remedy(USE_A_FILE));
            }
            Self::File(path) => path,
        };
        let bytes = match std::fs::read(path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(Paths::error("read the secret key file", path, error)),
        };
        // Escaping lets the file hold raw random bytes as well as text.
        match bytes.trim_ascii() {
            [] => Ok(None),
            key if key.len() >= MIN_KEY_BYTES => Ok(Some(Secret::new(key.escape_ascii().to_string()))),
            _ => Err(Error::invalid(format!("The secret key in {} is under {MIN_KEY_BYTES} bytes.", path.display()))
                .remedy("Fill it from `openssl rand -base64 32`, or name a new file for MailTag to make.")),
        }
    }

    /// Makes and saves a key if there is none. Call it only while nothing is encrypted.
    pub async fn load_or_create(&self) -> Result<Secret> {
        if let Some(key) = self.load().await? {
            return Ok(key);
        }
        let key = new_token("");
        match self {
            Self::Keyring { installation } => {
                keyring::set(&account(installation), key.clone()).await.map_err(|error| error.remedy(USE_A_FILE))?;
            }
            Self::File(path) => {
                let mut file = Paths::open_private(path)?;
                writeln!(file, "{}", key.expose())
                    .and_then(|()| file.sync_all())
                    .map_err(|error| Paths::error("write", path, error))?;
            }
        }
        Ok(key)
    }

    /// The error for encrypted data whose key is not here.
    pub fn missing(&self) -> Error {
        let place = match self {
            Self::File(path) => path.display().to_string(),
            Self::Keyring { .. } => "the OS keyring".to_owned(),
        };
        Error::unavailable(format!("The data is encrypted, but its secret key is not in {place}."))
            .remedy("Put the key back, or set MAILTAG_SECRET_KEY_FILE to where it is. A new key would open nothing.")
    }
}

fn account(installation: &str) -> String {
    format!("secret-key:{installation}")
}

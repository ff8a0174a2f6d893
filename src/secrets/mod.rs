//! The OS keyring and encryption. A secret is never written in the clear as a fallback.

mod key_source;
mod keyring;
mod saved_keys;
mod vault;

pub use key_source::KeySource;
pub use saved_keys::{LocalDaemon, SavedKey};
pub use vault::Vault;

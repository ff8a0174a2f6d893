//! The OS keyring, encryption and signatures. A secret is never written in the clear as a fallback.

mod issuer;
mod jwt;
mod key_source;
mod keyring;
mod login;
mod saved_keys;
mod vault;

pub use issuer::Issuer;
pub use jwt::Claims;
pub use key_source::KeySource;
pub use login::Login;
pub use saved_keys::{LocalDaemon, SavedKey};
pub use vault::Vault;

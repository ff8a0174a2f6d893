//! What MailTag needs from the machine that it runs on.
//!
//! - [`config`] reads the operator's settings from flags, the environment and `config.toml`, and knows where files live.
//! - [`net`] is the only way to another machine. Its address guard keeps a URL or host name that someone else chose
//!   from reaching a private network.
//! - [`secrets`] keeps keys in the OS keyring, encrypts what the database must not hold in the clear, and checks the
//!   tokens of an external OIDC issuer.

pub mod config;
pub mod net;
pub mod secrets;

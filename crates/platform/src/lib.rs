//! What MailTag needs from the machine: settings, outbound connections and the keyring.

pub mod config;
pub mod net;
pub mod secrets;

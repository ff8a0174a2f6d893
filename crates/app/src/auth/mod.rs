//! Authentication: finds out which agent or owner is calling.
//!
//! An agent brings a key, a token from the built-in [`oauth`] server, or one from an [`external_oidc`] issuer. An owner
//! brings the cookie of an owner [`session`], or the token of a [`terminal`].

mod agent;
pub mod external_oidc;
pub mod oauth;
pub mod password;
pub mod revision;
pub mod session;
pub mod terminal;
mod throttle;

pub use agent::{Admission, DeadAttempt, admit_agent};
pub use throttle::{ClientAddress, anonymous_wait, is_first_use};

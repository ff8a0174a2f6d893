//! Who is calling.

mod agent;
pub mod external_oidc;
pub mod oauth;
pub mod password;
pub mod session;
pub mod terminal;
mod throttle;

pub use agent::{Admission, admit_agent};
pub use throttle::{ClientAddress, anonymous_wait};

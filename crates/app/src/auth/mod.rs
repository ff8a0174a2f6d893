//! Who is calling.

mod agent;
pub mod oauth;
pub mod outside;
pub mod password;
pub mod session;
pub mod terminal;
mod throttle;

pub use agent::{Admission, admit_agent};
pub use throttle::{ClientAddress, strangers_wait};

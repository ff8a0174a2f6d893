//! Who is calling.

mod agent;
pub mod oauth;
pub mod password;
pub mod session;
mod throttle;

pub use agent::{Admission, admit_agent};

//! Who is calling.

mod agent;

pub use agent::{Admission, admit_agent};

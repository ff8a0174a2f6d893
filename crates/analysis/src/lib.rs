//! Pure functions of an email: from its bytes to facts, a category, a verdict and a clean-up suggestion.

pub mod message;
pub mod safety;
pub mod sort;
pub mod suggest;
pub mod text;

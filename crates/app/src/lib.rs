//! The application: its context, the background work, and the use cases of agents and owners.

pub mod agent;
pub mod auth;
mod cleanup;
mod engine;
pub mod owner;
pub mod sync;

pub use engine::{Engine, Sorters, compute};

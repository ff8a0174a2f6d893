//! The application: its context, the background work, and the use cases of agents and owners.
//!
//! An [`Engine`] is one process's handle on an installation: its settings, clock, store, network and keys. [`sync`] keeps
//! the index in step with each mailbox, one *pass* at a time, and a pass also runs the approved plans of `cleanup`.
//!
//! There are two kinds of caller, and [`auth`] tells who is calling. An agent calls a tool of [`agent`], which can reach
//! only what its grant allows. The owner runs a command of [`owner`], which the CLI, the web app and the owner API share.

pub mod agent;
pub mod auth;
mod cleanup;
mod engine;
pub mod model;
pub mod owner;
pub mod sync;

pub use engine::{Engine, Sorters, compute};

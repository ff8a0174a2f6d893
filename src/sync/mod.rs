//! The workers: they pull changes, drain the outbox, deliver webhooks and prune.
//!
//! A `Pass` over one mailbox runs `survey` → `ingest` → `write_back` until nothing is left. The `supervisor`
//! keeps one `worker` per mailbox doing passes. Any of it may be killed at any point and start again.

mod cleanup;
mod connection;
mod context;
mod digest;
mod engine;
mod fetch;
mod file_in_folders;
mod folders;
mod ingest;
mod keys;
mod leases;
mod marks;
mod pass;
mod reread;
mod sorters;
mod supervisor;
mod survey;
mod webhook;
mod worker;
mod write_back;

pub use cleanup::check_target;
pub use engine::Engine;
pub use folders::{find_folder, is_skipped};
pub use pass::{Progress, Synced};
pub use sorters::Sorters;
pub use supervisor::supervise;

use crate::model::{Error, Result};

/// Runs parsing or sorting away from the async workers that answer requests.
pub async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::unavailable("A background job stopped unexpectedly."))
}

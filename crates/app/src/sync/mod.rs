//! The workers: they pull changes, drain the outbox, deliver webhooks and prune.
//!
//! A `pass` over one mailbox runs `survey` → `fetch` → `examine` → `ingest` → `write_back` until nothing is left.
//! The `supervisor` keeps one `worker` per mailbox doing passes. Any of it may be killed at any point and start again.

mod backlog;
mod cleanup;
mod compute;
mod connection;
mod context;
mod digest;
mod engine;
mod examine;
mod fetch;
mod file_in_folders;
mod folders;
mod ingest;
mod keys;
mod leases;
mod marks;
mod pass;
mod reread;
mod scans;
mod sorters;
mod supervisor;
mod survey;
mod webhook;
mod worker;
mod write_back;

pub use cleanup::{assess, check_target};
pub use compute::compute;
pub use engine::Engine;
pub use folders::{find_folder, is_skipped};
pub use pass::Synced;
pub use scans::Progress;
pub use sorters::Sorters;
pub use supervisor::supervise;

//! The workers: they pull changes, drain the outbox, deliver webhooks and prune.
//!
//! A `pass` over one mailbox runs `list_changes` → `fetch` → `examine` → `ingest` → `write_back` until nothing is left.
//! The `supervisor` keeps one `worker` per mailbox doing passes. Any of it may be killed at any point and start again.

mod backlog;
mod connection;
pub(crate) mod context;
pub(crate) mod digest;
mod examine;
mod fetch;
mod file_in_folders;
mod folders;
mod ingest;
pub(crate) mod list_changes;
mod marks;
mod pass;
mod reread;
mod scans;
mod supervisor;
pub(crate) mod webhook;
mod worker;
mod write_back;

pub use folders::{find_folder, is_skipped};
pub use pass::Synced;
pub use scans::Progress;
pub use supervisor::supervise;

//! The workers: they pull changes, drain the outbox, deliver webhooks and prune.
//!
//! A `pass` over one mailbox runs `list_changes` → `fetch` → `examine` → `ingest` → `write_back` until nothing is left.
//! The `supervisor` keeps one `worker` per mailbox doing passes. Any of it may be killed at any point and start again.

mod arrival;
mod backlog;
pub(crate) mod connection;
pub(crate) mod context;
mod corrections;
pub(crate) mod digest;
mod examine;
mod fetch;
mod file_in_folders;
pub(crate) mod folders;
mod identity;
mod ingest;
pub(crate) mod list_changes;
mod markers;
mod marks;
pub(crate) mod moves;
mod pass;
mod renames;
mod reread;
mod scans;
mod set_keywords;
mod supervisor;
pub(crate) mod verify;
pub(crate) mod webhook;
mod worker;
mod write_back;

pub(crate) use folders::{find_folder, is_skipped};
pub use pass::Synced;
pub use scans::Progress;
pub use supervisor::supervise;

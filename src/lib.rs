//! MailTag: the safe way to let AI agents work with a person's email.
//!
//! ```text
//!    mail providers                                      agents           owner
//!      │ changes   ▲ outbox                         stdio → /mcp       web · CLI
//!      ▼           │                                         │               │
//!   parse → sort → check → store  ◄──── Scoped (grant) ──────┘               │
//!   (text is dropped here)        ◄──── Owner ───────────────────────────────┘
//! ```
//!
//! This crate is the wiring: the two programs, the daemon that they start and the stdio proxy. The rest is in
//! `crates/`, which `docs/architecture.md` maps.

pub mod cli;
pub mod daemon;
pub mod demo;
pub mod proxy;

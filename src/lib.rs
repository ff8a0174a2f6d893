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
//! Each group of modules below is a layer. A module uses only its own layer and those above it, with no cycles.

// Plain types and rules.
pub mod model;

// Pure functions from bytes to facts, a category and a verdict.
pub mod message;
pub mod safety;
pub mod sort;
pub mod suggest;

// Settings, outbound connections, and the keyring.
pub mod config;
pub mod net;
pub mod secrets;

// The database, and the mailboxes.
pub mod provider;
pub mod store;

// Workers.
pub mod sync;

// Use cases, and who is calling.
pub mod agent;
pub mod auth;
pub mod owner;

// Protocols: no SQL and no rules.
pub mod api;
pub mod mcp;
pub mod oauth;
pub mod web;

// Wiring.
pub mod cli;
pub mod daemon;
pub mod demo;
pub mod proxy;

//! The protocols. Each module turns a request into a use case and back, and holds no SQL and no rules.

pub mod api;
pub mod mcp;
pub mod oauth;
pub mod web;

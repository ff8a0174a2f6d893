//! MailTag's HTTP interfaces. Each turns a request into a use case of the application and back, and holds no SQL and
//! no rule about mail.
//!
//! Agents call tools at the [`mcp`] endpoint, with a key or with a token from the [`oauth`] server. The owner uses the
//! [`web`] app, where a cookie carries their *owner session*, and where they consent to an agent's grant. After
//! `mailtag login`, the command line sends the owner's commands to the [`api`], with a session of its own. No credential
//! of one interface works at another.
//!
//! Each module gives a router. The daemon merges them, and checks the `Host` of every request.

pub mod api;
pub mod mcp;
pub mod oauth;
pub mod web;

//! Each provider against its real server, or a scripted one for what that can't show.

mod contract;
mod dovecot;
pub mod fixture;
mod maildir;
mod mbox;
mod net;
mod odd_servers;
mod quirks;
mod scripted;
mod services;

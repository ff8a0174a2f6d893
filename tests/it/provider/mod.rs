//! Each provider against its real server.

mod contract;
mod dovecot;
mod fixture;
mod mbox;

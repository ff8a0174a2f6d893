//! Real servers and programs for the tests.

pub mod dovecot;

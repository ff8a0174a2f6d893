//! MailTag: the safe way to let AI agents work with a person's email.

pub mod model;

pub mod message;
pub mod safety;
pub mod sort;

pub mod net;

pub mod provider;

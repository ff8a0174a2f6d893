//! Gmail and Graph as mailboxes for the contract.

use jiff::Timestamp;
use mailtag_model::{Service, Source};
use reqwest::Method;
use serde_json::{Value, json};

use super::fixture::Mailbox;
use crate::services::emulator::Emulator;
use crate::services::fake::{ADDRESS, Fake};

impl Mailbox for Fake {
    fn source(&self) -> Source {
        self.service.mailbox(ADDRESS.into())
    }

    fn url(&self) -> Option<&str> {
        Some(&self.url)
    }

    fn add(&self, folder: &str, bytes: &[u8], arrival: Timestamp) {
        self.state().deliver(folder, bytes, arrival);
    }

    fn mark_read(&self, _folder: &str, key: &str) {
        self.state().mark_read(key);
    }

    fn erase(&self, _folder: &str, key: &str) {
        self.state().erase(key);
    }
}

impl Mailbox for Emulator {
    fn source(&self) -> Source {
        Service::Google.mailbox(ADDRESS.into())
    }

    fn url(&self) -> Option<&str> {
        Some(&self.url)
    }

    fn add(&self, folder: &str, bytes: &[u8], arrival: Timestamp) {
        self.deliver(folder, bytes, arrival);
    }

    fn mark_read(&self, _folder: &str, key: &str) {
        self.call(Method::POST, &format!("messages/{key}/modify"), json!({"removeLabelIds": ["UNREAD"]}));
    }

    fn erase(&self, _folder: &str, key: &str) {
        self.call(Method::DELETE, &format!("messages/{key}"), Value::Null);
    }
}

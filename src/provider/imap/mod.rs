//! IMAP (RFC 3501) over verified TLS. No type of the IMAP library leaves this module.

mod changes;
mod fetch;
mod folders;
mod idle;
mod mend;
mod refusal;
mod session;
mod sign_in;
mod tls;
mod uids;
mod wire;
mod write;

use std::time::Duration;

use async_trait::async_trait;
use tokio_util::sync::CancellationToken;

pub use tls::parse_pin;

use super::{At, Changes, Entry, Folder, Moved, Provider, RawMessage, quirks};
use crate::model::{ImapAccount, Result, Secret, Tls};
use crate::net::Net;
use session::Session;

/// The host, port and kind of TLS for an address at a well-known provider.
pub fn well_known(address: &str) -> Option<(&'static str, u16, Tls)> {
    quirks::service_of_address(address).map(|service| (service.host, service.port, service.tls))
}

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// For the TLS handshake, the greeting and the end of an IDLE, which cost a server nothing.
    pub prompt: Duration,
    /// The longest silence while a command runs.
    pub silence: Duration,
    /// How long one IDLE lasts. Routers drop a quiet connection long before RFC 2177's 29 minutes.
    pub idle: Duration,
    /// How often to look at the inbox of a server without IDLE.
    pub poll: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        let seconds = Duration::from_secs;
        Self { prompt: seconds(15), silence: seconds(90), idle: seconds(240), poll: seconds(15) }
    }
}

pub struct Imap(Session);

impl Imap {
    pub async fn connect(account: &ImapAccount, password: Option<&Secret>, net: &Net, timing: Timing) -> Result<Self> {
        sign_in::sign_in(account, password, net, timing).await.map(Self)
    }
}

#[async_trait]
impl Provider for Imap {
    async fn folders(&mut self) -> Result<Vec<Folder>> {
        Ok(self.0.tree().await?.folders)
    }

    async fn changes(&mut self, folder: &str, cursor: Option<&str>) -> Result<Changes> {
        self.0.changes(folder, cursor).await
    }

    async fn entries(&mut self, at: At<'_>, keys: &[String]) -> Result<Vec<Entry>> {
        self.0.refresh(at).await?;
        Ok(self.0.entries(&uids::parse(keys)).await?.into_values().rev().collect())
    }

    async fn read(&mut self, at: At<'_>, keys: &[String], cap: usize) -> Result<Vec<RawMessage>> {
        self.0.read(at, keys, cap).await
    }

    async fn relabel(&mut self, at: At<'_>, keys: &[String], add: Option<&str>, remove: &[String]) -> Result<()> {
        self.0.relabel(at, &uids::parse(keys), add, remove).await
    }

    async fn ensure_folder(&mut self, levels: &[&str]) -> Result<Folder> {
        self.0.ensure_folder(levels).await
    }

    async fn move_to(&mut self, at: At<'_>, keys: &[String], target: &str) -> Result<Vec<Moved>> {
        self.0.move_to(at, &uids::parse(keys), target).await
    }

    async fn finish_move(&mut self, at: At<'_>, target: At<'_>, pairs: &[(String, String)]) -> Result<Vec<String>> {
        self.0.finish_move(at, target, pairs).await
    }

    async fn wait_for_news(&mut self, stop: &CancellationToken) -> Result<()> {
        self.0.wait_for_news(stop).await
    }
}

//! What the owner can do. Each command is one type, which the CLI fills from flags and the web app from forms.

pub mod activity;
pub mod agents;
pub mod categories;
pub mod cleanup;
pub mod emails;
mod exposed;
pub mod facts;
pub mod filing;
mod lock;
pub mod mailboxes;
pub mod privacy;
pub mod registry;
pub mod senders;
pub mod sessions;
pub mod settings;
pub mod users;
pub mod views;

use std::sync::Arc;

use async_trait::async_trait;
use mailtag_model::{Catalog, OwnerId, Result};
use mailtag_store::OwnerStore;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Engine;

/// A handle on one owner's mail and set-up, and on nobody else's.
#[derive(Clone)]
pub struct Owner {
    engine: Engine,
    store: OwnerStore,
    /// They come over the network, so the machine's files are not theirs.
    is_remote: bool,
}

/// For `mailtag` to run it, it needs a line in `registry`.
///
/// Its future is boxed, so that it is compiled here once and not again in each crate that awaits it.
#[async_trait]
pub trait Command: Send {
    /// What it answers, which crosses the owner API as JSON.
    type Output: Serialize + DeserializeOwned + Send;

    /// Carries it out. The caller has checked the password lock.
    async fn run(self, owner: &Owner) -> Result<Self::Output>;
}

impl Owner {
    /// For someone at the machine, who may name its files.
    pub fn new(engine: &Engine, id: OwnerId) -> Self {
        Self { store: engine.store.of(id), engine: engine.acting_for(id), is_remote: false }
    }

    /// For someone who comes over the network.
    pub fn remote(engine: &Engine, id: OwnerId) -> Self {
        Self { is_remote: true, ..Self::new(engine, id) }
    }

    /// The person at the machine itself.
    pub async fn local(engine: &Engine) -> Result<Self> {
        Ok(Self::new(engine, engine.store.local_owner().await?))
    }

    /// The owner's mailboxes, categories, views and settings.
    pub async fn catalog(&self) -> Result<Arc<Catalog>> {
        self.store.catalog().await
    }
}

/// A limit of 0 means all.
fn at_most(limit: usize) -> usize {
    if limit == 0 { usize::MAX } else { limit }
}

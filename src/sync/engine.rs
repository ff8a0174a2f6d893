use std::ops::Deref;
use std::sync::Arc;

use tokio::sync::OnceCell;

use super::leases::Leases;
use super::sorters::SorterCache;
use crate::config::Config;
use crate::model::{Clock, Result};
use crate::net::Net;
use crate::secrets::Vault;
use crate::store::Store;

/// One process's handle on an installation. Clones share everything.
#[derive(Clone)]
pub struct Engine(Arc<Parts>);

pub struct Parts {
    pub config: Config,
    pub clock: Clock,
    pub store: Store,
    pub net: Net,
    pub(super) vault: OnceCell<Vault>,
    pub(super) leases: Leases,
    pub(super) sorters: SorterCache,
}

impl Engine {
    /// Touches neither the keyring nor the network until something needs them.
    pub async fn open(config: Config, clock: Clock) -> Result<Self> {
        let store = Store::open(&config, clock.clone()).await?;
        let exceptions = config.allowed_private_hosts.clone();
        let net = if config.is_public() { Net::public_only(exceptions) } else { Net::unrestricted(exceptions) };
        let leases = Leases::new(store.clone(), config.paths.data.join("run"));
        Ok(Self(Arc::new(Parts {
            config,
            clock,
            store,
            net,
            leases,
            vault: OnceCell::new(),
            sorters: SorterCache::default(),
        })))
    }

    pub async fn close(&self) {
        self.leases.end_all().await;
        self.store.close().await;
    }
}

impl Deref for Engine {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

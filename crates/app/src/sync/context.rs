use std::sync::Arc;

use mailtag_analysis::safety::Correspondents;
use mailtag_model::{LabelWith, Mailbox, Result};
use mailtag_store::{OwnerStore, StoredFolder};
use tokio::sync::Mutex;

use super::digest::{Evidence, Parsed};
use crate::Engine;
use crate::engine::leases::Held;

/// What every step of a pass needs.
pub struct Context {
    pub engine: Engine,
    pub store: OwnerStore,
    pub mailbox: Mailbox,
    pub lease: Held,
    correspondents: Mutex<Option<Arc<Correspondents>>>,
}

impl Context {
    pub fn new(engine: &Engine, store: &OwnerStore, mailbox: Mailbox, lease: Held) -> Self {
        Self { engine: engine.clone(), store: store.clone(), mailbox, lease, correspondents: Mutex::default() }
    }

    /// In a first scan, the safety check needs to know whom the owner writes to.
    pub fn comes_before_inbox(&self, folder: &StoredFolder) -> bool {
        folder.is_sent() && !self.mailbox.scan_complete
    }

    pub fn labels_with_keywords(&self) -> bool {
        self.mailbox.options.label_with == LabelWith::Keywords
    }

    /// `new` is the batch, if its mail is not in the index yet.
    pub async fn evidence(&self, usual_server: Option<String>, new: Option<&[Parsed]>) -> Result<Evidence> {
        let mut cached = self.correspondents.lock().await;
        let correspondents = match cached.clone() {
            Some(correspondents) => correspondents,
            None => cached.insert(Arc::new(self.store.correspondents().await?)).clone(),
        };
        let mut familiar_senders = None;
        if let Some(batch) = new.filter(|_| self.mailbox.scan_complete) {
            let senders = batch.iter().filter_map(|parsed| Some(parsed.message.from.as_ref()?.address.clone()));
            let senders: Vec<String> = senders.collect();
            familiar_senders = Some(self.store.familiar_senders(&senders).await?);
        }
        Ok(Evidence { usual_server, correspondents, familiar_senders })
    }

    pub async fn forget_correspondents(&self) {
        *self.correspondents.lock().await = None;
    }

    pub async fn settle(&self) -> Result<()> {
        while self.store.has_stale_emails(self.mailbox.id).await? {
            let most = self.store.next_batch_size().await?;
            let tx = self.store.begin().await?;
            tx.settle_emails(self.mailbox.id, most).await?;
            tx.commit().await?;
        }
        Ok(())
    }
}

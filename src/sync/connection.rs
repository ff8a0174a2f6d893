use super::Engine;
use crate::model::{Mailbox, Result};
use crate::provider::{self, Provider};

/// A connection to a mailbox, made when it is first needed and again after a failure.
#[derive(Default)]
pub struct Connection(Option<Box<dyn Provider>>);

impl Connection {
    pub async fn to(&mut self, engine: &Engine, mailbox: &Mailbox) -> Result<&mut dyn Provider> {
        let provider = match self.0.take() {
            Some(provider) => provider,
            None => engine.connect(mailbox).await?,
        };
        Ok(self.0.insert(provider).as_mut())
    }

    pub fn close(&mut self) {
        self.0 = None;
    }
}

impl Engine {
    pub async fn connect(&self, mailbox: &Mailbox) -> Result<Box<dyn Provider>> {
        let secret = match &mailbox.sealed_secret {
            Some(sealed) => Some(self.open_mailbox_secret(mailbox.id, sealed).await?),
            None => None,
        };
        provider::connect(&mailbox.source, secret.as_ref(), &self.net).await
    }
}

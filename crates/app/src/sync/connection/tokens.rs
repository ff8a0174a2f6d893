//! Hands out a mailbox's access token, and renews it. A refresh token may be good for one use only, so among
//! all processes one renews at a time, and the others take what it stored.

use std::time::Duration;

use async_trait::async_trait;
use mailtag_model::{Error, Mailbox, Result, Secret, Service};
use mailtag_provider::not_signed_in;
use mailtag_provider::service::{AccessTokens, Client, Reach, TokenSet};
use mailtag_store::OwnerStore;

use crate::Engine;

#[derive(Clone)]
pub struct StoredTokens {
    pub engine: Engine,
    pub mailbox: Mailbox,
}

impl Engine {
    /// The client for provider authorisation at `service`.
    pub fn oauth_client(&self, service: Service, reach: Reach) -> Client<'_> {
        Client { config: self.config.services.of(service), reach, net: &self.net, clock: &self.clock }
    }

    /// Renews the mailbox's tokens now, whether or not they need it.
    pub async fn renew_tokens(&self, mailbox: &Mailbox) -> Result<()> {
        let tokens = StoredTokens { engine: self.clone(), mailbox: mailbox.clone() };
        tokens.access(Some(&tokens.access(None).await?)).await.map(drop)
    }
}

#[async_trait]
impl AccessTokens for StoredTokens {
    async fn access(&self, refused: Option<&Secret>) -> Result<Secret> {
        let Self { engine, mailbox } = self;
        loop {
            let (owner, sealed) = engine.store.sealed_tokens(mailbox.id).await?.ok_or_else(not_signed_in)?;
            let tokens = TokenSet::from_secret(&engine.open_mailbox_secret(mailbox.id, &sealed).await?)?;
            if tokens.is_fresh(engine.clock.now()) && Some(&tokens.access()) != refused {
                return Ok(tokens.access());
            }
            // In a task of its own, so that a rotated token is stored even if the caller is stopped.
            let renewal = tokio::spawn(self.clone().renew(engine.store.of(owner), sealed, tokens));
            match renewal.await.map_err(|_| Error::unavailable("Renewing the sign-in was cut short."))?? {
                Some(access) => return Ok(access),
                None => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    }
}

impl StoredTokens {
    /// `None` if another process is at it.
    async fn renew(self, store: OwnerStore, sealed: String, old: TokenSet) -> Result<Option<Secret>> {
        let Self { engine, mailbox } = self;
        let client =
            engine.oauth_client(mailbox.source.service().ok_or_else(not_signed_in)?, Reach::of(&mailbox.source));
        let tx = store.begin().await?;
        if !tx.claim_tokens(mailbox.id, &sealed).await? {
            return Ok(None);
        }
        tx.commit().await?;

        let renewed = client.renew(&old).await;
        let to_store = match &renewed {
            Ok(new) => engine.seal_mailbox_secret(mailbox.id, &new.to_secret()).await?,
            Err(_) => sealed.clone(),
        };
        let tx = store.begin().await?;
        tx.replace_tokens(mailbox.id, &sealed, &to_store).await?;
        tx.commit().await?;
        Ok(Some(renewed?.access()))
    }
}

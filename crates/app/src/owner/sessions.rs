//! The owner's password, and links that start a session.

use async_trait::async_trait;
use jiff::SignedDuration;
use mailtag_model::{Result, Secret};
use serde::{Deserialize, Serialize};

use super::{Command, Owner};
use crate::auth::{password, session};

/// A one-time link that starts an owner session.
#[derive(Serialize, Deserialize)]
pub struct SignInLink {
    /// Signs the owner in to the web app, once.
    pub url: String,
}

/// Makes a one-time link to the web app.
#[derive(Debug, Serialize, Deserialize)]
pub struct CreateSignInLink {
    /// How long the link is good for.
    pub minutes: u16,
}

#[async_trait]
impl Command for CreateSignInLink {
    type Output = SignInLink;

    async fn run(self, owner: &Owner) -> Result<SignInLink> {
        let lifetime = SignedDuration::from_mins(self.minutes.into());
        Ok(SignInLink { url: session::new_link(&owner.engine, owner.store.owner(), lifetime).await? })
    }
}

/// Ends all the owner's links, sessions and logins.
#[derive(Serialize, Deserialize)]
pub struct SetPassword {
    #[serde(with = "super::exposed")]
    password: Option<Secret>,
}

impl SetPassword {
    /// The command that sets this password.
    pub fn to(password: Secret) -> Self {
        Self { password: Some(password) }
    }
}

#[async_trait]
impl Command for SetPassword {
    type Output = ();

    async fn run(self, owner: &Owner) -> Result<()> {
        password::set(&owner.engine, owner.store.owner(), &self.password.unwrap_or(Secret::new(""))).await
    }
}

impl Owner {
    /// The way back from a forgotten password. Whoever takes it gains no mail, and can't go unnoticed.
    pub async fn start_over(&self) -> Result<()> {
        let tx = self.store.begin().await?;
        tx.start_over().await?;
        tx.commit().await?;
        self.store.scrub().await
    }
}

/// Lets the revoked apps of an external OIDC issuer ask again, each with an empty grant. Tells how many there were.
#[derive(Serialize, Deserialize)]
pub struct Readmit;

#[async_trait]
impl Command for Readmit {
    type Output = u64;

    async fn run(self, owner: &Owner) -> Result<u64> {
        let tx = owner.store.begin().await?;
        let apps = tx.forget_revoked_external_agents().await?;
        tx.commit().await.map(|()| apps)
    }
}

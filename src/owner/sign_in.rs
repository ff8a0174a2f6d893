use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{Command, Owner};
use crate::auth::session;
use crate::model::Result;

#[derive(Serialize, Deserialize)]
pub struct SignInLink {
    /// Signs the owner in to the web app, once.
    pub url: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CreateSignInLink {
    pub minutes: u16,
}

impl Command for CreateSignInLink {
    type Output = SignInLink;

    async fn run(self, owner: &Owner) -> Result<SignInLink> {
        let lifetime = SignedDuration::from_mins(self.minutes.into());
        Ok(SignInLink { url: session::new_link(&owner.engine, owner.store.owner(), lifetime).await? })
    }
}

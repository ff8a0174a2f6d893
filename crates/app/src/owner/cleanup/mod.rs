//! Clean-up, as the owner does it.

pub mod plans;
pub mod rules;
pub mod suggestions;

use mailtag_model::Result;

use super::Owner;

impl Owner {
    /// The daemon may not be running, so what is shown or planned is brought up to date first.
    async fn assess(&self) -> Result<()> {
        crate::cleanup::assess(&self.store, None).await.map(drop)
    }
}

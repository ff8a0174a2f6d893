//! Links to an email at Gmail's or Outlook's own site.

use async_trait::async_trait;
use mailtag_model::{EmailId, Result};
use serde::{Deserialize, Serialize};

use crate::owner::{Command, Owner};

/// Where Gmail's or Outlook's own site shows an email. `None` for other mail, and for mail that is gone.
#[derive(Serialize, Deserialize)]
pub struct WebMailLink {
    /// The email's id.
    pub id: String,
}

#[async_trait]
impl Command for WebMailLink {
    type Output = Option<String>;

    async fn run(self, owner: &Owner) -> Result<Option<String>> {
        let ids = Vec::from_iter(EmailId::parse(&self.id));
        let Some(location) = owner.store.locations_of(&ids).await?.pop() else { return Ok(None) };
        let catalog = owner.catalog().await?;
        for mailbox in &catalog.mailboxes {
            let has_site = mailbox.source.web_mail().is_some();
            if has_site && owner.store.folders(mailbox.id).await?.iter().any(|folder| folder.id == location.folder) {
                return Ok(owner.engine.connect(mailbox).await?.web_link(&location.key).await?.map(Into::into));
            }
        }
        Ok(None)
    }
}

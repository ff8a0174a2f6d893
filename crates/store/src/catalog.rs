//! The owner's set-up, cached until any process changes it.

use std::sync::{Arc, PoisonError};

use jiff::tz::TimeZone;
use mailtag_model::{Catalog, Error, Result, Settings};

use super::OwnerStore;
use super::sql::sql;

impl OwnerStore {
    /// The owner's set-up as it is now.
    pub async fn catalog(&self) -> Result<Arc<Catalog>> {
        self.catalog_at(self.catalog_version().await?).await
    }

    /// For a caller that has just read the version along with something else.
    pub async fn catalog_at(&self, mut version: i64) -> Result<Arc<Catalog>> {
        let cached = self.catalogs.lock().unwrap_or_else(PoisonError::into_inner).get(&self.owner).cloned();
        if let Some((_, catalog)) = cached.filter(|(cached, _)| *cached == version) {
            return Ok(catalog);
        }
        loop {
            let catalog = Arc::new(self.read_catalog().await?);
            // It takes several queries, so a change in between could mix two states.
            let after = self.catalog_version().await?;
            if after == version {
                let mut catalogs = self.catalogs.lock().unwrap_or_else(PoisonError::into_inner);
                catalogs.insert(self.owner, (version, catalog.clone()));
                return Ok(catalog);
            }
            version = after;
        }
    }

    async fn catalog_version(&self) -> Result<i64> {
        self.db.value(sql!("SELECT catalog_version FROM owners WHERE id = ?", self.owner)).await?.ok_or_else(removed)
    }

    async fn read_catalog(&self) -> Result<Catalog> {
        let settings =
            self.db.first(sql!("SELECT safety_check, time_zone FROM owners WHERE id = ?", self.owner), |row| {
                let safety_check = row.get()?;
                let chosen = row.maybe::<String>()?.and_then(|name| TimeZone::get(&name).ok());
                Ok(Settings { safety_check, time_zone: chosen.unwrap_or_else(TimeZone::system) })
            });
        Ok(Catalog {
            settings: settings.await?.ok_or_else(removed)?,
            mailboxes: self.read_mailboxes().await?,
            categories: self.read_categories().await?,
            views: self.read_views().await?,
        })
    }
}

fn removed() -> Error {
    Error::not_found("This user has been removed.")
}

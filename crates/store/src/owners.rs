//! Owners and their settings.

use mailtag_analysis::sort::DEFAULT_CATEGORIES;
use mailtag_model::{Category, OwnerId, Result, fold, random_number};

use super::sql::sql;
use super::{INSTALLATION_LOCK, OwnerStore, Store, Tx};

/// The person at the machine itself, who is also the operator.
pub const LOCAL_OWNER: OwnerId = OwnerId::from_number(0);

impl Store {
    /// The owner with this address, in any letter case.
    pub async fn find_owner(&self, email: &str) -> Result<Option<OwnerId>> {
        self.db.value(sql!("SELECT id FROM owners WHERE email = ?", fold(email))).await
    }

    /// The owner with this address, made with the default categories if new.
    pub async fn ensure_owner(&self, email: &str) -> Result<OwnerId> {
        if let Some(owner) = self.find_owner(email).await? {
            return Ok(owner);
        }
        let id = if fold(email).is_empty() { LOCAL_OWNER } else { OwnerId::random() };
        let tx = Tx(OwnerStore { db: self.db.begin(INSTALLATION_LOCK).await?, ..self.of(id) });
        if let Some(owner) = tx.db.value(sql!("SELECT id FROM owners WHERE email = ?", fold(email))).await? {
            return Ok(owner);
        }
        tx.db.run(sql!("INSERT INTO owners (id, email) VALUES (?, ?)", tx.owner, fold(email))).await?;
        for (name, description) in DEFAULT_CATEGORIES {
            tx.add_category(&Category { starter: Some(name.into()), ..Category::new(&[], name, description)? }).await?;
        }
        let owner = tx.owner;
        tx.commit().await?;
        Ok(owner)
    }

    /// Erases all their data too.
    pub async fn remove_owner(&self, owner: OwnerId) -> Result<()> {
        let tx = self.of(owner).begin().await?;
        tx.db.run(sql!("DELETE FROM owners WHERE id = ?", owner)).await?;
        tx.commit().await?;
        self.db.scrub().await
    }

    /// The person at the machine, who is made on first use.
    pub async fn local_owner(&self) -> Result<OwnerId> {
        self.ensure_owner("").await
    }
}

impl OwnerStore {
    /// The encrypted seed of the owner's hashing keys, once there is one.
    pub async fn sealed_feature_key(&self) -> Result<Option<String>> {
        self.db.value(sql!("SELECT sealed_feature_key FROM owners WHERE id = ?", self.owner)).await
    }

    /// Does nothing if another process has set one first.
    pub async fn offer_feature_key(&self, sealed: &str) -> Result<()> {
        let update = sql!(
            "UPDATE owners SET sealed_feature_key = ? WHERE id = ? AND sealed_feature_key IS NULL",
            sealed,
            self.owner
        );
        self.db.run(update).await.map(drop)
    }

    /// Changes whenever the sorter must be trained again.
    pub async fn sorter_version(&self) -> Result<i64> {
        Ok(self.db.value(sql!("SELECT sorter_version FROM owners WHERE id = ?", self.owner)).await?.unwrap_or(0))
    }
}

impl Tx {
    /// Turns the safety check on or off. Stored verdicts stay.
    pub async fn set_safety_check(&self, on: bool) -> Result<()> {
        self.db.run(sql!("UPDATE owners SET safety_check = ? WHERE id = ?", on, self.owner)).await?;
        self.reassess_senders_where(sql!("1 = 1")).await?;
        self.catalog_changed().await
    }

    /// `None` follows the machine's zone.
    pub async fn set_time_zone(&self, name: Option<&str>) -> Result<()> {
        self.db.run(sql!("UPDATE owners SET time_zone = ? WHERE id = ?", name, self.owner)).await?;
        self.catalog_changed().await
    }

    pub(super) async fn catalog_changed(&self) -> Result<()> {
        self.db.run(sql!("UPDATE owners SET catalog_version = ? WHERE id = ?", random_number(), self.owner)).await?;
        Ok(())
    }

    pub(super) async fn sorter_changed(&self) -> Result<()> {
        self.db.run(sql!("UPDATE owners SET sorter_version = ? WHERE id = ?", random_number(), self.owner)).await?;
        Ok(())
    }
}

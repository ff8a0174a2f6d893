//! The owner's saved views.

use mailtag_model::{Result, View, ViewId, fold};

use super::sql::{Json, sql};
use super::{OwnerStore, Tx};

impl OwnerStore {
    pub(super) async fn read_views(&self) -> Result<Vec<View>> {
        let query = sql!("SELECT id, name, filters FROM views WHERE owner_id = ?", self.owner);
        let mut views =
            self.db.all(query, |row| Ok(View { id: row.get()?, name: row.get()?, filters: row.json()? })).await?;
        views.sort_by_cached_key(|view| fold(&view.name));
        Ok(views)
    }
}

impl Tx {
    /// Adds the view, or stores its name and filters.
    pub async fn save_view(&self, view: &View) -> Result<()> {
        let save = sql!(
            "INSERT INTO views (id, owner_id, name, filters) VALUES (?, ?, ?, ?)
             ON CONFLICT (id) DO UPDATE SET name = excluded.name, filters = excluded.filters
             WHERE views.owner_id = excluded.owner_id",
            view.id,
            self.owner,
            view.name,
            Json(&view.filters),
        );
        self.db.run(save).await?;
        self.catalog_changed().await
    }

    /// Grants that name it match nothing through it from now on.
    pub async fn delete_view(&self, id: ViewId) -> Result<()> {
        self.db.run(sql!("DELETE FROM views WHERE owner_id = ? AND id = ?", self.owner, id)).await?;
        self.catalog_changed().await
    }
}

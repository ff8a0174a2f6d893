//! The owner's categories.

use mailtag_model::{Category, CategoryId, Code, Condition, Error, Named, Result};

use super::row::Row;
use super::sql::{Json, sql};
use super::{OwnerStore, Tx};

impl OwnerStore {
    pub(super) async fn read_categories(&self) -> Result<Vec<Category>> {
        let query = sql!(
            "SELECT id, name, description, label, starter, agent_edit, webhook, is_private
             FROM categories WHERE owner_id = ? ORDER BY position",
            self.owner
        );
        self.db
            .all(query, |row| {
                Ok(Category {
                    id: row.get()?,
                    name: row.get()?,
                    description: row.get()?,
                    label: row.get()?,
                    starter: row.maybe()?,
                    agent_edit: row.maybe_json()?,
                    webhook: row.maybe_json()?,
                    is_private: row.get()?,
                })
            })
            .await
    }
}

impl Tx {
    /// Adds it after the others.
    pub async fn add_category(&self, category: &Category) -> Result<()> {
        let insert = sql!(
            "INSERT INTO categories (id, owner_id, position, name, description, label, starter, agent_edit, webhook, is_private)
             VALUES (?, ?, (SELECT COALESCE(MAX(position), 0) + 1 FROM categories WHERE owner_id = ?), ?, ?, ?, ?, ?, ?, ?)",
            category.id,
            self.owner,
            self.owner,
            category.name,
            category.description,
            category.label,
            category.starter,
            category.agent_edit.as_ref().map(Json),
            category.webhook.as_ref().map(Json),
category.is_private,
        );
        self.db.run(insert).await?;
        self.categories_changed().await
    }

    /// Stores it, and has its mail labelled anew if its name has changed.
    pub async fn update_category(&self, category: &Category) -> Result<()> {
        let catalog = self.catalog().await?;
        if Category::by_id(&catalog.categories, category.id).is_some_and(|before| before.name != category.name) {
            self.queue_label_update(category.id).await?;
            let release = sql!(
                "UPDATE folders SET category_id = NULL WHERE owner_id = ? AND category_id = ?",
                self.owner,
                category.id
            );
            self.db.run(release).await?;
        }
        let update = sql!(
            "UPDATE categories SET name = ?, description = ?, label = ?, agent_edit = ?, webhook = ?, is_private = ?
             WHERE owner_id = ? AND id = ?",
            category.name,
            category.description,
            category.label,
            category.agent_edit.as_ref().map(Json),
            category.webhook.as_ref().map(Json),
            category.is_private,
            self.owner,
            category.id,
        );
        self.db.run(update).await?;
        self.categories_changed().await?;
        if Category::by_id(&catalog.categories, category.id).is_some_and(|old| old.is_private != category.is_private) {
            self.category_privacy_changed(category.id).await?;
        }
        Ok(())
    }

    /// Its mail stays unsorted until the owner sorts again, so that it can't fall into another agent's scope.
    /// Returns how many emails that is.
    pub async fn delete_category(&self, id: CategoryId) -> Result<u64> {
        if self.catalog().await?.categories.len() <= 2 {
            return Err(Error::new(Code::MinCategories, "Sorting needs at least two categories.")
                .remedy("Create another category first."));
        }
        let emails = self.count_emails(&Condition::Category(vec![id])).await?;
        self.queue_label_update(id).await?;
        let its_mail = sql!("SELECT id FROM emails WHERE -owner_id = ? AND category_id = ?", -self.owner.number(), id);
        let ids = self.db.all(its_mail, Row::get).await?;
        self.keep_private(&ids).await?;
        self.change_emails(&ids, sql!("category_id = NULL, labelled_by = 'sorter'")).await?;
        self.db.run(sql!("DELETE FROM categories WHERE owner_id = ? AND id = ?", self.owner, id)).await?;
        self.categories_changed().await?;
        Ok(emails)
    }

    async fn queue_label_update(&self, id: CategoryId) -> Result<()> {
        self.queue_labels(sql!("owner_id = ? AND category_id = ?", self.owner, id)).await
    }

    async fn categories_changed(&self) -> Result<()> {
        self.catalog_changed().await?;
        self.sorter_changed().await
    }
}

use mailtag_model::{CategoryId, FolderId, FolderRole, MailboxId, Result};

use super::sql::{Word, sql};
use super::{OwnerStore, Tx};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredFolder {
    pub id: FolderId,
    pub mailbox: MailboxId,
    pub key: String,
    pub name: String,
    pub role: FolderRole,
    pub skipped: bool,
    /// Its place in the provider's list.
    pub rank: u64,
    pub epoch: Option<String>,
    /// Everything up to here is in the index.
    pub cursor: Option<String>,
    /// The category whose mail MailTag files here.
    pub category: Option<CategoryId>,
}

impl StoredFolder {
    /// Whether it is read as evidence of whom the owner writes to.
    pub fn is_sent(&self) -> bool {
        self.role == FolderRole::Sent && !self.skipped
    }

    /// Whether its mail is indexed and shown.
    pub fn is_shown(&self) -> bool {
        !self.skipped
            && matches!(self.role, FolderRole::Inbox | FolderRole::Archive | FolderRole::Other | FolderRole::All)
    }
}

impl OwnerStore {
    pub async fn folders(&self, mailbox: MailboxId) -> Result<Vec<StoredFolder>> {
        let query = sql!(
            "SELECT id, key, name, role, skipped, rank, epoch, cursor, category_id FROM folders
             WHERE mailbox_id = ? AND owner_id = ? ORDER BY name",
            mailbox,
            self.owner
        );
        self.db
            .all(query, |row| {
                Ok(StoredFolder {
                    id: row.get()?,
                    mailbox,
                    key: row.get()?,
                    name: row.get()?,
                    role: row.word()?,
                    skipped: row.get()?,
                    rank: row.get()?,
                    epoch: row.maybe()?,
                    cursor: row.maybe()?,
                    category: row.maybe()?,
                })
            })
            .await
    }
}

impl Tx {
    /// Adds the folder, or stores its name and how far it is synced.
    pub async fn save_folder(&self, folder: &StoredFolder) -> Result<()> {
        let save = sql!(
            "INSERT INTO folders (id, owner_id, mailbox_id, key, name, role, skipped, rank, epoch, cursor)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (id) DO UPDATE SET name = excluded.name, epoch = excluded.epoch, cursor = excluded.cursor",
            folder.id,
            self.owner,
            folder.mailbox,
            folder.key,
            folder.name,
            Word(folder.role),
            folder.skipped,
            folder.rank,
            folder.epoch,
            folder.cursor,
        );
        self.db.run(save).await.map(drop)
    }

    pub async fn assign_folder(&self, folder: FolderId, category: CategoryId) -> Result<()> {
        let update =
            sql!("UPDATE folders SET category_id = ? WHERE id = ? AND owner_id = ?", category, folder, self.owner);
        self.db.run(update).await.map(drop)
    }

    pub async fn delete_folder(&self, folder: &StoredFolder) -> Result<()> {
        self.remove_locations(folder, None).await?;
        self.db.run(sql!("DELETE FROM folders WHERE id = ? AND owner_id = ?", folder.id, self.owner)).await.map(drop)
    }
}

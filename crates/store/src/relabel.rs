//! Changes of category, with their history, their training example for the sorter and their write-back.

use mailtag_model::{Actor, Category, CategoryId, EmailId, FolderId, LabelledBy, Relabelling, Result};

use super::examples::labelled_by_any;
use super::row::Row;
use super::sql::{Word, sql};
use super::{OwnerStore, ROWS_PER_STATEMENT, Tx};

impl OwnerStore {
    /// Oldest first.
    pub async fn history(&self, email: EmailId) -> Result<Vec<Relabelling>> {
        let query = sql!(
            "SELECT time, category, actor FROM relabellings WHERE email_id = ? AND owner_id = ? ORDER BY time",
            email,
            self.owner
        );
        self.db.all(query, |row| Ok(Relabelling { time: row.get()?, category: row.get()?, by: row.get()? })).await
    }
}

impl Tx {
    /// Only the owner's changes teach the sorter.
    pub async fn relabel(&self, ids: &[EmailId], category: &Category, actor: Actor<'_>) -> Result<()> {
        let (by, name) = match actor {
            Actor::Owner => (LabelledBy::Owner, "the owner".to_owned()),
            Actor::OwnerInMailProgram => (LabelledBy::Owner, "the owner, in their mail program".to_owned()),
            Actor::Unknown => (LabelledBy::Mailbox, "someone unknown, in the mailbox".to_owned()),
            Actor::Agent(name) => (LabelledBy::Agent, format!("the agent \"{name}\"")),
        };
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            if by != LabelledBy::Owner {
                self.keep_private(ids).await?;
            }
            self.label(ids, category, by, &name).await?;
            if by == LabelledBy::Owner {
                self.teach(ids, category.id, true).await?;
            }
        }
        self.derive_after_labels(ids).await
    }

    /// Takes a folder's mail as the owner's examples of a category, and tells how many emails that is.
    /// A correction says more than a folder, so it stays.
    pub async fn learn_from(&self, folder: FolderId, category: &Category) -> Result<usize> {
        let filed = sql!(
            "SELECT DISTINCT email_id FROM places
             WHERE folder_id = ? AND owner_id = ? AND email_id IS NOT NULL AND ?
             AND NOT EXISTS (SELECT 1 FROM examples WHERE examples.email_id = places.email_id AND is_correction = 1)",
            folder,
            self.owner,
            super::locations::is_live()
        );
        let ids: Vec<EmailId> = self.db.all(filed, Row::get).await?;
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            self.label(ids, category, LabelledBy::Owner, "the owner, by its folder").await?;
            self.teach(ids, category.id, false).await?;
        }
        self.derive_after_labels(&ids).await?;
        Ok(ids.len())
    }

    /// The sorter's new choice, for those of `ids` whose label is still one of `replaceable`'s.
    pub async fn sort_into(&self, ids: &[EmailId], category: CategoryId, replaceable: &[LabelledBy]) -> Result<u64> {
        let open = sql!("SELECT id FROM emails WHERE ? AND ?", self.among(ids), labelled_by_any(replaceable));
        let changed: Vec<EmailId> = self.db.all(open, Row::get).await?;
        self.change_emails(&changed, sql!("category_id = ?, labelled_by = 'sorter'", category)).await?;
        self.queue_labels(self.among(&changed)).await?;
        self.derive_privacy(&changed).await?;
        Ok(changed.len() as u64)
    }

    /// A move into or out of a private category bears on the sender's later mail too.
    async fn derive_after_labels(&self, ids: &[EmailId]) -> Result<()> {
        match self.private_categories().await?.is_empty() {
            true => self.derive_privacy(ids).await,
            false => self.derive_privacy_with_senders(ids).await,
        }
    }

    pub(super) async fn label(&self, ids: &[EmailId], category: &Category, by: LabelledBy, actor: &str) -> Result<()> {
        self.change_emails(ids, sql!("category_id = ?, labelled_by = ?", category.id, Word(by))).await?;
        let record = sql!(
            "INSERT INTO relabellings (email_id, owner_id, time, category, actor)
             SELECT id, owner_id, ?, ?, ? FROM emails WHERE ?",
            self.now(),
            category.name,
            actor,
            self.among(ids)
        );
        self.db.run(record).await?;
        self.queue_labels(self.among(ids)).await
    }
}

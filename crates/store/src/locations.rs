//! Where in the mailbox each email is, and what follows from that.

use mailtag_model::{EmailId, Flags, FolderId, MailboxId, Result};

use super::row::Row;
use super::sql::{List, Sql, sql};
use super::{OwnerStore, ROWS_PER_STATEMENT, StoredFolder, Tx, Written};

/// One key in one folder, and the email that it named at the last listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The folder that has the key.
    pub folder: FolderId,
    /// The provider's name for it there, such as a UID.
    pub key: String,
    /// `None` for mail that is kept out of the index.
    pub email: Option<EmailId>,
    /// A keyed hash of the email's bytes, by which it is known again elsewhere.
    pub fingerprint: i64,
    /// A hash of the email's start and size, which a short read can confirm. Format 1 stored none.
    pub head: Option<i64>,
    /// What the owner's mail program has noted on it there.
    pub flags: Flags,
    /// MailTag's labels that are on it, or that MailTag has set out to put there.
    pub labels: Vec<String>,
}

impl Location {
    /// Whether it is neither a draft nor marked for deletion.
    pub fn is_live(&self) -> bool {
        !self.flags.draft && !self.flags.deleted
    }
}

/// `Location::is_live` in SQL.
pub(super) fn is_live() -> Sql {
    sql!("places.flags < 8")
}

/// Joins `places` to `emails`. The fingerprint leads to the index.
pub(super) fn is_its_location() -> Sql {
    sql!("places.fingerprint = emails.fingerprint AND places.email_id = emails.id")
}

fn bits(flags: Flags) -> u8 {
    let Flags { read, answered, starred, draft, deleted } = flags;
    [read, answered, starred, draft, deleted].into_iter().zip(0..).map(|(set, bit)| u8::from(set) << bit).sum()
}

fn read_location(row: &mut Row) -> Result<Location> {
    let flags = |bits: u8| {
        let [read, answered, starred, draft, deleted] = std::array::from_fn(|bit| bits & (1 << bit) != 0);
        Flags { read, answered, starred, draft, deleted }
    };
    Ok(Location {
        folder: row.get()?,
        key: row.get()?,
        email: row.maybe()?,
        fingerprint: row.get()?,
        head: row.maybe()?,
        flags: flags(row.get()?),
        labels: words(&row.get::<String>()?),
    })
}

pub(super) fn words(text: &str) -> Vec<String> {
    text.split(' ').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

impl OwnerStore {
    async fn locations_where(&self, condition: Sql) -> Result<Vec<Location>> {
        let query = sql!(
            "SELECT folder_id, key, email_id, fingerprint, head, flags, labels FROM places WHERE owner_id = ? AND ?",
            self.owner,
            condition
        );
        self.db.all(query, read_location).await
    }

    /// Those of the folder's `keys` that the index has.
    pub async fn locations_at(&self, folder: FolderId, keys: &[&str]) -> Result<Vec<Location>> {
        self.locations_where(sql!("folder_id = ? AND key IN ?", folder, List(keys))).await
    }

    /// Where these emails are, in the folders that are shown.
    pub async fn locations_of(&self, emails: &[EmailId]) -> Result<Vec<Location>> {
        let fingerprints = sql!("SELECT fingerprint FROM emails WHERE ?", self.among(emails));
        self.locations_where(sql!("fingerprint IN (?) AND email_id IN ?", fingerprints, List(emails))).await
    }

    /// In hidden folders too.
    pub async fn locations_with(&self, fingerprints: &[i64]) -> Result<Vec<Location>> {
        self.locations_where(sql!("fingerprint IN ?", List(fingerprints))).await
    }

    /// How many of the folder's keys the index has.
    pub async fn count_locations(&self, folder: FolderId) -> Result<u64> {
        let ours = sql!("SELECT id FROM folders WHERE id = ? AND owner_id = ?", folder, self.owner);
        self.db.count(sql!("SELECT COUNT(*) FROM places WHERE folder_id = (?)", ours)).await
    }

    /// The next page of a folder's keys.
    pub async fn location_keys(&self, folder: FolderId, after: &str) -> Result<Vec<String>> {
        let query = sql!(
            "SELECT key FROM places WHERE folder_id = ? AND key > ? AND owner_id = ? ORDER BY key LIMIT 5000",
            folder,
            after,
            self.owner
        );
        self.db.all(query, Row::get).await
    }

    /// Those of `fingerprints` that are in a folder which isn't shown.
    pub async fn kept_out(&self, fingerprints: &[i64]) -> Result<Vec<i64>> {
        let query = sql!(
            "SELECT fingerprint FROM places WHERE fingerprint IN ? AND ?",
            List(fingerprints),
            self.in_hidden_folder()
        );
        self.db.all(query, Row::get).await
    }

    fn in_hidden_folder(&self) -> Sql {
        sql!(
            "places.email_id IS NULL AND places.owner_id = ? AND ?
             AND EXISTS (SELECT 1 FROM folders WHERE folders.id = places.folder_id AND role <> 'all')",
            self.owner,
            is_live()
        )
    }

    /// Emails whose locations have changed since they were last settled.
    pub async fn stale_emails(&self, mailbox: MailboxId, most: usize) -> Result<Vec<EmailId>> {
        self.db
            .all(sql!("SELECT id FROM emails WHERE mailbox_id = ? AND stale = 1 LIMIT ?", mailbox, most), Row::get)
            .await
    }
}

impl Tx {
    /// Adds locations, or stores their flags and labels.
    pub async fn save_locations(&self, locations: &[Location]) -> Result<()> {
        let row = |location: &Location| {
            let Location { folder, key, email, fingerprint, head, flags, labels } = location;
            sql!(
                "(?, ?, ?, ?, ?, ?, ?, ?)",
                folder,
                key,
                self.owner,
                email,
                fingerprint,
                head,
                bits(*flags),
                labels.join(" ")
            )
        };
        self.db
            .insert(
                sql!("INSERT INTO places (folder_id, key, owner_id, email_id, fingerprint, head, flags, labels)"),
                locations.iter().map(row).collect(),
                sql!("ON CONFLICT (folder_id, key) DO UPDATE SET head = excluded.head, flags = excluded.flags, labels = excluded.labels"),
            )
            .await
    }

    /// Removes these keys, or all. Their emails stay as they are until `settle_emails`, since each may be
    /// about to turn up in another folder.
    pub async fn remove_locations(&self, folder: &StoredFolder, keys: Option<&[String]>) -> Result<()> {
        self.finish_rereads(folder.id, keys).await?;
        let whole = sql!("folder_id = ? AND owner_id = ?", folder.id, self.owner);
        let parts: Vec<Sql> = match keys {
            Some(keys) => {
                keys.chunks(ROWS_PER_STATEMENT).map(|keys| sql!("? AND key IN ?", whole, List(keys))).collect()
            }
            None => vec![whole],
        };
        for part in parts {
            if folder.is_shown() {
                self.mark_stale(sql!("id IN (SELECT email_id FROM places WHERE ?)", part)).await?;
            } else {
                self.release_kept_out(folder, sql!("SELECT fingerprint FROM places WHERE ?", part)).await?;
            }
            self.db.run(sql!("DELETE FROM places WHERE ?", part)).await?;
        }
        Ok(())
    }

    /// Mail that leaves a hidden folder may now be shown through an all-mail folder, which must list it again.
    async fn release_kept_out(&self, left: &StoredFolder, fingerprints: Sql) -> Result<()> {
        self.mark_stale(sql!("mailbox_id = ? AND fingerprint IN (?)", left.mailbox, fingerprints)).await?;
        let all_mail = sql!("SELECT id FROM folders WHERE mailbox_id = ? AND role = 'all'", left.mailbox);
        let forget = sql!(
            "DELETE FROM places WHERE email_id IS NULL AND fingerprint IN (?) AND folder_id IN (?)",
            fingerprints,
            all_mail
        );
        if left.skipped && self.db.run(forget).await? > 0 {
            self.db.run(sql!("UPDATE folders SET cursor = NULL WHERE id IN (?)", all_mail)).await?;
        }
        Ok(())
    }

    /// Call it for locations that are new or changed, unless their email is new too.
    pub async fn locations_changed(&self, mailbox: MailboxId, locations: &[Location]) -> Result<()> {
        for locations in locations.chunks(ROWS_PER_STATEMENT) {
            let fingerprints: Vec<i64> = locations.iter().map(|location| location.fingerprint).collect();
            self.mark_stale(sql!("mailbox_id = ? AND fingerprint IN ?", mailbox, List(&fingerprints))).await?;
        }
        Ok(())
    }

    /// Replaces fingerprints that format 1 made, each given with the one that the same bytes have now.
    pub async fn upgrade_fingerprints(&self, mailbox: MailboxId, old_and_new: &[(i64, i64)]) -> Result<()> {
        for pairs in old_and_new.chunks(ROWS_PER_STATEMENT) {
            let old: Vec<i64> = pairs.iter().map(|(old, _)| *old).collect();
            let query = sql!(
                "SELECT fingerprint FROM emails WHERE mailbox_id = ? AND fingerprint IN ?
                 UNION SELECT fingerprint FROM places WHERE fingerprint IN ?",
                mailbox,
                List(&old),
                List(&old)
            );
            let stored: Vec<i64> = self.db.all(query, Row::get).await?;
            for (old, new) in pairs.iter().filter(|(old, _)| stored.contains(old)) {
                let change =
                    sql!("SET fingerprint = ? WHERE fingerprint = ? AND owner_id + 0 = ?", new, old, self.owner);
                self.db.run(sql!("UPDATE emails ? AND mailbox_id = ?", change, mailbox)).await?;
                self.db.run(sql!("UPDATE places ?", change)).await?;
            }
        }
        Ok(())
    }

    async fn mark_stale(&self, emails: Sql) -> Result<()> {
        self.db.run(sql!("UPDATE emails SET stale = 1 WHERE ?", emails)).await.map(drop)
    }

    /// Works out from their locations whether these emails are shown, read, answered, starred and in the inbox.
    /// An all-mail folder shows an email only if no hidden folder holds it too.
    pub async fn settle_emails(&self, mailbox: MailboxId, ids: &[EmailId]) -> Result<()> {
        let live = sql!(
            "FROM places JOIN folders ON folders.id = places.folder_id WHERE ? AND ?",
            is_its_location(),
            is_live()
        );
        let flag = |bit: i64| sql!("COALESCE((SELECT MAX(places.flags & ?) / ? ?), 0)", bit, bit, live);
        let answered = sql!(
            "SELECT root_hash, date FROM emails WHERE ? AND root_hash IS NOT NULL AND is_answered < ?",
            self.among(ids),
            flag(2)
        );
        let threads = self.db.all(answered, |row| Ok(Written::in_thread(row.get()?, row.get()?))).await?;
        self.note_answered(mailbox, &threads).await?;
        // A suggestion is withdrawn at once, and made again when the email is assessed.
        let set = sql!(
            "stale = 0, track = NULL, is_read = ?, is_answered = ?, is_starred = ?,
                 in_inbox = CASE WHEN EXISTS (SELECT 1 ? AND role = 'inbox') THEN 1 ELSE 0 END,
                 gone_at = CASE
                     WHEN EXISTS (SELECT 1 ? AND role <> 'all') THEN NULL
                     WHEN EXISTS (SELECT 1 ?)
                         AND NOT EXISTS (SELECT 1 FROM places WHERE places.fingerprint = emails.fingerprint AND ?)
                         THEN NULL
                     ELSE COALESCE(gone_at, ?) END",
            flag(1),
            flag(2),
            flag(4),
            live,
            live,
            live,
            self.in_hidden_folder(),
            self.now()
        );
        self.change_emails(ids, set).await
    }
}

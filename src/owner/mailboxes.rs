use serde::{Deserialize, Serialize};

use super::{Command, Owner};
use crate::model::{
    Condition, Error, FolderRole, LabelWith, Mailbox, MailboxId, MailboxOptions, MailboxState, Named, Result, Secret,
    Source, Trust,
};
use crate::provider::Folder;
use crate::store::{StoredFolder, SyncStatus};
use crate::sync::{Progress, Synced, find_folder, is_skipped};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MailboxRecord {
    pub name: String,
    pub kind: String,
    /// The account or path.
    pub location: String,
    pub state: MailboxState,
    pub scan_complete: bool,
    pub emails: u64,
    pub label_with: LabelWith,
    pub skip_folders: Vec<String>,
    #[serde(flatten)]
    pub status: SyncStatus,
}

impl Owner {
    async fn mailbox_record(&self, mailbox: &Mailbox) -> Result<MailboxRecord> {
        Ok(MailboxRecord {
            name: mailbox.name.clone(),
            kind: mailbox.source.kind().into(),
            location: match &mailbox.source {
                Source::Imap(account) => format!("{} at {}:{}", account.user, account.host, account.port),
                Source::Maildir { path } | Source::Mbox { path } => path.display().to_string(),
            },
            state: mailbox.state,
            scan_complete: mailbox.scan_complete,
            emails: self.store.count_emails(&Condition::Mailbox(vec![mailbox.id])).await?,
            label_with: mailbox.options.label_with,
            skip_folders: mailbox.options.skip_folders.clone(),
            status: self.store.sync_status(mailbox.id).await?,
        })
    }

    /// Of all mailboxes.
    pub async fn shown_folders(&self) -> Result<Vec<StoredFolder>> {
        let mut all = Vec::new();
        for mailbox in &self.catalog().await?.mailboxes {
            all.extend(self.store.folders(mailbox.id).await?.into_iter().filter(StoredFolder::is_shown));
        }
        Ok(all)
    }

    async fn find_mailbox(&self, name: &str) -> Result<Mailbox> {
        Mailbox::find(&self.catalog().await?.mailboxes, name).cloned()
    }

    /// Signs in at once, so that nothing is stored that doesn't work.
    async fn sign_in(&self, mailbox: &mut Mailbox, secret: Option<&Secret>) -> Result<Vec<Folder>> {
        if let Some(secret) = secret {
            mailbox.sealed_secret = Some(self.engine.seal_mailbox_secret(mailbox.id, secret).await?);
        }
        mailbox.state = MailboxState::Connected;
        self.engine.connect(mailbox).await?.folders().await
    }
}

#[derive(Serialize, Deserialize)]
pub struct ListMailboxes;

impl Command for ListMailboxes {
    type Output = Vec<MailboxRecord>;

    async fn run(self, owner: &Owner) -> Result<Vec<MailboxRecord>> {
        let mut records = Vec::new();
        for mailbox in &owner.catalog().await?.mailboxes {
            records.push(owner.mailbox_record(mailbox).await?);
        }
        Ok(records)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
pub struct FolderChoices {
    /// Keep this folder and its subfolders out of the index
    #[arg(long = "skip-folder", value_name = "FOLDER", num_args = 1..)]
    pub skip_folders: Vec<String>,
    /// How categories show in your mail program [default: keywords]
    #[arg(long, value_name = "HOW", ignore_case = true)]
    pub label_with: Option<LabelWith>,
    /// The trash folder, if MailTag can't tell which it is
    #[arg(long, value_name = "FOLDER")]
    pub trash_folder: Option<String>,
    /// The junk folder, likewise
    #[arg(long, value_name = "FOLDER")]
    pub junk_folder: Option<String>,
    /// The folder of sent mail, likewise
    #[arg(long, value_name = "FOLDER")]
    pub sent_folder: Option<String>,
    /// The archive folder, likewise
    #[arg(long, value_name = "FOLDER")]
    pub archive_folder: Option<String>,
}

impl FolderChoices {
    /// A misspelt folder is refused: passing over it would index mail that the owner meant to keep out.
    fn apply(&self, mailbox: &mut Mailbox, folders: &[Folder]) -> Result<()> {
        let mut names: Vec<(&str, &str)> =
            folders.iter().map(|folder| (folder.name.as_str(), folder.key.as_str())).collect();
        // A parent may hold only other folders, and so not be listed itself.
        let parents =
            folders.iter().flat_map(|folder| folder.name.match_indices('/').map(|(end, _)| &folder.name[..end]));
        names.extend(parents.map(|parent| (parent, parent)));
        let options = &mut mailbox.options;
        for typed in &self.skip_folders {
            let name = find_folder(&names, typed)?;
            if !is_skipped(name, options) {
                options.skip_folders.push(name.to_owned());
            }
        }
        let roles = [
            (FolderRole::Trash, &self.trash_folder),
            (FolderRole::Junk, &self.junk_folder),
            (FolderRole::Sent, &self.sent_folder),
            (FolderRole::Archive, &self.archive_folder),
        ];
        for (role, typed) in roles.into_iter().filter_map(|(role, typed)| Some((role, typed.as_ref()?))) {
            options.roles.retain(|(named, _)| *named != role);
            options.roles.push((role, find_folder(&names, typed)?.to_owned()));
        }
        options.label_with = match (self.label_with, mailbox.source.is_writable()) {
            (choice, true) => choice.unwrap_or(options.label_with),
            (None | Some(LabelWith::None), false) => LabelWith::None,
            (Some(_), false) => {
                return Err(Error::invalid("This kind of mailbox is read-only, so it can't be labelled."));
            }
        };
        Ok(())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AddedMailbox {
    #[serde(flatten)]
    pub mailbox: MailboxRecord,
    /// False if the owner has to say which folder is the trash, so that its mail isn't shown.
    pub trash_is_known: bool,
}

pub struct AddMailbox {
    pub name: String,
    pub source: Source,
    pub secret: Option<Secret>,
    pub choices: FolderChoices,
}

impl Command for AddMailbox {
    type Output = AddedMailbox;

    async fn run(self, owner: &Owner) -> Result<AddedMailbox> {
        let id = MailboxId::random();
        let mut mailbox = Mailbox {
            id,
            name: Mailbox::free_name(&owner.catalog().await?.mailboxes, id, &self.name)?,
            source: self.source,
            sealed_secret: None,
            options: MailboxOptions::default(),
            state: MailboxState::Connected,
            scan_complete: false,
        };
        let folders = owner.sign_in(&mut mailbox, self.secret.as_ref()).await?;
        self.choices.apply(&mut mailbox, &folders)?;
        // Indexing needs the secret key even where there is no password, so its absence is reported now.
        owner.engine.hash_keys(&owner.store).await?;

        let tx = owner.store.begin().await?;
        Mailbox::free_name(&tx.catalog().await?.mailboxes, id, &mailbox.name)?;
        tx.save_mailbox(&mailbox).await?;
        tx.commit().await?;
        let could_be_trash = |folder: &Folder| folder.role == FolderRole::Other;
        let trash_is_known = self.choices.trash_folder.is_some()
            || folders.iter().any(|folder| folder.role == FolderRole::Trash)
            || !folders.iter().any(could_be_trash);
        Ok(AddedMailbox { mailbox: owner.mailbox_record(&mailbox).await?, trash_is_known })
    }
}

#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct UpdateMailbox {
    pub name: String,
    /// Rename it
    #[arg(long, value_name = "NAME")]
    pub new_name: Option<String>,
    /// Index a folder that was skipped
    #[arg(long = "include-folder", value_name = "FOLDER")]
    pub include_folders: Vec<String>,
    #[command(flatten)]
    pub choices: FolderChoices,
}

impl Command for UpdateMailbox {
    type Output = MailboxRecord;

    async fn run(self, owner: &Owner) -> Result<MailboxRecord> {
        let tx = owner.store.begin().await?;
        let catalog = tx.catalog().await?;
        let before = Mailbox::find(&catalog.mailboxes, &self.name)?;
        let mut mailbox = before.clone();
        if let Some(name) = &self.new_name {
            mailbox.name = Mailbox::free_name(&catalog.mailboxes, mailbox.id, name)?;
        }
        let skipped: Vec<(&str, &str)> = before.options.skip_folders.iter().map(|name| (name.as_str(), "")).collect();
        for typed in &self.include_folders {
            let name = find_folder(&skipped, typed)?;
            mailbox.options.skip_folders.retain(|skipped| skipped != name);
        }
        let stored = tx.folders(mailbox.id).await?;
        let listed = stored.iter().map(|folder| Folder {
            key: folder.key.clone(),
            name: folder.name.clone(),
            role: folder.role,
        });
        self.choices.apply(&mut mailbox, &listed.collect::<Vec<_>>())?;
        tx.save_mailbox(&mailbox).await?;

        let newly_skipped: Vec<_> =
            stored.iter().filter(|folder| !folder.skipped && is_skipped(&folder.name, &mailbox.options)).collect();
        for folder in &newly_skipped {
            tx.delete_folder(folder).await?;
            tx.erase_placeless(mailbox.id).await?;
        }
        if mailbox.options.label_with != before.options.label_with {
            tx.queue_labels_of_mailbox(mailbox.id).await?;
        }
        tx.commit().await?;
        if !newly_skipped.is_empty() {
            owner.store.scrub().await?;
        }
        owner.mailbox_record(&mailbox).await
    }
}

pub struct Reconnect {
    pub name: String,
    /// Without one, the stored password is tried again.
    pub secret: Option<Secret>,
    /// For a server whose certificate has changed.
    pub trust: Option<Trust>,
}

impl Command for Reconnect {
    type Output = MailboxRecord;

    async fn run(self, owner: &Owner) -> Result<MailboxRecord> {
        let mut mailbox = owner.find_mailbox(&self.name).await?;
        if let (Source::Imap(account), Some(trust)) = (&mut mailbox.source, self.trust) {
            account.trust = trust;
        }
        owner.sign_in(&mut mailbox, self.secret.as_ref()).await?;
        let tx = owner.store.begin().await?;
        let catalog = tx.catalog().await?;
        let now = Mailbox::by_id(&catalog.mailboxes, mailbox.id)
            .ok_or_else(|| Error::not_found("The mailbox has been removed."))?;
        let mailbox = Mailbox { name: now.name.clone(), options: now.options.clone(), ..mailbox };
        tx.save_mailbox(&mailbox).await?;
        tx.commit().await?;
        owner.mailbox_record(&mailbox).await
    }
}

#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct RemoveMailbox {
    pub name: String,
}

impl Command for RemoveMailbox {
    type Output = MailboxRecord;

    async fn run(self, owner: &Owner) -> Result<MailboxRecord> {
        let mailbox = owner.find_mailbox(&self.name).await?;
        let record = owner.mailbox_record(&mailbox).await?;
        let tx = owner.store.begin().await?;
        tx.delete_mailbox(mailbox.id).await?;
        tx.commit().await?;
        owner.store.scrub().await?;
        Ok(record)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SyncedMailbox {
    #[serde(flatten)]
    pub mailbox: MailboxRecord,
    #[serde(flatten)]
    pub synced: Synced,
}

#[derive(Serialize, Deserialize)]
pub struct SyncMailbox {
    pub name: String,
    #[serde(skip)]
    pub progress: Option<Progress>,
}

impl Command for SyncMailbox {
    type Output = SyncedMailbox;

    async fn run(self, owner: &Owner) -> Result<SyncedMailbox> {
        let mailbox = owner.find_mailbox(&self.name).await?;
        let synced = owner.engine.sync(&owner.store, mailbox.id, self.progress).await?;
        owner.engine.deliver_webhooks().await?;
        Ok(SyncedMailbox { mailbox: owner.mailbox_record(&owner.find_mailbox(&self.name).await?).await?, synced })
    }
}

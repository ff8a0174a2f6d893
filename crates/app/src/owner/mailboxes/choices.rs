//! The owner's choices for a mailbox: its name, which folders are read, and how categories show in it.

use async_trait::async_trait;
use mailtag_model::{Error, FolderRole, LabelWith, Mailbox, Named, Result, Source};
use mailtag_provider::Folder;
use serde::{Deserialize, Serialize};

use super::MailboxRecord;
use crate::owner::{Command, Owner};
use crate::sync::{find_folder, is_skipped};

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
    pub(super) fn apply(&self, mailbox: &mut Mailbox, folders: &[Folder]) -> Result<()> {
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

#[async_trait]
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
            if matches!(mailbox.source, Source::Gmail { .. }) {
                tx.unlocate_emails_in(folder).await?;
            }
            tx.delete_folder(folder).await?;
            tx.erase_unlocated(mailbox.id).await?;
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

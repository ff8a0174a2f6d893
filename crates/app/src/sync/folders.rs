//! Keeps the stored list of folders in step with the provider's.

use std::collections::HashMap;

use mailtag_model::{Category, Error, FolderId, FolderRole, Mailbox, MailboxOptions, Named, Result, fold};
use mailtag_provider::Folder;
use mailtag_store::{OwnerStore, StoredFolder};

/// With `--label-with folders`, categories are the folders inside this one.
pub const PARENT_FOLDER: &str = "MailTag";

/// The part of the folder's name below MailTag's own folder.
pub fn name_in_ours(folder: &StoredFolder) -> Option<&str> {
    let (parent, name) = folder.name.split_once('/')?;
    (parent.eq_ignore_ascii_case(PARENT_FOLDER) && folder.role == FolderRole::Other).then_some(name)
}

fn is_within(name: &str, parent: &str) -> bool {
    fold(name).strip_prefix(&fold(parent)).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn is_skipped(folder_name: &str, options: &MailboxOptions) -> bool {
    options.skip_folders.iter().any(|skipped| is_within(folder_name, skipped))
}

/// The name of the folder that the owner means: by its whole name, as the server spells it, or by its last level.
pub fn find_folder<'a>(names_and_keys: &[(&'a str, &str)], typed: &str) -> Result<&'a str> {
    let levels = |name: &str| fold(name).replace('.', "/").trim_matches('/').to_owned();
    let wanted = levels(typed);
    type Test<'t> = &'t dyn Fn(&str, &str) -> bool;
    let tests: [Test; 3] = [
        &|name, _| fold(name) == fold(typed),
        &|name, key| levels(name) == wanted || levels(key) == wanted,
        &|name, _| levels(name).ends_with(&format!("/{wanted}")),
    ];
    for test in tests {
        let mut found = names_and_keys.iter().filter(|(name, key)| test(name, key)).map(|(name, _)| *name);
        if let Some(first) = found.next()
            && found.all(|other| other == first)
        {
            return Ok(first);
        }
    }
    let some: Vec<&str> = names_and_keys.iter().take(50).map(|(name, _)| *name).collect();
    Err(Error::not_found(format!("No single folder is called \"{typed}\"."))
        .remedy(format!("Use one of: {}.", some.join(", "))))
}

pub fn as_stored(folder: Folder, mailbox: &Mailbox) -> StoredFolder {
    let named = mailbox.options.roles.iter().find(|(_, name)| is_within(&folder.name, name));
    StoredFolder {
        id: FolderId::random(),
        mailbox: mailbox.id,
        role: named.map_or(folder.role, |(role, _)| *role),
        skipped: is_skipped(&folder.name, &mailbox.options),
        key: folder.key,
        name: folder.name,
        rank: 0,
        epoch: None,
        cursor: None,
        category: None,
    }
}

/// A folder whose role changed counts as a new one.
pub async fn reconcile(store: &OwnerStore, mailbox: &Mailbox, listed: Vec<Folder>) -> Result<Vec<StoredFolder>> {
    let stored = store.folders(mailbox.id).await?;
    let mut new: HashMap<String, StoredFolder> = listed
        .into_iter()
        .zip(0..)
        .map(|(folder, rank)| (folder.key.clone(), StoredFolder { rank, ..as_stored(folder, mailbox) }))
        .collect();
    let mut gone = Vec::new();
    for folder in &stored {
        match new.get(&folder.key) {
            Some(now) if (now.role, now.skipped) == (folder.role, folder.skipped) => drop(new.remove(&folder.key)),
            _ => gone.push(folder),
        }
    }
    if new.is_empty() && gone.is_empty() {
        return Ok(stored);
    }
    let tx = store.begin().await?;
    let catalog = tx.catalog().await?;
    for folder in gone {
        tx.delete_folder(folder).await?;
    }
    for folder in new.values() {
        tx.save_folder(folder).await?;
        if let Some(Ok(category)) = name_in_ours(folder).map(|name| Category::find(&catalog.categories, name)) {
            tx.assign_folder(folder.id, category.id).await?;
        }
    }
    tx.commit().await?;
    store.folders(mailbox.id).await
}

//! Follows a folder through a rename, so that it keeps its role and stays skipped.
//!
//! Most providers show a rename only as one folder gone and another new. The two are paired by the provider's
//! identity for the folder. If a hidden folder is gone and can't be paired, any new folder may be it, and is held.

use std::collections::{HashMap, HashSet};

use mailtag_model::{FolderRole, MailboxOptions, Result};
use mailtag_provider::Folder;
use mailtag_store::StoredFolder;

use super::connection::Connection;
use super::context::Context;
use super::folders::{is_within, role_of};

/// What became of the folders that are worth following.
pub struct Renames<'a> {
    /// Each with the listed folder that it now is.
    pub pairs: Vec<(&'a StoredFolder, &'a Folder)>,
    /// The owner's choices, under the new names.
    pub options: MailboxOptions,
}

/// Whether the folder has a role or is skipped, and not just for being inside another with that role.
pub fn is_followed(folder: &StoredFolder, roles: &HashMap<&str, FolderRole>) -> bool {
    let inherits = folder.name.rsplit_once('/').is_some_and(|(parent, _)| roles.get(parent) == Some(&folder.role));
    folder.skipped || !(inherits || matches!(folder.role, FolderRole::Inbox | FolderRole::Other | FolderRole::All))
}

/// Each folder's role, by name.
pub fn roles_by_name(folders: &[StoredFolder]) -> HashMap<&str, FolderRole> {
    folders.iter().map(|folder| (folder.name.as_str(), folder.role)).collect()
}

pub async fn find_renames<'a>(
    context: &Context,
    connection: &mut Connection,
    stored: &'a [StoredFolder],
    listed: &'a [Folder],
) -> Result<Renames<'a>> {
    let by_key: HashMap<&str, &Folder> = listed.iter().map(|folder| (folder.key.as_str(), folder)).collect();
    let known: HashSet<&str> = stored.iter().map(|folder| folder.key.as_str()).collect();
    let new: Vec<&Folder> = listed.iter().filter(|folder| !known.contains(folder.key.as_str())).collect();
    let roles = roles_by_name(stored);
    let has_vanished = |folder: &StoredFolder| !folder.is_missing && !by_key.contains_key(folder.key.as_str());
    let followed: Vec<&StoredFolder> = stored.iter().filter(|folder| is_followed(folder, &roles)).collect();
    let is_eventful = !new.is_empty() || followed.iter().any(|folder| has_vanished(folder));

    let (mut pairs, mut sought) = (Vec::new(), Vec::new());
    for old in followed {
        let identity = old.identity.as_deref().filter(|identity| !identity.is_empty());
        match by_key.get(old.key.as_str()) {
            Some(now) if now.name != old.name => pairs.push((old, *now)),
            // Another folder may have taken its name.
            Some(_) if !new.is_empty() && identity.is_some() => {
                let now = connection.status(context, &old.key).await?.identity;
                sought.extend((now.as_deref() != identity).then_some(old));
            }
            None if is_eventful => sought.push(old),
            _ => {}
        }
    }
    let mut bearers: HashMap<String, Vec<&Folder>> = HashMap::new();
    if sought.iter().any(|old| old.identity.as_ref().is_some_and(|identity| !identity.is_empty())) {
        for folder in listed {
            let identity = connection.status(context, &folder.key).await?.identity;
            identity.into_iter().for_each(|identity| bearers.entry(identity).or_default().push(folder));
        }
    }
    let mut is_in_doubt = false;
    for old in &sought {
        let is_unique = sought.iter().filter(|other| other.identity == old.identity).count() == 1;
        match old.identity.as_ref().and_then(|identity| bearers.get(identity)).map(Vec::as_slice) {
            Some([now]) if is_unique && now.role != FolderRole::Inbox => pairs.push((*old, *now)),
            _ => is_in_doubt |= !old.is_shown(),
        }
    }

    pairs.sort_by_key(|(old, _)| old.name.len());
    let mut options = context.mailbox.options.clone();
    pairs.iter().for_each(|(old, now)| carry_over(&mut options, old, now, listed));
    for folder in new.iter().filter(|_| is_in_doubt) {
        let is_paired = pairs.iter().any(|(_, now)| now.key == folder.key);
        if !is_paired
            && role_of(folder, &options).is_shown()
            && folder.role != FolderRole::Inbox
            && !super::is_skipped(&folder.name, &options)
        {
            options.held_folders.push(folder.name.clone());
        }
    }
    let is_listed = |name: &String| listed.iter().any(|folder| is_within(&folder.name, name));
    options.held_folders.retain(is_listed);
    Ok(Renames { pairs, options })
}

/// An old name stays skipped too, since an owner who makes that folder anew means it for the same mail.
fn carry_over(options: &mut MailboxOptions, old: &StoredFolder, now: &Folder, listed: &[Folder]) {
    // The owner may have named a parent that holds only folders, and so is not listed itself.
    let renamed = |name: &str| {
        let below = old.name.get(name.len()..).filter(|_| is_within(&old.name, name))?;
        let is_gone = below.is_empty() || !listed.iter().any(|folder| is_within(&folder.name, name));
        now.name.strip_suffix(below).filter(|new| is_gone && !new.is_empty()).map(str::to_owned)
    };
    for names in [&mut options.skip_folders, &mut options.held_folders] {
        let covers = |name: &str| names.iter().any(|kept_out| is_within(name, kept_out));
        if covers(&old.name) && !covers(&now.name) {
            names.push(names.iter().find_map(|name| renamed(name)).unwrap_or_else(|| now.name.clone()));
        }
    }
    for (_, name) in options.roles.iter_mut().filter(|(role, _)| *role == old.role) {
        *name = renamed(name).unwrap_or_else(|| name.clone());
    }
    // Its role went by its old name.
    let has_role = !matches!(old.role, FolderRole::Inbox | FolderRole::Other | FolderRole::All);
    let role = role_of(now, options);
    if has_role && role != old.role && (role == FolderRole::Other || role.is_shown() && !old.role.is_shown()) {
        options.roles.insert(0, (old.role, now.name.clone()));
    }
}

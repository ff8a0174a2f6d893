//! Apple Mail's own store, in which a folder is a directory `Name.mbox` with `.emlx` files at some depth in it.

use std::path::Path;

use mailtag_model::{FolderRole, Result};

use super::emlx;
use crate::disk::{self, MAX_DEPTH};
use crate::names;

pub fn is_bundle(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ["mbox", "imapmbox"].contains(&ending.to_lowercase().as_str()))
}

/// The paths of a folder's emails within it, oldest first, without those of its subfolders.
pub fn message_files(bundle: &Path) -> Result<Vec<String>> {
    let mut found = Vec::new();
    collect(bundle, "", 0, &mut found)?;
    let number = |key: &str| key.rsplit('/').next()?.split('.').next()?.parse::<u64>().ok();
    found.sort_by_cached_key(|key| (number(key), key.clone()));
    Ok(found)
}

fn collect(directory: &Path, prefix: &str, depth: usize, found: &mut Vec<String>) -> Result<()> {
    for (name, entry) in disk::visible_entries(directory)? {
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(emlx::is_emlx(&name).then(|| format!("{prefix}{name}")));
        } else if !is_bundle(&name) && name != "Attachments" && depth < MAX_DEPTH {
            collect(&entry.path(), &format!("{prefix}{name}/"), depth + 1, found)?;
        }
    }
    Ok(())
}

/// The role of a folder that lies below an account's directory, where its name would otherwise not count.
pub fn role(path: &[String], levels: &[String]) -> Option<FolderRole> {
    let top = path.iter().position(|name| is_bundle(name)).filter(|top| *top > 0)?;
    let role_at = |end| names::role_by_name(&levels[top..end]).map(|(role, _)| role);
    let inherited = (top + 1..levels.len()).filter_map(role_at);
    let mut inherited = inherited.filter(|role| matches!(role, FolderRole::Trash | FolderRole::Junk));
    // Several accounts have an inbox each, and only one folder may be called that.
    role_at(levels.len()).or_else(|| inherited.next()).filter(|role| *role != FolderRole::Inbox)
}

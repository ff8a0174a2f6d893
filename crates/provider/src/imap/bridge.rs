//! Proton Mail Bridge's fixed tree, in which the owner's folders lie under `Folders` and labels under `Labels`.

use mailtag_model::FolderRole;

use crate::names::{self, Listed, OWN_FOLDER};

pub const FOLDERS: &str = "Folders";
const LABELS: &str = "Labels";
const STARRED: &str = "Starred";
/// The top folders of Bridge's that have no role by their names.
const TOP_NAMES: [&str; 6] = [FOLDERS, LABELS, STARRED, "Scheduled", "Snoozed", "Outbox"];

/// Whether both roots are there, hold no mail themselves, and have no folder of the owner's beside them.
pub fn is_its_tree(listed: &[Listed]) -> bool {
    let is_root = |name: &str| {
        let mut below = listed.iter().filter(|folder| folder.levels[0] == name).peekable();
        below.peek().is_some() && below.all(|folder| folder.levels.len() > 1 || folder.key.is_none())
    };
    let is_fixed = |folder: &Listed| {
        TOP_NAMES.contains(&folder.levels[0].as_str())
            || folder.levels.len() == 1 && (folder.role.is_some() || names::role_by_name(&folder.levels).is_some())
    };
    is_root(FOLDERS) && is_root(LABELS) && listed.iter().all(is_fixed)
}

/// Gives the labels and Starred the role of folders whose mail also lies elsewhere, and returns their keys.
pub fn mark_views(listed: &mut [Listed]) -> Vec<String> {
    let views = listed.iter_mut().filter(|folder| [LABELS, STARRED].contains(&folder.levels[0].as_str()));
    let mark = |folder: &mut Listed| {
        folder.role = Some(FolderRole::All);
        folder.key.clone()
    };
    views.filter_map(mark).collect()
}

/// Names `Folders/MailTag/X` as `MailTag/X`, by which sync knows its own folders.
pub fn lift_own_folders(listed: &mut [Listed]) {
    if listed.iter().any(|folder| folder.levels[0] == OWN_FOLDER) {
        return;
    }
    for folder in listed {
        if matches!(&folder.levels[..], [root, own, ..] if root == FOLDERS && own == OWN_FOLDER) {
            folder.levels.remove(0);
        }
    }
}

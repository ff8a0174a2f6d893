//! Finds a Maildir's folders, and makes new ones in the same style.

use std::path::Path;
use std::{fs, io};

use mailtag_model::{Error, FolderRole, Result};
use mailtag_platform::config::platform::private_folders;

use crate::disk::{self, MAX_DEPTH, failed};
use crate::names::{self, Listed, not_allowed};
use crate::{Folder, quirks};

const PARTS: [&str; 3] = ["tmp", "new", "cur"];
/// What is left in a folder that has lost its `cur` and `new`.
const FOLDER_SIGNS: [&str; 6] = ["cur", "new", "tmp", "maildirfolder", "dovecot-uidlist", ".uidvalidity"];
const ROOT_KEY: &str = ".";
const MAX_NAME_BYTES: usize = 255;

/// Where the folder `Work/2027` lies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// `.Work.2027`
    PlusPlus,
    /// `Work/2027`
    Verbatim,
    /// `Work/.2027`
    Legacy,
    /// `Work.2027`
    Flat,
}

impl Layout {
    fn of(paths: &[Vec<String>]) -> Self {
        let tops: Vec<&str> = paths.iter().filter_map(|path| path.first()).map(String::as_str).collect();
        // A dot alone proves nothing: `example.com` is one level.
        let is_parent = |name: &str| {
            tops.contains(&name)
                || names::is_inbox(name)
                || quirks::GMAIL_PARENTS.contains(&name)
                || name == names::OWN_FOLDER
        };
        if tops.iter().all(|top| top.starts_with('.') || names::is_inbox(top))
            && (paths.iter().any(Vec::is_empty) || tops.iter().any(|top| top.starts_with('.')))
        {
            Self::PlusPlus
        } else if paths.iter().any(|path| path.iter().skip(1).any(|name| name.starts_with('.'))) {
            Self::Legacy
        } else if paths.iter().all(|path| path.len() < 2)
            && tops.iter().any(|top| top.split_once('.').is_some_and(|(parent, _)| is_parent(parent)))
        {
            Self::Flat
        } else {
            Self::Verbatim
        }
    }

    fn levels(self, path: &[String]) -> Vec<String> {
        match path {
            [] => vec!["INBOX".into()],
            [name] if name.starts_with('.') || self == Self::Flat => {
                name.trim_start_matches('.').split('.').map(names::from_utf7).collect()
            }
            _ => path.iter().map(|name| names::from_utf7(name.trim_start_matches('.'))).collect(),
        }
    }

    /// Other programs keep their own directories in a Maildir too, such as `.notmuch/hooks`.
    fn could_hold_folder(self, path: &[String]) -> bool {
        match (self, path) {
            (Self::PlusPlus, []) => true,
            (Self::PlusPlus, [name]) => name.starts_with('.') || names::is_inbox(name),
            (Self::PlusPlus, _) | (_, []) => false,
            (Self::Legacy, [top, ..]) => !top.starts_with('.'),
            _ => path.iter().all(|name| !name.starts_with('.')),
        }
    }

    fn separators(self) -> &'static [char] {
        if matches!(self, Self::PlusPlus | Self::Flat) { &['.', '\\', ':'] } else { &['\\', ':'] }
    }

    fn key(self, levels: &[String]) -> String {
        match self {
            Self::PlusPlus => format!(".{}", names::to_utf7(&levels.join("."))),
            Self::Verbatim => levels.join("/"),
            Self::Legacy => levels.join("/."),
            Self::Flat => levels.join("."),
        }
    }
}

pub struct Tree {
    pub folders: Vec<Folder>,
    layout: Layout,
}

impl Tree {
    pub fn scan(root: &Path) -> Result<Self> {
        let mut found = Found::default();
        walk(root, &mut Vec::new(), &mut found)?;
        let Found { sound: mut paths, broken } = found;
        if paths.is_empty() {
            return Err(Error::provider(format!(
                "{} is not a Maildir: nothing in it has cur or new.",
                disk::shown(root)
            )));
        }
        let layout = Layout::of(&paths);
        paths.extend(broken.into_iter().filter(|path| layout.could_hold_folder(path)));
        let listed = |path: &Vec<String>| {
            let key = if path.is_empty() { ROOT_KEY.into() } else { path.join("/") };
            Listed { key: Some(key), levels: layout.levels(path), role: path.is_empty().then_some(FolderRole::Inbox) }
        };
        Ok(Self { folders: names::with_roles(paths.iter().map(listed).collect()), layout })
    }
}

/// Paths below the root.
#[derive(Default)]
struct Found {
    sound: Vec<Vec<String>>,
    /// Directories that may be folders whose mail is out of reach. They are listed, so that they don't pass for deleted.
    broken: Vec<Vec<String>>,
}

/// Collects the folders at or under `directory`. Links are not followed: most are a second name for a folder.
fn walk(directory: &Path, path: &mut Vec<String>, found: &mut Found) -> Result<()> {
    let entries = disk::named_entries(directory)?;
    let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
    if directory.join("cur").is_dir() || directory.join("new").is_dir() {
        found.sound.push(path.clone());
    } else if entries.is_empty() || FOLDER_SIGNS.into_iter().any(has) {
        // An empty directory is what a disk that isn't mounted leaves.
        found.broken.push(path.clone());
    }
    // Courier and Dovecot keep directories of their own in a folder.
    let is_servers = |name: &str| name.starts_with("courierimap") || name.starts_with("dovecot") || name == "sieve";
    for (name, entry) in entries {
        let is_directory = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_directory && !PARTS.contains(&name.as_str()) && name != "lost+found" && path.len() < MAX_DEPTH {
            let (before, is_servers) = (found.broken.len(), is_servers(&name));
            path.push(name);
            if walk(&entry.path(), path, found).is_err() {
                found.broken.push(path.clone());
            }
            path.pop();
            if is_servers {
                found.broken.truncate(before);
            }
        }
    }
    Ok(())
}

pub fn ensure_folder(root: &Path, levels: &[&str]) -> Result<Folder> {
    let Tree { folders, layout } = Tree::scan(root)?;
    let levels = names::safe_levels(levels, layout.separators())?;
    let (name, key) = (levels.join("/"), layout.key(&levels));
    let is_it = |folder: &Folder| {
        folder.name == name || folder.key == key || names::is_inbox(&name) && folder.role == FolderRole::Inbox
    };
    // An empty directory of that name is made into the folder.
    let is_vacant = |folder: &Folder| root.join(&folder.key).read_dir().is_ok_and(|mut held| held.next().is_none());
    if let Some(folder) = folders.into_iter().find(is_it).filter(|folder| !is_vacant(folder)) {
        return Ok(folder);
    }
    if levels.iter().any(|level| level.starts_with('.'))
        || key.split('/').any(|name| PARTS.contains(&name.to_lowercase().as_str()))
    {
        return Err(not_allowed("In this Maildir a folder's name can't be cur, new or tmp, or start with a dot."));
    }
    if key.split('/').any(|name| name.len() > MAX_NAME_BYTES) {
        return Err(not_allowed("The folder's name is too long for a Maildir."));
    }
    let directory = disk::inside(root, &key)?;
    if directory.ancestors().take_while(|ancestor| *ancestor != root).any(Path::is_symlink) {
        return Err(not_allowed("A link of that name leads out of the Maildir."));
    }
    create(&directory, layout).map_err(failed("make the folder", &directory))?;
    // On a disk that ignores letter case it may have been there under another spelling.
    let made = Tree::scan(root)?.folders;
    let found = made.iter().find(|folder| folder.key == key);
    let found = found.or_else(|| made.iter().find(|folder| folder.key.to_lowercase() == key.to_lowercase()));
    found.cloned().ok_or_else(|| Error::provider("The new folder is not in the Maildir."))
}

fn create(directory: &Path, layout: Layout) -> io::Result<()> {
    PARTS.iter().try_for_each(|part| private_folders().create(directory.join(part)))?;
    if layout == Layout::PlusPlus { fs::write(directory.join("maildirfolder"), "") } else { Ok(()) }
}

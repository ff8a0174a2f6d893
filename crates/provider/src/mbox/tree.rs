//! Which folders an export has, and where each lies.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use mailtag_model::{Error, FolderRole, Result};

use super::file::MboxFile;
use super::marks::SHELVES;
use super::scan::BOM;
use super::{apple, emlx};
use crate::disk::{self, MAX_DEPTH, failed};
use crate::names::{self, Listed};
use crate::{Folder, quirks};

/// What a folder's key, `KIND:RELATIVE/PATH`, stands for.
pub enum Place {
    /// An mbox, or those of its emails that Gmail's labels give this role.
    File(PathBuf, Option<FolderRole>),
    /// A directory with a file for each email, and how to list those.
    Directory(PathBuf, fn(&Path) -> Result<Vec<String>>),
}

impl Place {
    pub fn of(root: &Path, key: &str) -> Result<Self> {
        let (kind, relative) = key.split_once(':').unwrap_or_default();
        let path = if relative.is_empty() { root.to_owned() } else { disk::inside(root, relative)? };
        match (kind, SHELVES.iter().find(|(_, name)| *name == kind)) {
            ("files", _) => Ok(Self::Directory(path, message_files)),
            ("apple", _) => Ok(Self::Directory(path, apple::message_files)),
            ("mbox", _) => Ok(Self::File(path, None)),
            (_, Some((role, _))) => Ok(Self::File(path, Some(*role))),
            _ => Err(Error::provider("The mailbox has no such folder.")),
        }
    }
}

#[derive(PartialEq, Eq)]
enum Kind {
    Directory,
    Mbox,
    Message,
}

fn extension(path: &Path) -> Option<String> {
    path.extension().map(|extension| extension.to_string_lossy().to_lowercase())
}

fn is_named_mbox(path: &Path) -> bool {
    matches!(extension(path).as_deref(), Some("mbox" | "mbx"))
}

/// What a file that can't be read probably is. It stays listed, so that its mail doesn't pass for deleted.
fn kind_by_name(path: &Path, name: &str) -> Option<Kind> {
    if !is_named_mbox(path) && name.starts_with(|c: char| c.is_ascii_digit()) {
        return Some(Kind::Message);
    }
    (is_named_mbox(path) || extension(path).is_none()).then_some(Kind::Mbox)
}

fn kind_of_file(path: &Path, name: &str) -> Result<Option<Kind>> {
    let extension = extension(path);
    if extension.as_deref() == Some("eml") || emlx::is_emlx(name) {
        return Ok(Some(Kind::Message));
    }
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).map_err(failed("read", path))?;
    let head = head.strip_prefix(BOM).unwrap_or(&head).trim_ascii_start();
    let is_named_mbox = is_named_mbox(path);
    if !head.starts_with(b"From ") {
        return Ok(if looks_like_headers(head) { Some(Kind::Message) } else { is_named_mbox.then_some(Kind::Mbox) });
    }
    // A lone email may keep its From line, and is told from a folder by a name such as `0042` or `note.txt`.
    let mut count = 0;
    if !is_named_mbox && (extension.is_some() || name.starts_with(|c: char| c.is_ascii_digit())) {
        MboxFile::open(path.to_owned())?.scan(u64::MAX, |_| {
            count += 1;
            count < 2
        })?;
    }
    Ok(Some(if count == 1 { Kind::Message } else { Kind::Mbox }))
}

fn looks_like_headers(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head).to_ascii_lowercase();
    let name = |line: &'_ str| line.split_once(':').map(|(name, _)| name.to_owned());
    let is_field = |name: String| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let mut names = head.lines().take_while(|line| !line.is_empty()).filter_map(name);
    head.lines().next().and_then(name).is_some_and(is_field)
        && names
            .any(|name| ["from", "received", "return-path", "message-id", "subject", "delivered-to"].contains(&&*name))
}

/// What a directory holds, sorted by name, without hidden files and those that are no mail.
fn contents(directory: &Path) -> Result<Vec<(String, Kind)>> {
    let mut contents = Vec::new();
    for (name, entry) in disk::visible_entries(directory)? {
        let kind = match entry.path() {
            _ if entry.file_type().is_ok_and(|kind| kind.is_dir()) => (name != "lost+found").then_some(Kind::Directory),
            path if path.is_file() => kind_of_file(&path, &name).unwrap_or_else(|_| kind_by_name(&path, &name)),
            // A link may lead to a disk that is away.
            path if !path.exists() => kind_by_name(&path, &name),
            _ => None,
        };
        contents.extend(kind.map(|kind| (name, kind)));
    }
    Ok(contents)
}

fn message_files(directory: &Path) -> Result<Vec<String>> {
    Ok(contents(directory)?.into_iter().filter(|(_, kind)| *kind == Kind::Message).map(|(name, _)| name).collect())
}

/// Thunderbird keeps subfolders in `Name.sbd`, and Apple Mail a folder in `Name.mbox/mbox`.
fn level(name: &str) -> String {
    let is_ending = |ending: &str| ["mbox", "imapmbox", "mbx", "sbd", "txt"].contains(&ending.to_lowercase().as_str());
    name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(stem, _)| stem).to_owned()
}

fn list_mbox(is_takeout: bool, relative: &str, levels: Vec<String>, found: &mut Vec<Listed>) {
    if is_takeout {
        let parent = if relative.is_empty() { &[] } else { &levels[..] };
        found.extend(SHELVES.map(|(role, name)| Listed {
            key: Some(format!("{name}:{relative}")),
            levels: [parent, &[name.to_owned()]].concat(),
            role: Some(role),
        }));
    }
    found.push(Listed { key: Some(format!("mbox:{relative}")), levels, role: None });
}

/// The name of what the owner pointed at: its own if that has a role, such as `Spam.mbox`, else the inbox.
fn top_levels(root: &Path) -> Vec<String> {
    let name = level(&root.file_name().unwrap_or_default().to_string_lossy());
    let role = quirks::role_of_name(&name).filter(|(role, _)| *role != FolderRole::All);
    vec![if role.is_some() { name } else { "INBOX".into() }]
}

/// Fails only if the root can't be read. Any other folder that can't is listed, and fails when it is opened.
fn walk(root: &Path, path: &[String], found: &mut Vec<Listed>) -> Result<()> {
    let (relative, directory) = (path.join("/"), root.join(path.join("/")));
    let levels: Vec<_> = if path.is_empty() { top_levels(root) } else { path.iter().map(|name| level(name)).collect() };
    let listed = |kind: &str, role| Listed { key: Some(format!("{kind}:{relative}")), levels: levels.clone(), role };
    let is_bundle = directory.file_name().is_some_and(|name| apple::is_bundle(&name.to_string_lossy()));
    let mut contents = match contents(&directory) {
        Err(error) if path.is_empty() => return Err(error),
        Err(_) => {
            found.push(listed(if is_bundle { "apple" } else { "files" }, None));
            return Ok(());
        }
        Ok(contents) => contents,
    };
    let is_export = contents.iter().any(|(name, _)| name == "mbox");
    let has_emlx = || !apple::message_files(&directory).is_ok_and(|files| files.is_empty());
    if is_bundle && !is_export && (directory.join("Info.plist").exists() || has_emlx()) {
        found.push(listed("apple", apple::role(path, &levels)));
        contents.retain(|(name, kind)| *kind == Kind::Directory && apple::is_bundle(name));
    } else if contents.iter().any(|(_, kind)| *kind == Kind::Message) {
        found.push(listed("files", None));
    }
    for (name, kind) in contents {
        let is_bundles_own = name == "mbox";
        let child = [path, &[name]].concat();
        match kind {
            Kind::Directory if path.len() < MAX_DEPTH => walk(root, &child, found)?,
            Kind::Mbox => {
                let levels =
                    if is_bundles_own { levels.clone() } else { child.iter().map(|name| level(name)).collect() };
                let is_takeout = MboxFile::open(root.join(child.join("/"))).and_then(|file| file.is_takeout());
                list_mbox(is_takeout.unwrap_or(false), &child.join("/"), levels, found);
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn folders(root: &Path) -> Result<Vec<Folder>> {
    let mut found = Vec::new();
    if root.is_dir() {
        walk(root, &[], &mut found)?;
    } else {
        list_mbox(MboxFile::open(root.to_owned())?.is_takeout()?, "", top_levels(root), &mut found);
    }
    if found.is_empty() {
        return Err(Error::provider(format!("{} holds no mbox or email files.", disk::shown(root))));
    }
    Ok(names::with_roles(found))
}

//! Which folders an export has, and where each lies.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mailtag_model::{Error, FolderRole, Result};

use super::file::MboxFile;
use super::marks::SHELVES;
use super::scan::BOM;
use crate::disk::{self, MAX_DEPTH, failed};
use crate::names::{self, Listed};
use crate::{Folder, quirks};

/// What a folder's key, `KIND:RELATIVE/PATH`, stands for.
pub enum Place {
    /// An mbox, or those of its emails that Gmail's labels give this role.
    File(PathBuf, Option<FolderRole>),
    Directory(PathBuf),
}

impl Place {
    pub fn of(root: &Path, key: &str) -> Result<Self> {
        let (kind, relative) = key.split_once(':').unwrap_or_default();
        let path = if relative.is_empty() { root.to_owned() } else { disk::inside(root, relative)? };
        match (kind, SHELVES.iter().find(|(_, name)| *name == kind)) {
            ("files", _) => Ok(Self::Directory(path)),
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

fn kind_of_file(path: &Path, name: &str) -> Result<Option<Kind>> {
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    if extension.as_deref() == Some("eml") {
        return Ok(Some(Kind::Message));
    }
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).map_err(failed("read", path))?;
    let head = head.strip_prefix(BOM).unwrap_or(&head).trim_ascii_start();
    let is_named_mbox = matches!(extension.as_deref(), Some("mbox" | "mbx"));
    if !head.starts_with(b"From ") {
        let is_empty_mbox = is_named_mbox && head.is_empty();
        return Ok(if is_empty_mbox { Some(Kind::Mbox) } else { looks_like_headers(head).then_some(Kind::Message) });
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
    let entries = fs::read_dir(directory).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut contents = Vec::new();
    for entry in entries.map_err(failed("read", directory))? {
        let Ok(name) = entry.file_name().into_string() else {
            tracing::warn!("a file whose name is not UTF-8 is left out");
            continue;
        };
        let kind = match entry.path() {
            _ if name.starts_with('.') => None,
            path if path.is_file() => kind_of_file(&path, &name)?,
            _ => entry.file_type().is_ok_and(|kind| kind.is_dir()).then_some(Kind::Directory),
        };
        contents.extend(kind.map(|kind| (name, kind)));
    }
    contents.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(contents)
}

pub fn message_files(directory: &Path) -> Result<Vec<String>> {
    Ok(contents(directory)?.into_iter().filter(|(_, kind)| *kind == Kind::Message).map(|(name, _)| name).collect())
}

/// Thunderbird keeps subfolders in `Name.sbd`, and Apple Mail a folder in `Name.mbox/mbox`.
fn level(name: &str) -> String {
    let is_ending = |ending: &str| ["mbox", "mbx", "sbd", "txt"].contains(&ending.to_lowercase().as_str());
    name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(stem, _)| stem).to_owned()
}

fn list_mbox(path: PathBuf, relative: &str, levels: Vec<String>, found: &mut Vec<Listed>) -> Result<()> {
    if MboxFile::open(path)?.is_takeout()? {
        let parent = if relative.is_empty() { &[] } else { &levels[..] };
        found.extend(SHELVES.map(|(role, name)| Listed {
            key: Some(format!("{name}:{relative}")),
            levels: [parent, &[name.to_owned()]].concat(),
            role: Some(role),
        }));
    }
    found.push(Listed { key: Some(format!("mbox:{relative}")), levels, role: None });
    Ok(())
}

/// The name of what the owner pointed at: its own if that has a role, such as `Spam.mbox`, else the inbox.
fn top_levels(root: &Path) -> Vec<String> {
    let name = level(&root.file_name().unwrap_or_default().to_string_lossy());
    let role = quirks::role_of_name(&name).filter(|(role, _)| *role != FolderRole::All);
    vec![if role.is_some() { name } else { "INBOX".into() }]
}

fn walk(root: &Path, path: &[String], found: &mut Vec<Listed>) -> Result<()> {
    let relative = path.join("/");
    let levels = || if path.is_empty() { top_levels(root) } else { path.iter().map(|name| level(name)).collect() };
    let contents = contents(&root.join(&relative))?;
    if contents.iter().any(|(_, kind)| *kind == Kind::Message) {
        found.push(Listed { key: Some(format!("files:{relative}")), levels: levels(), role: None });
    }
    for (name, kind) in contents {
        let is_apple = name == "mbox";
        let child = [path, &[name]].concat();
        match kind {
            Kind::Directory if path.len() < MAX_DEPTH => walk(root, &child, found)?,
            Kind::Mbox => {
                let levels = if is_apple { levels() } else { child.iter().map(|name| level(name)).collect() };
                list_mbox(root.join(child.join("/")), &child.join("/"), levels, found)?;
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
        list_mbox(root.to_owned(), "", top_levels(root), &mut found)?;
    }
    if found.is_empty() {
        return Err(Error::provider(format!("{} holds no mbox or email files.", disk::shown(root))));
    }
    Ok(names::with_roles(found))
}

//! Lists the owner's own folders, and makes new ones.

use std::collections::HashSet;

use io_imap::types::command::CommandBody;
use io_imap::types::extensions::namespace::Namespace;
use io_imap::types::mailbox::Mailbox;
use io_imap::types::response::{Data, StatusKind};
use mailtag_model::{Code, Error, FolderRole, Result};

use super::open::mailbox;
use super::refusal::Completion;
use super::session::Session;
use super::{bridge, lenient};
use crate::names::{self, Listed};
use crate::{Folder, quirks};

const MAX_FOLDERS: usize = 50_000;

pub struct Tree {
    pub folders: Vec<Folder>,
    /// What the key of each of the owner's folders starts with, such as `INBOX.`.
    prefix: String,
    separator: Option<char>,
    foreign: Option<Vec<String>>,
    is_bridge: bool,
}

/// One line of a LIST reply.
struct Row {
    key: String,
    separator: Option<char>,
    /// In lower case.
    attributes: Vec<String>,
}

impl Row {
    fn of(data: Data<'_>) -> Option<Self> {
        let Data::List { items, delimiter, mailbox } = data else { return None };
        let key = match mailbox {
            Mailbox::Inbox => "INBOX".into(),
            Mailbox::Other(name) => lenient::escape(name.as_ref()),
        };
        let attributes = items.iter().map(|item| item.to_string().to_ascii_lowercase()).collect();
        Some(Self { key, separator: delimiter.map(|delimiter| delimiter.inner()), attributes })
    }

    fn levels(&self, prefix: &str) -> Vec<String> {
        let name = self.key.strip_prefix(prefix).unwrap_or(&self.key);
        name.split(|c| Some(c) == self.separator).map(|level| names::from_utf7(&lenient::legible(level))).collect()
    }

    /// RFC 6154 and RFC 8457.
    fn special_use(&self) -> Option<FolderRole> {
        self.attributes.iter().find_map(|attribute| match attribute.as_str() {
            "\\trash" => Some(FolderRole::Trash),
            "\\junk" | "\\spam" => Some(FolderRole::Junk),
            "\\sent" => Some(FolderRole::Sent),
            "\\drafts" => Some(FolderRole::Drafts),
            "\\archive" => Some(FolderRole::Archive),
            "\\all" | "\\allmail" | "\\flagged" | "\\important" => Some(FolderRole::All),
            _ => None,
        })
    }

    fn listed(self, prefix: &str) -> Listed {
        let holds_mail = !self.attributes.iter().any(|name| name == "\\noselect" || name == "\\nonexistent");
        let role = if names::is_inbox(&self.key) { Some(FolderRole::Inbox) } else { self.special_use() };
        Listed { levels: self.levels(prefix), role, key: holds_mail.then_some(self.key) }
    }

    /// `foreign` holds the prefixes of other people's namespaces, if the server names them.
    fn is_foreign(&self, own: &str, foreign: Option<&[String]>) -> bool {
        let Some(foreign) = foreign else {
            let name = self.levels("").join("/") + "/";
            return quirks::FOREIGN_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        };
        let path: String = self.key.chars().chain(self.separator).collect();
        // The longest prefix decides: Cyrus has the shared namespace at "" and the owner's at "INBOX.".
        let beats_own = |prefix: &String| prefix.len() > own.len() || !path.starts_with(own);
        !names::is_inbox(&self.key) && foreign.iter().any(|prefix| path.starts_with(prefix) && beats_own(prefix))
    }
}

fn prefixes<'a>(namespaces: &'a [Namespace<'_>]) -> impl Iterator<Item = String> + 'a {
    namespaces.iter().map(|namespace| lenient::escape(namespace.prefix.as_ref()))
}

impl Session {
    async fn list_with(&mut self, options: &'static str) -> Result<(Vec<Row>, Completion)> {
        let mut rows = Vec::new();
        let note = |data| rows.extend(Row::of(data).filter(|_| rows.len() <= MAX_FOLDERS));
        let completion = self.ask_in_words(&format!("LIST \"\" \"*\"{options}"), note).await?;
        Ok((rows, completion))
    }

    async fn list(&mut self) -> Result<Vec<Row>> {
        // A server need not volunteer SPECIAL-USE (RFC 6154 §2), and the library can't spell the request for it.
        let extended = self.offers("SPECIAL-USE") && self.offers("LIST-EXTENDED");
        let (mut rows, mut completion) = self.list_with(if extended { " RETURN (SPECIAL-USE)" } else { "" }).await?;
        if extended && completion.0.kind == StatusKind::Bad {
            (rows, completion) = self.list_with("").await?;
        }
        completion.require("list the folders")?;
        match rows.len() {
            0 => Err(Error::provider("The server listed no folders, not even the inbox.")),
            1..=MAX_FOLDERS => Ok(rows),
            _ => Err(Error::provider(format!("The server lists more than {MAX_FOLDERS} folders."))),
        }
    }

    /// The owner's prefix, and those of other users and shared folders (RFC 2342).
    async fn namespaces(&mut self) -> Result<Option<(String, Vec<String>)>> {
        let mut found = None;
        if self.offers("NAMESPACE") {
            let note = |data| {
                if let Data::Namespace { personal, other, shared } = data {
                    let own = prefixes(&personal).next().unwrap_or_default();
                    found = Some((own, prefixes(&other).chain(prefixes(&shared)).collect()));
                }
            };
            self.ask(CommandBody::Namespace, note).await?.require("name its namespaces")?;
        }
        Ok(found)
    }

    pub async fn tree(&mut self) -> Result<Tree> {
        let (prefix, foreign) = self.namespaces().await?.unzip();
        let mut rows = self.list().await?;
        rows.retain(|row| !row.is_foreign(prefix.as_deref().unwrap_or_default(), foreign.as_deref()));
        let separator = rows.iter().find_map(|row| row.separator);
        let prefix = prefix.unwrap_or_else(|| {
            let under_inbox: String = "INBOX".chars().chain(separator).collect();
            let mut others = rows.iter().filter(|row| !names::is_inbox(&row.key)).peekable();
            let all_under = others.peek().is_some() && others.all(|row| row.key.starts_with(&under_inbox));
            if all_under { under_inbox } else { String::new() }
        });
        if !rows.iter().any(|row| names::is_inbox(&row.key)) {
            rows.push(Row { key: "INBOX".into(), separator, attributes: Vec::new() });
        }
        let is_selection = |row: &&Row| row.attributes.iter().any(|name| name == "\\flagged" || name == "\\important");
        let mut selections: HashSet<String> = rows.iter().filter(is_selection).map(|row| row.key.clone()).collect();
        let mut listed: Vec<Listed> = rows.into_iter().map(|row| row.listed(&prefix)).collect();
        let is_bridge = bridge::is_its_tree(&listed);
        if is_bridge {
            selections.extend(bridge::mark_views(&mut listed));
        }
        bridge::lift_own_folders(&mut listed);
        let mut folders = names::with_roles(listed);
        // All Mail is a place to move mail to, and Starred is not.
        folders.sort_by_key(|folder| selections.contains(&folder.key));
        Ok(Tree { folders, prefix, separator, foreign, is_bridge })
    }

    pub async fn ensure_folder(&mut self, levels: &[&str]) -> Result<Folder> {
        let tree = self.tree().await?;
        let keys = tree.spellings(levels)?;
        if let Some(folder) = tree.find(&keys, str::eq) {
            return Ok(folder);
        }
        let mut failure = Error::provider("The server made the folder but does not list it.");
        for key in &keys {
            let completion = self.run(CommandBody::Create { mailbox: mailbox(key)? }).await?;
            // Another program may have made it meanwhile, or the server may ignore letter case.
            let tree = self.tree().await?;
            if let Some(folder) = tree.find(&keys, str::eq).or_else(|| tree.find(&keys, str::eq_ignore_ascii_case)) {
                // Many mail programs show only subscribed folders. A refusal loses nothing.
                self.run(CommandBody::Subscribe { mailbox: mailbox(&folder.key)? }).await?;
                return Ok(folder);
            }
            if completion.is_ok() {
                break;
            }
            failure = completion.error("make the folder");
            if completion.may_pass() || completion.is_server_fault() {
                break;
            }
            failure.code = Code::NotAllowed;
        }
        Err(failure)
    }
}

/// A name that the strictest servers take. Cyrus refuses most ASCII punctuation, and Courier refuses emoji.
fn tamed(level: &str) -> String {
    const TO_FULL_WIDTH: u32 = 0xFEE0;
    let tame = |c: char| match u32::from(c) {
        code @ 0x1_0000.. => format!("({code:X})"),
        code if c.is_ascii_punctuation() && !"&-_".contains(c) => {
            char::from_u32(code + TO_FULL_WIDTH).unwrap_or(c).into()
        }
        _ => c.into(),
    };
    level.chars().map(tame).collect()
}

impl Tree {
    /// Keys for a folder with these levels, best first. Servers have rules that they tell only by refusing.
    fn spellings(&self, levels: &[&str]) -> Result<Vec<String>> {
        let separator = self.separator.unwrap_or('-').to_string();
        let spell = |replaced: &[char], respell: fn(&str) -> String| {
            let replaced: Vec<char> = replaced.iter().copied().chain(self.separator).collect();
            let levels: Vec<String> = names::safe_levels(levels, &replaced)?.iter().map(|one| respell(one)).collect();
            Ok::<_, Error>(names::to_utf7(&levels.join(&separator)))
        };
        let (plain, cautious) = (spell(&[], str::to_owned)?, spell(&['.', '%', '*'], str::to_owned)?);
        let tame = spell(&['.'], tamed)?;
        if self.prefix.is_empty() && plain.starts_with(['#', '~']) {
            return Err(names::not_allowed("A folder's name can't start with # or ~."));
        }
        let row = Row { key: format!("{}{plain}", self.prefix), separator: self.separator, attributes: Vec::new() };
        if row.is_foreign(&self.prefix, self.foreign.as_deref()) {
            return Err(names::not_allowed("The server keeps other people's folders under that name."));
        }
        if names::is_inbox(&plain) {
            return Ok(vec!["INBOX".into()]);
        }
        let mut keys = vec![row.key, format!("{}{cautious}", self.prefix), format!("{}{tame}", self.prefix)];
        // With only an inbox to go by, the prefix may have gone unnoticed.
        if self.prefix.is_empty() && self.folders.len() == 1 {
            keys.push(format!("INBOX{separator}{cautious}"));
        }
        let under_folders = format!("{}{separator}{plain}", bridge::FOLDERS);
        if self.is_bridge {
            keys.insert(0, under_folders);
        } else if self.prefix.is_empty() && levels.first() == Some(&names::OWN_FOLDER) {
            keys.push(under_folders);
        }
        keys.dedup();
        Ok(keys)
    }

    fn find(&self, keys: &[String], same: fn(&str, &str) -> bool) -> Option<Folder> {
        keys.iter().find_map(|key| self.folders.iter().find(|folder| same(&folder.key, key))).cloned()
    }
}

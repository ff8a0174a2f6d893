//! Rules for the names of folders and labels, shared by all providers.

use std::collections::HashMap;

use encodify::utf7;
use mailtag_model::{Code, Error, FolderRole, Result, one_line};

use super::{Folder, LABEL_PREFIX, MARKER_PREFIX, quirks};

/// The folder under which MailTag files mail.
pub const OWN_FOLDER: &str = "MailTag";
const MAX_LEVEL_CHARS: usize = 100;
const MAX_LEVELS: usize = 8;

/// A folder as its provider lists it.
pub struct Listed {
    /// None for one that holds only other folders.
    pub key: Option<String>,
    pub levels: Vec<String>,
    /// The role that the provider itself gives it.
    pub role: Option<FolderRole>,
}

/// Gives each folder its role. The inbox comes first, then roles by how sure they are.
pub fn with_roles(listed: Vec<Listed>) -> Vec<Folder> {
    let stated: HashMap<&[String], FolderRole> =
        listed.iter().filter_map(|folder| Some((folder.levels.as_slice(), folder.role?))).collect();
    let own_role = |levels: &[String]| stated.get(levels).map(|role| (*role, 0)).or_else(|| role_by_name(levels));
    let ranked = |folder: &Listed| {
        let inherited = (1..folder.levels.len())
            .filter_map(|depth| own_role(&folder.levels[..depth]))
            .map(|(role, _)| role)
            .find(|role| matches!(role, FolderRole::Trash | FolderRole::Junk));
        let (role, doubt) = own_role(&folder.levels).unwrap_or((inherited.unwrap_or(FolderRole::Other), usize::MAX));
        let name = if role == FolderRole::Inbox { "INBOX".into() } else { one_line(&folder.levels.join("/")) };
        Some(((role != FolderRole::Inbox, doubt), Folder { key: folder.key.clone()?, name, role }))
    };
    let mut folders: Vec<_> = listed.iter().filter_map(ranked).collect();
    folders.sort_by(|(a_rank, a), (b_rank, b)| (a_rank, &a.name, &a.key).cmp(&(b_rank, &b.name, &b.key)));
    folders.dedup_by(|(_, a), (_, b)| a.key == b.key);
    folders.into_iter().map(|(_, folder)| folder).collect()
}

/// A name counts only at the top, so that `Projects/Drafts` stays an ordinary folder.
pub fn role_by_name(levels: &[String]) -> Option<(FolderRole, usize)> {
    let named = |name: &str| quirks::role_of_name(name).map(|(role, place)| (role, levels.len() * 1000 + place));
    match levels {
        [name] if is_inbox(name) => Some((FolderRole::Inbox, 1)),
        [name] => named(name),
        [parent, name] if is_inbox(parent) => named(name),
        // Gmail's other folders, such as Starred, are all views of mail that lies elsewhere.
        [parent, name] if quirks::GMAIL_PARENTS.contains(&parent.as_str()) => {
            named(name).or(Some((FolderRole::All, usize::MAX)))
        }
        _ => None,
    }
}

/// A name in modified UTF-7 (RFC 3501 §5.1.3), as IMAP and Maildir++ spell it.
pub fn to_utf7(name: &str) -> String {
    utf7::IMAP.encode(name).to_string()
}

/// A name that isn't valid modified UTF-7, such as `R&D - old`, stands for itself.
pub fn from_utf7(name: &str) -> String {
    utf7::IMAP.decode(name).map_or_else(|_| name.to_owned(), String::from)
}

pub fn is_inbox(name: &str) -> bool {
    name.eq_ignore_ascii_case("INBOX")
}

/// The levels of a new folder, with a look-alike for `/` and each of `separators`, so that none adds a level.
pub fn safe_levels(levels: &[&str], separators: &[char]) -> Result<Vec<String>> {
    if !(1..=MAX_LEVELS).contains(&levels.len()) {
        return Err(not_allowed(format!("A folder needs 1 to {MAX_LEVELS} levels.")));
    }
    let harmless = |c: char| match c {
        '/' => '\u{2215}',
        _ if !separators.contains(&c) => c,
        '.' => '\u{2024}',
        _ => '_',
    };
    let safe = |level: &str| {
        if level.chars().any(|c| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')) {
            Err(not_allowed("A folder's name can't hold a line break or other control character."))
        } else if level.chars().all(|c| c == '.') {
            Err(not_allowed("A folder's name can't be empty or only dots."))
        } else if level.chars().count() > MAX_LEVEL_CHARS {
            Err(not_allowed(format!("A folder's name can have at most {MAX_LEVEL_CHARS} characters.")))
        } else {
            Ok(level.chars().map(harmless).collect())
        }
    };
    levels.iter().map(|level| safe(level.trim())).collect()
}

fn has_prefix(keyword: &str, prefix: &str) -> bool {
    keyword.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Whether it is one of MailTag's labels or markers.
pub fn is_label(keyword: &str) -> bool {
    has_prefix(keyword, LABEL_PREFIX) || is_marker(keyword)
}

pub fn is_marker(keyword: &str) -> bool {
    has_prefix(keyword, MARKER_PREFIX)
}

/// Refuses any label that isn't MailTag's own. Returns `remove` without `add`, as labels ignore letter case.
pub fn labels_to_remove(add: Option<&str>, remove: &[String]) -> Result<Vec<String>> {
    let is_plain =
        |label: &str| label.bytes().skip(1).all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if !remove.iter().map(String::as_str).chain(add).all(|label| is_label(label) && is_plain(label)) {
        return Err(not_allowed(format!(
            "A label must start with {LABEL_PREFIX} and hold only ASCII letters, digits, - and _."
        )));
    }
    Ok(remove.iter().filter(|label| !add.is_some_and(|add| add.eq_ignore_ascii_case(label))).cloned().collect())
}

pub fn not_allowed(detail: impl Into<String>) -> Error {
    Error::new(Code::NotAllowed, detail)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf7_is_decoded_and_any_other_name_stands_for_itself() {
        for (name, spelled) in [("Entwürfe", "Entw&APw-rfe"), ("R&D", "R&-D"), ("台北/日本語", "&U,BTFw-/&ZeVnLIqe-")]
        {
            assert_eq!((to_utf7(name).as_str(), from_utf7(spelled).as_str()), (spelled, name));
        }
        for invalid in ["R&D - old", "Q&A", "&", "AT&T-bills", "Büro & Co", "&2D0-"] {
            assert_eq!(from_utf7(invalid), invalid);
        }
    }

    #[test]
    fn any_name_comes_back_from_utf7() {
        let mut random = fastrand::Rng::with_seed(7);
        let alphabet: Vec<char> = "aZ&-+,/ \n\u{7f}ü台😀".chars().collect();
        for _ in 0..2000 {
            let name: String = (0..random.usize(..12)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            assert_eq!(from_utf7(&to_utf7(&name)), name);
            assert_eq!(from_utf7(&name).is_empty(), name.is_empty());
        }
    }
}

//! What a Maildir file's name says: `unique:2,flags`.

use std::collections::BTreeSet;

use mailtag_model::Flags;

/// Where a colon can't be used, mbsync writes `;` and others `!`.
const SEPARATORS: [char; 3] = [':', ';', '!'];

pub struct FileName<'a> {
    pub unique: &'a str,
    pub separator: Option<char>,
    letters: &'a str,
}

impl<'a> FileName<'a> {
    pub fn parse(name: &'a str) -> Self {
        match name.rmatch_indices(SEPARATORS).find(|(at, _)| name[at + 1..].starts_with("2,")) {
            Some((at, mark)) => Self { unique: &name[..at], separator: mark.chars().next(), letters: &name[at + 3..] },
            None => Self { unique: name, separator: None, letters: "" },
        }
    }

    /// The unique part without the server's UID and folder hash, which mbsync and OfflineIMAP add to it later.
    /// Carried into another folder, they would make those programs mistake the email for another.
    pub fn key(&self) -> String {
        let is_own = |field: &&str| !field.starts_with("U=") && !field.starts_with("FMD5=");
        let mut fields = self.unique.split(',');
        fields.next().into_iter().chain(fields.filter(is_own)).collect::<Vec<_>>().join(",")
    }

    /// Capitals are flags, and small letters keywords.
    pub fn letters(&self) -> BTreeSet<char> {
        self.letters.chars().take_while(|letter| *letter != ',').collect()
    }

    pub fn flags(&self) -> Flags {
        let letters = self.letters();
        let has = |letter| letters.contains(&letter);
        Flags { read: has('S'), answered: has('R'), starred: has('F'), draft: has('D'), deleted: has('T') }
    }
}

pub fn spell(unique: &str, separator: char, letters: &BTreeSet<char>) -> String {
    format!("{unique}{separator}2,{}", String::from_iter(letters))
}

/// By custom a name starts with the time of delivery.
pub fn delivery_time(key: &str) -> u64 {
    key.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok()).unwrap_or(0)
}

/// The file's size on delivery, which Dovecot and Courier note as `,S=`.
pub fn stated_size(key: &str) -> Option<u64> {
    key.split(',').skip(1).find_map(|field| field.strip_prefix("S=")?.parse().ok())
}

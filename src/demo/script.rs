//! Reads the sample mail's data files.
//!
//! ```text
//! @ Name <address> | marks for all of this sender's mail
//! ages in days | marks | subject | body | the owner's reply, if any
//! ```
//!
//! A line gives one email for each age. A subject that starts with `Re:` continues the line above. In a body `~`
//! starts a paragraph, and a leading `<` means HTML.
//!
//! Marks: `unread` (else it is read from the day after arrival), `starred`, `archived`, `trash`, `junk`,
//! `files` (archived once old), `bulk`, `auth=fail`, `auth=none`, `reply-to=ADDRESS`, `attach=NAME`.

use std::io;

const FILES: [&str; 4] = [
    include_str!("mail/people.txt"),
    include_str!("mail/services.txt"),
    include_str!("mail/subscriptions.txt"),
    include_str!("mail/phishing.txt"),
];

/// One line of a data file, with the sender that it stands under.
pub struct Entry {
    pub sender: &'static str,
    pub age_days: i64,
    pub subject: &'static str,
    pub body: &'static str,
    pub reply: Option<&'static str>,
    marks: Vec<&'static str>,
}

impl Entry {
    /// Whether the line or its sender has this mark.
    pub fn has(&self, mark: &str) -> bool {
        self.marks.contains(&mark)
    }

    /// What follows `name=` in a mark.
    pub fn value(&self, name: &str) -> Option<&'static str> {
        self.marks.iter().find_map(|mark| mark.strip_prefix(name)?.strip_prefix('='))
    }

    pub fn sender_domain(&self) -> &'static str {
        self.sender.rsplit('@').next().unwrap_or_default().trim_end_matches('>')
    }
}

/// The lines of all the data files.
pub fn entries() -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let (mut sender, mut sender_marks) = ("", "");
    for line in FILES.iter().flat_map(|file| file.lines()).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix("@ ") {
            (sender, sender_marks) = heading.split_once(" | ").unwrap_or((heading, ""));
            continue;
        }
        let malformed = || io::Error::new(io::ErrorKind::InvalidData, format!("malformed sample mail: {line}"));
        let fields: Vec<_> = line.split('|').map(str::trim).collect();
        let (ages, marks, subject, body, reply) = match fields[..] {
            [ages, marks, subject, body] => (ages, marks, subject, body, None),
            [ages, marks, subject, body, reply] => (ages, marks, subject, body, Some(reply)),
            _ => return Err(malformed()),
        };
        for age in ages.split_whitespace() {
            let age_days = age.parse().map_err(|_| malformed())?;
            let marks = marks.split_whitespace().chain(sender_marks.split_whitespace()).collect();
            entries.push(Entry { sender, age_days, subject, body, reply, marks });
        }
    }
    Ok(entries)
}

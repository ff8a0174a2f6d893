//! The headers in which mail programs and Google Takeout keep an email's flags and labels, and its date.

use jiff::Timestamp;
use mail_parser::DateTime;
use mail_parser::parsers::MessageStream;
use mailtag_model::{Flags, FolderRole};

use crate::quirks;

const NAMES: [&str; 6] = ["Status:", "X-Status:", "X-Mozilla-Status:", "X-Gmail-Labels:", "X-IMAP:", "Date:"];
const STATUS: usize = 0;
const X_STATUS: usize = 1;
const MOZILLA: usize = 2;
const GMAIL: usize = 3;
const FOLDER_DATA: usize = 4;
const DATE: usize = 5;
const MAX_VALUE_BYTES: usize = 16 << 10;

/// The folders that a Takeout's labels give. An email with several of these labels goes to the first.
pub const SHELVES: [(FolderRole, &str); 4] = [
    (FolderRole::Trash, "Trash"),
    (FolderRole::Junk, "Spam"),
    (FolderRole::Drafts, "Drafts"),
    (FolderRole::Sent, "Sent"),
];

#[derive(Default)]
pub struct Marks {
    values: [Option<Vec<u8>>; NAMES.len()],
    /// The one that a folded line would continue.
    open: Option<usize>,
}

impl Marks {
    /// Takes a header line. Only the first of each name counts, as later ones are the sender's.
    pub fn note(&mut self, line: &[u8]) {
        let mut value = line;
        if !matches!(line.first(), Some(b' ' | b'\t')) {
            let starts =
                |name: &&str| line.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()));
            self.open = NAMES.iter().position(starts).filter(|at| self.values[*at].is_none());
            value = &line[self.open.map_or(0, |at| NAMES[at].len())..];
        }
        if let Some(kept) = self.open.map(|at| self.values[at].get_or_insert_default())
            && kept.len() < MAX_VALUE_BYTES
        {
            kept.extend(value);
        }
    }

    fn text(&self, at: usize) -> String {
        let value = self.values[at].as_deref().map(|value| MessageStream::new(value).parse_unstructured());
        value.and_then(|value| value.into_text()).unwrap_or_default().into_owned()
    }

    pub fn date(&self) -> Option<Timestamp> {
        let date = DateTime::parse_rfc822(&self.text(DATE)).filter(DateTime::is_valid)?;
        Timestamp::from_second(date.to_timestamp()).ok()
    }

    pub fn has_labels(&self) -> bool {
        self.values[GMAIL].is_some()
    }

    /// Pine and Dovecot keep their own data in a first email that isn't one.
    pub fn is_folder_data(&self) -> bool {
        self.values[FOLDER_DATA].is_some()
    }

    /// The flags, and the role of the folder that the labels put the email in.
    pub fn read(&self) -> (Flags, Option<FolderRole>) {
        // A label in quotes is one of the owner's, with a comma in it.
        let unquoted: String = self.text(GMAIL).to_lowercase().split('"').step_by(2).collect();
        let labels: Vec<&str> = unquoted.split(',').map(str::trim).collect();
        let labelled = |names: &str| names.split('|').any(|name| labels.contains(&name));
        let roles: Vec<_> = labels.iter().filter_map(|label| Some(quirks::role_of_name(label)?.0)).collect();
        let shelf = SHELVES.iter().map(|(role, _)| *role).find(|role| roles.contains(role));
        // Mail to oneself is both sent and received.
        let shelf = shelf.filter(|role| *role != FolderRole::Sent || !labelled(quirks::INBOX_LABELS));

        let letters = self.text(STATUS) + &self.text(X_STATUS);
        let letters = if letters.chars().all(|letter| "RONUAFTD ".contains(letter)) { letters } else { String::new() };
        let bits = u16::from_str_radix(&self.text(MOZILLA), 16).unwrap_or(0);
        let flags = Flags {
            read: letters.contains('R') || bits & 1 != 0 || self.has_labels() && !labelled(quirks::UNREAD_LABELS),
            answered: letters.contains('A') || bits & 2 != 0,
            starred: letters.contains('F') || bits & 4 != 0 || labelled(quirks::STARRED_LABELS),
            draft: letters.contains('T') || roles.contains(&FolderRole::Drafts),
            deleted: letters.contains('D') || bits & 8 != 0,
        };
        (flags, shelf)
    }
}

//! Emails and Maildirs to test on.

use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;

/// Its Message-ID is `message_id(subject)`.
pub fn email(from: &str, subject: &str, body: &str) -> Vec<u8> {
    email_with("", from, subject, body)
}

/// `headers` go first, each ending in a line break.
pub fn email_with(headers: &str, from: &str, subject: &str, body: &str) -> Vec<u8> {
    let id = message_id(subject);
    let text = format!(
        "{headers}From: {from}\nTo: owner@example.com\nSubject: {subject}\nMessage-ID: {id}\n\
         Content-Type: text/plain; charset=utf-8\n\n{body}\n"
    );
    text.replace('\n', "\r\n").into_bytes()
}

pub fn note(subject: &str) -> Vec<u8> {
    email("Sam <sam@example.org>", subject, "Are you free for dinner on Saturday? Love to the kids.")
}

pub fn message_id(subject: &str) -> String {
    format!("<{}@example.org>", subject.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
}

/// In the Maildir++ layout. The inbox is the folder `""`.
pub struct Maildir {
    pub path: PathBuf,
}

impl Maildir {
    pub fn create(path: PathBuf) -> Self {
        let maildir = Self { path };
        maildir.folder("");
        maildir
    }

    /// Makes the folder if it is missing.
    pub fn folder(&self, name: &str) -> PathBuf {
        let folder = if name.is_empty() { self.path.clone() } else { self.path.join(format!(".{name}")) };
        for part in ["cur", "new", "tmp"] {
            fs::create_dir_all(folder.join(part)).unwrap();
        }
        folder
    }

    /// `flags` are Maildir's letters, such as `FS`.
    pub fn deliver(&self, folder: &str, bytes: &[u8], arrival: Timestamp, flags: &str) -> PathBuf {
        let name = format!("{}.R{:x}.test", arrival.as_second(), fastrand::u64(..));
        let folder = self.folder(folder);
        let (unfinished, path) = (folder.join("tmp").join(&name), folder.join(format!("cur/{name}:2,{flags}")));
        fs::write(&unfinished, bytes).unwrap();
        fs::File::open(&unfinished)
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(arrival.as_second() as u64))
            .unwrap();
        fs::rename(unfinished, &path).unwrap();
        path
    }

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let files =
            |part: &str| fs::read_dir(self.folder(folder).join(part)).unwrap().map(|entry| entry.unwrap().path());
        files("cur").chain(files("new")).collect()
    }
}

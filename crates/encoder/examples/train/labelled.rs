//! Reads labelled mail: the training examples, and the test sets of the same format.

use std::path::Path;

use mailtag_analysis::classify::Lure;
use mailtag_analysis::message::{Message, parse};
use mailtag_model::Marks;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// One line of a file.
#[derive(Deserialize)]
pub struct Labelled {
    from: String,
    subject: String,
    body: String,
    bulk: bool,
    /// A lure has none.
    pub category: Option<String>,
    pub marks: Marks,
    pub lure: Option<Lure>,
}

impl Labelled {
    pub fn message(&self) -> Message {
        let Self { subject, body, .. } = self;
        let (name, address) = self.from.rsplit_once('<').expect("`Name <address>`");
        let name = name.trim().replace('"', "");
        let list = if self.bulk { "List-Unsubscribe: <https://lists.example/u>\n" } else { "" };
        let text = format!(
            "From: \"{name}\" <{address}\nTo: owner@example.com\nSubject: {subject}\n{list}\
             Content-Type: text/plain; charset=utf-8\n\n{body}\n"
        );
        parse(text.as_bytes(), text.len() as u64)
    }
}

/// The lines of each `.jsonl` file in `folder`, which is relative to the workspace, in the order of their names.
pub fn read<T: DeserializeOwned>(folder: &str) -> Vec<T> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder));
    let mut files: Vec<_> = entries.expect("the folder exists").flatten().map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|ending| ending == "jsonl"));
    files.sort();
    let mut all = Vec::new();
    for path in files {
        let text = std::fs::read_to_string(&path).expect("the file is UTF-8");
        let lines = serde_json::Deserializer::from_str(&text).into_iter();
        all.extend(lines.map(|line| line.unwrap_or_else(|error| panic!("{}: {error}", path.display()))));
    }
    all
}

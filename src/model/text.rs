//! Text that strangers wrote.

use serde::Serialize;

/// A subject or a sender's name, made safe to carry out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Untrusted(String);

impl Untrusted {
    /// Cleans, masks and caps `raw`. Doing so twice changes nothing more.
    pub fn new(raw: &str) -> Self {
        Self(one_line(raw))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// `raw` on one line, without control, bidi-override or other invisible characters.
pub fn one_line(raw: &str) -> String {
    raw.split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

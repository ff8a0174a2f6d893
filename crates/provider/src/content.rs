//! Judges whether the bytes that a provider gave for an email are that email.

use mail_parser::{MessageParser, MimeHeaders};
use memchr::memmem;

use crate::{Arrival, RawMessage};

/// After this many emails in a row fail, the rest of their batch is not tried: the fault is likely the server's.
pub const MAX_FAILURES_IN_A_ROW: usize = 20;

impl RawMessage {
    /// An email that exists but could not be read.
    pub(crate) fn unreadable(key: &str) -> Self {
        Self { key: key.to_owned(), bytes: Vec::new(), size: 0, arrival: Arrival::Unknown, outline: None }
    }

    /// Drops content that is only filler.
    pub(crate) fn unless_blank(mut self) -> Self {
        if is_blank(&self.bytes) {
            self.bytes.clear();
        }
        self
    }
}

/// A crash leaves files of NULs, which IMAP carries as 0x80.
pub fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| byte.is_ascii_whitespace() || matches!(byte, 0 | 0x80))
}

/// Whether more is missing than a different count of line ends, or rounding, explains.
pub fn is_markedly_short(bytes: &[u8], stated: u64) -> bool {
    let missing = stated.saturating_sub(bytes.len() as u64);
    missing > stated / 20 && missing > stated / 20 + memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// What follows the headers, or `None` if they don't end.
pub fn body(bytes: &[u8]) -> Option<&[u8]> {
    let mut line_starts = memchr::memchr_iter(b'\n', bytes).map(|end| &bytes[end + 1..]);
    line_starts.find_map(|rest| rest.strip_prefix(b"\r\n").or_else(|| rest.strip_prefix(b"\n")))
}

/// Whether the bytes end as an email does: after its last MIME part, or else after the headers and at a line's end.
pub fn ends_properly(bytes: &[u8]) -> bool {
    let Some(body) = body(bytes) else { return false };
    let headers = MessageParser::new().parse_headers(bytes);
    match headers.as_ref().and_then(|headers| headers.content_type()?.attribute("boundary")) {
        Some(boundary) => memmem::rfind(body, format!("--{boundary}--").as_bytes()).is_some(),
        None => bytes.ends_with(b"\n"),
    }
}

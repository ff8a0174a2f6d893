//! Cleaning of the text that strangers wrote.

use serde::Serialize;

/// A subject or a sender's name, fit to store and to show: one capped line, with one-time codes masked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Untrusted(String);

impl Untrusted {
    /// The most characters that it holds.
    pub const CAP: usize = 256;

    /// Cleans and caps `raw`, and applies `mask` until that changes nothing. Call `mailtag_analysis::text::clean`,
    /// which brings the mask for one-time codes.
    pub fn masked_by(mask: fn(&str) -> String, raw: &str) -> Self {
        // The words that mark a code may lie past the cap, so masking looks further.
        let mut text = one_line(raw);
        text.truncate(first_chars(&text, 4 * Self::CAP).len());
        // Cutting or masking can leave something that reads as a code. Every round only takes away.
        loop {
            let masked = mask(&text);
            let next = one_line(first_chars(&masked, Self::CAP));
            if next == text {
                return Self(text);
            }
            text = next;
        }
    }

    /// Only for text that was cleaned before it was stored. Cleaning it again would take most of the time of a page.
    pub fn stored(text: String) -> Self {
        Self(text)
    }

    /// The cleaned text. It is still a stranger's words, so escape it wherever it goes.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// `raw` on one line, without control, bidi-override or other invisible characters.
pub fn one_line(raw: &str) -> String {
    let mut line = String::with_capacity(raw.len());
    let mut chars = raw.chars().peekable();
    while let Some(c) = chars.next() {
        if c.is_whitespace() {
            if !line.is_empty() && !line.ends_with(' ') {
                line.push(' ');
            }
        } else if !is_invisible(c) || shapes_its_neighbour(c, line.chars().next_back(), chars.peek().copied()) {
            line.push(c);
        }
    }
    line.truncate(line.trim_end().len());
    line
}

/// Whether `c` is a control character, or one that Unicode lets a font draw as nothing.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}'
            | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
            | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFB}'
            | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

/// Emoji, Persian and Indic text need one joiner or selector at a time. A run of them could carry hidden data.
fn shapes_its_neighbour(c: char, before: Option<char>, after: Option<char>) -> bool {
    let Some(before) = before else { return false };
    let can_be_shaped = !before.is_ascii() && !before.is_numeric() && !is_invisible(before);
    match c {
        '\u{200C}' => can_be_shaped,
        '\u{200D}' => can_be_shaped || before == '\u{FE0F}',
        '\u{FE0E}' | '\u{FE0F}' => can_be_shaped || (before.is_ascii_graphic() && after == Some('\u{20E3}')),
        _ => false,
    }
}

/// At most the first `count` characters of `text`.
pub fn first_chars(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

//! Splits a line into words, numbers and marks.

use mailtag_model::is_invisible;

/// A run of letters, a run of digits, or one other character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// Whether it follows the token before it with no space, in the same line.
    pub is_joined: bool,
    /// Where it starts in its line.
    pub offset: u32,
    /// Which line and sentence of the page it is in. The page fills these in.
    pub line: u32,
    pub sentence: u32,
    /// Where its folded form ends in the page's folded text.
    pub folded_end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    /// Every kind of dash is `-`, and a link is one `@`.
    Mark(char),
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.kind, Kind::Mark(_))
    }

    pub fn is_any_of(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    /// Whether it is a word of ASCII capitals, as codes are.
    pub fn is_capitals(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_uppercase())
    }
}

/// Appends the tokens of `line`. A mark that repeats, as in a rule or a row of dots, counts once.
pub(super) fn split<'a>(line: &'a str, tokens: &mut Vec<Token<'a>>) {
    let (mut at, mut is_joined) = (0, false);
    while let Some(first) = line[at..].chars().next() {
        let rest = &line[at..];
        let (kind, length) = match first {
            '0'..='9' => (Kind::Number, rest.bytes().take_while(u8::is_ascii_digit).count()),
            _ if first == ' ' || !first.is_ascii_graphic() && (first.is_whitespace() || is_invisible(first)) => {
                (at, is_joined) = (at + first.len_utf8(), is_joined && !first.is_whitespace());
                continue;
            }
            _ if is_letter(first) => match word_length(rest) {
                length if rest[length..].starts_with("://") => (Kind::Mark('@'), rest.find(' ').unwrap_or(rest.len())),
                length => (Kind::Word, length),
            },
            '\u{2010}'..='\u{2015}' | '\u{2212}' => (Kind::Mark('-'), first.len_utf8()),
            _ => (Kind::Mark(first), rest.len() - rest.trim_start_matches(first).len()),
        };
        let offset = at as u32;
        tokens.push(Token { text: &rest[..length], kind, is_joined, offset, line: 0, sentence: 0, folded_end: 0 });
        (at, is_joined) = (at + length, true);
    }
}

fn word_length(text: &str) -> usize {
    let ascii = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_inside = |c| is_letter(c) || matches!(c, '\u{AD}' | '\u{300}'..='\u{36F}');
    text[ascii..].find(|c| !is_inside(c)).map_or(text.len(), |length| ascii + length)
}

fn is_letter(c: char) -> bool {
    matches!(c, 'А'..='я') || c.is_alphabetic()
}

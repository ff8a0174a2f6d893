//! Brings text to one spelling, so that it can be compared with a word list.

use mailtag_model::is_invisible;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::ascii::AsciiTable;

/// From here on, scripts put no space between words.
pub(super) const FIRST_IDEOGRAPH: char = '\u{2E80}';

/// What folding keeps. Every profile gives lower case, turns punctuation into spaces, and starts and ends with a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Words of any script, without accents or links. `%` and each ideograph are words of their own.
    /// Stored features are hashes of these words, so this profile must not change.
    Words,
    /// Words as a reader takes them: without accents or invisible characters, and with look-alikes such as `I`, `l`
    /// and `1` as one letter.
    Lookalikes,
    /// As `Words`, but punctuation after a digit stays, since dates and amounts need it.
    Numbers,
    /// Words with their accents, which tell short ones apart (`mã`, `ma`). Every other character is a space of its
    /// own, so no phrase reaches across a comma or a colon.
    Accents,
}

/// All of `text`, folded.
pub fn fold(text: &str, profile: Profile) -> String {
    fold_start(text, profile, usize::MAX)
}

/// The start of `text`, folded, up to about `limit` bytes of output.
pub fn fold_start(text: &str, profile: Profile, limit: usize) -> String {
    let mut folded = Folded(Vec::with_capacity(text.len().min(limit) + 8));
    folded.end_word();
    let mut rest = text;
    while folded.0.len() < limit {
        let room = (limit - folded.0.len()).min(rest.len());
        rest = &rest[profile.table().push(&mut folded.0, &rest.as_bytes()[..room])..];
        let mut chars = rest.chars();
        let Some(c) = chars.next() else { break };
        rest = chars.as_str();
        let is_link = c == ':' && rest.starts_with("//");
        match profile {
            Profile::Words if is_link => {
                folded.drop_last_word();
                rest = rest.trim_start_matches(|c: char| !c.is_whitespace());
            }
            Profile::Words => decompose_compatible(c, |part| folded.push_for_words(part)),
            Profile::Lookalikes => folded.push_for_lookalikes(c),
            Profile::Numbers if folded.0.len() >= limit => {}
            Profile::Numbers if is_link => rest = rest.trim_start_matches(|c| c != ' '),
            Profile::Numbers if c.is_ascii_digit() => {
                let has_mark = folded.0.len() + 1 < limit && rest.starts_with(['.', ',', '/', '-']);
                let (mark, after) = rest.split_at(usize::from(has_mark));
                folded.push(c);
                folded.0.extend(mark.bytes());
                rest = after;
            }
            Profile::Numbers => folded.push_for_numbers(c),
            Profile::Accents => c.to_lowercase().for_each(|c| folded.push(if c.is_alphanumeric() { c } else { ' ' })),
        }
    }
    folded.end_word();
    String::from_utf8(folded.0).expect("only whole characters are pushed")
}

/// Appends one word, folded by [`Profile::Words`], and a space.
pub fn push_word(folded: &mut String, word: &str) {
    let start = folded.len();
    if word.is_ascii() {
        folded.push_str(word);
        folded[start..].make_ascii_lowercase();
    } else {
        word.chars().for_each(|c| match c {
            // These need no look in Unicode's tables.
            'a'..='z' | 'а'..='и' | 'к'..='я' => folded.push(c),
            _ => {
                let mut parts = Folded(Vec::new());
                decompose_compatible(c, |part| parts.push_for_words(part));
                folded.push_str(&String::from_utf8_lossy(&parts.0));
            }
        });
    }
    folded.push(' ');
}

/// Whether it is a Unicode tag character, which no reader sees but a language model reads as ASCII.
pub fn is_tag(c: char) -> bool {
    ('\u{E0020}'..='\u{E007E}').contains(&c)
}

impl Profile {
    /// The ASCII that needs no look at its neighbours.
    fn table(self) -> &'static AsciiTable {
        match self {
            Self::Words => &const { AsciiTable::SPACED.without(b":%") },
            Self::Lookalikes => &const { AsciiTable::SPACED.with(b"iI1", b'l').with(b"0", b'o') },
            Self::Numbers => &const { AsciiTable::SPACED.without(b"0123456789:%") },
            Self::Accents => &AsciiTable::ALPHANUMERIC,
        }
    }
}

/// The output so far, in UTF-8.
struct Folded(Vec<u8>);

impl Folded {
    fn push(&mut self, c: char) {
        self.0.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
    }

    fn end_word(&mut self) {
        if self.0.last() != Some(&b' ') {
            self.0.push(b' ');
        }
    }

    fn drop_last_word(&mut self) {
        self.0.truncate(self.0.iter().rposition(|byte| *byte == b' ').map_or(0, |space| space + 1));
    }

    fn push_for_words(&mut self, part: char) {
        match part {
            'ß' => self.0.extend(b"ss"),
            '\u{AD}' => {}
            _ if is_combining_mark(part) => {}
            _ if !part.is_alphanumeric() && part != '%' => self.end_word(),
            '%' | FIRST_IDEOGRAPH.. => {
                self.end_word();
                self.push(part);
                self.end_word();
            }
            _ => part.to_lowercase().for_each(|lower| self.push(lower)),
        }
    }

    fn push_for_lookalikes(&mut self, c: char) {
        let table = Profile::Lookalikes.table();
        if is_tag(c) {
            table.push(&mut self.0, &[c as u8]);
        } else if !is_invisible(c) {
            decompose_compatible(c, |part| match part {
                _ if part.is_ascii() => _ = table.push(&mut self.0, &[part as u8]),
                _ if is_combining_mark(part) => {}
                _ if !part.is_alphanumeric() => self.end_word(),
                _ => part.to_lowercase().for_each(|lower| self.push(latin_twin(lower))),
            });
        }
    }

    fn push_for_numbers(&mut self, c: char) {
        match c {
            'ß' => self.0.extend(b"ss"),
            _ if !c.is_ascii() && is_invisible(c) => {}
            _ => decompose_compatible(c, |part| match part {
                _ if part.is_ascii_alphanumeric() => self.push(part.to_ascii_lowercase()),
                '.' | ',' | '/' | '-' | ':' if self.0.last().is_some_and(u8::is_ascii_digit) => self.push(part),
                '%' => self.0.extend(b"% "),
                _ => self.push_for_words(part),
            }),
        }
    }
}

/// The commonest Cyrillic and Greek stand-ins. Unicode's full table is too slow for a whole email.
fn latin_twin(c: char) -> char {
    match c {
        '\u{430}' | '\u{3B1}' => 'a',
        '\u{441}' => 'c',
        '\u{435}' => 'e',
        '\u{456}' | '\u{3B9}' => 'l',
        '\u{43E}' | '\u{3BF}' => 'o',
        '\u{440}' | '\u{3C1}' => 'p',
        '\u{455}' => 's',
        '\u{445}' => 'x',
        '\u{443}' => 'y',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_profile_keeps_what_it_says() {
        let raw = "GRÜßE, l'e\u{301}té: -20%!\n<https://a.example/x?y=1> Ｓａｌｅ 日本";
        assert_eq!(fold(raw, Profile::Words), " grusse l ete 20 % sale 日 本 ");
        assert_eq!(fold("PayPa1: \u{440}\u{430}y\u{200B}pal\u{E0041}", Profile::Lookalikes), " paypal paypala ");
        assert_eq!(fold("Fällig: 13.04., 5% https://a.example/1 ok", Profile::Numbers), " fallig 13.04. 5% https ok ");
        assert_eq!(fold("Mã: Zip-Code", Profile::Accents), " mã  zip code ");
    }

    #[test]
    fn the_limit_counts_output() {
        assert_eq!(fold_start("a ......... bcdefgh", Profile::Numbers, 6), " a bcd ");
    }
}

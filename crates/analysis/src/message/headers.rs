//! One block of headers. A value is decoded only when it is asked for.

use std::borrow::Cow;

use jiff::Timestamp;
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::parsers::MessageStream;
use mail_parser::{ContentType, DateTime, HeaderValue};
use mailtag_model::{first_chars, one_line};
use url::Url;

use super::{ascii_domain, date};

/// How many bytes of one header are read.
const VALUE_CAP: usize = 8 * 1024;
const MAX_REFERENCES: usize = 32;
const MAX_ID: usize = 255;

pub(super) struct Headers<'a>(Vec<(&'a [u8], &'a [u8])>);

impl<'a> Headers<'a> {
    /// The headers at the start of `bytes`, and what follows them.
    pub fn split(bytes: &'a [u8]) -> (Self, &'a [u8]) {
        let mut fields = Vec::new();
        let mut rest = bytes;
        while !rest.is_empty() {
            if let Some(body) = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n")) {
                return (Self(fields), body);
            }
            let folds = |end: &usize| matches!(rest.get(end + 1), Some(b' ' | b'\t'));
            let end = memchr::memchr_iter(b'\n', rest).find(|end| !folds(end)).map_or(rest.len(), |end| end + 1);
            let (field, following) = rest.split_at(end);
            if let Some(colon) = field.iter().position(|&byte| byte == b':') {
                fields.push((field[..colon].trim_ascii(), &field[colon + 1..]));
            }
            rest = following;
        }
        (Self(fields), rest)
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &'a [u8]> {
        self.0.iter().filter(move |(found, _)| found.eq_ignore_ascii_case(name.as_bytes())).map(|(_, value)| *value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    pub fn has_one(&self, name: &str) -> bool {
        self.all(name).count() == 1
    }

    /// Whether a header that says what a part is runs past the cap.
    pub fn hides_its_type(&self) -> bool {
        self.all("Content-Type").chain(self.all("Content-Disposition")).any(|value| value.len() > VALUE_CAP)
    }

    /// The top header of that name, as it was sent.
    pub fn raw(&self, name: &str) -> Option<Cow<'a, str>> {
        self.all(name).next().map(|value| utf8(capped(value).trim_ascii()))
    }

    /// The headers of that name from the top one on, until another hop's or the author's headers begin.
    pub fn of_one_hop(&self, name: &str) -> impl Iterator<Item = Cow<'a, str>> {
        let is = |found: &[u8], name: &str| found.eq_ignore_ascii_case(name.as_bytes());
        let from_top = self.0.iter().skip_while(move |(found, _)| !is(found, name));
        let hop = from_top.take_while(move |(found, _)| !is(found, "Received") && !is(found, "From"));
        hop.filter(move |(found, _)| is(found, name)).map(|(_, value)| utf8(capped(value).trim_ascii()))
    }

    pub fn text(&self, name: &str) -> Option<String> {
        let convert = |charset: &[u8], bytes: &[u8], text: &mut String| text.push_str(&to_text(bytes.into(), charset));
        self.all(name).next().map(|value| encodify::rfc2047::decode_text(capped(value), convert).into_owned())
    }

    pub fn addresses(&self, name: &str) -> impl Iterator<Item = mail_parser::Address<'static>> {
        self.all(name).filter_map(|value| decode(value, |stream| stream.parse_address()).into_address())
    }

    pub fn content_type(&self, name: &str) -> Option<ContentType<'static>> {
        decode(self.all(name).next()?, |stream| stream.parse_content_type()).into_content_type()
    }

    pub fn message_id(&self) -> Option<String> {
        let value = self.raw("Message-ID")?;
        bracketed(&value).next().filter(|id| is_message_id(id)).map(|id| format!("<{id}>"))
    }

    pub fn references(&self) -> Vec<String> {
        let (parent, thread) =
            (self.raw("In-Reply-To").unwrap_or_default(), self.raw("References").unwrap_or_default());
        let mut ids = Vec::new();
        for id in bracketed(&parent).chain(bracketed(&thread).rev()).filter(|id| is_message_id(id)) {
            if ids.len() < MAX_REFERENCES && !ids.contains(&id) {
                ids.push(id);
            }
        }
        ids.iter().map(|id| format!("<{id}>")).collect()
    }

    /// The time in the top `Received`, else in `Date`.
    pub fn received_at(&self) -> Option<Timestamp> {
        // The date follows the last semicolon, unless that is in a comment after it.
        let received = self.raw("Received").and_then(|value| value.split_once(';')?.1.rsplit(';').find_map(date::read));
        received.or_else(|| date::read(&self.raw("Date")?))
    }

    /// The time as the MIME library reads it. See [`super::received_at`].
    pub fn fingerprint_time(&self) -> Option<Timestamp> {
        let time = |written: &str| {
            let time = DateTime::parse_rfc822(written).filter(DateTime::is_valid)?;
            Timestamp::from_second(time.to_timestamp()).ok()
        };
        let received = self.raw("Received").and_then(|value| time(value.rsplit_once(';')?.1));
        received.or_else(|| time(&self.raw("Date")?))
    }

    pub fn list_id(&self) -> Option<String> {
        let value = self.raw("List-Id")?;
        let id = one_line(bracketed(&value).next_back().unwrap_or(&value)).to_lowercase();
        (!id.is_empty()).then(|| first_chars(&id, MAX_ID).to_owned())
    }

    /// RFC 8058, section 3.1.
    pub fn one_click_unsubscribe(&self) -> Option<String> {
        self.raw("List-Unsubscribe-Post").filter(|value| value.eq_ignore_ascii_case("List-Unsubscribe=One-Click"))?;
        let value = self.text("List-Unsubscribe")?;
        let mut urls = bracketed(&value).filter_map(|url| Url::parse(&url.replace(char::is_whitespace, "")).ok());
        urls.find(|url| url.scheme() == "https").map(String::from)
    }

    pub fn is_bulk(&self) -> bool {
        const MARKS: [&str; 6] =
            ["Feedback-ID", "X-Feedback-ID", "X-CSA-Complaints", "X-Campaign", "X-CampaignID", "X-Campaign-ID"];
        let is_low = |value: Cow<str>| ["bulk", "list", "junk"].iter().any(|low| value.eq_ignore_ascii_case(low));
        self.raw("Precedence").is_some_and(is_low) || MARKS.iter().any(|name| self.has(name))
    }

    /// RFC 3834, section 5.
    pub fn is_auto_submitted(&self) -> bool {
        self.raw("Auto-Submitted").is_some_and(|value| !value.to_ascii_lowercase().starts_with("no"))
    }

    /// The verdict of Microsoft's filter, or of SpamAssassin and the filters that copy its header.
    pub fn is_marked_as_spam(&self) -> bool {
        const LOWEST_SPAM_LEVEL: i8 = 5;
        let level = self.raw("X-MS-Exchange-Organization-SCL").and_then(|level| level.parse().ok());
        let says_yes = |name| self.raw(name).is_some_and(|value| value.eq_ignore_ascii_case("yes"));
        level >= Some(LOWEST_SPAM_LEVEL) || says_yes("X-Spam-Flag") || says_yes("X-Spam")
    }

    pub fn is_discussion(&self) -> bool {
        self.raw("List-Post").is_some_and(|value| value.contains('@'))
            || self.has("Mailing-List")
            || self.has("X-BeenThere")
    }

    pub fn relay_domains(&self) -> Vec<String> {
        let domain = |name| ascii_domain(self.raw(name)?.rsplit_once('@')?.1.split(['>', '?', ' ']).next()?);
        ["Sender", "Return-Path", "List-Post"].into_iter().filter_map(domain).collect()
    }
}

pub(super) fn to_text<'a>(bytes: Cow<'a, [u8]>, charset: &[u8]) -> Cow<'a, str> {
    match (charset_decoder(charset), bytes) {
        (Some(decode), bytes) => decode(&bytes).into(),
        (None, Cow::Borrowed(bytes)) => utf8(bytes),
        (None, Cow::Owned(bytes)) => utf8(&bytes).into_owned().into(),
    }
}

/// Decodes like `from_utf8_lossy`, but several times faster.
pub(super) fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode_without_bom_handling(bytes).0
}

fn capped(value: &[u8]) -> &[u8] {
    &value[..value.len().min(VALUE_CAP)]
}

fn decode(value: &[u8], read: impl for<'x> Fn(&mut MessageStream<'x>) -> HeaderValue<'x>) -> HeaderValue<'static> {
    // The library gives up on a value whose line has no end.
    let line = [capped(value).trim_ascii(), b"\n"].concat();
    read(&mut MessageStream::new(&line)).into_owned()
}

fn bracketed(value: &str) -> impl DoubleEndedIterator<Item = &str> {
    value.split_inclusive('>').filter_map(|piece| Some(piece.strip_suffix('>')?.split_once('<')?.1))
}

fn is_message_id(id: &str) -> bool {
    id.len() + "<>".len() <= MAX_ID
        && id.bytes().all(|byte| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'<'))
        && id.rsplit_once('@').is_some_and(|(left, right)| !left.is_empty() && !right.is_empty())
}

/// `value` in lower case and without comments. A sender chooses what stands in comments and quotes, so nothing there
/// may start a word or a clause.
pub(super) fn without_comments(value: &str) -> String {
    let mut plain = String::with_capacity(value.len());
    let (mut depth, mut quoted) = (0_usize, false);
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '"' if depth == 0 => quoted = !quoted,
            _ if quoted => plain.push(if c == ';' || c.is_whitespace() { '_' } else { c.to_ascii_lowercase() }),
            '(' => depth += 1,
            ')' if depth > 0 => {
                depth -= 1;
                plain.push(' ');
            }
            _ if depth == 0 => plain.push(c.to_ascii_lowercase()),
            _ => {}
        }
    }
    plain
}

//! Walks the MIME tree (RFC 2046). The library's own walk has no limit of depth, decodes every attachment, and
//! leaves a part undecoded when the cap cuts it, so it isn't used.

use std::borrow::Cow;

use mail_parser::ContentType;

use super::address::{self, Address};
use super::headers::{Headers, to_text};
use super::multipart::Multipart;

pub(super) const MAX_DEPTH: usize = 20;
pub(super) const MAX_PARTS: usize = 200;
/// Room for a boundary and one part's headers.
const SLACK: usize = 1024;

/// How much of an email was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    /// Every part, to its end.
    Whole,
    /// Every part, though some had to be read otherwise than they were declared.
    Mended,
    /// The cap fell inside the last of the attachments. All before it was read.
    CutInAttachment,
    /// Some text or structure was not read.
    #[default]
    Incomplete,
}

/// An attached file, known by its headers alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attachment {
    /// As the sender wrote it, not cleaned. Empty if it has none.
    pub name: String,
    /// In lower case, such as `image/png`.
    pub media_type: String,
    /// Its size once decoded. If the cap falls inside it, the rest of the email counts towards it.
    pub bytes: u64,
    /// Whether the HTML shows it in place, as it does a logo.
    pub is_embedded: bool,
}

pub(super) struct Text<'a> {
    pub content: Cow<'a, str>,
    pub kind: TextKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextKind {
    Plain,
    Html,
    /// An attached text, or a plain alternative to HTML: a program may read it, a person hardly will.
    Aside,
    /// An iCalendar part, which is an aside too.
    Calendar,
}

#[derive(Default)]
pub(super) struct Parts<'a> {
    pub texts: Vec<Text<'a>>,
    pub attachments: Vec<Attachment>,
    pub coverage: Coverage,
    pub enclosed_from: Option<Address>,
    count: usize,
    /// How many bytes of the email lie past the cap.
    unread: u64,
}

/// Where a part stands in the MIME tree.
#[derive(Clone, Copy)]
struct Position {
    depth: usize,
    /// Whether the cap falls inside it.
    is_cut: bool,
    default_type: &'static str,
}

pub(super) fn read<'a>(headers: &Headers, content: &'a [u8], unread: u64) -> Parts<'a> {
    let mut parts = Parts { coverage: Coverage::Whole, unread, ..Parts::default() };
    parts.walk(headers, content, Position { depth: 0, is_cut: unread > 0, default_type: "text/plain" });
    parts
}

impl<'a> Parts<'a> {
    fn walk(&mut self, headers: &Headers, content: &'a [u8], position: Position) {
        self.count += 1;
        if position.depth > MAX_DEPTH || self.count > MAX_PARTS || headers.hides_its_type() {
            return self.missed(Coverage::Incomplete);
        }
        let declared = headers.content_type("Content-Type");
        let mut media_type = declared.as_ref().and_then(media_type).unwrap_or_else(|| position.default_type.to_owned());
        let default_type = if media_type == "multipart/digest" { "message/rfc822" } else { "text/plain" };
        let inside = Position { depth: position.depth + 1, default_type, ..position };
        if media_type.starts_with("multipart/") {
            let first_text = self.texts.len();
            if self.walk_children(attribute(&declared, "boundary").unwrap_or_default(), content, inside) {
                return self.set_aside_alternatives(&media_type, first_text);
            }
            // Programs that flatten an email often leave its old type behind.
            self.missed(if has_part_headers(content) { Coverage::Incomplete } else { Coverage::Mended });
            (if has_markup(content) { "text/html" } else { "text/plain" }).clone_into(&mut media_type);
        }

        let disposition = headers.content_type("Content-Disposition");
        let name = attribute(&disposition, "filename").or(attribute(&declared, "name")).unwrap_or_default();
        let is_shown = !disposition.as_ref().is_some_and(ContentType::is_attachment);
        let kind = match &*media_type {
            "text/plain" if is_shown => TextKind::Plain,
            "text/html" if is_shown => TextKind::Html,
            _ => TextKind::Aside,
        };
        if !name.is_empty() || kind == TextKind::Aside {
            self.attachments.push(Attachment {
                name: name.to_owned(),
                media_type: media_type.clone(),
                bytes: decoded_size(headers, content, if position.is_cut { self.unread } else { 0 }),
                is_embedded: is_shown && media_type.starts_with("image/") && headers.has("Content-ID"),
            });
        }
        if matches!(&*media_type, "message/rfc822" | "message/global") {
            return self.walk_enclosed(headers, content, inside);
        }
        if position.is_cut {
            self.missed(if kind == TextKind::Aside { Coverage::CutInAttachment } else { Coverage::Incomplete });
        }
        let is_calendar = matches!(&*media_type, "text/calendar" | "application/ics");
        if media_type.starts_with("text/") || is_calendar {
            let kind = if is_calendar { TextKind::Calendar } else { kind };
            let bytes = self.decode(headers, content);
            let charset = attribute(&declared, "charset").unwrap_or_default();
            self.texts.push(Text { content: to_text(bytes, charset.as_bytes()), kind });
        }
    }

    /// Walks the parts of a multipart, and returns whether there were any.
    fn walk_children(&mut self, boundary: &str, content: &'a [u8], position: Position) -> bool {
        let Some(Multipart { parts, epilogue, is_guessed }) = Multipart::split(boundary, content) else { return false };
        if is_guessed {
            self.missed(Coverage::Mended);
        }
        for (number, part) in (1..).zip(&parts) {
            let is_cut = position.is_cut && epilogue.is_none() && number == parts.len();
            self.walk_part(part, Position { is_cut, ..position });
        }
        match epilogue.filter(|_| position.is_cut) {
            Some(epilogue) if epilogue.len() > SLACK => self.missed(Coverage::Incomplete),
            Some(_) => self.cut_between_parts(),
            None => {}
        }
        true
    }

    fn walk_part(&mut self, bytes: &'a [u8], position: Position) {
        let (headers, content) = Headers::split(bytes);
        let is_cut_in_headers = position.is_cut && content.is_empty() && bytes.len() <= SLACK;
        if is_cut_in_headers { self.cut_between_parts() } else { self.walk(&headers, content, position) }
    }

    /// Among many small pictures the cap may well fall between two. That is as if it fell in the first of them.
    fn cut_between_parts(&mut self) {
        self.missed(if self.attachments.is_empty() { Coverage::Incomplete } else { Coverage::CutInAttachment });
    }

    fn walk_enclosed(&mut self, headers: &Headers, content: &'a [u8], position: Position) {
        let bytes = self.decode(headers, content);
        if self.enclosed_from.is_none() {
            self.enclosed_from = address::author(address::read(&Headers::split(&bytes).0, &["From"], 2));
        }
        let mut inner = Parts { coverage: self.coverage, count: self.count, ..Parts::default() };
        inner.walk_part(&bytes, position);
        (self.coverage, self.count) = (inner.coverage, inner.count);
        self.attachments.append(&mut inner.attachments);
        let owned =
            inner.texts.into_iter().map(|text| Text { content: text.content.into_owned().into(), kind: text.kind });
        self.texts.extend(owned);
    }

    fn set_aside_alternatives(&mut self, media_type: &str, first_text: usize) {
        let texts = &mut self.texts[first_text..];
        if media_type == "multipart/alternative" && texts.iter().any(|text| text.kind == TextKind::Html) {
            texts.iter_mut().filter(|text| text.kind == TextKind::Plain).for_each(|text| text.kind = TextKind::Aside);
        }
    }

    fn decode(&mut self, headers: &Headers, content: &'a [u8]) -> Cow<'a, [u8]> {
        let encoding = headers.raw("Content-Transfer-Encoding").unwrap_or_default().to_ascii_lowercase();
        if encoding.contains("base64") {
            Cow::Owned(encodify::base64::MIME.decode(content).unwrap_or_else(|_| {
                self.missed(Coverage::Mended);
                decode_broken_base64(content)
            }))
        } else if encoding.contains("quoted-printable") {
            encodify::qp::BODY.decode(content).unwrap_or(content.into())
        } else {
            content.into()
        }
    }

    fn missed(&mut self, coverage: Coverage) {
        self.coverage = self.coverage.max(coverage);
    }
}

/// The size of a part that has `unread` more bytes than `content`, without decoding it.
fn decoded_size(headers: &Headers, content: &[u8], unread: u64) -> u64 {
    // An outline leaves the content out, and states its length.
    let stated = headers.raw("Content-Length").and_then(|length| length.trim().parse::<u32>().ok());
    let unread = stated.map_or(unread, |length| u64::from(length).saturating_sub(content.len() as u64));
    if !headers.raw("Content-Transfer-Encoding").unwrap_or_default().to_ascii_lowercase().contains("base64") {
        return unread.saturating_add(content.trim_ascii_end().len() as u64);
    }
    let digits = content.iter().filter(|byte| (**byte > b' ') & (**byte != b'=')).count() as u64;
    // A line of 78 bytes holds 57 (RFC 2045, section 6.8).
    digits * 3 / 4 + unread / 78 * 57
}

/// What any mail program might show: all that decodes (RFC 2045, section 6.8), then the lines that are plain text,
/// such as a footer that a list added.
fn decode_broken_base64(content: &[u8]) -> Vec<u8> {
    let is_symbol = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let symbols: Vec<u8> = content.iter().copied().filter(is_symbol).collect();
    let mut decoded = encodify::base64::MIME.decode(&symbols).unwrap_or_default();
    decoded.push(b'\n');
    let lines = content.split_inclusive(|byte| *byte == b'\n');
    decoded.extend(lines.filter(|line| !line.trim_ascii().iter().all(is_symbol)).flatten());
    decoded
}

fn has_part_headers(content: &[u8]) -> bool {
    const NAME: &[u8] = b"content-";
    content
        .split(|byte| *byte == b'\n')
        .any(|line| line.get(..NAME.len()).is_some_and(|start| start.eq_ignore_ascii_case(NAME)))
}

fn has_markup(content: &[u8]) -> bool {
    memchr::memmem::find(content, b"</").is_some()
}

pub(super) fn media_type(declared: &ContentType) -> Option<String> {
    Some(format!("{}/{}", declared.ctype(), declared.subtype()?).to_ascii_lowercase())
}

pub(super) fn attribute<'h>(header: &'h Option<ContentType>, name: &str) -> Option<&'h str> {
    header.as_ref()?.attribute(name)
}

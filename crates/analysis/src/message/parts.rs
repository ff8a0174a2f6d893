//! Walks the MIME tree (RFC 2046). The library's own walk has no limit of depth, decodes every attachment, and
//! leaves a part undecoded when the cap cuts it, so it isn't used.

use std::borrow::Cow;

use mail_parser::ContentType;
use memchr::memmem;

use super::headers::{Headers, to_text};

const MAX_DEPTH: usize = 20;
const MAX_PARTS: usize = 200;
/// Room for a boundary and one part's headers.
const SLACK: usize = 1024;

/// How much of an email was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    /// Every part, to its end.
    Whole,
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

pub(super) struct Parts<'a> {
    pub texts: Vec<Text<'a>>,
    pub attachments: Vec<Attachment>,
    pub coverage: Coverage,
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
    let mut parts = Parts { texts: Vec::new(), attachments: Vec::new(), coverage: Coverage::Whole, count: 0, unread };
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
            // With its parts not found, it may hold anything.
            self.missed(Coverage::Incomplete);
            "text/plain".clone_into(&mut media_type);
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
        let delimiter = format!("--{boundary}");
        let mut start = None;
        for at in memmem::find_iter(content, &delimiter).filter(|&at| at == 0 || content[at - 1] == b'\n') {
            let after = &content[at + delimiter.len()..];
            let line = &after[..memchr::memchr(b'\n', after).map_or(after.len(), |end| end + 1)];
            let is_last = line.trim_ascii() == b"--";
            if !is_last && !line.first().is_none_or(u8::is_ascii_whitespace) {
                continue;
            }
            if let Some(start) = start {
                self.walk_part(content.get(start..at).unwrap_or_default(), Position { is_cut: false, ..position });
            }
            if is_last {
                if position.is_cut && after.len() > SLACK {
                    self.missed(Coverage::Incomplete);
                } else if position.is_cut {
                    self.cut_between_parts();
                }
                return start.is_some();
            }
            start = Some(at + delimiter.len() + line.len());
        }
        start.map(|start| self.walk_part(&content[start..], position)).is_some()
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
        let mut inner = Parts { texts: Vec::new(), attachments: Vec::new(), ..*self };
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

    /// Content that is not in the encoding that it names is taken as it stands, and counts as not read.
    fn decode(&mut self, headers: &Headers, content: &'a [u8]) -> Cow<'a, [u8]> {
        let encoding = headers.raw("Content-Transfer-Encoding").unwrap_or_default().to_ascii_lowercase();
        let decoded = if encoding.contains("base64") {
            encodify::base64::MIME.decode(content).map(Cow::Owned)
        } else if encoding.contains("quoted-printable") {
            encodify::qp::BODY.decode(content)
        } else {
            Ok(content.into())
        };
        decoded.unwrap_or_else(|_| {
            self.missed(Coverage::Incomplete);
            content.into()
        })
    }

    fn missed(&mut self, coverage: Coverage) {
        self.coverage = self.coverage.max(coverage);
    }
}

/// The size of a part that has `unread` more bytes than `content`, without decoding it.
fn decoded_size(headers: &Headers, content: &[u8], unread: u64) -> u64 {
    if !headers.raw("Content-Transfer-Encoding").unwrap_or_default().to_ascii_lowercase().contains("base64") {
        return unread.saturating_add(content.trim_ascii_end().len() as u64);
    }
    let digits = content.iter().filter(|byte| (**byte > b' ') & (**byte != b'=')).count() as u64;
    // A line of 78 bytes holds 57 (RFC 2045, section 6.8).
    digits * 3 / 4 + unread / 78 * 57
}

fn media_type(declared: &ContentType) -> Option<String> {
    Some(format!("{}/{}", declared.ctype(), declared.subtype()?).to_ascii_lowercase())
}

fn attribute<'h>(header: &'h Option<ContentType>, name: &str) -> Option<&'h str> {
    header.as_ref()?.attribute(name)
}

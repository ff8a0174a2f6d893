//! Walks the MIME tree (RFC 2046). The library's own walk has no limit of depth, decodes every attachment, and
//! leaves a part undecoded when the cap cuts it, so only its decoders are used.

use std::borrow::Cow;

use mail_parser::ContentType;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::charsets::map::charset_decoder;
use mail_parser::parsers::MessageStream;
use memchr::memmem;

use super::headers::Headers;

const MAX_DEPTH: usize = 20;
const MAX_PARTS: usize = 200;

/// How much of an email was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    Whole,
    /// The cap fell inside the last of the attachments. All before it was read.
    CutInAttachment,
    /// Some text or structure was not read.
    #[default]
    Incomplete,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attachment {
    /// As the sender wrote it, not cleaned. Empty if it has none.
    pub name: String,
    /// In lower case, such as `image/png`.
    pub media_type: String,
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
}

pub(super) struct Parts<'a> {
    pub texts: Vec<Text<'a>>,
    pub attachments: Vec<Attachment>,
    pub coverage: Coverage,
    count: usize,
}

pub(super) fn read<'a>(headers: &Headers, content: &'a [u8], is_cut: bool) -> Parts<'a> {
    let mut parts = Parts { texts: Vec::new(), attachments: Vec::new(), coverage: Coverage::Whole, count: 0 };
    parts.walk(headers, content, 0, is_cut);
    parts
}

impl<'a> Parts<'a> {
    fn walk(&mut self, headers: &Headers, content: &'a [u8], depth: usize, is_cut: bool) {
        self.count += 1;
        if depth > MAX_DEPTH || self.count > MAX_PARTS || headers.hides_its_type() {
            return self.missed(Coverage::Incomplete);
        }
        let declared = headers.content_type("Content-Type");
        let disposition = headers.content_type("Content-Disposition");
        let media_type = declared.as_ref().map_or_else(|| "text/plain".to_owned(), media_type);
        let name = attribute(&disposition, "filename").or(attribute(&declared, "name")).unwrap_or_default();
        if media_type.starts_with("multipart/") {
            let boundary = attribute(&declared, "boundary").unwrap_or_default();
            let first_text = self.texts.len();
            if self.walk_children(boundary, content, depth, is_cut) {
                return self.set_aside_alternatives(&media_type, first_text);
            }
        }
        let is_body_type =
            matches!(&*media_type, "text/plain" | "text/html" | "text") || media_type.starts_with("multipart/");
        let is_attached = !is_body_type
            || disposition.as_ref().is_some_and(ContentType::is_attachment) && (depth > 0 || !name.is_empty())
            || !name.is_empty() && depth > 0;
        if is_attached || !name.is_empty() {
            self.attachments.push(Attachment { name: name.to_owned(), media_type: media_type.clone() });
        }
        if matches!(&*media_type, "message/rfc822" | "message/global") {
            return self.walk_enclosed(headers, content, depth, is_cut);
        }
        if is_cut {
            self.missed(if is_attached { Coverage::CutInAttachment } else { Coverage::Incomplete });
        }
        if is_body_type || media_type.starts_with("text/") {
            let kind = match &*media_type {
                _ if is_attached => TextKind::Aside,
                "text/html" => TextKind::Html,
                _ => TextKind::Plain,
            };
            let bytes = self.decode(headers, content);
            self.texts.push(Text { content: to_text(bytes, attribute(&declared, "charset")), kind });
        }
    }

    /// Whether there were any.
    fn walk_children(&mut self, boundary: &str, content: &'a [u8], depth: usize, is_cut: bool) -> bool {
        let delimiter = format!("--{boundary}");
        let mut start = None;
        for at in memmem::find_iter(content, &delimiter).filter(|&at| at == 0 || content[at - 1] == b'\n') {
            let after = &content[at + delimiter.len()..];
            let line = &after[..memchr::memchr(b'\n', after).map_or(after.len(), |end| end + 1)];
            let is_last = line.trim_ascii() == b"--";
            if !is_last && !line.trim_ascii().is_empty() {
                continue;
            }
            if let Some(start) = start {
                self.walk_part(content.get(start..at).unwrap_or_default(), depth, false);
            }
            if is_last {
                self.missed(if is_cut { Coverage::Incomplete } else { Coverage::Whole });
                return start.is_some();
            }
            start = Some(at + delimiter.len() + line.len());
        }
        start.map(|start| self.walk_part(&content[start..], depth, is_cut)).is_some()
    }

    fn walk_part(&mut self, bytes: &'a [u8], depth: usize, is_cut: bool) {
        let (headers, content) = Headers::split(bytes);
        // Among many small pictures the cap may well fall in the headers of the next.
        let follows_attachment = is_cut && content.is_empty() && bytes.len() < 1024 && !self.attachments.is_empty();
        if follows_attachment {
            self.missed(Coverage::CutInAttachment);
        }
        self.walk(&headers, content, depth + 1, is_cut && !follows_attachment);
    }

    fn walk_enclosed(&mut self, headers: &Headers, content: &'a [u8], depth: usize, is_cut: bool) {
        let bytes = self.decode(headers, content);
        let mut inner = Parts { texts: Vec::new(), attachments: Vec::new(), ..*self };
        inner.walk_part(&bytes, depth, is_cut);
        (self.coverage, self.count) = (inner.coverage, inner.count);
        self.attachments.append(&mut inner.attachments);
        self.texts.extend(
            inner.texts.into_iter().map(|text| Text { content: text.content.into_owned().into(), kind: text.kind }),
        );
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
        let decoded = if encoding.starts_with("base64") {
            base64_decode(content).map(Cow::Owned)
        } else if encoding.starts_with("quoted-printable") {
            let (end, bytes) = MessageStream::new(content).decode_quoted_printable_mime(b"");
            // Quoted-printable text is legible as it stands.
            Some(if end == usize::MAX { content.into() } else { bytes })
        } else {
            Some(content.into())
        };
        decoded.unwrap_or_else(|| {
            self.missed(Coverage::Incomplete);
            content.into()
        })
    }

    fn missed(&mut self, coverage: Coverage) {
        self.coverage = self.coverage.max(coverage);
    }
}

fn media_type(declared: &ContentType) -> String {
    let name = declared
        .subtype()
        .map_or_else(|| declared.ctype().to_owned(), |subtype| format!("{}/{subtype}", declared.ctype()));
    name.to_ascii_lowercase()
}

fn attribute<'h>(header: &'h Option<ContentType>, name: &str) -> Option<&'h str> {
    header.as_ref()?.attribute(name)
}

fn to_text<'a>(bytes: Cow<'a, [u8]>, charset: Option<&str>) -> Cow<'a, str> {
    match (charset.and_then(|name| charset_decoder(name.as_bytes())), bytes) {
        (Some(decode), bytes) => decode(&bytes).into(),
        (None, Cow::Borrowed(bytes)) => String::from_utf8_lossy(bytes),
        (None, Cow::Owned(bytes)) => String::from_utf8_lossy(&bytes).into_owned().into(),
    }
}

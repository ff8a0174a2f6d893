//! Reduces a large email to what is read of it: every header and text, and no file's content.

use mail_parser::ContentType;

use super::PARSE_CAP;
use super::headers::Headers;
use super::multipart::Multipart;
use super::parts::{MAX_DEPTH, MAX_PARTS, attribute, media_type};

/// How much of an attached text is kept. Logs and tables run to megabytes.
const ATTACHED_TEXT_CAP: usize = 16 * 1024;

/// The whole email `bytes` without the content of its files, whose sizes it states as `Content-Length`.
/// It is longer than [`PARSE_CAP`] only if its texts are, and
/// then by one byte, so that [`parse`](super::parse) knows it to be cut.
pub fn outline(bytes: &[u8]) -> Vec<u8> {
    let mut files = Files { omissions: Vec::new(), count: 0 };
    files.find(bytes, "text/plain", 0);
    let (mut kept, mut from) = (Vec::new(), 0);
    let mut keep = |piece: &[u8]| kept.extend_from_slice(&piece[..piece.len().min(PARSE_CAP + 1 - kept.len())]);
    for Omission { part, size, content } in files.omissions {
        let offset = |piece: &[u8]| piece.first().and_then(|first| bytes.element_offset(first));
        let Some((part_start, start)) = offset(part).zip(offset(content)) else { continue };
        keep(&bytes[from..part_start]);
        keep(format!("Content-Length: {size}\r\n").as_bytes());
        keep(&bytes[part_start..start]);
        keep(b"\r\n");
        from = start + content.len();
    }
    keep(&bytes[from..]);
    kept
}

struct Files<'a> {
    /// What to leave out, in order.
    omissions: Vec<Omission<'a>>,
    count: usize,
}

struct Omission<'a> {
    part: &'a [u8],
    /// The size of all the part's content.
    size: usize,
    /// The end of that content.
    content: &'a [u8],
}

impl<'a> Files<'a> {
    fn find(&mut self, part: &'a [u8], default_type: &str, depth: usize) {
        self.count += 1;
        if depth > MAX_DEPTH || self.count > MAX_PARTS {
            return;
        }
        let (headers, content) = Headers::split(part);
        let declared = headers.content_type("Content-Type");
        let media_type = declared.as_ref().and_then(media_type).unwrap_or_else(|| default_type.to_owned());
        let is_attached = headers.content_type("Content-Disposition").as_ref().is_some_and(ContentType::is_attachment);
        match media_type.split_once('/').unwrap_or_default() {
            ("multipart", subtype) => {
                let default_type = if subtype == "digest" { "message/rfc822" } else { "text/plain" };
                let multipart = Multipart::split(attribute(&declared, "boundary").unwrap_or_default(), content);
                for part in multipart.map(|multipart| multipart.parts).unwrap_or_default() {
                    self.find(part, default_type, depth + 1);
                }
            }
            ("message", "rfc822" | "global") => self.find(content, "text/plain", depth + 1),
            ("text", "calendar") | (_, "ics") => {}
            ("text", _) if !is_attached => {}
            (kind, _) => {
                let rest = content.get(if kind == "text" { ATTACHED_TEXT_CAP } else { 0 }..).unwrap_or_default();
                self.omissions.push(Omission { part, size: content.len(), content: rest });
            }
        }
    }
}

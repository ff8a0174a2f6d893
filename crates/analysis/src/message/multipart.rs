//! Splits a multipart's content at its boundary (RFC 2046, section 5.1.1).

use memchr::memmem;

use super::parts::MAX_PARTS;

/// RFC 2046 allows 70 characters, and some programs write more.
const LONGEST_BOUNDARY: usize = 200;

pub(super) struct Multipart<'a> {
    /// Each with its headers. At most one more than an email may have.
    pub parts: Vec<&'a [u8]>,
    /// What follows the closing boundary, if that was reached.
    pub epilogue: Option<&'a [u8]>,
    /// Whether the declared boundary never occurs, so that the content's own was taken.
    pub is_guessed: bool,
}

impl<'a> Multipart<'a> {
    /// `None` if no part is found.
    pub fn split(boundary: &str, content: &'a [u8]) -> Option<Self> {
        let guessed = || Some(Self { is_guessed: true, ..Self::split_at(boundary_in(content)?, content)? });
        Self::split_at(boundary.as_bytes(), content).or_else(guessed)
    }

    fn split_at(boundary: &[u8], content: &'a [u8]) -> Option<Self> {
        let delimiter = [b"--", boundary].concat();
        let (mut parts, mut start, mut epilogue) = (Vec::new(), None, None);
        for at in memmem::find_iter(content, &delimiter).filter(|&at| at == 0 || content[at - 1] == b'\n') {
            let after = &content[at + delimiter.len()..];
            let line = &after[..memchr::memchr(b'\n', after).map_or(after.len(), |end| end + 1)];
            let is_last = line.trim_ascii() == b"--";
            if !is_last && !line.first().is_none_or(u8::is_ascii_whitespace) {
                continue;
            }
            parts.extend(start.take().map(|start| content.get(start..at).unwrap_or_default()));
            if is_last || parts.len() > MAX_PARTS {
                epilogue = Some(after);
                break;
            }
            start = Some(at + delimiter.len() + line.len());
        }
        parts.extend(start.map(|start| &content[start..]));
        (!parts.is_empty()).then_some(Self { parts, epilogue, is_guessed: false })
    }
}

/// The boundary in the first line that looks like one and has a part's header under it.
fn boundary_in(content: &[u8]) -> Option<&[u8]> {
    let lines = || content.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii_end);
    let is_header = |line: &[u8]| line.get(..8).is_some_and(|start| start.eq_ignore_ascii_case(b"content-"));
    let mut candidates = lines().zip(lines().skip(1)).filter(|(_, next)| is_header(next));
    candidates
        .find_map(|(line, _)| line.strip_prefix(b"--").filter(|rest| (1..=LONGEST_BOUNDARY).contains(&rest.len())))
}

//! Finds where each response ends. The library's splitter copies a byte at a time, and is over 20 times slower on mail.

use tokio_util::bytes::{Buf, BytesMut};

/// Of one response, such as one email.
pub const MAX_RESPONSE_BYTES: usize = 64 << 20;
/// Of the part of it that is parsed into values, which take many times the room.
const MAX_LINES_BYTES: usize = 8 << 20;
const READ_BYTES: usize = 64 << 10;

#[derive(Debug)]
pub struct TooLarge;

#[derive(Default)]
pub struct Frames {
    /// It starts with the response that is being read.
    buffer: BytesMut,
    progress: Progress,
}

#[derive(Default)]
struct Progress {
    line_start: usize,
    searched: usize,
    literal_bytes: usize,
    is_whole: bool,
}

impl Frames {
    /// Where to append what the server sends.
    pub fn room(&mut self) -> &mut BytesMut {
        self.buffer.reserve(READ_BYTES);
        &mut self.buffer
    }

    /// Moves on towards the next response, and tells whether all of it is here.
    pub fn advance(&mut self) -> Result<bool, TooLarge> {
        if self.progress.is_whole {
            self.buffer.advance(std::mem::take(&mut self.progress).searched);
        }
        let at = &mut self.progress;
        while !at.is_whole && at.searched < self.buffer.len() {
            let line_end = memchr::memchr(b'\n', &self.buffer[at.searched..]).map(|found| at.searched + found + 1);
            at.searched = line_end.unwrap_or(self.buffer.len());
            match line_end.map(|end| announced_literal(&self.buffer[at.line_start..end])) {
                None => {}
                Some(None) => at.is_whole = true,
                Some(Some(length)) => {
                    at.literal_bytes = at.literal_bytes.saturating_add(length);
                    at.searched = at.searched.saturating_add(length);
                    at.line_start = at.searched;
                }
            }
            if at.searched > MAX_RESPONSE_BYTES || at.searched - at.literal_bytes > MAX_LINES_BYTES {
                return Err(TooLarge);
            }
        }
        Ok(at.is_whole)
    }

    /// The response that `advance` has just found whole.
    pub fn current(&self) -> &[u8] {
        &self.buffer[..if self.progress.is_whole { self.progress.searched } else { 0 }]
    }
}

/// The length in a line that ends with `{length}`.
fn announced_literal(line: &[u8]) -> Option<usize> {
    let line = line.strip_suffix(b"}\r\n").or_else(|| line.strip_suffix(b"}\n"))?;
    let digits = &line[memchr::memrchr(b'{', line)? + 1..];
    let digits = digits.strip_suffix(b"+").unwrap_or(digits);
    digits.first().filter(|first| first.is_ascii_digit())?;
    str::from_utf8(digits).ok()?.parse::<u32>().ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use io_imap::codec::fragmentizer::Fragmentizer;

    use super::*;

    #[test]
    fn it_splits_as_the_library_does_however_the_bytes_arrive() {
        let parts =
            ["{", "}", "3", "12", "+", "\r\n", "\n", "\r", "a ", "{2}\r\n", "{0}\r\n", "{7+}\n", "{99999999999}\n"];
        for seed in 0..2000 {
            let mut random = fastrand::Rng::with_seed(seed);
            let sent: String = (0..40).map(|_| parts[random.usize(..parts.len())]).collect();
            let (mut library, mut expected) = (Fragmentizer::without_max_message_size(), Vec::new());
            library.enqueue_bytes(sent.as_bytes());
            while library.progress().is_some() {
                expected.extend(library.is_message_complete().then(|| library.message_bytes().to_vec()));
            }
            let (mut frames, mut found) = (Frames::default(), Vec::new());
            for piece in sent.as_bytes().chunks(random.usize(1..30)) {
                frames.room().extend_from_slice(piece);
                while frames.advance().unwrap_or(false) {
                    found.push(frames.current().to_vec());
                }
            }
            assert_eq!(found, expected, "{sent:?}");
        }
    }

    #[test]
    fn a_response_past_a_limit_is_refused_before_it_has_all_come() {
        let literal = |length: usize| format!("* 1 FETCH (BODY[] {{{length}}}\r\n");
        let cases = [
            (literal(MAX_RESPONSE_BYTES - 100), true),
            (literal(MAX_RESPONSE_BYTES), false),
            ("a".repeat(MAX_LINES_BYTES), true),
            ("a".repeat(MAX_LINES_BYTES + 1), false),
        ];
        for (sent, fits) in cases {
            let mut frames = Frames::default();
            frames.room().extend_from_slice(sent.as_bytes());
            assert_eq!(frames.advance().is_ok(), fits);
        }
    }
}

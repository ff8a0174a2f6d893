//! Apple Mail's `.emlx` files: a line with the email's length, the email, and a property list with its flags.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use jiff::Timestamp;
use mailtag_model::Flags;

use crate::{Arrival, RawMessage, disk};

const MAX_LENGTH_LINE_BYTES: u64 = 32;
const MAX_PROPERTIES_BYTES: u64 = 64 << 10;

/// A `.partial.emlx` counts too. It lacks only the attachments, which lie in a directory of their own.
pub fn is_emlx(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("emlx"))
}

/// The email's first `cap` bytes and its flags. A file that is shorter than it says is an error.
pub fn read(path: &Path, key: &str, cap: usize) -> io::Result<(RawMessage, Flags)> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let (mut file, mut line) = (BufReader::new(File::open(path)?), String::new());
    let start = file.by_ref().take(MAX_LENGTH_LINE_BYTES).read_line(&mut line)? as u64;
    let size = line.trim().parse::<u64>().ok().filter(|size| *size <= metadata.len().saturating_sub(start));
    let size = size.ok_or(io::ErrorKind::InvalidData)?;
    let (mut bytes, mut properties) = (Vec::new(), Vec::new());
    file.by_ref().take(size.min(cap as u64)).read_to_end(&mut bytes)?;
    file.seek(SeekFrom::Start(start + size))?;
    file.take(MAX_PROPERTIES_BYTES).read_to_end(&mut properties)?;

    let properties = String::from_utf8_lossy(&properties);
    let received = number(&properties, "date-received").filter(|seconds| *seconds > 0);
    let received = received.and_then(|seconds| Timestamp::from_second(seconds).ok());
    let arrival = received.map_or_else(|| disk::file_time(&metadata), Arrival::Recorded);
    let bits = number(&properties, "flags").unwrap_or(0);
    let bit = |place: u8| bits >> place & 1 == 1;
    let flags = Flags { read: bit(0), deleted: bit(1), answered: bit(2), starred: bit(4), draft: bit(6) };
    Ok((RawMessage { key: key.to_owned(), bytes, size, arrival, outline: None }.unless_blank(), flags))
}

/// The whole part of an `integer` or `real` in the property list.
fn number(properties: &str, name: &str) -> Option<i64> {
    let (_, value) = properties.split_once(&format!("<key>{name}</key>"))?.1.split_once('>')?;
    value.split(['<', '.']).next()?.trim().parse().ok()
}

//! The quick part of folding text: runs of ASCII, without a branch on where words end.

/// What each byte folds to, or 0 where that takes more care.
pub struct Plain([u8; 256]);

impl Plain {
    /// Letters in lower case, digits as they are, and any other ASCII as a space, apart from `careful`.
    pub const fn without(careful: &[u8]) -> Self {
        let (mut table, mut byte) = ([0; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = if byte.is_ascii_alphanumeric() { byte.to_ascii_lowercase() } else { b' ' };
            byte += 1;
        }
        Self(table).with(careful, 0)
    }

    pub const fn with(mut self, mut bytes: &[u8], folded: u8) -> Self {
        while let [byte, rest @ ..] = bytes {
            (self.0[*byte as usize], bytes) = (folded, rest);
        }
        self
    }
}

/// Appends `bytes` up to the first that needs more care, with no two spaces in a row. Says how many that was.
pub fn push_plain(folded: &mut Vec<u8>, bytes: &[u8], Plain(table): &Plain) -> usize {
    let mut after_space = folded.ends_with(b" ");
    let (mut buffer, mut taken) = ([0; 128], 0);
    for block in bytes.chunks(buffer.len()) {
        let mut end = 0;
        for (place, byte) in block.iter().enumerate() {
            let byte = table[usize::from(*byte)];
            if byte == 0 {
                folded.extend_from_slice(&buffer[..end]);
                return taken + place;
            }
            buffer[end % buffer.len()] = byte;
            end += usize::from(!(after_space & (byte == b' ')));
            after_space = byte == b' ';
        }
        folded.extend_from_slice(&buffer[..end]);
        taken += block.len();
    }
    taken
}

//! The fast path of folding: runs of ASCII, without a branch on where words end.

/// What each byte folds to, or 0 where that takes more care.
pub(super) struct AsciiTable([u8; 256]);

impl AsciiTable {
    /// Letters in lower case and digits as they are. All else is left to the slow path.
    pub const ALPHANUMERIC: Self = Self::with_others_as(0);
    /// Letters in lower case, digits as they are, and any other ASCII as a space.
    pub const SPACED: Self = Self::with_others_as(b' ');

    const fn with_others_as(other: u8) -> Self {
        let (mut table, mut byte) = ([0; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = if byte.is_ascii_alphanumeric() { byte.to_ascii_lowercase() } else { other };
            byte += 1;
        }
        Self(table)
    }

    /// Folds each of `bytes` to `folded`.
    pub const fn with(mut self, mut bytes: &[u8], folded: u8) -> Self {
        while let [byte, rest @ ..] = bytes {
            (self.0[*byte as usize], bytes) = (folded, rest);
        }
        self
    }

    /// Leaves `bytes` to the slow path.
    pub const fn without(self, bytes: &[u8]) -> Self {
        self.with(bytes, 0)
    }

    /// Appends `bytes` up to the first that needs more care, with no two spaces in a row. Returns how many it took.
    pub fn push(&self, folded: &mut Vec<u8>, bytes: &[u8]) -> usize {
        let mut after_space = folded.ends_with(b" ");
        let (mut buffer, mut taken) = ([0; 128], 0);
        for block in bytes.chunks(buffer.len()) {
            let mut end = 0;
            for (index, byte) in block.iter().enumerate() {
                let byte = self.0[usize::from(*byte)];
                if byte == 0 {
                    folded.extend_from_slice(&buffer[..end]);
                    return taken + index;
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
}

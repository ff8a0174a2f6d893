//! Modified UTF-7 (RFC 3501 §5.1.3), in which IMAP and Maildir++ spell folder names.

use base64::Engine;
use base64::alphabet::IMAP_MUTF7;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

const BASE64: GeneralPurpose = GeneralPurpose::new(&IMAP_MUTF7, NO_PAD);

pub fn encode(name: &str) -> String {
    let is_plain = |c: &char| (' '..='~').contains(c);
    let characters: Vec<char> = name.chars().collect();
    let runs = characters.chunk_by(|a, b| is_plain(a) == is_plain(b));
    runs.map(|run| {
        let text = String::from_iter(run);
        if run.iter().all(is_plain) {
            return text.replace('&', "&-");
        }
        format!("&{}-", BASE64.encode(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()))
    })
    .collect()
}

/// A name that isn't valid modified UTF-7, such as `R&D - old`, stands for itself.
pub fn decode(name: &str) -> String {
    decode_strictly(name).unwrap_or_else(|| name.to_owned())
}

fn decode_strictly(name: &str) -> Option<String> {
    let mut parts = name.split('&');
    let mut decoded = parts.next()?.to_owned();
    for part in parts {
        let (shifted, plain) = part.split_once('-')?;
        let bytes = BASE64.decode(shifted).ok()?;
        let (pairs, []) = bytes.as_chunks::<2>() else { return None };
        let text = String::from_utf16(&pairs.iter().copied().map(u16::from_be_bytes).collect::<Vec<_>>()).ok()?;
        decoded += if text.is_empty() { "&" } else { &text };
        decoded += plain;
    }
    Some(decoded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_spellings() {
        for (name, spelled) in [("Entwürfe", "Entw&APw-rfe"), ("R&D", "R&-D"), ("台北/日本語", "&U,BTFw-/&ZeVnLIqe-")]
        {
            assert_eq!((encode(name).as_str(), decode(spelled).as_str()), (spelled, name));
        }
        for invalid in ["R&D - old", "Q&A", "&", "AT&T-bills", "Büro & Co"] {
            assert_eq!(decode(invalid), invalid);
        }
    }

    #[test]
    fn any_name_comes_back() {
        let mut random = fastrand::Rng::with_seed(7);
        let alphabet: Vec<char> = "aZ&-+,/ \n\u{7f}ü台😀".chars().collect();
        for _ in 0..2000 {
            let name: String = (0..random.usize(..12)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
            assert!(encode(&name).bytes().all(|byte| (b' '..=b'~').contains(&byte)));
            assert_eq!(decode(&encode(&name)), name);
        }
    }
}

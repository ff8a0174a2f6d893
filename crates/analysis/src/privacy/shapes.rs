//! Evidence that lies in the shape of a text's numbers, in any language.

/// Whether `text` presents someone as dating services do: `Alex, 34`.
pub fn has_name_and_age(text: &str) -> bool {
    text.match_indices(", ").any(|(at, _)| {
        let is_age = matches!(text.as_bytes()[at + 2..], [b'2'..=b'6', b'0'..=b'9', b',' | b')' | b'.', b' ', ..]);
        let name = || text[..at].rsplit(' ').next().unwrap_or_default();
        is_age && name().starts_with(char::is_uppercase) && name().chars().skip(1).all(char::is_lowercase)
    })
}

/// Whether `text` names a number in the thousands, such as `2,310.44`, `4.350` or `71k`, which few shops' receipts do.
pub fn has_large_sum(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr3_iter(b',', b'.', b'k', bytes).any(|at| {
        if bytes[at] == b'k' {
            // `5k` and `10k` are races, and `4k` a screen.
            let is_whole = !bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric);
            return is_whole && matches!(bytes[..at], [.., b'1'..=b'9', b'0'..=b'9']) && !bytes[..at].ends_with(b"10");
        }
        let digits_after = bytes[at + 1..].iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
        digits_after == 3 && bytes[..at].last().is_some_and(u8::is_ascii_digit)
    })
}

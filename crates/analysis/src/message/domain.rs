//! Normalises host names, and finds the registered domain in one.

use idna::uts46::{AsciiDenyList, DnsLength, Hyphens, Uts46};

/// The part of `host` that someone registered: `example.co.uk` for `mail.example.co.uk`. Failing that, `host`.
pub fn registrable_domain(host: &str) -> &str {
    psl::domain_str(host).unwrap_or(host)
}

/// A host name in lower case and ASCII form, or `None` if `typed` is not one.
pub fn ascii_domain(typed: &str) -> Option<String> {
    const LONGEST: usize = 4 * 253;
    let typed = typed.trim();
    let typed = typed.strip_suffix('.').unwrap_or(typed);
    if typed.len() > LONGEST {
        return None;
    }
    let ascii =
        Uts46::new().to_ascii(typed.as_bytes(), AsciiDenyList::EMPTY, Hyphens::Allow, DnsLength::Verify).ok()?;
    let is_name = ascii.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_'));
    let is_number = ascii.rsplit('.').next()?.bytes().all(|byte| byte.is_ascii_digit());
    (is_name && !is_number).then(|| ascii.into_owned())
}

//! Small emails, and their verdicts.

use mailtag_analysis::message::{self, Message};
use mailtag_analysis::safety::{self, Context, Correspondents};
use mailtag_model::Verdict;

/// The receiving server in all sample mail.
pub const SERVER: &str = "example.com";

pub fn parse(mail: impl AsRef<[u8]>) -> Message {
    message::parse(mail.as_ref(), mail.as_ref().len() as u64)
}

pub fn verdict(message: &Message, usual_server: Option<&str>) -> Verdict {
    safety::check(
        message,
        &Context { usual_server, first_time_sender: false, correspondents: &Correspondents::default() },
    )
}

/// `headers` ends with a line break, or is empty.
pub fn html(from: &str, headers: &str, body: &str) -> String {
    format!(
        "{headers}From: {from}\nTo: owner@example.com\nSubject: Hello\nContent-Type: text/html; charset=utf-8\n\n{body}\n"
    )
}

/// The header that the receiving server adds when all checks pass.
pub fn signed(domain: &str) -> String {
    format!(
        "Authentication-Results: mx.example.com; spf=pass smtp.mailfrom={domain}; dkim=pass header.d={domain}; dmarc=pass header.from={domain}\n"
    )
}

/// A short text, then `(media type, file name, content)` for each file.
pub fn with_files(text: &str, files: &[(&str, &str, &str)]) -> String {
    let mut mail = format!(
        "From: Jo <jo@example.org>\nTo: owner@example.com\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\n{text}\n"
    );
    for (media_type, name, content) in files {
        mail += &format!(
            "--b\nContent-Type: {media_type}\nContent-Disposition: attachment; filename=\"{name}\"\n\n{content}\n"
        );
    }
    mail + "--b--\n"
}

//! What is read from an email's headers and body.

use mailtag_analysis::message::{Check, Coverage, ascii_domain, registrable_domain};

use super::safety_support::{html, parse};

#[test]
fn headers_are_read_however_they_are_saved() {
    let mail = "Received: from a by b; Tue, 29 Dec 2026 10:00:00 +0100\nReceived: from c; Mon, 28 Dec 2026 10:00:00 +0000\n\
        Date: Sun, 27 Dec 2026 09:00:00 +0000\nFROM: Doe, Jo <Jo@Example.ORG>\nto: Team: a@example.com;\nCc: b@example.com\n\
        In-Reply-To: <2@x>\nReferences: <1@x>\n <2@x>\nList-Id: News <News.Example.org>\nPrecedence: Bulk\n\
        List-Unsubscribe: <mailto:u@example.org>,\n <https://example.org/u?a=1>\n\
        List-Unsubscribe-Post: List-Unsubscribe=One-Click\nAuto-Submitted: no\n\nHello\n  there\n";
    for mail in [mail.to_owned(), mail.replace('\n', "\r\n"), format!("\u{FEFF}{mail}")] {
        let message = parse(mail);
        let from = message.from.unwrap();
        assert_eq!((from.name.as_str(), &*from.address), ("Doe, Jo", "jo@example.org"));
        assert_eq!(
            message.recipients.iter().map(|to| &to.address).collect::<Vec<_>>(),
            ["a@example.com", "b@example.com"]
        );
        assert_eq!(message.received_at.unwrap().to_string(), "2026-12-29T09:00:00Z");
        assert_eq!(message.references, ["<2@x>", "<1@x>"]);
        assert_eq!(message.list_id.as_deref(), Some("news.example.org"));
        assert_eq!(message.one_click_unsubscribe.as_deref(), Some("https://example.org/u?a=1"));
        assert!(message.bulk && message.has_unsubscribe && !message.auto_submitted);
        assert_eq!(message.text, "Hello there");
    }
}

#[test]
fn one_click_needs_its_header_and_https() {
    let post = "List-Unsubscribe-Post: List-Unsubscribe=One-Click\n";
    assert_eq!(parse("List-Unsubscribe: <https://example.org/u>\n\n").one_click_unsubscribe, None);
    assert_eq!(parse(format!("{post}List-Unsubscribe: <http://example.org/u>\n\n")).one_click_unsubscribe, None);
}

#[test]
fn domains_have_one_spelling() {
    assert_eq!(ascii_domain(" Bücher.Example. ").as_deref(), Some("xn--bcher-kva.example"));
    for typed in ["", "a b.example", "a..example", "192.0.2.7", "[192.0.2.7]", "a/b.example", "a@example.org"] {
        assert_eq!(ascii_domain(typed), None, "{typed}");
    }
    assert_eq!(registrable_domain("mail.example.co.uk"), "example.co.uk");
    assert_eq!(registrable_domain("localhost"), "localhost");
}

#[test]
fn microsofts_results_name_no_server() {
    let mail = "Authentication-Results: spf=pass (sender IP is 192.0.2.7)\n smtp.mailfrom=example.org; dkim=pass (signature \
        was verified)\n header.d=example.org;dmarc=pass action=none header.from=example.org;compauth=pass reason=100\n\n";
    let results = parse(mail).authentication.unwrap();
    assert_eq!(
        (&*results.server, results.spf, results.dmarc, results.dkim_passed),
        ("", Check::Passed, Check::Passed, true)
    );
}

#[test]
fn a_sender_cannot_write_results_into_a_comment_or_an_address() {
    let mail = "Authentication-Results: mx.example.com; dmarc=fail; spf=none (a; dkim=pass (b); dmarc=pass) \
        smtp.mailfrom=\"x; dmarc=pass \"@example.org\n\n";
    let results = parse(mail).authentication.unwrap();
    assert_eq!((&*results.server, results.dmarc, results.dkim_passed), ("example.com", Check::Failed, false));
}

#[test]
fn text_is_what_a_reader_sees() {
    for (body, visible, hidden) in [
        ("<style>p{}</style><title>T</title><p>a &amp; <b>b</b>c</p><p>d", "a & bc d", ""),
        ("<div style='DISPLAY: none !important'><p style='display:block'>x</p></div>a", "a", "x"),
        ("<td style='font-size:0'>x<div style='font-size:14px'>a</div></td>", "a", "x"),
        ("<p style='color:#fff'>x</p><p style='color:#fff;background:#036'>a</p>", "a", "x"),
        ("<div class=dark><p style='color:white'>a</p></div>", "a", ""),
        ("<p hidden>x</p><p style='max-height:0;overflow:hidden'>y</p><p style='opacity:0'>z</p>a", "a", "x y z"),
    ] {
        let message = parse(html("a@example.org", "", body));
        assert_eq!((&*message.text, message.body.hidden_text.trim()), (visible, hidden), "{body}");
    }
}

#[test]
fn encoded_alternatives_give_one_text_even_without_a_last_boundary() {
    let message = parse(
        "From: a@example.org\nContent-Type: multipart/alternative; boundary=b\n\n--b\n\
        Content-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\nGr=FC=\n=DFe\n--b\n\
        Content-Type: text/html\nContent-Transfer-Encoding: BASE64\n\nPHA+SGVsbG88L3A+\n",
    );
    assert_eq!((&*message.text, message.body.aside_text.trim(), message.coverage), ("Hello", "Grüße", Coverage::Whole));
}

#[test]
fn attachments_are_found_inside_enclosed_mail() {
    let enclosed = "From: b@example.org\nContent-Type: application/octet-stream; name*=utf-8''r%C3%A9.exe\n\nMZ\n";
    for outer in ["message/rfc822\n\n", "multipart/digest; boundary=b\n\n--b\n\n"] {
        let message = parse(format!("From: a@example.org\nContent-Type: {outer}{enclosed}"));
        assert_eq!(message.attachments.last().unwrap().name, "ré.exe");
    }
}

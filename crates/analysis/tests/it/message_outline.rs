//! The outline of a large email, and honest mail that is malformed.

use mailtag_analysis::message::{Coverage, PARSE_CAP, outline};
use mailtag_model::{Level, Reason};

use super::safety_support::{html, parse, verdict, with_files};

#[test]
fn an_outline_keeps_every_text_and_lists_every_file() {
    let large = "QUJD\n".repeat(PARSE_CAP / 4);
    let enclosed = with_files("Inside", &[("application/octet-stream", "run.exe", &large)])
        .replace("-b", "-c")
        .replace("=b", "=c");
    let files =
        [("a/b", "plan.dwg", &*large), ("text/csv", "log.csv", &large), ("message/rfc822", "old.eml", &enclosed)];
    let mail = with_files("Before", &files).replace("--b--", "--b\n\nAfter\n--b--");
    let outline = outline(mail.as_bytes());
    assert!(outline.len() < 20_000);
    let message = parse(outline);
    let names: Vec<&str> = message.attachments.iter().map(|file| &*file.name).collect();
    assert_eq!((&*message.text, message.coverage), ("Before Inside After", Coverage::Whole));
    assert_eq!(names, ["plan.dwg", "log.csv", "old.eml", "run.exe"]);
}

#[test]
fn an_outline_is_parsed_as_its_email_is() {
    let mut random = fastrand::Rng::with_seed(5);
    let pieces = [
        "--b\n",
        "--b\nContent-Type: image/png\n\nQUJD\n",
        "--x\nContent-Type: image/png\n\n",
        "--b\nContent-Type: message/rfc822\n\n",
        "--b\n\nword\n",
        "--b--\n",
        "\n",
        "text\n",
    ];
    for _ in 0..2000 {
        let parts: String = (0..random.usize(..10)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let mail = format!("From: a@example.org\nContent-Type: multipart/mixed; boundary=b\n\n{parts}");
        let [whole, outlined] = [parse(&mail), parse(outline(mail.as_bytes()))]
            .map(|message| (message.text, message.attachments.len(), message.coverage));
        assert_eq!(whole, outlined, "{mail}");
    }
}

#[test]
fn a_text_beyond_the_cap_is_still_not_examined() {
    let outline = outline(html("a@example.org", "", &format!("<!--{}-->", " ".repeat(PARSE_CAP))).as_bytes());
    assert_eq!(verdict(&parse(outline), None).reasons, [Reason::NotExamined]);
}

#[test]
fn malformed_mail_is_read_as_far_as_any_program_could() {
    let multipart = "Content-Type: multipart/mixed; boundary=a\n\n";
    for (rest, text) in [
        (format!("{multipart}--b\nContent-Type: text/html\n\n<p>Your ticket</p>\n--b--\n"), "Your ticket"),
        (format!("{multipart}<p>Your ticket</p>\n"), "Your ticket"),
        ("Content-Transfer-Encoding: base64\n\nWW91ciB0!aWNrZXQ=\n".to_owned(), "Your ticket"),
        ("Content-Transfer-Encoding: base64\n\nWW91ciB0aWNrZXQ=\n-- \nSent by a list.\n".to_owned(), "Sent by a list."),
    ] {
        let message = parse(format!("From: a@example.org\n{rest}"));
        let verdict = verdict(&message, None);
        assert!(message.text.contains(text), "{}", message.text);
        assert_eq!((verdict.level, verdict.reasons), (Level::Safe, vec![Reason::PartlyExamined]), "{rest}");
    }
}

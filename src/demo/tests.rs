//! Tests of the demo's sample mail.

use std::collections::BTreeMap;

use mail_parser::{HeaderName, MessageParser};

use super::*;

const NOW: Timestamp = Timestamp::constant(1_773_481_500, 0); // 14 March 2026, 09:45 UTC

/// Each file's time and text, by its path in the Maildir.
fn written() -> BTreeMap<String, (i64, String)> {
    let root = tempfile::tempdir().unwrap();
    let count = write_maildir(root.path(), NOW).unwrap();
    let mut files = BTreeMap::new();
    for part in FOLDERS.iter().flat_map(|folder| ["cur", "new"].map(|part| Path::new(folder).join(part))) {
        for file in fs::read_dir(root.path().join(&part)).unwrap().map(Result::unwrap) {
            let time = Timestamp::try_from(file.metadata().unwrap().modified().unwrap()).unwrap();
            let text = fs::read_to_string(file.path()).unwrap();
            files.insert(part.join(file.file_name()).display().to_string(), (time.as_second(), text));
        }
    }
    assert_eq!(files.len(), count);
    files
}

#[test]
fn writes_the_same_well_formed_year_of_mail_each_time() {
    let files = written();
    assert_eq!(files, written());
    assert!((350..=450).contains(&files.len()), "{} emails", files.len());
    let within = |seconds| files.values().filter(|(time, _)| NOW.as_second() - time < seconds).count();
    assert!(within(9 * HOUR) >= 5);
    assert!((180..=230).contains(&within(30 * DAY)), "{} recent emails", within(30 * DAY));

    for (path, (time, text)) in &files {
        let message = MessageParser::default().parse(text).unwrap();
        let received = message.header(HeaderName::Received).unwrap().as_received().unwrap();
        assert_eq!(received.date().unwrap().to_timestamp(), *time, "{path}");
        assert!(*time <= NOW.as_second(), "{path}");
        let sender = message.from().unwrap().first().unwrap().address().unwrap();
        assert!(sender.ends_with(".example") || sender == OWNER_ADDRESS, "{sender}");
        assert!(!text.contains('{'), "unfilled placeholder in {text}");
    }
}

#[test]
fn answered_mail_has_its_reply_and_coming_dates_follow_now() {
    let files = written();
    let answered: Vec<_> = files.iter().filter(|(path, _)| path.ends_with("RS")).collect();
    assert!(answered.len() >= 10);
    for (path, (_, text)) in answered {
        let message = MessageParser::default().parse(text).unwrap();
        let link = format!("In-Reply-To: <{}>", message.message_id().unwrap());
        assert!(files.iter().any(|(path, (_, text))| path.starts_with(SENT) && text.contains(&link)), "{path}");
    }
    for subject in ["Bristol to Lisbon, 13 April 2026", "is due on 20 March 2026"] {
        assert!(files.values().any(|(_, text)| text.contains(subject)), "{subject}");
    }
}

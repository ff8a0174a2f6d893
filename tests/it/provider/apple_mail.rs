//! Apple Mail's own store of `.emlx` files.

use mailtag_model::{Flags, Source};
use mailtag_provider::Arrival;
use tempfile::TempDir;

use super::fixture::{Mirror, connect, day, email, names_and_roles};
use super::mbox::write;

fn emlx(subject: &str, flags: u64) -> String {
    let (text, received) = (String::from_utf8(email(subject)).unwrap(), day(0).as_second());
    format!(
        "{:<10}\n{text}<?xml version=\"1.0\"?>\n<plist version=\"1.0\"><dict>\n\t<key>date-received</key>\n\t\
        <real>{received}.5</real>\n\t<key>flags</key>\n\t<integer>{flags}</integer>\n</dict></plist>\n",
        text.len()
    )
}

#[tokio::test]
async fn folders_emails_and_flags_are_read_at_any_depth() {
    let dir = TempDir::new().unwrap();
    let files = [
        ("INBOX.mbox/Info.plist", "<?xml?>".into()),
        ("INBOX.mbox/0A-1B/Data/Messages/9.emlx", emlx("old", 1 << 33 | 0b10101)),
        ("INBOX.mbox/0A-1B/Data/1/Messages/1000.partial.emlx", emlx("new", 0)),
        ("INBOX.mbox/0A-1B/Data/Messages/10.emlx", emlx("cut short", 0)[..30].into()),
        ("INBOX.mbox/0A-1B/Data/Attachments/9/2/forwarded.eml", "Subject: attached\n\n".into()),
        ("INBOX.mbox/Work.mbox/Messages/3.emlx", emlx("work", 0)),
        ("Account/Deleted Messages.mbox/Old.mbox/Messages/4.emlx", emlx("binned", 0)),
    ];
    for (path, text) in &files {
        write(dir.path(), path, text);
    }
    let mut provider = connect(&Source::Mbox { path: dir.path().into() }).await;
    let expected = ["Account/Deleted Messages/Old Trash", "INBOX Inbox", "INBOX/Work Other"];
    assert_eq!(names_and_roles(&mut *provider).await, expected);
    let folder = provider.folders().await.unwrap().remove(0);
    let mut inbox = Mirror::of(&mut *provider, &folder.key).await;
    assert_eq!(inbox.contents(&mut *provider).await, [email("new"), Vec::new(), email("old")]);
    assert_eq!(inbox.entries[2].flags, Flags { read: true, answered: true, starred: true, ..Flags::default() });
    let start = provider.read(inbox.at(), &inbox.keys(), 5).await.unwrap().remove(0);
    assert_eq!(
        (start.bytes.len(), start.size, start.arrival),
        (5, email("new").len() as u64, Arrival::Recorded(day(0)))
    );

    assert_eq!(inbox.sync(&mut *provider).await.entries, []);
    write(dir.path(), files[2].0, &emlx("new", 1 << 33 | 1));
    inbox.sync(&mut *provider).await;
    assert!(inbox.entries[0].flags.read);
}

//! Mailboxes of unusual shape.

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use crate::kit::{self, report, sync_with_memory, timed};
use crate::mail::{Mail, fill, generate, write_maildir};
use crate::support::home::Home;
use crate::support::hours_ago;

pub fn run() {
    let (dovecot, home) = (kit::dovecot(""), kit::home());
    let bytes = [b"From: a@example.org\nSubject: Huge\n\n".to_vec(), b"nine more\n".repeat(20_000_000)].concat();
    fill(&dovecot, "huge", [Mail { bytes, arrival: hours_ago(1), is_read: false }].into_iter());
    home.add_imap("huge", &dovecot, &[]);
    first_sync("an email of 200 MB on Dovecot", &home, 1);

    let (home, root) = (kit::home(), dovecot.dir().join("mail/many"));
    for (number, mail) in generate(10_000, 1200, 3650).enumerate() {
        write_maildir(&root.join(format!(".Folder{number}")), [mail].into_iter());
    }
    fill(&dovecot, "many", [].into_iter());
    home.add_imap("many", &dovecot, &[]);
    first_sync("10,000 folders on Dovecot", &home, 10_000);
    report("the same with no news", format!("{:.1?}", timed(|| home.sync())));

    let home = kit::home();
    let (mut mbox, attachment) =
        (BufWriter::new(File::create(home.path("takeout.mbox")).unwrap()), "QUJD".repeat(19) + "\n");
    for (number, mail) in generate(20_000, 10_000, 3650).enumerate() {
        let padding = attachment.repeat(if number % 20 == 0 { 37_000 } else { 0 });
        mbox.write_all(
            &[b"From a@example.org Mon Feb  3 10:00:00 2020\n", mail.bytes.as_slice(), padding.as_bytes(), b"\n"]
                .concat(),
        )
        .unwrap();
    }
    drop(mbox);
    home.json(&["mailboxes", "add", "mbox", "takeout", "takeout.mbox"]);
    let gigabytes = fs::metadata(home.path("takeout.mbox")).unwrap().len() as f64 / 1e9;
    first_sync(&format!("an mbox of {gigabytes:.1} GB"), &home, 20_000);
}

fn first_sync(what: &str, home: &Home, emails: u64) {
    let (time, memory) = sync_with_memory(home);
    assert_eq!(home.json(&["mailboxes", "list"])[0]["emails"], emails);
    report(what, format!("{time:.1?}, peak {memory:.0} MiB"));
}

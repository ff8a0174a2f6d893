//! The demo's mailbox: a year of one fictional person's mail, model-written.

mod compose;
mod script;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use compose::Email;
use jiff::{SignedDuration, Timestamp};
use script::Entry;

/// The address that the sample mail is written to.
pub const OWNER_ADDRESS: &str = "alex@example.com";

const INBOX: &str = "";
const SENT: &str = ".Sent";
const ARCHIVE: &str = ".Archive";
const TRASH: &str = ".Trash";
const JUNK: &str = ".Junk";
const FOLDERS: [&str; 5] = [INBOX, SENT, ARCHIVE, TRASH, JUNK];

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
const FILED_AFTER_DAYS: i64 = 90;

/// Writes the sample mail as a Maildir++ under `root`, dated back from `now`, and returns the number of emails in all
/// its folders. The same `now` gives the same files.
pub fn write_maildir(root: &Path, now: Timestamp) -> io::Result<usize> {
    for folder in FOLDERS {
        for part in ["cur", "new", "tmp"] {
            fs::create_dir_all(root.join(folder).join(part))?;
        }
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let mut thread = Vec::new();
    let mut count = 0;
    for entry in script::entries()? {
        if !entry.subject.starts_with("Re:") {
            thread.clear();
        }
        let arrival = arrival(entry.age_days, now, &mut rng)?;
        let email = Email::new(&entry, count, arrival, &mut rng);
        deliver(&root.join(folder(&entry)), count, arrival, &flags(&entry), &email.text(&thread))?;
        thread.push(email.id());
        count += 1;
        if let Some(reply) = entry.reply {
            let sent = now.min(arrival + SignedDuration::from_mins(rng.i64(10..120)));
            deliver(&root.join(SENT), count, sent, "S", &email.reply_text(reply, sent))?;
            thread.push(email.reply_id());
            count += 1;
        }
    }
    Ok(count)
}

/// A moment in the waking hours (UTC) of that day, or for today in the last few hours.
fn arrival(age_days: i64, now: Timestamp, rng: &mut fastrand::Rng) -> io::Result<Timestamp> {
    let since_midnight = now.as_second().rem_euclid(DAY);
    let seconds_ago = match age_days {
        0 => since_midnight.min(6 * HOUR) * rng.i64(1..100) / 100,
        _ => since_midnight + age_days * DAY - rng.i64(7 * HOUR..20 * HOUR),
    };
    Timestamp::from_second(now.as_second() - seconds_ago).map_err(io::Error::other)
}

fn folder(entry: &Entry) -> &'static str {
    if entry.has("junk") {
        JUNK
    } else if entry.has("trash") {
        TRASH
    } else if entry.has("archived") || (entry.has("files") && entry.age_days > FILED_AFTER_DAYS) {
        ARCHIVE
    } else {
        INBOX
    }
}

fn flags(entry: &Entry) -> String {
    let seen = entry.age_days > 0 && !entry.has("unread");
    [('F', entry.has("starred")), ('R', entry.reply.is_some()), ('S', seen)]
        .into_iter()
        .filter_map(|(flag, set)| set.then_some(flag))
        .collect()
}

fn deliver(folder: &Path, serial: usize, time: Timestamp, flags: &str, text: &str) -> io::Result<()> {
    let name = format!("{}.M{serial}.demo", time.as_second());
    let path = match flags {
        "" => folder.join("new").join(name),
        _ => {
            folder.join("cur").join(format!("{name}{}2,{flags}", mailtag_platform::config::platform::MAILDIR_SEPARATOR))
        }
    };
    let mut file = File::create(path)?;
    file.write_all(text.as_bytes())?;
    file.set_modified(time.try_into().map_err(io::Error::other)?)
}

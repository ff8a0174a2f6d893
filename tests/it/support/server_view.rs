//! What a Dovecot mailbox really holds, as another mail program sees it.

use super::dovecot::Client;

/// How often a listing is tried, since it can meet a move by MailTag.
const TRIES: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Held {
    pub subject: String,
    /// As the server lists it.
    pub folder: String,
    pub uid: u32,
    /// Sorted, without `\Recent`.
    pub flags: Vec<String>,
}

impl Held {
    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|held| held.eq_ignore_ascii_case(flag))
    }

    pub fn labels(&self) -> Vec<&str> {
        self.flags.iter().filter_map(|flag| flag.strip_prefix("MailTag-")).collect()
    }
}

/// The server may refuse a command on mail that MailTag has just moved.
fn attempt(client: &mut Client, command: &str) -> Option<String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| client.run(command))).ok()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    text.split_once(start)?.1.split(end).next()
}

pub fn quoted(folder: &str) -> String {
    format!("\"{}\"", folder.replace('\\', "\\\\").replace('"', "\\\""))
}

pub fn folders(client: &mut Client) -> Vec<String> {
    let listing = client.run(r#"LIST "" "*""#);
    let selectable = listing.lines().filter(|line| line.starts_with("* LIST") && !line.contains("\\Noselect"));
    let name = |line: &str| {
        let name = line.split_once("\" ").unwrap().1;
        if name.starts_with('"') { serde_json::from_str(name).unwrap() } else { name.to_owned() }
    };
    selectable.map(name).collect()
}

/// Every email that isn't marked deleted, in order of subject.
pub fn everything(client: &mut Client) -> Vec<Held> {
    let mut all = Vec::new();
    for folder in folders(client) {
        let fetched = (0..TRIES).find_map(|_| {
            client.run(&format!("EXAMINE {}", quoted(&folder)));
            attempt(client, "UID FETCH 1:* (FLAGS BODY.PEEK[HEADER.FIELDS (SUBJECT)])")
        });
        let fetched = fetched.unwrap_or_else(|| panic!("the server keeps refusing to list {folder}"));
        let held = |item: &str| {
            let flags = between(item, "FLAGS (", ")")?.split_whitespace().filter(|flag| *flag != "\\Recent");
            let mut flags: Vec<String> = flags.map(str::to_owned).collect();
            flags.sort();
            let (subject, uid) =
                (between(item, "Subject: ", "\r")?.to_owned(), between(item, "UID ", " ")?.parse().ok()?);
            Some(Held { subject, folder: folder.clone(), uid, flags })
        };
        all.extend(fetched.split(" FETCH (").filter_map(held).filter(|held| !held.has("\\Deleted")));
    }
    all.sort();
    all
}

/// The one email with this subject.
#[track_caller]
pub fn find(client: &mut Client, subject: &str) -> Held {
    let found: Vec<Held> = everything(client).into_iter().filter(|held| held.subject == subject).collect();
    assert_eq!(found.len(), 1, "{subject}: {found:?}");
    found[0].clone()
}

/// Runs a UID command, such as `STORE {} +FLAGS (\Seen)`, on an email that MailTag may be moving. A refusal is let pass.
pub fn act_on(client: &mut Client, held: &Held, command: &str) {
    client.run(&format!("SELECT {}", quoted(&held.folder)));
    attempt(client, &format!("UID {}", command.replace("{}", &held.uid.to_string())));
}

/// Runs a UID command on the one email with this subject. The server must accept it.
#[track_caller]
pub fn act(client: &mut Client, subject: &str, command: &str) {
    let held = find(client, subject);
    client.run(&format!("SELECT {}", quoted(&held.folder)));
    client.run(&format!("UID {}", command.replace("{}", &held.uid.to_string())));
}

//! Servers that show only a folder's newest mail without UIDONLY (RFC 9586), and limit each command (RFC 9738).

use std::cell::{Cell, RefCell};

use mailtag_provider::Removed;
use regex::Regex;

use super::fixture::{Mailbox, Mirror, Quirky, day, email};
use crate::support::quirk_proxy::{Link, Reply, YAHOO, uids_in};

const LIMIT: usize = 4;
const VIEW: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Manner {
    lacks_uid_only: bool,
    lacks_partial: bool,
    /// Refuses a FETCH of too many, where the RFC has it answer for the newest.
    refuses_too_many: bool,
    /// STATUS counts only what is in view.
    hides_count: bool,
}

// Each connection has a thread of its own.
thread_local! {
    static IS_UID_ONLY: Cell<bool> = const { Cell::new(false) };
    static OUT_OF_VIEW: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

fn search(link: &mut Link, set: &str) -> Vec<u32> {
    let reply = link.ask("s", &format!("UID SEARCH UID {set}"));
    let found = reply.iter().find_map(|response| response.strip_prefix("* SEARCH")).unwrap();
    found.split_whitespace().map(|uid| uid.parse().unwrap()).collect()
}

fn replace(reply: Reply, pattern: &str, replacement: &str) -> Reply {
    let pattern = Regex::new(pattern).unwrap();
    reply.iter().map(|response| pattern.replace(response, replacement).into_owned()).collect()
}

fn fetch(manner: Manner, link: &mut Link, tag: &str, command: &str) -> Reply {
    let (set, items) = command["UID FETCH ".len()..].split_once(' ').unwrap();
    let paged = items.strip_suffix(&format!(" (PARTIAL -1:-{LIMIT})")).filter(|_| !manner.lacks_partial);
    let mut uids = search(link, set);
    OUT_OF_VIEW.with_borrow(|hidden| uids.retain(|uid| !hidden.contains(uid)));
    let is_over = uids.len() > LIMIT && paged.is_none();
    if is_over && manner.refuses_too_many {
        return vec![format!("{tag} NO [MESSAGELIMIT {LIMIT}] Too many\r\n")];
    }
    let newest = Vec::from_iter(uids[uids.len().saturating_sub(LIMIT)..].iter().map(u32::to_string));
    let Some(lowest) = newest.first() else { return vec![format!("{tag} OK None\r\n")] };
    let reply = link.ask(tag, &format!("UID FETCH {} {}", newest.join(","), paged.unwrap_or(items)));
    if is_over { replace(reply, &format!("^{tag} OK"), &format!("$0 [MESSAGELIMIT {LIMIT} {lowest}]")) } else { reply }
}

fn play(manner: Manner, link: &mut Link, tag: &str, command: &str) -> Reply {
    let reply = match command {
        "ENABLE UIDONLY" if !manner.lacks_uid_only => {
            IS_UID_ONLY.set(true);
            // Under QRESYNC Dovecot reports expunges by UID, as UIDONLY wants.
            replace(link.ask(tag, "ENABLE QRESYNC"), "QRESYNC", "UIDONLY")
        }
        _ if command.starts_with("UID FETCH") => fetch(manner, link, tag, command),
        _ if uids_in(command).len() > LIMIT => vec![format!("{tag} NO [MESSAGELIMIT {LIMIT}] Too many\r\n")],
        _ => link.ask(tag, command),
    };
    if IS_UID_ONLY.get() {
        return replace(reply, r"^\* \d+ FETCH \(UID (\d+) ", "* $1 UIDFETCH (");
    }
    let view = if manner.hides_count { LIMIT } else { VIEW };
    if command.starts_with("SELECT") || command.starts_with("EXAMINE") {
        let mut all = search(link, "1:*");
        let shown = all.split_off(all.len().saturating_sub(view)).len();
        OUT_OF_VIEW.set(all);
        return replace(reply, r"^\* \d+ EXISTS", &format!("* {shown} EXISTS"));
    }
    if manner.hides_count { replace(reply, r"MESSAGES ([5-9]|\d\d+)", &format!("MESSAGES {view}")) } else { reply }
}

pub fn start(manner: Manner) -> Quirky {
    let capabilities = YAHOO.replace("=1000", &format!("={LIMIT}"));
    Quirky::start(&capabilities, move |link, tag, command| play(manner, link, tag, command))
}

#[tokio::test]
async fn uid_only_reads_and_moves_a_whole_folder_within_the_limit() {
    for (lacks_partial, refuses_too_many) in [(false, true), (true, false), (true, true)] {
        let mailbox = start(Manner { lacks_partial, refuses_too_many, ..Manner::default() });
        let (mut provider, mut inbox) = mailbox.with_inbox(19).await;
        mailbox.erase("INBOX", "1");
        assert_eq!(inbox.sync(&mut *provider).await.removed, Removed::AllUnlisted);
        let expected = Vec::from_iter((2..=19).rev().map(|uid| email(&uid.to_string())));
        assert_eq!(inbox.contents(&mut *provider).await, expected);
        provider.relabel(inbox.at(), &inbox.keys(), Some("MailTag-Work"), &[]).await.unwrap();
        assert_eq!(provider.move_to(inbox.at(), &inbox.keys(), "Archive").await.unwrap().len(), 18);
        let archive = Mirror::of(&mut *provider, "Archive").await;
        assert_eq!(archive.entries.iter().filter(|entry| entry.labels == ["MailTag-Work"]).count(), 18);
    }
}

#[tokio::test]
async fn a_view_that_is_cut_says_where_it_starts() {
    for (hides_count, view) in [(false, VIEW), (true, LIMIT)] {
        let mailbox = start(Manner { lacks_uid_only: true, hides_count, ..Manner::default() });
        let (mut provider, mut inbox) = mailbox.with_inbox(view as u32).await;
        assert_eq!(inbox.sync(&mut *provider).await.removed, Removed::AllUnlisted);
        (0..2).for_each(|_| mailbox.add("INBOX", &email("new"), day(1)));
        let changes = inbox.sync(&mut *provider).await;
        assert_eq!((changes.entries.len(), changes.removed), (view, Removed::UnlistedFrom(3)));
        for key in ["1", "2", "3"] {
            mailbox.erase("INBOX", key);
        }
        assert_eq!(inbox.sync(&mut *provider).await.removed, Removed::AllUnlisted);
    }
}

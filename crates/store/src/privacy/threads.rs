//! How replies inherit the marks of their thread.

use std::collections::HashMap;

use jiff::Timestamp;
use mailtag_analysis::privacy::Findings;

use super::derive::join;

/// An email's place in its thread, by hashes of Message-IDs.
#[derive(Clone, Copy)]
pub struct Links {
    pub date: Timestamp,
    pub own: Option<i64>,
    pub parent: Option<i64>,
    pub root: Option<i64>,
}

impl Links {
    /// Every Message-ID by which another email of its thread may be found.
    pub fn hashes(self) -> impl Iterator<Item = i64> {
        self.own.into_iter().chain(self.named())
    }

    /// The earlier emails that it names, if it is a reply.
    pub fn named(self) -> impl Iterator<Item = i64> {
        self.parent.into_iter().flat_map(move |parent| [parent, self.root.unwrap_or(parent)])
    }
}

/// The marks of each of `emails`: its own, and for a reply those of all that came no later in its thread. Threads that
/// share a Message-ID are one, so headers that run in a circle do no harm.
pub fn inherit(emails: &[(Links, Findings)]) -> Vec<Findings> {
    let mut naming: HashMap<i64, Vec<usize>> = HashMap::new();
    for (index, (links, _)) in emails.iter().enumerate() {
        links.hashes().for_each(|hash| naming.entry(hash).or_default().push(index));
    }
    let mut marks: Vec<Findings> = emails.iter().map(|(_, own)| *own).collect();
    let mut is_placed = vec![false; emails.len()];
    for first in 0..emails.len() {
        let (mut thread, mut found) = (Vec::new(), vec![first]);
        while let Some(index) = found.pop() {
            if !std::mem::replace(&mut is_placed[index], true) {
                thread.push(index);
                found.extend(emails[index].0.hashes().filter_map(|hash| naming.remove(&hash)).flatten());
            }
        }
        // The email that began the thread counts as the earliest, whenever it arrived.
        let turn = |index: &usize| emails[*index].0.parent.map(|_| emails[*index].0.date);
        thread.sort_by_key(turn);
        let mut so_far = Findings::default();
        for together in thread.chunk_by(|a, b| turn(a) == turn(b)) {
            so_far = together.iter().fold(so_far, |all, index| join(all, emails[*index].1));
            together.iter().filter(|index| turn(index).is_some()).for_each(|index| marks[*index] = so_far);
        }
    }
    marks
}

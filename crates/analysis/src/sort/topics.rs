//! What mail is about. A topic lets one language's examples, or a short description, stand for many wordings.

use std::sync::LazyLock;

use crate::text::{Phrases, Profile, word_list};

/// A heading of `topics.txt`.
#[derive(Clone, Copy)]
pub struct Topic {
    pub name: &'static str,
    /// Whether its phrases count only in a sender's name and address.
    pub only_in_sender: bool,
}

static TOPICS: LazyLock<Phrases<Topic>> = LazyLock::new(|| {
    Phrases::new(word_list!("topics.txt"), Profile::Words, |heading| match heading.split_once(' ') {
        None => Some(Topic { name: heading, only_in_sender: false }),
        Some((name, "sender")) => Some(Topic { name, only_in_sender: true }),
        Some(_) => None,
    })
});

/// The topic of each distinct phrase in folded text.
pub fn topics(folded: &str) -> impl Iterator<Item = Topic> + use<> {
    TOPICS.labels(folded).into_iter()
}

//! Finds the phrases of `lists/privacy/`, whose headings the lists' README explains.

use std::cmp::Reverse;
use std::sync::LazyLock;

use mailtag_model::Mark;
use serde::Deserialize;

use crate::text::{Match, Phrases, Profile, variant, word_list};

/// What a phrase says about one mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Strength {
    Own,
    Topic,
    Likely,
    Hint,
    Rival,
    Sender,
    MaybeSender,
}

/// What a phrase says about the whole email.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    Whose,
    Address,
    Group,
    Editorial,
    Advert,
    Business,
    Publisher,
    Circular,
    Idiom,
}

/// A heading of the lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    For(Mark, Strength),
    Sign(Sign),
}

static IN_TEXT: LazyLock<Phrases<Cue>> = LazyLock::new(|| {
    let list = word_list!(
        "privacy/health.txt",
        "privacy/legal.txt",
        "privacy/intimate.txt",
        "privacy/money.txt",
        "privacy/access.txt",
        "privacy/context.txt"
    );
    Phrases::new(list, Profile::Words, cue)
});
static IN_SENDER: LazyLock<Phrases<Cue>> =
    LazyLock::new(|| Phrases::new(word_list!("privacy/senders.txt"), Profile::Words, cue));

fn cue(heading: &'static str) -> Option<Cue> {
    match heading.split_once(' ') {
        Some((mark, strength)) => Some(Cue::For(variant(mark)?, variant(strength)?)),
        None => variant(heading).map(Cue::Sign),
    }
}

/// The cues in a folded subject or text, from its start on.
pub fn in_text(folded: &str) -> Vec<Match<Cue>> {
    outermost(IN_TEXT.find(folded).collect(), folded)
}

/// The cues in a folded sender, from the lists for both senders and text.
pub fn in_sender(folded: &str) -> Vec<Match<Cue>> {
    // A name is often a metaphor, as in "Willow Tree Rooms", so it has a shorter list of rivals.
    let from_text = IN_TEXT.find(folded).filter(|one| !matches!(one.label, Cue::For(_, Strength::Rival)));
    outermost(IN_SENDER.find(folded).chain(from_text).collect(), folded)
}

/// Drops each of a mark's phrases that lies within an idiom or within another of that mark's. The spans that are left
/// have no space at either end.
fn outermost(mut found: Vec<Match<Cue>>, folded: &str) -> Vec<Match<Cue>> {
    for one in &mut found {
        one.start += usize::from(folded.as_bytes()[one.start] == b' ');
        one.end -= usize::from(folded.as_bytes()[one.end - 1] == b' ');
    }
    let rank = |cue| match cue {
        Cue::Sign(_) => 0,
        Cue::For(_, Strength::Own | Strength::Sender) => 1,
        Cue::For(_, Strength::Topic) => 2,
        Cue::For(_, Strength::MaybeSender) => 3,
        Cue::For(_, Strength::Likely) => 4,
        Cue::For(..) => 5,
    };
    found.sort_unstable_by_key(|one| (one.start, Reverse(one.end), rank(one.label), one.id));
    let mut covered = [0; Mark::ALL.len()];
    found.retain(|one| match one.label {
        Cue::Sign(Sign::Idiom) => {
            covered = covered.map(|end| end.max(one.end));
            false
        }
        Cue::Sign(_) | Cue::For(_, Strength::Rival) => true,
        Cue::For(mark, _) => {
            let is_new = one.end > covered[mark as usize];
            covered[mark as usize] = covered[mark as usize].max(one.end);
            is_new
        }
    });
    found
}

//! Tells a record of the owner's own affairs from adverts and news. It reads only the opening, so most mail costs little.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::message::Message;
use crate::text::{Match, Phrases, Profile, fold, fold_start, variant, word_list};

const OPENING_BYTES: usize = 2500;
/// Words such as "your basket" say what an email is only near its top.
const TOP_BYTES: usize = 500;

/// The headings of `genre.txt`, which explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Sign {
    Own,
    Topic,
    Advert,
    News,
    Unbought,
}

static SIGNS: LazyLock<Phrases<Sign>> =
    LazyLock::new(|| Phrases::new(word_list!("facts/genre.txt"), Profile::Words, variant));

/// Whether the text of `message` may hold facts.
pub(super) fn is_record(message: &Message) -> bool {
    let subject = Signs::of(&fold(message.subject.as_str(), Profile::Words));
    let is_mailing = message.is_mailing();
    let is_sold = subject.count(Sign::Advert) + subject.count(Sign::News) > 0;
    let is_own = subject.count(Sign::Own) > 0 || subject.has_number;
    if subject.count(Sign::Unbought) > 0 && !subject.has_number
        || message.is_discussion
        || is_mailing && is_sold && !is_own
    {
        return false;
    }
    let body = Signs::of(&fold_start(&message.text, Profile::Words, OPENING_BYTES));
    let is_unbought = body.found.iter().any(|sign| sign.label == Sign::Unbought && sign.start < TOP_BYTES);
    let (own, public) = (body.count(Sign::Own), body.count(Sign::Advert) + body.count(Sign::News));
    let has_topic = subject.count(Sign::Topic) > 0;
    if subject.has_number || body.has_number && (is_own || has_topic || !is_mailing || own >= public.min(3)) {
        true
    } else if is_unbought || is_sold && public > 0 {
        is_own && own > public + 1
    } else if is_own {
        public <= own + 2
    } else if is_mailing {
        own + usize::from(has_topic) >= 2 && own > public
    } else {
        (has_topic || own + body.count(Sign::Topic) > 0) && public <= own + 1
    }
}

struct Signs {
    /// The first occurrence of each phrase.
    found: Vec<Match<Sign>>,
    /// Whether a reference number follows one, as in "order no. 48213".
    has_number: bool,
}

impl Signs {
    fn of(folded: &str) -> Self {
        let mut found: Vec<_> = SIGNS.find(folded).collect();
        let is_numbered = |sign: &Match<Sign>| {
            folded[folded.floor_char_boundary(sign.end - 1)..].split(' ').skip(1).take(3).any(is_reference)
        };
        let has_number = found.iter().any(|sign| matches!(sign.label, Sign::Own | Sign::Topic) && is_numbered(sign));
        found.sort_by_key(|sign| sign.id);
        found.dedup_by_key(|sign| sign.id);
        Self { found, has_number }
    }

    fn count(&self, label: Sign) -> usize {
        self.found.iter().filter(|sign| sign.label == label).count()
    }
}

/// Whether `word` is like `48213` or `k7qx2m`, but no year, flight number or `save20`.
fn is_reference(word: &str) -> bool {
    let bytes = word.as_bytes();
    let switches = bytes.windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    bytes.iter().filter(|byte| byte.is_ascii_digit()).count() >= 5
        || word.is_ascii() && word.len() >= 6 && switches >= 2
}

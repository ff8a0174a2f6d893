//! Tells a record of the owner's own affairs from adverts and news. It reads only both ends, so most mail costs little.

use std::sync::LazyLock;

use serde::Deserialize;

use super::sender::{self, Sender};
use crate::message::Message;
use crate::text::{Match, Phrases, Profile, fold, fold_start, variant, word_list};

const OPENING_BYTES: usize = 2000;
/// Words such as "your basket" say what an email is only near its top.
const TOP_BYTES: usize = 500;
const FOOTER_BYTES: usize = 300;
/// A text this long is seldom a mere notice, whatever its headers say.
const LONG_BYTES: usize = 5000;

/// The headings of `genre.txt`, which explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Sign {
    Own,
    Settled,
    Total,
    Topic,
    Advert,
    News,
    Unbought,
    Mailing,
}

static SIGNS: LazyLock<Phrases<Sign>> =
    LazyLock::new(|| Phrases::new(word_list!("facts/genre.txt"), Profile::Words, variant));

/// Whether the text of `message` may hold facts.
pub(super) fn is_record(message: &Message, sender: Sender) -> bool {
    let subject = Signs::of(&fold(message.subject.as_str(), Profile::Words));
    let is_own = subject.count(Sign::Own) > 0;
    let is_sold = subject.public() > 0 || sender::is_publisher(message);
    if message.is_discussion || subject.count(Sign::Unbought) > 0 && !(is_own && subject.has_number) {
        return false;
    }
    if subject.has_number {
        return true;
    }
    if message.is_mailing() && is_sold && !is_own {
        return false;
    }
    let body = Signs::of(&fold_start(&message.text, Profile::Words, OPENING_BYTES));
    let (own, public) = (body.count(Sign::Own) + usize::from(body.has_total), body.public());
    let has_topic = subject.count(Sign::Topic) > 0;
    if (body.has_number || subject.count(Sign::Settled) + body.count(Sign::Settled) > 0 && !is_sold)
        && body.count(Sign::News) < 2
    {
        true
    } else if body.found.iter().any(|sign| sign.label == Sign::Unbought && sign.start < TOP_BYTES)
        || is_sold && public > 0
    {
        is_own && own > public + 1
    } else if is_mailing(message) {
        // Adverts say "your flight" too, but seldom twice, and seldom without selling.
        let signs = own + usize::from(is_own || has_topic);
        signs >= 2 && own + 2 * usize::from(is_own) > public || is_own && public == 0 && !is_sold
    } else {
        let is_on_topic = is_own || has_topic || own + body.count(Sign::Topic) > 0;
        (is_on_topic || sender != Sender::Person) && public <= own + 1 + usize::from(is_own || has_topic)
    }
}

fn is_mailing(message: &Message) -> bool {
    let footer = &message.text[message.text.floor_char_boundary(message.text.len().saturating_sub(FOOTER_BYTES))..];
    message.is_mailing()
        || message.text.len() > LONG_BYTES
        || sender::has_many_links(message)
        || SIGNS.find(&fold(footer, Profile::Words)).any(|sign| sign.label == Sign::Mailing)
}

struct Signs {
    /// The first occurrence of each phrase.
    found: Vec<Match<Sign>>,
    /// Whether a reference number follows one, as in "order no. 48213".
    has_number: bool,
    /// Whether a sum follows a word such as "total".
    has_total: bool,
}

impl Signs {
    fn of(folded: &str) -> Self {
        let mut found: Vec<_> = SIGNS.find(folded).collect();
        let after = |labels: &'static [Sign]| {
            let signs = found.iter().filter(move |sign| labels.contains(&sign.label));
            signs.map(|sign| folded[folded.floor_char_boundary(sign.end - 1)..].split(' ').skip(1))
        };
        let is_group = |word: &&str| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit());
        let has_number = after(&[Sign::Own, Sign::Topic])
            .any(|words| words.clone().take(3).any(is_reference) || words.take(3).filter(is_group).count() > 1);
        let has_total =
            after(&[Sign::Total]).any(|words| words.take(2).any(|it| it.starts_with(|c: char| c.is_ascii_digit())));
        found.sort_by_key(|sign| sign.id);
        found.dedup_by_key(|sign| sign.id);
        Self { found, has_number, has_total }
    }

    fn count(&self, label: Sign) -> usize {
        self.found.iter().filter(|sign| sign.label == label).count()
    }

    /// How many signs say that it is written for anyone.
    fn public(&self) -> usize {
        self.count(Sign::Advert) + self.count(Sign::News)
    }
}

/// Whether `word` is like `48213` or `k7qx2m`, but no year, flight number, round price or `save20`.
fn is_reference(word: &str) -> bool {
    let bytes = word.as_bytes();
    let switches = bytes.windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
    digits >= 5 && !word.ends_with("000") || word.is_ascii() && word.len() >= 6 && switches >= 2
}

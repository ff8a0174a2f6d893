//! Mail that opens an account or warns of one: the kind that must not be sorted among the adverts.

use std::sync::LazyLock;

use super::phrases::Phrases;
use crate::message::Message;

/// Such mail comes to the point at once. Further down, the same words are a footer's advice or an article's subject.
const OPENING_BYTES: usize = 500;
/// A voucher or a booking says what it is by here. An advert further down may just be riding along with a code.
const LEAD_BYTES: usize = 100;
/// Past this, text that mentions passwords or fraud is more likely to be about them.
const SHORT_BYTES: usize = 1500;
/// What stands in a subject for each character of a code.
const MASK: char = '•';

static SIGNS: LazyLock<Phrases> = LazyLock::new(|| Phrases::read(include_str!("words/alerts.txt")));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alert {
    Access,
    Bank,
}

impl Alert {
    pub const ALL: [Self; 2] = [Self::Access, Self::Bank];

    pub fn describe(self) -> &'static str {
        match self {
            Self::Access => "it reads as a sign-in code, password reset or account alert",
            Self::Bank => "it reads as a bank alert",
        }
    }

    /// `subject` and `body` are those of `message`, folded.
    pub fn find(message: &Message, subject: &str, body: &str, is_reply: bool) -> Option<Self> {
        let (opening, rest) = body.split_at(body.floor_char_boundary(OPENING_BYTES));
        let headings = |text| SIGNS.find(text).map(|phrase| phrase.heading).collect::<Vec<_>>();
        let (in_subject, in_opening) = (headings(subject), headings(opening));
        let says = |heading| in_subject.contains(&heading) || in_opening.contains(&heading);
        if !["access", "secret", "sign-in", "account", "password", "bank"].into_iter().any(says) {
            return None;
        }
        let has_code = message.subject.as_str().contains(MASK) || holds_code(subject) || holds_code(opening);
        if (is_reply || message.is_discussion) && !has_code {
            return None;
        }
        let further_down = headings(rest);
        let doubts = says("not you") || further_down.contains(&"not you");
        let warns = doubts || says("caution") || further_down.contains(&"caution");
        let lead = headings(&body[..body.floor_char_boundary(LEAD_BYTES)]);
        let is_plain = !in_subject.contains(&"not a secret") && !lead.contains(&"not a secret");
        let is_brief = is_plain && body.len() < SHORT_BYTES;
        let leads_with = |heading| in_subject.contains(&heading) || lead.contains(&heading) && body.len() < SHORT_BYTES;
        let is_about = |heading| leads_with(heading) || says(heading) && (warns || is_brief);

        let is_reset = (is_about("password") || says("password") && says("link")) && says("change");
        let is_to_be_entered = says("entry") || says("sign-in") || in_subject.contains(&"secret");
        let is_code = says("secret") && has_code && (warns || says("expiry") || is_plain && is_to_be_entered);
        let is_link = says("link")
            && (in_subject.contains(&"sign-in") && is_brief
                || (says("short-lived") || says("expiry")) && (says("sign-in") || says("secret")) && is_plain);
        let is_warning =
            (says("secret") || says("sign-in") || says("account")) && doubts && (is_plain || says("not you"));
        if is_about("access") || says("access") && has_code || is_reset {
            Some(Self::Access)
        } else if is_about("bank") {
            Some(Self::Bank)
        } else {
            (is_code || is_link || is_warning).then_some(Self::Access)
        }
    }
}

/// Four to eight digits that aren't a year, two groups of three, or a jumble of letters and digits.
fn holds_code(folded: &str) -> bool {
    let mut previous = 0;
    folded.split_ascii_whitespace().any(|word| {
        let digits = if word.bytes().all(|byte| byte.is_ascii_digit()) { word.len() } else { 0 };
        let is_year = digits == 4 && (word.starts_with("19") || word.starts_with("20"));
        let turns = word.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
        let is_jumble = (5..=8).contains(&word.len()) && turns.count() > 2;
        (std::mem::replace(&mut previous, digits), digits) == (3, 3)
            || (4..=8).contains(&digits) && !is_year
            || is_jumble
    })
}

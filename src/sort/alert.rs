//! Mail that opens an account or warns of one: the kind that must not be sorted among the adverts.

use std::sync::LazyLock;

use super::phrases::Phrases;

/// Such mail comes to the point at once. Further down, the same words are a footer's advice or an article's subject.
const OPENING_BYTES: usize = 500;
/// Past this, text that mentions passwords or fraud is more likely to be about them.
const SHORT_BYTES: usize = 1500;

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

    /// `subject` and `body` are folded.
    pub fn find(subject: &str, body: &str, is_reply: bool) -> Option<Self> {
        let (opening, rest) = body.split_at(body.floor_char_boundary(OPENING_BYTES));
        let headings = |text| SIGNS.find(text).map(|phrase| phrase.heading).collect::<Vec<_>>();
        let (in_subject, in_opening) = (headings(subject), headings(opening));
        let says = |heading| in_subject.contains(&heading) || in_opening.contains(&heading);
        if !(says("access") || says("secret") || says("bank")) {
            return None;
        }
        let has_code = holds_code(subject) || holds_code(opening);
        if is_reply && !has_code {
            return None;
        }
        let warns = says("caution") || headings(rest).contains(&"caution");
        let is_plain = !says("not a secret");
        let is_about =
            |heading| in_subject.contains(&heading) || says(heading) && (warns || is_plain && body.len() < SHORT_BYTES);
        let hands_over_secret =
            says("secret") && (warns && (is_plain || has_code) || has_code && is_plain && says("entry"));
        if is_about("access") || says("access") && has_code || hands_over_secret && !is_about("bank") {
            Some(Self::Access)
        } else {
            is_about("bank").then_some(Self::Bank)
        }
    }
}

/// Four to eight digits that aren't a year, or two groups of three.
fn holds_code(folded: &str) -> bool {
    let mut previous = 0;
    folded.split_ascii_whitespace().any(|word| {
        let digits = if word.bytes().all(|byte| byte.is_ascii_digit()) { word.len() } else { 0 };
        let is_year = digits == 4 && (word.starts_with("19") || word.starts_with("20"));
        (std::mem::replace(&mut previous, digits), digits) == (3, 3) || (4..=8).contains(&digits) && !is_year
    })
}

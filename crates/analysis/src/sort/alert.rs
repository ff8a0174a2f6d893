//! Recognises sign-in codes, resets, and account and bank alerts, which must not be sorted among the adverts.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::message::Message;
use crate::text::codes::{self, Certainty};
use crate::text::{Phrases, Profile, variant, word_list};

/// Such mail comes to the point at once. Further down, the same words are a footer's advice or an article's subject.
const OPENING_BYTES: usize = 500;
/// A voucher or a booking says what it is by here. An advert further down may just be riding along with a code.
const LEAD_BYTES: usize = 100;
/// Past this, text that mentions passwords or fraud is more likely to be about them.
const SHORT_BYTES: usize = 1500;

/// The headings of `alerts.txt`.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Cue {
    Access,
    Secret,
    Caution,
    Expiry,
    Entry,
    NotASecret,
    Bank,
    NotYou,
    SignIn,
    Password,
    Change,
    Link,
    ShortLived,
    Account,
}

static CUES: LazyLock<Phrases<Cue>> = LazyLock::new(|| Phrases::new(word_list!("alerts.txt"), Profile::Words, variant));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alert {
    Access,
    Bank,
}

impl Alert {
    pub const ALL: [Self; 2] = [Self::Access, Self::Bank];

    /// Stored features hold a hash of these words, so rewording them forgets the alerts.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Access => "it reads as a sign-in code, password reset or account alert",
            Self::Bank => "it reads as a bank alert",
        }
    }

    /// The alert that `message` is, if any. `subject` and `body` are its own, folded.
    pub fn find(message: &Message, subject: &str, body: &str, is_reply: bool) -> Option<Self> {
        use Cue::*;
        let (opening, rest) = body.split_at(body.floor_char_boundary(OPENING_BYTES));
        let (in_subject, in_opening) = (CUES.labels(subject), CUES.labels(opening));
        let says = |cue| in_subject.contains(&cue) || in_opening.contains(&cue);
        if ![Access, Secret, SignIn, Account, Password, Bank].into_iter().any(says) {
            return None;
        }
        let has_code = codes::detect(&message.subject, &[subject, opening]) >= Certainty::Possible;
        let is_ticket = !message.subject.as_str().contains('•') && codes::names_ticket(message.subject.as_str());
        if is_ticket || (is_reply || message.is_discussion) && !has_code {
            return None;
        }
        let further_down = CUES.labels(rest);
        let doubts = says(NotYou) || further_down.contains(&NotYou);
        let warns = doubts || says(Caution) || further_down.contains(&Caution);
        let lead = CUES.labels(&body[..body.floor_char_boundary(LEAD_BYTES)]);
        let is_plain = !in_subject.contains(&NotASecret) && !lead.contains(&NotASecret);
        let is_brief = is_plain && body.len() < SHORT_BYTES;
        let leads_with = |cue| in_subject.contains(&cue) || lead.contains(&cue) && body.len() < SHORT_BYTES;
        let is_about = |cue| leads_with(cue) || says(cue) && (warns || is_brief);

        let is_reset = (is_about(Password) || says(Password) && says(Link)) && says(Change);
        let is_to_be_entered = says(Entry) || says(SignIn) || in_subject.contains(&Secret);
        let is_code = says(Secret) && has_code && (warns || says(Expiry) || is_plain && is_to_be_entered);
        let is_link = says(Link)
            && (in_subject.contains(&SignIn) && is_brief
                || (says(ShortLived) || says(Expiry)) && (says(SignIn) || says(Secret)) && is_plain);
        let is_warning = (says(Secret) || says(SignIn) || says(Account)) && doubts && (is_plain || says(NotYou));
        if is_about(Access) || says(Access) && has_code || is_reset {
            Some(Self::Access)
        } else if is_about(Bank) {
            Some(Self::Bank)
        } else {
            (is_code || is_link || is_warning).then_some(Self::Access)
        }
    }
}

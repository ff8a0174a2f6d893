//! To whom an email speaks, which decides whether its subject is the reader's own.

use super::cues::Sign;
use super::sender::Sender;
use super::wording::Wording;
use crate::message::Message;

/// A mailing with more text than this is there to be read, and is no notice.
const LONG_BYTES: usize = 2500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// To the reader alone, or to a group that they joined.
    Direct,
    /// To the reader, but about work or something in the news.
    Detached,
    /// A mailing that may be a notice for this reader.
    Mailing,
    /// News or an advert, the same for anyone.
    Public,
}

impl Voice {
    pub fn of(message: &Message, sender: &Sender, wording: &Wording) -> Self {
        let is_publisher = sender.shows(Sign::Publisher);
        let public_signs = wording.count(Sign::Editorial)
            + wording.count(Sign::Advert)
            + usize::from(is_publisher || sender.shows(Sign::Circular));
        if !message.is_mailing() {
            match public_signs {
                3.. => Self::Mailing,
                _ if public_signs + wording.count(Sign::Business) >= 2 => Self::Detached,
                _ => Self::Direct,
            }
        } else if wording.count(Sign::Group) > 0 && !is_publisher && public_signs < 3 {
            Self::Direct
        } else if public_signs > 0 || message.text.len() > LONG_BYTES {
            Self::Public
        } else {
            Self::Mailing
        }
    }

    /// How much a phrase counts that speaks of the reader's own affairs. Adverts say "your" to everyone.
    pub fn personal_weight(self) -> f32 {
        match self {
            Self::Direct | Self::Detached | Self::Mailing => 1.0,
            Self::Public => 0.45,
        }
    }

    /// How much a mere mention of a private subject counts, and the most points that all of them give.
    pub fn mention_weight(self) -> (f32, f32) {
        match self {
            Self::Direct => (1.0, f32::INFINITY),
            Self::Detached => (0.65, 7.0),
            Self::Mailing => (0.65, 7.0),
            Self::Public => (0.25, 1.0),
        }
    }
}

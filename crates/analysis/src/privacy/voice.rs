//! To whom an email speaks, which decides whether its subject is the reader's own.

use mailtag_model::Mark;

use super::cues::Sign;
use super::sender::Sender;
use super::wording::Wording;
use super::{CLEAR, DOUBTFUL};
use crate::message::Message;

/// A mailing with more text than this is there to be read, and is no notice.
const LONG_BYTES: usize = 2500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// To the reader alone, or to a group that they joined.
    Direct,
    /// It may be about the reader, but has signs of work or of the news.
    Detached,
    /// A mailing that speaks to the reader, and may be a notice for them alone.
    Mailing,
    /// It sells. Being a customer may itself be private.
    Advert,
    /// It tells anyone about the world.
    Editorial,
}

/// How much wording counts in one voice.
pub struct Weights {
    /// For a phrase about the reader's own affairs. Adverts and advice say "your" to everyone.
    pub own: f32,
    /// For a mere mention of a private subject.
    pub mention: f32,
    /// The most points that all mentions give.
    pub most: f32,
}

impl Voice {
    pub const ALL: [Self; 5] = [Self::Direct, Self::Detached, Self::Mailing, Self::Advert, Self::Editorial];

    pub fn of(message: &Message, sender: &Sender, wording: &Wording) -> Self {
        let (publisher, circular) = (sender.shows(Sign::Publisher), sender.shows(Sign::Circular));
        let editorial = wording.count(Sign::Editorial) + if publisher { 2 } else { usize::from(circular) };
        let advert = wording.count(Sign::Advert);
        let is_long = message.text.len() > LONG_BYTES;
        let is_impersonal = wording.count(Sign::Address) + wording.count(Sign::Whose) == 0;
        if !message.is_mailing() {
            match editorial + advert {
                4.. if is_long => Self::Editorial,
                signs if signs + wording.count(Sign::Business) >= 2 => Self::Detached,
                _ => Self::Direct,
            }
        } else if wording.count(Sign::Group) > 0 && editorial < 3 && !is_long {
            Self::Direct
        } else if is_long || editorial + usize::from(is_impersonal) > advert.max(1) {
            Self::Editorial
        } else if advert > 0 {
            Self::Advert
        } else if editorial > 0 || is_impersonal {
            Self::Detached
        } else {
            Self::Mailing
        }
    }

    /// Whether the email is the same for everyone who gets it.
    pub fn is_public(self) -> bool {
        matches!(self, Self::Advert | Self::Editorial)
    }

    pub fn weights(self, mark: Mark) -> Weights {
        let (own, mention, most) = match (self, mark) {
            (Self::Direct, _) => (1.0, 1.0, f32::INFINITY),
            (Self::Detached, _) => (1.0, 0.6, CLEAR - 1.0),
            (Self::Mailing, _) => (1.0, 0.9, CLEAR - 1.0),
            // Everyone has money and accounts, so hearing about them tells nothing.
            (Self::Advert | Self::Editorial, Mark::Money | Mark::Access) => (0.15, 0.1, 1.0),
            (Self::Advert, _) => (1.0, 0.6, CLEAR - 1.0),
            (Self::Editorial, _) => (0.2, 0.2, DOUBTFUL - 2.5),
        };
        Weights { own, mention, most }
    }
}

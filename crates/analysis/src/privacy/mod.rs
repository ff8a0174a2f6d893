//! Finds the private marks that an email deserves.

mod domains;

use std::sync::LazyLock;

pub use domains::{is_free_mail, is_shared_domain};
use mailtag_model::{Mark, Marks};

use crate::message::Message;
use crate::text::codes::{self, Certainty};
use crate::text::{Phrases, Profile, fold_start, variant, word_list};

static CUES: LazyLock<Phrases<Mark>> =
    LazyLock::new(|| Phrases::new(word_list!("privacy.txt"), Profile::Words, variant));

/// What one email says of itself. The two sets have no mark in common, and neither holds [`Mark::Manual`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The marks that it deserves.
    pub clear: Marks,
    /// The marks that it may deserve. It is withheld as if it had them, but isn't listed as private.
    pub doubtful: Marks,
}

/// Weighs the sender, subject and text of `message`.
pub fn examine(message: &Message) -> Findings {
    let text = format!("{} {} {}", message.from_as_written, message.subject.as_str(), message.text);
    let cues = CUES.labels(&fold_start(&text, Profile::Words, 2000));
    let mut clear: Marks = cues.iter().copied().collect();
    if codes::detect(&message.subject, &[]) == Certainty::Certain {
        clear = clear.with(Mark::Access);
    }
    if message.is_mailing() {
        Findings { clear: Marks::NONE, doubtful: clear }
    } else {
        Findings { clear, doubtful: Marks::NONE }
    }
}

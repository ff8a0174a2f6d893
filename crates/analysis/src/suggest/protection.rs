//! The protections, which keep an email from being archived or trashed.

use jiff::Timestamp;
use mailtag_model::Track;

use super::{Candidate, Habits, Traits};

pub(super) const FRESH_DAYS: i64 = 3;

/// Whether no protection keeps the email from going where `track` leads. Nothing is cleared to `Attention`.
pub fn may_clear(email: &Candidate, habits: &Habits, track: Track, now: Timestamp) -> bool {
    let must_stay = email.starred || habits.protected || now < email.reaches_age(FRESH_DAYS) || email.is_ahead(now);
    let must_be_kept = email.is(Traits::RECORDS | Traits::UNTOLD)
        || habits.is_correspondent()
        || email.is_answered()
        || email.thread_answered;
    match track {
        Track::Attention => false,
        Track::Archive => !must_stay,
        Track::Trash => !must_stay && !must_be_kept,
    }
}

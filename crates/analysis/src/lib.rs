//! Pure functions of an email. Nothing here does I/O or reads a clock, so the same input always gives the same answer.
//!
//! [`message::parse`] turns an email's bytes into a [`message::Message`], which holds its text and so is never stored.
//! Five analyses read it while it is at hand:
//!
//! - [`sort`] reduces it to hashed *features*, from which an owner's sorter picks a category, then or later.
//! - [`privacy`] finds its private *marks*, such as health or money, which withhold it whatever its category.
//! - [`safety`] gives it a *verdict*: a score, a level and reason codes.
//! - [`facts`] reads typed *facts* from it, such as a total or a flight.
//! - [`suggest`] notes its *traits*, such as being a receipt or naming a date. With the owner's habits, they later
//!   decide its clean-up track.
//!
//! All five read wording through [`text`], which also masks one-time codes. The wording itself is data, in `lists/`.

pub mod classify;
pub mod facts;
pub mod message;
pub mod privacy;
pub mod safety;
pub mod sort;
pub mod suggest;
pub mod text;

//! Sorts an email into one of its owner's categories.
//!
//! An email becomes [`Features`], which are stored in place of its text. A [`Sorter`] is trained on the owner's
//! [`Example`]s and on *starter* examples, the built-in mail of each default category. It scores the features with one
//! linear model (`linear`), weighs the built-in classifier's guess (`guess`), adds what the owner's descriptions say (`description`), follows the owner's corrections for
//! that sender (`sender_override`), and keeps codes and bank alerts out of the wrong categories (`guard`).

mod alert;
mod centroid;
mod defaults;
mod description;
mod explain;
mod features;
mod gist;
mod guard;
pub(crate) mod guess;
pub(crate) mod hints;
mod linear;
mod sender_override;
mod sorter;
pub(crate) mod terms;
mod topics;
mod traits;
mod vector;
mod words;

pub(crate) use alert::Alert;
pub use defaults::DEFAULT_CATEGORIES;
pub use explain::{ClassScore, Evidence, Explanation};
pub use features::{FeatureKey, Features};
pub(crate) use gist::Gist;
pub use sorter::{Class, Example, ExampleKind, MAX_EXAMPLES_PER_CLASS, Sorter};
pub(crate) use words::words;

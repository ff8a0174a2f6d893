//! Plain types and rules. No I/O.

mod clock;
mod error;
mod flags;
mod safety;
mod secret;
mod source;
mod text;

pub use clock::Clock;
pub use error::{Code, Error, Outcome, Result};
pub use flags::Flags;
pub use safety::*;
pub use secret::Secret;
pub use source::{FolderRole, ImapAccount, Source, Tls, Trust};
pub use text::*;

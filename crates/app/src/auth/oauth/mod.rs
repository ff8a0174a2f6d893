//! The built-in OAuth server's rules, by which an app becomes an agent: who it is, the owner's consent, and its tokens.

mod client;
mod consent;
mod document;
mod redirect;
mod tokens;

pub use mailtag_store::auth::Client;

pub use self::client::{Metadata, find_client, register};
pub(super) use self::consent::unused_name;
pub use self::consent::{Authorization, Earlier, approve, earlier_consent};
pub use self::redirect::{Destination, Redirect};
pub use self::tokens::{Redemption, Tokens, redeem, refresh, revoke};

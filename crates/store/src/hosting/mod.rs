//! What concerns a whole installation: its users, its replicas, and copies of its data.

mod copy;
mod external_oidc;
mod recovery;
mod replicas;
mod reseal;
mod schema;
mod users;

pub use self::copy::is_damaged_file;
pub use self::replicas::Census;
pub use self::reseal::Sealed;
pub use self::users::User;

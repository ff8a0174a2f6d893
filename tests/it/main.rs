//! The one integration-test binary. `tests/run` installs the servers and clients that it needs.

mod mail;
mod provider;
mod support;

//! The one integration-test binary. `tests/run` installs the servers and clients that it needs.

mod hosted;
mod product;
mod project;
mod provider;
mod services;
mod setup;
mod sign_in;
mod support;

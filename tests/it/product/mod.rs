//! The built programs, as owners, agents and operators use them.

mod changes;
mod cleanup;
mod clients;
mod clock;
mod commands;
mod corrections;
mod facts;
mod faults;
mod folders;
mod grants;
mod hidden_data;
mod identity;
mod index;
mod learning;
mod limits;
mod live;
mod many_views;
mod model;
mod privacy;
mod secrets;
mod stdio;
mod store;
mod stress;
mod transport;
mod webhooks;
mod write_back;

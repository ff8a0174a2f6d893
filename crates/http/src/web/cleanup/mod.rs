//! Clean-up: suggestions, senders, plans and rules.

mod plans;
mod rules;
mod senders;
mod suggestions;

use axum::Router;
use mailtag_app::Engine;

pub fn routes() -> Router<Engine> {
    suggestions::routes().merge(senders::routes()).merge(plans::routes()).merge(rules::routes())
}

fn size(bytes: &u64) -> String {
    indicatif::DecimalBytes(*bytes).to_string()
}

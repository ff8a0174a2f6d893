//! What the programs write to standard error: the log, and the report of a panic.

use mailtag_platform::config::Config;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Logs MailTag's own events and no others, at any level: libraries log payloads, keys and SQL.
pub fn start_logging(config: &Config) {
    let ours = Targets::new().with_target("mailtag", config.log_level);
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let lines = if config.hosting.json_logs { lines.json().flatten_event(true).boxed() } else { lines.boxed() };
    tracing_subscriber::registry().with(lines).with(ours).try_init().ok();
}

/// Reports a panic by its location alone, since its message can quote the text that caused it.
pub fn keep_mail_out_of_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let location = panic.location().map(ToString::to_string).unwrap_or_default();
        eprintln!("MailTag hit a bug at {location}. Please report it.");
    }));
}

//! Reads mail for the tests of typed facts, and writes facts as short lines.

use jiff::Timestamp;
use mailtag_analysis::facts::{Extracted, extract};
use mailtag_analysis::message::parse;
use serde_json::Value;

/// When test mail arrives, unless it has a `Date`: a Monday morning.
pub const ARRIVAL: Timestamp = Timestamp::constant(1_772_442_000, 0);

pub fn extracted(email: &str) -> Extracted {
    let message = parse(email.as_bytes(), email.len() as u64);
    extract(&message, message.received_at.unwrap_or(ARRIVAL))
}

/// A line for each fact, with its known parts in the order of the documentation. Then the references, and `asks`.
pub fn summary(found: &Extracted) -> Vec<String> {
    const PARTS: &str = "kind value currency direction due_on number from to departs_at arrives_at starts_at ends_at on \
        carrier status expected_on type bytes";
    let line = |fact: Value| {
        let parts = PARTS.split(' ').filter_map(|part| fact.get(part));
        Vec::from_iter(parts.map(|part| part.to_string().replace('"', ""))).join(" ")
    };
    let facts = found.facts.iter().map(|fact| line(serde_json::to_value(fact).unwrap()));
    let references = found.references.iter().map(|reference| format!("reference {reference}"));
    facts.chain(references).chain(found.asks.then(|| "asks".to_owned())).collect()
}

/// Each tuning email, after the lines of its summary.
pub fn tuning_mail() -> Vec<(Vec<String>, String)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/facts/tuning");
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|ending| ending == "txt"));
    files.sort();
    let text: String = files.iter().map(|path| format!("\n{}", std::fs::read_to_string(path).unwrap())).collect();
    let email = |entry: &str| {
        let (expected, email) = entry.split_once('\n').unwrap();
        let is_html = email.split_once("\n\n").is_some_and(|(_, body)| body.starts_with('<'));
        let media_type = match email.contains("\nContent-Type:") {
            true => String::new(),
            false => format!("Content-Type: text/{}; charset=utf-8\n", if is_html { "html" } else { "plain" }),
        };
        let expected = expected.split(';').map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned);
        (expected.collect(), format!("To: owner@example.com\n{media_type}{email}"))
    };
    text.split("\n%%").skip(1).map(email).collect()
}

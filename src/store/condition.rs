//! A `Condition` as SQL on the `emails` table.

use super::sql::{List, Sql, Word, sql};
use crate::model::Condition;

pub fn to_sql(condition: &Condition) -> Sql {
    match condition {
        Condition::All(parts) if parts.is_empty() => sql!("1 = 1"),
        Condition::Any(parts) if parts.is_empty() => sql!("1 = 0"),
        Condition::All(parts) => sql!("(?)", Sql::join(parts.iter().map(to_sql), " AND ")),
        Condition::Any(parts) => sql!("(?)", Sql::join(parts.iter().map(to_sql), " OR ")),
        Condition::Id(id) => sql!("id = ?", id),
        Condition::MessageId(id) => sql!("message_id = ?", id),
        Condition::Category(ids) => sql!("category_id IN ?", List(ids)),
        // The sum keeps the planner from the index by mailbox, which is not in date order.
        Condition::Mailbox(ids) => sql!("mailbox_id + 0 IN ?", List(ids)),
        Condition::Level(levels) => sql!("level IN ?", List(&levels.iter().map(Word).collect::<Vec<_>>())),
        Condition::Unchecked => sql!("level IS NULL"),
        Condition::Since(time) => sql!("date >= ?", time),
        Condition::Before(time) => sql!("date < ?", time),
        Condition::SeenSince(time) => sql!("seen_at >= ?", time),
        Condition::SenderDomain(domain) => {
            let below = format!("%.{}", literal(domain));
            let within = sql!(r"(sender_domain = ? OR sender_domain LIKE ? ESCAPE '\')", domain, below);
            if domain.contains('.') { sql!("(sender_tail = ? AND ?)", domain_tail(domain), within) } else { within }
        }
        Condition::SenderAddress(addresses) => from_addresses(addresses),
        Condition::Track(track) => sql!("track = ?", Word(track)),
        Condition::AnyTrack => sql!("track IS NOT NULL"),
        Condition::Mentions(text) => sql!(r"search_text LIKE ? ESCAPE '\'", format!("%{}%", literal(text))),
        Condition::Read(read) => sql!("is_read = ?", read),
        Condition::Answered(answered) => sql!("is_answered = ?", answered),
        Condition::InInbox(in_inbox) => sql!("in_inbox = ?", in_inbox),
        Condition::InFolder(folder) => sql!("id IN (SELECT email_id FROM places WHERE folder_id = ?)", folder),
    }
}

/// The domains lead to the index.
pub fn from_addresses(addresses: &[String]) -> Sql {
    let domains: Vec<&str> = addresses.iter().filter_map(|address| Some(address.rsplit_once('@')?.1)).collect();
    sql!("(sender_domain IN ? AND sender_address IN ?)", List(&domains), List(addresses))
}

/// The last two labels.
pub fn domain_tail(domain: &str) -> &str {
    domain.rmatch_indices('.').nth(1).map_or(domain, |(dot, _)| &domain[dot + 1..])
}

/// `text` in a LIKE pattern, with no wildcards of its own.
fn literal(text: &str) -> String {
    text.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_")
}

//! A `Condition` as SQL on the `emails` table.

use mailtag_analysis::suggest::Traits;
use mailtag_model::Condition;

use super::sql::{List, Sql, Word, sql};

pub fn to_sql(condition: &Condition) -> Sql {
    match condition {
        Condition::All(parts) if parts.is_empty() => sql!("1 = 1"),
        Condition::Any(parts) if parts.is_empty() => sql!("1 = 0"),
        Condition::All(parts) => sql!("(?)", Sql::join(parts.iter().map(to_sql), " AND ")),
        Condition::Any(parts) => sql!("(?)", Sql::join(parts.iter().map(to_sql), " OR ")),
        Condition::Id(id) => sql!("id = ?", id),
        Condition::MessageId(id) => sql!("message_id = ?", id),
        Condition::Category(ids) => sql!("category_id IN ?", List(ids)),
        // The sum keeps the planner from the index by fingerprint, which is not in date order.
        Condition::Mailbox(ids) => sql!("mailbox_id + 0 IN ?", List(ids)),
        Condition::Level(levels) => sql!("level IN ?", List(&levels.iter().map(Word).collect::<Vec<_>>())),
        Condition::Unchecked => sql!("level IS NULL"),
        Condition::Since(time) => sql!("date >= ?", time),
        Condition::Before(time) => sql!("date < ?", time),
        Condition::SeenSince(time) => sql!("seen_at >= ?", time),
        Condition::SenderDomain(domain) => {
            let below = format!("%.{}", literal(domain));
            sql!(r"(sender_domain = ? OR sender_domain LIKE ? ESCAPE '\')", domain, below)
        }
        Condition::SenderAddress(addresses) => sql!("sender_address IN ?", List(addresses)),
        Condition::Track(track) => sql!("track = ?", Word(track)),
        Condition::Bulk => sql!("kinds & ? <> 0", Traits::BULK),
        Condition::Mentions(text) => sql!(r"search_text LIKE ? ESCAPE '\'", format!("%{}%", literal(text))),
        Condition::Read(read) => sql!("is_read = ?", read),
        Condition::Answered(answered) => sql!("is_answered = ?", answered),
        Condition::InInbox(in_inbox) => sql!("in_inbox = ?", in_inbox),
        Condition::InFolder(folder) => sql!("id IN (SELECT email_id FROM places WHERE folder_id = ?)", folder),
    }
}

/// The same test, which the planner can't take apart to choose an index by.
pub fn as_filter(condition: &Condition) -> Sql {
    sql!("(?) IS TRUE", to_sql(condition))
}

/// The domains lead to the index. SQLite would look up each of the addresses under each of them.
pub fn from_addresses(addresses: &[String]) -> Sql {
    let domains: Vec<&str> = addresses.iter().filter_map(|address| domain_of(address)).collect();
    sql!("sender_domain IN ? AND (sender_address IN ?) IS TRUE", List(&domains), List(addresses))
}

pub fn domain_of(address: &str) -> Option<&str> {
    address.rsplit_once('@').map(|(_, domain)| domain)
}

/// The last two labels.
pub fn domain_tail(domain: &str) -> &str {
    domain.rmatch_indices('.').nth(1).map_or(domain, |(dot, _)| &domain[dot + 1..])
}

/// `text` in a LIKE pattern, with no wildcards of its own.
fn literal(text: &str) -> String {
    text.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_")
}

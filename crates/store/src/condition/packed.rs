//! A condition's lists as SQL with one parameter for a whole list, so that a grant of many full views fits a query.

use std::collections::BTreeMap;

use mailtag_model::{Condition, Id};

use super::{below, containing, domain_tail};
use crate::sql::{Json, Sql, Word, sql};

/// The packed SQL for `condition`, if it is a list of more than one value.
pub fn list(condition: &Condition) -> Option<Sql> {
    Some(match condition {
        Condition::Category(ids) if ids.len() > 1 => sql!("category_id IN ?", set_of_ids(ids)),
        Condition::Mailbox(ids) if ids.len() > 1 => sql!("mailbox_id + 0 IN ?", set_of_ids(ids)),
        Condition::Level(levels) if levels.len() > 1 => {
            let distinct = levels.iter().enumerate().filter(|(index, level)| !levels[..*index].contains(level));
            sql!("level IN (?)", Sql::join(distinct.map(|(_, level)| Word(level)), ","))
        }
        Condition::SenderAddress(addresses) if addresses.len() > 1 => {
            sql!("sender_address IN (SELECT key FROM ?)", table(addresses.iter().cloned()))
        }
        Condition::Any(parts) if parts.len() > 1 => {
            from_any_domain(&parts.iter().map(domain).collect::<Option<Vec<_>>>()?)
        }
        Condition::All(parts) if parts.len() > 1 => mentions_all(&parts.iter().map(word).collect::<Option<Vec<_>>>()?),
        _ => return None,
    })
}

fn domain(condition: &Condition) -> Option<&str> {
    if let Condition::SenderDomain(domain) = condition { Some(domain) } else { None }
}

fn word(condition: &Condition) -> Option<&str> {
    if let Condition::Mentions(word) = condition { Some(word) } else { None }
}

/// A table with each of `values` in its column `key`. The keys of an object are the one kind of JSON list that both
/// databases unpack with the same words.
fn table(values: impl Iterator<Item = String>) -> Sql {
    sql!("json_each(json(?))", Json(values.map(|value| (value, 0)).collect::<BTreeMap<String, u8>>()))
}

fn set_of_ids<T>(ids: &[Id<T>]) -> Sql {
    sql!("(SELECT CAST(key AS BIGINT) FROM ?)", table(ids.iter().map(|id| id.number().to_string())))
}

/// The patterns are tried one by one, so a look-up of the last two labels first rules out most mail.
fn from_any_domain(domains: &[&str]) -> Sql {
    let matches = sql!(
        r"EXISTS (SELECT 1 FROM ? WHERE '.' || sender_domain LIKE key ESCAPE '\')",
        table(domains.iter().map(|domain| below(domain)))
    );
    if !domains.iter().all(|domain| domain.contains('.')) {
        return matches;
    }
    let tails = table(domains.iter().map(|domain| domain_tail(domain).to_owned()));
    sql!("(sender_tail IN (SELECT key FROM ?) AND ?)", tails, matches)
}

/// The longest word is tried first and alone, which rules out most mail without unpacking the list.
fn mentions_all(words: &[&str]) -> Sql {
    let longest = words.iter().copied().max_by_key(|word| word.len()).unwrap_or_default();
    sql!(
        r"(search_text LIKE ? ESCAPE '\' AND NOT EXISTS (SELECT 1 FROM ? WHERE search_text NOT LIKE key ESCAPE '\'))",
        containing(longest),
        table(words.iter().map(|word| containing(word)))
    )
}

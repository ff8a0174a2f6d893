//! Stores what was extracted from emails, and finds the emails that totals and lists of facts are made from.

use jiff::Timestamp;
use mailtag_model::{Condition, EmailId, Extract, FactKind, FactSource, Result, Upcoming};

use super::condition::as_filter;
use super::row::Row;
use super::sql::{Json, List, Sql, sql};
use super::{OwnerStore, ROWS_PER_STATEMENT, Tx};

/// The bit of `fact_kinds` for `kind`.
pub(super) fn kind_bit(kind: FactKind) -> u8 {
    1 << kind as u8
}

pub(super) fn extract_columns() -> Sql {
    sql!("facts, fact_references, asks, thread_id")
}

/// Reads [`extract_columns`].
pub(super) fn read_extract(row: &mut Row) -> Result<Extract> {
    Ok(Extract {
        facts: row.maybe_json()?.unwrap_or_default(),
        references: read_references(row)?,
        asks: row.get()?,
        thread: row.maybe()?,
    })
}

/// For [`extract_columns`], then `fact_kinds, facts_until`.
pub(super) fn extract_values(extract: &Extract, arrived: Timestamp) -> Sql {
    let Extract { facts, references, asks, thread } = extract;
    let bytes: Vec<u8> = references.iter().flat_map(|hash| hash.to_le_bytes()).collect();
    sql!(
        "?, ?, ?, ?, ?, ?",
        (!facts.is_empty()).then_some(Json(facts)),
        (!bytes.is_empty()).then_some(bytes),
        asks,
        thread,
        facts.iter().fold(0, |bits, fact| bits | kind_bit(fact.kind())),
        extract.ahead_until(arrived)
    )
}

fn read_references(row: &mut Row) -> Result<Vec<i64>> {
    let bytes: Vec<u8> = row.maybe()?.unwrap_or_default();
    Ok(bytes.as_chunks().0.iter().copied().map(i64::from_le_bytes).collect())
}

impl OwnerStore {
    /// The shown emails that match `condition` and have an amount.
    pub async fn with_amounts(&self, condition: &Condition) -> Result<Vec<FactSource>> {
        self.fact_sources(self.matching(&condition.and(Condition::HasFact(FactKind::Amount)))).await
    }

    /// The shown emails that match `condition` and may answer `question`, with the others about the same
    /// matters. Some come twice.
    pub async fn with_facts_ahead(&self, condition: &Condition, question: &Upcoming) -> Result<Vec<FactSource>> {
        let bits = question.kinds.iter().fold(0, |bits, kind| bits | kind_bit(*kind));
        let wanted = sql!("(fact_kinds & ?) <> 0 AND gone_at IS NULL AND ?", bits, as_filter(condition));
        let now = self.now();
        let mut found =
            self.fact_sources(sql!("owner_id = ? AND facts_until > ? AND ?", self.owner, now, wanted)).await?;
        // A fact of another kind, which the agent may not know of, must not draw more mail into the answer.
        found.retain(|source| question.may_find_in(source));
        let mut hashes: Vec<i64> = found.iter().flat_map(|source| &source.references).copied().collect();
        hashes.sort_unstable();
        hashes.dedup();
        for hashes in hashes.chunks(ROWS_PER_STATEMENT) {
            let related = sql!(
                "id IN (SELECT email_id FROM email_references WHERE hash IN ?) AND owner_id + 0 = ? AND ?",
                List(hashes),
                self.owner,
                wanted
            );
            found.extend(self.fact_sources(related).await?);
        }
        Ok(found)
    }

    async fn fact_sources(&self, test: Sql) -> Result<Vec<FactSource>> {
        let query =
            sql!("SELECT id, date, category_id, sender_domain, facts, fact_references FROM emails WHERE ?", test);
        let read = |row: &mut Row| {
            Ok(FactSource {
                id: row.get()?,
                date: row.get()?,
                category: row.maybe()?,
                sender_domain: row.maybe()?,
                facts: row.json()?,
                references: read_references(row)?,
            })
        };
        self.db.all(query, read).await
    }
}

impl Tx {
    /// Replaces what was extracted from an email that arrived at `date`.
    pub(super) async fn set_extract(&self, id: EmailId, date: Timestamp, extract: &Extract) -> Result<()> {
        let update = sql!(
            "UPDATE emails SET (?, fact_kinds, facts_until) = (?), review_at = -date WHERE ?",
            extract_columns(),
            extract_values(extract, date),
            self.among(&[id])
        );
        if self.db.run(update).await? == 0 {
            return Ok(());
        }
        self.db.run(sql!("DELETE FROM email_references WHERE email_id = ?", id)).await?;
        self.add_references(&[(id, extract)]).await
    }

    pub(super) async fn add_references(&self, emails: &[(EmailId, &Extract)]) -> Result<()> {
        let pairs = emails.iter().flat_map(|(id, extract)| extract.references.iter().map(move |hash| (id, hash)));
        let rows = pairs.map(|(id, hash)| sql!("(?, ?, ?)", id, hash, self.owner)).collect();
        let into = sql!("INSERT INTO email_references (email_id, hash, owner_id)");
        self.db.insert(into, rows, sql!("ON CONFLICT DO NOTHING")).await
    }
}

//! What the suggestions are worked out from, and where they are kept.

use std::collections::HashMap;

use jiff::Timestamp;

use crate::model::{Catalog, Category, CategoryId, EmailId, Level, MailboxId, Named, Result, Track};
use crate::store::condition::from_addresses;
use crate::store::row::Row;
use crate::store::sql::{List, Sql, Word, sql};
use crate::store::{OwnerStore, ROWS_PER_STATEMENT, Tx, random_number};
use crate::suggest::{Candidate, Habits, Traits};

/// What clean-up needs from an email's text and headers, noted before they are dropped.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clues {
    pub traits: Traits,
    /// It offers one-click unsubscribing, and the mailbox's own server saw its DKIM signature pass.
    pub can_unsubscribe: bool,
    /// Hashes of its own Message-ID, of the one that it replies to, and of its thread's first.
    pub thread: [Option<i64>; 3],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Assessment {
    /// Track, confidence and reason codes.
    pub suggestion: Option<(Track, u8, String)>,
    /// When time alone could change it.
    pub review_at: Option<Timestamp>,
}

pub struct Assessable {
    pub id: EmailId,
    pub mailbox: MailboxId,
    pub sender: Option<String>,
    pub in_inbox: bool,
    pub stored: Assessment,
    category: Option<CategoryId>,
    facts: Candidate<'static>,
}

impl Assessable {
    pub const PAGE: usize = 20_000;

    pub fn candidate<'a>(&self, catalog: &'a Catalog) -> Candidate<'a> {
        let category = self.category.and_then(|id| Category::by_id(&catalog.categories, id));
        Candidate {
            starter: category.and_then(|category| category.starter.as_deref()),
            level: self.facts.level.filter(|_| catalog.settings.safety_check),
            ..self.facts
        }
    }
}

pub struct StaleSender {
    pub address: String,
    ticket: i64,
}

impl OwnerStore {
    pub async fn has_reviews_due(&self) -> Result<bool> {
        let query = sql!("SELECT id FROM emails WHERE ? LIMIT 1", self.due_for_review());
        Ok(self.db.value::<EmailId>(query).await?.is_some())
    }

    fn due_for_review(&self) -> Sql {
        sql!("owner_id = ? AND review_at <= ?", self.owner, self.now())
    }

    pub async fn stale_senders(&self, limit: usize) -> Result<Vec<StaleSender>> {
        let query = sql!("SELECT address, ticket FROM stale_senders WHERE owner_id = ? LIMIT ?", self.owner, limit);
        self.db.all(query, |row| Ok(StaleSender { address: row.get()?, ticket: row.get()? })).await
    }

    pub async fn habits(&self, addresses: &[String]) -> Result<HashMap<String, Habits>> {
        let of_sender = sql!("owner_id = emails.owner_id AND address = sender_address");
        let query = sql!(
            "SELECT sender_address, COUNT(*), ?, ?, ?, (SELECT COUNT(*) FROM correspondents WHERE ?),
                 (SELECT MAX(undone) FROM sender_verdicts WHERE ?), (SELECT MAX(rejected) FROM sender_verdicts WHERE ?)
             FROM emails WHERE owner_id = ? AND gone_at IS NULL AND ? GROUP BY owner_id, sender_domain, sender_address",
            super::totals::sum(sql!("is_read")),
            super::totals::sum(sql!("is_answered")),
            super::totals::sum(sql!("is_starred")),
            of_sender,
            of_sender,
            of_sender,
            self.owner,
            from_addresses(addresses)
        );
        let protected = self.protected_senders().await?;
        let habits = self.db.all(query, |row| {
            let address: String = row.get()?;
            let habits = Habits {
                emails: row.get()?,
                read: row.get()?,
                answered: row.get()?,
                starred: row.get()?,
                written_to: row.get()?,
                undone: row.maybe()?.unwrap_or(0),
                rejected: row.maybe()?.unwrap_or(0),
                protected: protected.iter().any(|sender| covers(sender, &address)),
            };
            Ok((address, habits))
        });
        Ok(habits.await?.into_iter().collect())
    }

    /// A page of the senders' mail that is in the inbox or still has an assessment, in order of id.
    pub async fn assessable_from(&self, addresses: &[String], after: Option<EmailId>) -> Result<Vec<Assessable>> {
        let condition = sql!(
            "owner_id = ? AND gone_at IS NULL AND ? AND (in_inbox = 1 OR review_at IS NOT NULL) AND id + 0 > ?
             ORDER BY id + 0 LIMIT ?",
            self.owner,
            from_addresses(addresses),
            after.map_or(-1, EmailId::number),
            Assessable::PAGE
        );
        self.assessable(condition).await
    }

    pub async fn assessable_by_id(&self, ids: &[EmailId]) -> Result<Vec<Assessable>> {
        self.assessable(self.among(ids)).await
    }

    async fn assessable(&self, condition: Sql) -> Result<Vec<Assessable>> {
        let answered =
            sql!("SELECT MAX(is_reply_target) FROM answered_ids WHERE answered_ids.owner_id = emails.owner_id");
        let query = sql!(
            "SELECT id, mailbox_id, sender_address, in_inbox, category_id, date, is_read, is_answered, is_starred, done,
                 (? AND hash IN (id_hash, parent_hash, root_hash)), (? AND hash = id_hash), level, kinds, ahead_until,
                 review_at, track, confidence, motives
             FROM emails WHERE ?",
            answered,
            answered,
            condition
        );
        self.db.all(query, read_assessable).await
    }
}

/// Whether the protected `sender`, an address or a domain, takes in `address`.
fn covers(sender: &str, address: &str) -> bool {
    address
        .strip_suffix(sender)
        .is_some_and(|rest| rest.is_empty() || (!sender.contains('@') && rest.ends_with(['@', '.'])))
}

fn read_assessable(row: &mut Row) -> Result<Assessable> {
    let (id, mailbox, sender, in_inbox, category) = (row.get()?, row.get()?, row.maybe()?, row.get()?, row.maybe()?);
    let facts = Candidate {
        date: row.get()?,
        read: row.get()?,
        answered: row.get()?,
        starred: row.get()?,
        done: row.get()?,
        thread_answered: row.maybe::<bool>()?.is_some(),
        replied_to: row.maybe()?.unwrap_or(false),
        level: row.maybe()?.map(|Word::<Level>(level)| level),
        traits: Traits { kinds: row.get()?, ahead_until: row.maybe()? },
        starter: None,
    };
    let review_at = row.maybe()?;
    let suggestion = match row.maybe()? {
        Some(Word(track)) => Some((track, row.get()?, row.get()?)),
        None => None,
    };
    Ok(Assessable { id, mailbox, sender, in_inbox, category, facts, stored: Assessment { suggestion, review_at } })
}

impl Tx {
    /// Has the senders of `emails` assessed again.
    pub(in crate::store) async fn reassess(&self, emails: Sql) -> Result<()> {
        let insert = sql!(
            "INSERT INTO stale_senders (mailbox_id, address, owner_id, ticket)
             SELECT DISTINCT mailbox_id, sender_address, owner_id, ? FROM emails WHERE sender_domain IS NOT NULL AND ?
             ON CONFLICT (mailbox_id, address) DO UPDATE SET ticket = excluded.ticket",
            random_number(),
            emails
        );
        self.db.run(insert).await.map(drop)
    }

    pub async fn reassess_senders(&self, addresses: &[String]) -> Result<()> {
        for addresses in addresses.chunks(ROWS_PER_STATEMENT) {
            self.reassess(sql!("owner_id = ? AND gone_at IS NULL AND ?", self.owner, from_addresses(addresses)))
                .await?;
        }
        Ok(())
    }

    pub async fn reassess_those_due(&self) -> Result<()> {
        self.reassess(self.due_for_review()).await
    }

    pub async fn store_assessment(&self, ids: &[EmailId], assessment: &Assessment) -> Result<()> {
        let suggestion = assessment.suggestion.as_ref();
        // The email may have been starred or moved since it was read.
        let update = sql!(
            "UPDATE emails SET track = CASE WHEN in_inbox = 1 AND (is_starred = 0 OR ? = 'attention') THEN ? END,
                 confidence = ?, motives = ?, review_at = ?",
            suggestion.map(|(track, ..)| Word(track)),
            suggestion.map(|(track, ..)| Word(track)),
            suggestion.map(|(_, confidence, _)| confidence),
            suggestion.map(|(.., motives)| motives),
            assessment.review_at
        );
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            self.db.run(sql!("? WHERE ? AND gone_at IS NULL", update, self.among(ids))).await?;
        }
        Ok(())
    }

    pub async fn finish_senders(&self, senders: &[StaleSender]) -> Result<()> {
        let addresses: Vec<&str> = senders.iter().map(|sender| sender.address.as_str()).collect();
        let tickets: Vec<i64> = senders.iter().map(|sender| sender.ticket).collect();
        let delete = sql!(
            "DELETE FROM stale_senders WHERE owner_id = ? AND address IN ? AND ticket IN ?",
            self.owner,
            List(&addresses),
            List(&tickets)
        );
        self.db.run(delete).await.map(drop)
    }

    /// Notes threads that the owner wrote in. Each hash comes with whether the owner replied to that very email.
    pub async fn note_answered(&self, mailbox: MailboxId, hashes: &[(i64, bool)]) -> Result<()> {
        let rows = hashes.iter().map(|(hash, is_target)| sql!("(?, ?, ?, ?)", mailbox, hash, self.owner, is_target));
        let into = sql!("INSERT INTO answered_ids (mailbox_id, hash, owner_id, is_reply_target)");
        self.insert(into, rows.collect(), sql!("ON CONFLICT DO NOTHING")).await?;
        for hashes in hashes.chunks(ROWS_PER_STATEMENT) {
            let hashes: Vec<i64> = hashes.iter().map(|(hash, _)| *hash).collect();
            let in_thread = sql!("(id_hash IN ? OR root_hash IN ?)", List(&hashes), List(&hashes));
            self.reassess(sql!("owner_id = ? AND track IN ('attention', 'trash') AND ?", self.owner, in_thread))
                .await?;
        }
        Ok(())
    }
}

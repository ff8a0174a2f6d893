//! Works out what withholds each email, from its own findings, its sender, its thread and the owner's word.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use mailtag_analysis::privacy::Findings;
use mailtag_model::{CategoryId, EmailId, LabelledBy, Mark, Marks, Proof, Result, SenderRule, SenderRules};

use super::marked_senders::MarkedSenders;
use super::threads::{self, Links};
use super::{UNEXAMINED, in_pattern};
use crate::rollups::Rollup;
use crate::row::Row;
use crate::sql::{List, Sql, sql};
use crate::{ROWS_PER_STATEMENT, Tx};

/// One email's inputs, and what was last derived from them.
struct Stored {
    id: EmailId,
    links: Links,
    seen_at: Timestamp,
    address: Option<String>,
    category: Option<CategoryId>,
    labelled_by: LabelledBy,
    /// `None` until it has been examined.
    found: Option<Findings>,
    found_plausible: String,
    proof: Proof,
    is_private: Option<bool>,
    is_trusted: bool,
    derived: Derived,
}

/// The columns of the same names.
#[derive(PartialEq, Eq, Hash)]
struct Derived {
    private_marks: u8,
    withheld: u8,
    plausible: String,
    is_cleared: bool,
    level: Option<String>,
    overruled_level: Option<String>,
}

/// What holds for all of an owner's mail.
struct Standing {
    rules: SenderRules,
    marked_senders: MarkedSenders,
    private_categories: Vec<CategoryId>,
    /// When the owner first moved an email of each address into a private category.
    moved_senders: HashMap<String, Timestamp>,
}

/// The marks of both, where a clear one outranks the same as doubtful.
pub(super) fn join(one: Findings, other: Findings) -> Findings {
    let clear = one.clear.union(other.clear);
    Findings { clear, doubtful: one.doubtful.union(other.doubtful).difference(clear) }
}

impl Standing {
    fn rule(&self, email: &Stored) -> SenderRule {
        // Until it has been read, it may yet turn out to be forged.
        let proof = if email.found.is_some() { email.proof } else { Proof::Forged };
        self.rules.for_mail_from(email.address.as_deref(), proof)
    }

    /// `marks`, less what the owner's word has settled.
    fn settled(&self, email: &Stored, marks: Findings) -> Findings {
        match email.is_private {
            Some(false) => Findings::default(),
            _ if self.rule(email).is_cleared => Findings { doubtful: Marks::NONE, ..marks },
            _ => marks,
        }
    }

    fn plausible<'a>(&self, email: &'a Stored) -> &'a str {
        let is_settled = matches!(email.labelled_by, LabelledBy::Owner | LabelledBy::Rule);
        if is_settled || self.rule(email).is_cleared { "" } else { &email.found_plausible }
    }

    /// Its marks apart from its thread's.
    fn own_marks(&self, email: &Stored) -> Findings {
        let is_private = |category: &CategoryId| self.private_categories.contains(category);
        let moved = email.address.as_ref().and_then(|address| self.moved_senders.get(address));
        let is_manual = email.is_private == Some(true)
            || self.rule(email).is_private
            || email.category.as_ref().is_some_and(is_private)
            || moved.is_some_and(|since| email.seen_at >= *since);
        let manual_if = |holds: bool| if holds { Mark::Manual.into() } else { Marks::NONE };
        let may_be_manual = in_pattern(self.plausible(email)).iter().any(is_private);
        let manual = Findings { clear: manual_if(is_manual), doubtful: manual_if(may_be_manual) };
        let from_sender = self.marked_senders.of(email.address.as_deref());
        self.settled(email, join(join(email.found.unwrap_or_default(), from_sender), manual))
    }

    fn derive(&self, email: &Stored, marks: Findings) -> Derived {
        let (marks, rule) = (self.settled(email, marks), self.rule(email));
        let checked = email.derived.overruled_level.clone().or_else(|| email.derived.level.clone());
        let overruled = checked.clone().filter(|level| level != "safe" && (email.is_trusted || rule.is_trusted));
        Derived {
            private_marks: marks.clear.bits(),
            withheld: marks.clear.union(marks.doubtful).bits() | if email.found.is_none() { UNEXAMINED } else { 0 },
            plausible: self.plausible(email).to_owned(),
            is_cleared: rule.is_cleared,
            level: if overruled.is_some() { Some("safe".into()) } else { checked },
            overruled_level: overruled,
        }
    }
}

impl Tx {
    /// Call it for emails that are new, or of which anything has changed that bears on their privacy. It also brings
    /// up to date the mail that takes after them.
    pub async fn derive_privacy(&self, ids: &[EmailId]) -> Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        let (marked_senders, changed_senders) = self.weigh_senders_of(ids).await?;
        let private_categories = self.private_categories().await?;
        let standing = Standing {
            rules: self.sender_rules().await?,
            marked_senders,
            moved_senders: self.moved_senders(&private_categories).await?,
            private_categories,
        };
        let due = [ids.to_vec(), self.all_mail_from(&changed_senders).await?].concat();
        let mut done = HashSet::new();
        for ids in due.chunks(ROWS_PER_STATEMENT) {
            let ids: Vec<EmailId> = ids.iter().copied().filter(|id| !done.contains(id)).collect();
            let emails = self.with_threads(&ids).await?;
            done.extend(emails.iter().map(|email| email.id));
            let own: Vec<_> = emails.iter().map(|email| (email.links, standing.own_marks(email))).collect();
            let derived = emails.iter().zip(threads::inherit(&own)).filter_map(|(email, marks)| {
                Some((email.id, standing.derive(email, marks))).filter(|(_, derived)| *derived != email.derived)
            });
            self.store_derived(&derived.collect::<Vec<_>>()).await?;
        }
        Ok(())
    }

    async fn store_derived(&self, changed: &[(EmailId, Derived)]) -> Result<()> {
        for changed in changed.chunks(ROWS_PER_STATEMENT) {
            let mut alike: HashMap<&Derived, Vec<EmailId>> = HashMap::new();
            changed.iter().for_each(|(id, derived)| alike.entry(derived).or_default().push(*id));
            let update = |(new, ids): (&&Derived, &Vec<EmailId>)| {
                sql!(
                    "UPDATE emails SET private_marks = ?, withheld = ?, plausible = ?, is_cleared = ?, level = ?,
                         overruled_level = ?, review_at = -date WHERE ?",
                    new.private_marks,
                    new.withheld,
                    new.plausible,
                    new.is_cleared,
                    new.level,
                    new.overruled_level,
                    self.among(ids)
                )
            };
            let ids: Vec<EmailId> = changed.iter().map(|(id, _)| *id).collect();
            self.update_rollups(Rollup::ALL, &self.among(&ids), alike.iter().map(update).collect()).await?;
        }
        Ok(())
    }

    /// The emails of `ids`, and all that share a thread with one of them.
    async fn with_threads(&self, ids: &[EmailId]) -> Result<Vec<Stored>> {
        let mut emails = self.stored(self.among(ids)).await?;
        let (mut known, mut asked) = (ids.iter().copied().collect::<HashSet<_>>(), HashSet::new());
        let mut followed = 0;
        while followed < emails.len() {
            let hashes = emails[followed..].iter().flat_map(|email| email.links.hashes());
            let hashes: Vec<i64> = hashes.filter(|hash| asked.insert(*hash)).collect();
            let named: Vec<i64> = emails[followed..].iter().flat_map(|email| email.links.named()).collect();
            followed = emails.len();
            let replies = |hashes| sql!("root_hash IN ? AND parent_hash IS NOT NULL", List(hashes));
            let tests = (named.chunks(ROWS_PER_STATEMENT).map(|hashes| sql!("id_hash IN ?", List(hashes))))
                .chain(hashes.chunks(ROWS_PER_STATEMENT).map(replies));
            for test in tests.collect::<Vec<_>>() {
                let found = self.stored(sql!("? AND owner_id + 0 = ?", test, self.owner)).await?;
                emails.extend(found.into_iter().filter(|email| known.insert(email.id)));
            }
        }
        Ok(emails)
    }

    async fn stored(&self, test: Sql) -> Result<Vec<Stored>> {
        let query = sql!(
            "SELECT found_marks, found_doubtful, id, date, id_hash, parent_hash, root_hash, seen_at, sender_address,
                 category_id, labelled_by, found_plausible, proof, is_private, is_trusted,
                 private_marks, withheld, plausible, is_cleared, level, overruled_level
             FROM emails WHERE ?",
            test
        );
        self.db.all(query, read_stored).await
    }

    async fn moved_senders(&self, private: &[CategoryId]) -> Result<HashMap<String, Timestamp>> {
        if private.is_empty() {
            return Ok(HashMap::new());
        }
        let query = sql!(
            "SELECT sender_address, MIN(COALESCE((SELECT MAX(time) FROM relabellings WHERE email_id = emails.id), seen_at))
             FROM emails WHERE -owner_id = ? AND category_id IN ? AND labelled_by = 'owner' AND sender_address IS NOT NULL
             GROUP BY sender_address",
            -self.owner.number(),
            List(private)
        );
        Ok(self.db.all(query, |row| Ok((row.get()?, row.get()?))).await?.into_iter().collect())
    }
}

fn read_stored(row: &mut Row) -> Result<Stored> {
    let (clear, doubtful) = (row.maybe()?.map(Marks::from_bits), Marks::from_bits(row.get()?));
    Ok(Stored {
        found: clear.map(|clear| Findings { clear, doubtful }),
        id: row.get()?,
        links: Links { date: row.get()?, own: row.maybe()?, parent: row.maybe()?, root: row.maybe()? },
        seen_at: row.get()?,
        address: row.maybe()?,
        category: row.maybe()?,
        labelled_by: row.word()?,
        found_plausible: row.get()?,
        proof: row.word()?,
        is_private: row.maybe()?,
        is_trusted: row.get()?,
        derived: Derived {
            private_marks: row.get()?,
            withheld: row.get()?,
            plausible: row.get()?,
            is_cleared: row.get()?,
            level: row.maybe()?,
            overruled_level: row.maybe()?,
        },
    })
}

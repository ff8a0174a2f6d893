//! Senders so much of whose mail is private that the rest takes after it, such as a clinic with its newsletter.

use std::collections::{BTreeSet, HashMap};

use mailtag_analysis::privacy::{Findings, is_free_mail, is_shared_domain};
use mailtag_model::{EmailId, Mark, Marks, Result, senders_covering};

use super::derive::join;
use crate::condition::domain_of;
use crate::rollups::sum;
use crate::row::Row;
use crate::sql::{List, sql};
use crate::{ROWS_PER_STATEMENT, Tx};

/// The marks that say something of a sender: any shop sends a code. The index `emails_marked` has their bits, 7.
const OF_SENDERS: [Mark; 3] = [Mark::Health, Mark::Legal, Mark::Intimate];

/// The marks that each address or domain passes on.
pub struct MarkedSenders(HashMap<String, Findings>);

impl MarkedSenders {
    /// What mail from `address` takes from it and from its domains.
    pub fn of(&self, address: Option<&str>) -> Findings {
        let marked = address.into_iter().flat_map(senders_covering).filter_map(|sender| self.0.get(sender));
        marked.fold(Findings::default(), |all, one| join(all, *one))
    }
}

/// How many emails there are, and how many of them have each of `OF_SENDERS` by their own words.
#[derive(Default)]
struct Counts {
    emails: u64,
    marked: [u64; OF_SENDERS.len()],
}

impl Counts {
    fn add_marked(&mut self, marks: Marks) {
        self.marked.iter_mut().zip(OF_SENDERS).for_each(|(count, mark)| *count += u64::from(marks.contains(mark)));
    }

    /// Half of the mail raises a doubt, as do several emails that make up a third. Several that make up half settle it.
    fn passes_on(&self) -> Findings {
        let those = |holds: &dyn Fn(u64) -> bool| -> Marks {
            OF_SENDERS.into_iter().zip(self.marked).filter(|(_, count)| holds(*count)).map(|(mark, _)| mark).collect()
        };
        let clear = those(&|count| count > 1 && count * 2 >= self.emails);
        let doubtful = those(&|count| count > 0 && count * if count > 1 { 3 } else { 2 } >= self.emails);
        Findings { clear, doubtful: doubtful.difference(clear) }
    }
}

/// One sender's mail.
#[derive(Default)]
struct Tally {
    all: Counts,
    /// What the encoder has read, which of old mail is only a sample.
    encoded: Counts,
}

impl Tally {
    fn passes_on(&self) -> Findings {
        let sample = self.encoded.passes_on();
        join(self.all.passes_on(), Findings { clear: Marks::NONE, doubtful: sample.clear.union(sample.doubtful) })
    }
}

/// Who answers for an email. At free mail that is the address alone, and on a platform, where even one address
/// sends for many, nobody.
fn answering<'a>(domain: &'a str, address: &'a str) -> Vec<&'a str> {
    match domain {
        _ if is_free_mail(domain) => vec![address],
        _ if is_shared_domain(domain) => Vec::new(),
        _ => vec![address, domain],
    }
}

impl Tx {
    /// Weighs again the senders at the domains of `ids`. Gives all marked senders, and the names of those that changed.
    pub(super) async fn weigh_senders_of(&self, ids: &[EmailId]) -> Result<(MarkedSenders, Vec<String>)> {
        let mut domains = BTreeSet::new();
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            let query = sql!("SELECT sender_domain FROM emails WHERE ? AND sender_domain IS NOT NULL", self.among(ids));
            domains.extend(self.db.all(query, Row::get::<String>).await?);
        }
        let mut weighed = HashMap::new();
        for domains in Vec::from_iter(&domains).chunks(ROWS_PER_STATEMENT) {
            let tallies = self.tally_senders_at(domains).await?;
            weighed.extend(tallies.into_iter().map(|(sender, tally)| (sender, tally.passes_on())));
        }
        weighed.retain(|_, marks| *marks != Findings::default());

        let query = sql!("SELECT sender, marks, doubtful FROM marked_senders WHERE owner_id = ?", self.owner);
        let stored = self.db.all(query, |row| {
            Ok((row.get()?, Findings { clear: Marks::from_bits(row.get()?), doubtful: Marks::from_bits(row.get()?) }))
        });
        let mut marked: HashMap<String, Findings> = stored.await?.into_iter().collect();
        let were_weighed = marked.keys().filter(|sender| domains.contains(domain_of(sender).unwrap_or(sender)));
        let has_changed = |sender: &&String| marked.get(*sender) != weighed.get(*sender);
        let changed: BTreeSet<String> = were_weighed.chain(weighed.keys()).filter(has_changed).cloned().collect();
        for sender in &changed {
            marked.remove(sender);
            self.db
                .run(sql!("DELETE FROM marked_senders WHERE owner_id = ? AND sender = ?", self.owner, sender))
                .await?;
            if let Some(marks) = weighed.get(sender) {
                let row = sql!("?, ?, ?, ?", self.owner, sender, marks.clear.bits(), marks.doubtful.bits());
                self.db
                    .run(sql!("INSERT INTO marked_senders (owner_id, sender, marks, doubtful) VALUES (?)", row))
                    .await?;
                marked.insert(sender.clone(), *marks);
            }
        }
        Ok((MarkedSenders(marked), changed.into_iter().collect()))
    }

    /// Only senders with a marked email are tallied. One that the owner cleared doesn't count, and one in the trash does.
    async fn tally_senders_at(&self, domains: &[&String]) -> Result<HashMap<String, Tally>> {
        let marked = sql!(
            "SELECT sender_domain, sender_address, found_marks, encoding FROM emails
             WHERE owner_id = ? AND sender_domain IN ? AND (found_marks & 7) <> 0 AND COALESCE(is_private, 1) = 1",
            self.owner,
            List(domains)
        );
        let read =
            |row: &mut Row| Ok((row.get::<String>()?, row.get::<String>()?, row.get::<u64>()?, row.get::<u64>()?));
        let (mut tallies, mut with_marks) = (HashMap::<String, Tally>::new(), BTreeSet::new());
        for (domain, address, bits, encoding) in self.db.all(marked, read).await? {
            for sender in answering(&domain, &address) {
                let (tally, marks) = (tallies.entry(sender.to_owned()).or_default(), Marks::from_bits(bits as u8));
                tally.all.add_marked(marks);
                tally.encoded.add_marked(if encoding == 2 { marks } else { Marks::NONE });
            }
            with_marks.insert(domain);
        }
        let theirs = sql!("owner_id = ? AND sender_domain IN ?", self.owner, List(&Vec::from_iter(with_marks)));
        let totals = sql!(
            "SELECT sender_domain, sender_address, ?, ? FROM sender_tallies WHERE ? GROUP BY sender_domain, sender_address
             UNION ALL SELECT sender_domain, sender_address, 0, COUNT(*) FROM emails WHERE ? AND encoding = 2
             GROUP BY sender_domain, sender_address",
            sum(sql!("emails")),
            sum(sql!("0")),
            theirs,
            theirs
        );
        for (domain, address, emails, encoded) in self.db.all(totals, read).await? {
            for sender in [domain, address] {
                if let Some(tally) = tallies.get_mut(&sender) {
                    tally.all.emails += emails;
                    tally.encoded.emails += encoded;
                }
            }
        }
        Ok(tallies)
    }
}

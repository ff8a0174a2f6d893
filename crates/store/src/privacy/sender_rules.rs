//! The owner's rules for senders, and their effect on mail that is already indexed.

use std::collections::HashMap;

use mailtag_model::{CategoryId, Condition, EmailId, LabelledBy, Result, SenderRule, SenderRules};

use crate::condition::{as_filter, domain_of, domain_tail};
use crate::row::Row;
use crate::sql::sql;
use crate::{OwnerStore, ROWS_PER_STATEMENT, Tx};

impl OwnerStore {
    /// Every rule that still says something. One that only named a deleted category doesn't.
    pub async fn sender_rules(&self) -> Result<SenderRules> {
        let query = sql!(
            "SELECT sender, category_id, is_private, is_cleared, is_trusted FROM sender_rules WHERE owner_id = ?",
            self.owner
        );
        let rules = self.db.all(query, |row| {
            let (sender, category) = (row.get()?, row.maybe()?);
            Ok((
                sender,
                SenderRule { category, is_private: row.get()?, is_cleared: row.get()?, is_trusted: row.get()? },
            ))
        });
        Ok(SenderRules(rules.await?.into_iter().filter(|(_, rule)| *rule != SenderRule::default()).collect()))
    }

    /// The mail of these addresses and domains, shown or not, since what is in the trash may come back.
    pub async fn all_mail_from(&self, senders: &[String]) -> Result<Vec<EmailId>> {
        let mut ids = Vec::new();
        for sender in senders {
            let query = sql!(
                "SELECT id FROM emails WHERE -owner_id = ? AND sender_tail = ? AND ?",
                -self.owner.number(),
                domain_tail(domain_of(sender).unwrap_or(sender)),
                as_filter(&Condition::from_sender(sender))
            );
            ids.extend(self.db.all(query, Row::get::<EmailId>).await?);
        }
        Ok(ids)
    }
}

impl Tx {
    /// Replaces the rule of each sender, where an empty rule removes it, and applies them to the mail that is indexed.
    pub async fn set_sender_rules(&self, rules: &[(String, SenderRule)]) -> Result<()> {
        for (sender, rule) in rules {
            self.db.run(sql!("DELETE FROM sender_rules WHERE owner_id = ? AND sender = ?", self.owner, sender)).await?;
            if *rule != SenderRule::default() {
                let insert = sql!(
                    "INSERT INTO sender_rules (owner_id, sender, category_id, is_private, is_cleared, is_trusted)
                     VALUES (?, ?, ?, ?, ?, ?)",
                    self.owner,
                    sender,
                    rule.category,
                    rule.is_private,
                    rule.is_cleared,
                    rule.is_trusted
                );
                self.db.run(insert).await?;
            }
        }
        let ids = self.all_mail_from(&rules.iter().map(|(sender, _)| sender.clone()).collect::<Vec<_>>()).await?;
        self.sort_by_sender_rules(&ids).await?;
        self.derive_privacy(&ids).await
    }

    /// Puts the emails where a rule says. One whose rule has gone stays where it is, for the sorter to move.
    pub(super) async fn sort_by_sender_rules(&self, ids: &[EmailId]) -> Result<()> {
        let (rules, catalog) = (self.sender_rules().await?, self.catalog().await?);
        for ids in ids.chunks(ROWS_PER_STATEMENT) {
            let query = sql!(
                "SELECT id, sender_address, proof, category_id, labelled_by FROM emails
                 WHERE ? AND labelled_by <> 'owner' AND found_marks IS NOT NULL",
                self.among(ids)
            );
            let emails = self.db.all(query, |row| {
                let (id, address) = (row.get::<EmailId>()?, row.maybe::<String>()?);
                let wanted = rules.for_mail_from(address.as_deref(), row.word()?).category;
                let (category, by) = (row.maybe::<CategoryId>()?, row.word::<LabelledBy>()?);
                Ok((wanted != category.filter(|_| by == LabelledBy::Rule)).then_some((wanted, id)))
            });
            let mut moves: HashMap<Option<CategoryId>, Vec<EmailId>> = HashMap::new();
            emails.await?.into_iter().flatten().for_each(|(wanted, id)| moves.entry(wanted).or_default().push(id));
            if let Some(ids) = moves.get(&None) {
                self.db.run(sql!("UPDATE emails SET labelled_by = 'sorter' WHERE ?", self.among(ids))).await?;
            }
            for category in &catalog.categories {
                if let Some(ids) = moves.get(&Some(category.id)) {
                    self.label(ids, category, LabelledBy::Rule, "the owner's rule for its sender").await?;
                }
            }
        }
        Ok(())
    }
}

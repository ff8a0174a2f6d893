//! The owner's word on single emails, what a grant withholds, and what agents have received.

use async_trait::async_trait;
use jiff::Timestamp;
use mailtag_model::{Agent, Catalog, Condition, EmailId, Grant, Mark, Marks, Named, NewSenders, Result, Scope};
pub use mailtag_store::SenderCount;
use mailtag_store::Tx;
use serde::{Deserialize, Serialize};

use super::emails::{EmailRecord, all_named};
use super::{Command, Owner, at_most};

/// Which emails a command changed. It says nothing of them, so it needs no password.
#[derive(Debug, Serialize, Deserialize)]
pub struct Changed {
    /// One for each email, also where several share a Message-ID.
    pub ids: Vec<EmailId>,
    /// The agents that have received any of them already.
    pub seen_by: Vec<String>,
}

async fn finish(tx: Tx, ids: Vec<EmailId>) -> Result<Changed> {
    let seen_by = tx.recipients_of(&ids).await?;
    tx.commit().await?;
    Ok(Changed { ids, seen_by })
}

/// Marks emails `manual`, or clears them of all their marks.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct MarkPrivate {
    /// Ids or Message-IDs
    #[arg(required = true, value_name = "ID")]
    pub ids: Vec<String>,
    /// Clear all their marks instead, and any doubt about one
    #[arg(long)]
    pub off: bool,
}

#[async_trait]
impl Command for MarkPrivate {
    type Output = Changed;

    async fn run(self, owner: &Owner) -> Result<Changed> {
        let tx = owner.store.begin().await?;
        let ids = all_named(&tx, &self.ids).await?;
        tx.set_private(&ids, !self.off).await?;
        finish(tx, ids).await
    }
}

/// Has emails count as safe, whatever the safety check found.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct TrustEmails {
    /// Ids or Message-IDs
    #[arg(required = true, value_name = "ID")]
    pub ids: Vec<String>,
    /// Go by the safety check again
    #[arg(long)]
    pub off: bool,
}

#[async_trait]
impl Command for TrustEmails {
    type Output = Changed;

    async fn run(self, owner: &Owner) -> Result<Changed> {
        let tx = owner.store.begin().await?;
        let ids = all_named(&tx, &self.ids).await?;
        // A forged copy has the Message-ID of the real email.
        if !self.off && ids.len() > self.ids.len() {
            return Err(mailtag_model::Error::invalid("Several emails have that Message-ID, and one may be forged.")
                .remedy("Name each by its id from `mailtag emails list`."));
        }
        tx.set_trusted(&ids, !self.off).await?;
        finish(tx, ids).await
    }
}

/// An email that an agent has received.
#[derive(Debug, Serialize, Deserialize)]
pub struct Seen {
    /// When it first did.
    pub first_seen: Timestamp,
    /// The email as it is now.
    #[serde(flatten)]
    pub email: EmailRecord,
}

/// Lists the emails that an agent received in the last 90 days, even if it has been revoked.
#[derive(Debug, Serialize, Deserialize, clap::Args)]
pub struct ListSeen {
    /// The agent's name
    pub name: String,
    /// How many, the latest first; 0 for all
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub limit: usize,
}

#[async_trait]
impl Command for ListSeen {
    type Output = Vec<Seen>;

    async fn run(self, owner: &Owner) -> Result<Vec<Seen>> {
        let (seen, catalog) =
            (owner.store.disclosed_to(&self.name, at_most(self.limit)).await?, owner.catalog().await?);
        if seen.is_empty() {
            Agent::find(&owner.store.agents().await?, &self.name)?;
        }
        Ok(seen.iter().map(|(time, email)| Seen { first_seen: *time, email: owner.show(email, &catalog) }).collect())
    }
}

/// The emails that a grant would cover, were they not private, unsure or from new senders.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Withheld {
    /// One entry for each mark that the grant doesn't allow.
    pub marks: Vec<WithheldByMark>,
    /// How many may belong to a category outside the grant.
    pub unsure: u64,
    /// How many have yet to be examined, as just after an upgrade.
    pub unexamined: u64,
    /// The senders whose mail is held only because they are new.
    pub new_senders: Vec<SenderCount>,
}

/// What one mark withholds from a grant.
#[derive(Debug, Serialize, Deserialize)]
pub struct WithheldByMark {
    /// Which one.
    pub mark: Mark,
    /// How many emails have it, or may deserve it.
    pub emails: u64,
    /// How many of them allowing it would show. The others are withheld for something else too.
    pub would_show: u64,
}

impl Owner {
    /// What is withheld from `agent`, which gets `total` emails from `senders`.
    pub(super) async fn withheld(
        &self,
        agent: &Agent,
        catalog: &Catalog,
        (total, senders): (u64, &[SenderCount]),
    ) -> Result<Withheld> {
        let (store, grant, now) = (&self.store, &agent.grant, self.store.now());
        let covered = Scope::before_withholding(grant, catalog, now);
        let scope_of = |grant: Grant| Scope::new(agent.id, &grant, catalog, now).emails;
        let (allowed, mut marks) = (grant.allowed_marks(catalog), Vec::new());
        for mark in Marks::ALL.difference(allowed).iter() {
            let emails = store.count_emails(&covered.and(Condition::Marked(mark))).await?;
            let wider = scope_of(Grant { private: grant.private.with(mark), ..grant.clone() });
            let would_show = if emails == 0 { 0 } else { store.count_emails(&wider).await?.saturating_sub(total) };
            marks.push(WithheldByMark { mark, emails, would_show });
        }
        let unheld = scope_of(Grant { new_senders: NewSenders::Show, ..grant.clone() });
        let mut new_senders = Vec::new();
        if grant.new_senders == NewSenders::Hold {
            let shown: std::collections::HashSet<&String> = senders.iter().map(|sender| &sender.address).collect();
            new_senders = store.senders_of(&unheld).await?;
            new_senders.retain(|sender| !shown.contains(&sender.address));
        }
        let unmarked = store.count_emails(&covered.and(Condition::MarkedAtMost(allowed))).await?;
        Ok(Withheld {
            marks,
            unsure: unmarked.saturating_sub(store.count_emails(&unheld).await?),
            unexamined: store.count_emails(&covered.and(Condition::Unexamined)).await?,
            new_senders,
        })
    }
}

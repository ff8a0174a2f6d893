//! Gives inbox mail its track. A sender's mail is assessed together, since it shares the owner's habits.

use std::collections::HashMap;
use std::time::Instant;

use jiff::{RoundMode, Timestamp, TimestampRound, Unit};

use crate::model::{Action, Catalog, EmailId, Mailbox, Named, Result, Rule, RuleState, Track};
use crate::store::OwnerStore;
use crate::store::cleanup::{Assessable, Assessment, StaleSender};
use crate::suggest::{Habits, may_clear, next_change, suggest};
use crate::sync::{Engine, compute};

const SENDERS_AT_ONCE: usize = 100;

#[derive(Default)]
struct Outcome {
    changed: HashMap<Assessment, Vec<EmailId>>,
    for_rules: HashMap<Action, Vec<EmailId>>,
}

impl Engine {
    /// Brings the suggestions up to date, and starts the runs of rules that are due.
    /// Returns false if the deadline came first.
    pub async fn assess(&self, store: &OwnerStore, deadline: Option<Instant>) -> Result<bool> {
        if store.has_reviews_due().await? {
            let tx = store.begin().await?;
            tx.reassess_those_due().await?;
            tx.commit().await?;
        }
        while deadline.is_none_or(|end| Instant::now() < end) {
            let senders = store.stale_senders(SENDERS_AT_ONCE).await?;
            if senders.is_empty() {
                return Ok(true);
            }
            assess_senders(store, &senders).await?;
        }
        Ok(false)
    }
}

async fn assess_senders(store: &OwnerStore, senders: &[StaleSender]) -> Result<()> {
    let addresses: Vec<String> = senders.iter().map(|sender| sender.address.clone()).collect();
    let (catalog, habits) = (store.catalog().await?, store.habits(&addresses).await?);
    let mut rules = if store.is_entitled().await? { store.rules().await? } else { Vec::new() };
    rules.retain(|rule| rule.state == RuleState::Active);
    let mut after = None;
    loop {
        let emails = store.assessable_from(&addresses, after).await?;
        after = emails.last().filter(|_| emails.len() == Assessable::PAGE).map(|last| last.id);
        let (catalog, habits, rules, now) = (catalog.clone(), habits.clone(), rules.clone(), store.now());
        let outcome = compute(move || assess(&emails, &habits, &rules, &catalog, now)).await?;
        // Short transactions leave room for agents' calls in between.
        for (assessment, ids) in &outcome.changed {
            for ids in ids.chunks(500) {
                let tx = store.begin().await?;
                tx.store_assessment(ids, assessment).await?;
                tx.commit().await?;
            }
        }
        let tx = store.begin().await?;
        for (action, ids) in &outcome.for_rules {
            tx.run_rule(*action, ids).await?;
        }
        if after.is_none() {
            tx.finish_senders(senders).await?;
            return tx.commit().await;
        }
        tx.commit().await?;
    }
}

fn assess(
    emails: &[Assessable],
    habits: &HashMap<String, Habits>,
    rules: &[Rule],
    catalog: &Catalog,
    now: Timestamp,
) -> Outcome {
    let mut outcome = Outcome::default();
    for email in emails {
        let mailbox = Mailbox::by_id(&catalog.mailboxes, email.mailbox).filter(|mailbox| mailbox.source.is_writable());
        let known = email.sender.as_ref().and_then(|sender| habits.get(sender)).zip(mailbox).filter(|_| email.in_inbox);
        let mut assessment = Assessment::default();
        if let Some((habits, mailbox)) = known {
            let candidate = email.candidate(catalog);
            let suggestion = suggest(&candidate, habits, now);
            // Until the scan is complete, the owner's replies to this sender may not have been read.
            let wanted = !mailbox.scan_complete
                || suggestion.as_ref().is_some_and(|suggestion| suggestion.track == Track::Attention);
            let applies =
                |rule: &&Rule| rule.action.track().is_some_and(|track| may_clear(&candidate, habits, track, now));
            if let Some(rule) = rules
                .iter()
                .find(|rule| Some(&rule.sender) == email.sender.as_ref())
                .filter(|rule| !wanted && applies(rule))
            {
                outcome.for_rules.entry(rule.action).or_default().push(email.id);
            }
            assessment.suggestion = suggestion.map(|suggestion| {
                let motives: Vec<&str> = suggestion.motives.iter().map(|motive| motive.code()).collect();
                (suggestion.track, suggestion.confidence, motives.join(" "))
            });
            // Time only ever lifts a protection, so looking again a little late is safe, and batches the work.
            let next_hour = TimestampRound::new().smallest(Unit::Hour).mode(RoundMode::Ceil);
            assessment.review_at = next_change(&candidate, now).and_then(|time| time.round(next_hour).ok());
        }
        if assessment != email.stored {
            outcome.changed.entry(assessment).or_default().push(email.id);
        }
    }
    outcome
}

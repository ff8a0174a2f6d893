//! Whether a plan's emails are still as they were when it was drawn up. The same test warns of a stale draft, and
//! skips an email just before its turn.

use std::collections::{HashMap, HashSet};

use mailtag_analysis::suggest::{Candidate, may_clear};
use mailtag_model::{Condition, Effect, EmailId, Flags, ItemState, Level, Plan, PutBack, Result, Track};
use mailtag_store::OwnerStore;
use mailtag_store::cleanup::Item;

/// Those of `items` that the plan may still act on. `flags` are newer than the index, where they are given.
pub async fn still_eligible(
    store: &OwnerStore,
    plan: &Plan,
    items: &[Item],
    flags: &HashMap<EmailId, Flags>,
) -> Result<HashSet<EmailId>> {
    let items: HashMap<EmailId, &Item> = items.iter().map(|item| (item.email, item)).collect();
    let emails = store.assessable_by_id(&items.keys().copied().collect::<Vec<_>>()).await?;
    let (habits, catalog, now) =
        (store.habits_for(&emails).await?, store.catalog().await?, store.peek_clock().await?.certain);
    let mut eligible = HashSet::new();
    for email in &emails {
        let Some((sender, habits)) = email.sender.as_ref().and_then(|sender| habits.get_key_value(sender)) else {
            continue;
        };
        let (item, flags) = (items[&email.id], flags.get(&email.id).copied().unwrap_or_default());
        let holds = match plan.action.effect() {
            Effect::Move(to) => {
                let stored = email.candidate(&catalog);
                let candidate = Candidate {
                    starred: stored.starred || flags.starred,
                    answered: stored.answered || flags.answered,
                    ..stored
                };
                let answered_since = (candidate.answered || candidate.replied_to) && !item.was_answered;
                let is_rescued = match email.put_back {
                    PutBack::No => false,
                    PutBack::InInbox => plan.is_rules_run(),
                    PutBack::FromTrash => plan.is_rules_run() || to.track == Track::Trash,
                };
                email.in_inbox
                    && !flags.deleted
                    && !answered_since
                    && !is_rescued
                    && may_clear(&candidate, habits, to.track, now)
            }
            // Flagged mail counts here even where the plan's author couldn't see it.
            Effect::Unsubscribe => {
                let flagged = Condition::SenderAddress(vec![sender.clone()])
                    .and(Condition::Level(vec![Level::Doubtful, Level::Dangerous]));
                email.may_unsubscribe(habits, &catalog)
                    && !store.has_unsubscribed(sender).await?
                    && store.count_emails(&flagged).await? == 0
            }
        };
        eligible.extend((holds && email.category == item.category).then_some(email.id));
    }
    Ok(eligible)
}

/// How many of an undecided plan's emails would be skipped if it ran now.
pub async fn count_stale(store: &OwnerStore, plan: &Plan) -> Result<u64> {
    let mut eligible = 0;
    for mailbox in store.plan_mailboxes(plan.id).await? {
        let mut after = None;
        loop {
            let items = store.plan_items((plan.id, mailbox), ItemState::Pending, after, usize::MAX).await?;
            let Some(last) = items.last() else { break };
            after = Some(last.email);
            eligible += still_eligible(store, plan, &items, &HashMap::new()).await?.len() as u64;
        }
    }
    Ok(plan.count.saturating_sub(eligible))
}

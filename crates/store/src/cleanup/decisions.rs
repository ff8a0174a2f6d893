//! The only ways in which a plan's state changes.

use std::collections::HashMap;

use mailtag_model::{Action, Code, Error, ItemState, Plan, PlanId, PlanProgress, PlanState, Result};

use super::plans::KEEP_ITEMS;
use crate::Tx;
use crate::sql::{Json, Word, sql};

impl Tx {
    async fn set_plan(&self, plan: &Plan, state: PlanState, undoing: bool) -> Result<()> {
        let finished =
            matches!(state, PlanState::Applied | PlanState::Undone | PlanState::Rejected).then(|| self.now());
        let update = sql!(
            "UPDATE plans SET state = ?, is_undoing = ?, finished_at = ? WHERE id = ? AND owner_id = ?",
            Word(state),
            undoing,
            finished,
            plan.id,
            self.owner
        );
        self.db.run(update).await.map(drop)
    }

    /// Does nothing if the owner has decided meanwhile.
    pub async fn ask_approval(&self, plan: &Plan) -> Result<()> {
        self.check_entitled().await?;
        let update = sql!(
            "UPDATE plans SET state = 'awaiting_approval' WHERE id = ? AND owner_id = ? AND state = 'draft'",
            plan.id,
            self.owner
        );
        self.db.run(update).await.map(drop)
    }

    /// Only the owner's approval leads here. Approving twice does nothing more.
    pub async fn approve_plan(&self, plan: &Plan) -> Result<()> {
        self.check_entitled().await?;
        plan.check_approvable()?;
        match plan.state {
            PlanState::Rejected => {
                Err(Error::new(Code::NotAllowed, "The plan was rejected.").remedy("Prepare a new one."))
            }
            _ if plan.is_undecided() => self.set_plan(plan, PlanState::Running, false).await,
            _ => Ok(()),
        }
    }

    pub async fn reject_plan(&self, plan: &Plan) -> Result<()> {
        match plan.state {
            PlanState::Rejected | PlanState::Expired => Ok(()),
            _ if plan.is_undecided() => {
                self.remember_verdict(plan, false).await?;
                self.set_plan(plan, PlanState::Rejected, false).await
            }
            _ => Err(Error::new(Code::NotAllowed, "The plan has been approved already.").remedy("Undo it instead.")),
        }
    }

    pub async fn undo_plan(&self, plan: &Plan) -> Result<()> {
        let refuse = |detail: &str| Err(Error::new(Code::NotAllowed, detail));
        match plan.state {
            _ if plan.action == Action::Unsubscribe => refuse("Unsubscribing can't be undone."),
            PlanState::Undone => Ok(()),
            PlanState::Running if plan.undoing => Ok(()),
            PlanState::Running => refuse("The plan is still running. Undo it when it has finished."),
            PlanState::Applied if plan.finished.is_some_and(|end| end + KEEP_ITEMS < self.now()) => {
                refuse("A plan can be undone for 180 days.")
            }
            PlanState::Applied => {
                self.remember_verdict(plan, true).await?;
                self.set_plan(plan, PlanState::Running, true).await
            }
            _ => refuse("The plan was never applied."),
        }
    }

    /// The suggestions grow more careful with these senders.
    async fn remember_verdict(&self, plan: &Plan, undone: bool) -> Result<()> {
        let emails =
            sql!("id IN (SELECT email_id FROM plan_items WHERE plan_id = ? AND state IN ('pending', 'done'))", plan.id);
        let save = sql!(
            "INSERT INTO sender_verdicts (mailbox_id, address, owner_id, undone, rejected)
             SELECT DISTINCT mailbox_id, sender_address, owner_id, ?, ? FROM emails WHERE sender_domain IS NOT NULL AND ?
             ON CONFLICT (mailbox_id, address) DO UPDATE
             SET undone = sender_verdicts.undone + excluded.undone, rejected = sender_verdicts.rejected + excluded.rejected",
            undone,
            !undone,
            emails
        );
        self.db.run(save).await?;
        self.reassess_senders_where(sql!("address IN (SELECT sender_address FROM emails WHERE ?)", emails)).await
    }

    /// Brings a running plan's progress up to date, and ends it if no email is left to deal with.
    pub async fn settle_plan(&self, id: PlanId) -> Result<()> {
        let Some(plan) = self.read_plans(sql!("id = ? AND state = 'running'", id), 1).await?.pop() else {
            return Ok(());
        };
        let query = sql!("SELECT state, COUNT(*) FROM plan_items WHERE plan_id = ? GROUP BY state", id);
        let counts: HashMap<ItemState, u64> =
            self.db.all(query, |row| Ok((row.word()?, row.get()?))).await?.into_iter().collect();
        let count = |states: &[ItemState]| states.iter().filter_map(|state| counts.get(state)).sum();
        let progress = PlanProgress {
            done: count(&[ItemState::Done, ItemState::Returning, ItemState::Restored, ItemState::Purged]),
            skipped: count(&[ItemState::Skipped]),
            failed: count(&[ItemState::Failed]),
            restored: count(&[ItemState::Restored]),
            purged: count(&[ItemState::Purged]),
        };
        self.db.run(sql!("UPDATE plans SET progress = ? WHERE id = ?", Json(progress), id)).await?;
        match count(&super::items::open_states(&plan)) {
            0 => self.set_plan(&plan, if plan.undoing { PlanState::Undone } else { PlanState::Applied }, false).await,
            _ => Ok(()),
        }
    }
}

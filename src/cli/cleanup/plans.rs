use mailtag_app::owner::cleanup::plans::{
    Decide, Decision, ListPlans, OutlinePlan, PlanDetails, PlannedEmail, Prepare, ShowPlan,
};
use mailtag_app::owner::mailboxes::SyncMailbox;
use mailtag_model::{Action, Plan, PlanProgress, PlanState, Result, word};

use crate::cli::output::{count, cut, size, table, time};
use crate::cli::{Session, output};

/// How many emails are shown before asking for approval.
const SAMPLE: usize = 20;

fn intent(plan: &Plan) -> String {
    match plan.action {
        Action::Archive => format!("archive {} ({})", count(plan.count, "email"), size(plan.bytes)),
        Action::Trash => format!("move {} ({}) to the trash", count(plan.count, "email"), size(plan.bytes)),
        Action::Unsubscribe => format!("unsubscribe from {}", count(plan.count, "sender")),
    }
}

fn progress(PlanProgress { done, skipped, failed, restored, purged }: PlanProgress) -> String {
    let parts = [
        (done, "done"),
        (skipped, "skipped"),
        (failed, "failed"),
        (restored, "put back"),
        (purged, "purged or moved since"),
    ];
    parts
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| format!("{number} {what}"))
        .collect::<Vec<_>>()
        .join(", ")
}

fn summary(plan: &Plan) -> String {
    format!(
        "Plan {} to {}: {}. {}",
        plan.id,
        intent(plan),
        word(&plan.state).replace('_', " "),
        progress(plan.progress)
    )
    .trim_end()
    .into()
}

pub async fn prepare(session: &Session, prepare: Prepare) -> Result<()> {
    let plan = session.call(prepare).await?;
    session.print(&plan, summary)?;
    if plan.count > 0 {
        session
            .hint(&format!("Nothing has moved. To review and approve it, run `mailtag cleanup approve {}`.", plan.id));
    }
    Ok(())
}

pub async fn list(session: &Session, list: ListPlans) -> Result<()> {
    let history = session.call(list).await?;
    let row = |plan: &Plan| {
        [
            plan.id.to_string(),
            time(plan.created),
            plan.made_by.clone(),
            word(&plan.action),
            plan.count.to_string(),
            word(&plan.state),
            progress(plan.progress),
        ]
    };
    let header = ["ID", "MADE", "BY", "ACTION", "COUNT", "STATE", "PROGRESS"];
    session.print(&history.plans, |plans| table(header, plans.iter().map(row), "No plans yet."))?;
    session.hint(&format!(
        "In all, {} cleaned and {} put back.",
        count(history.totals.cleaned, "email"),
        history.totals.undone
    ));
    Ok(())
}

pub fn details(PlanDetails { plan, senders, emails, .. }: &PlanDetails) -> String {
    let row = |PlannedEmail { email, state }: &PlannedEmail| {
        [
            time(email.date),
            word(state),
            cut(email.sender.address.as_deref().unwrap_or_default(), 32),
            email.subject.clone(),
        ]
    };
    let list = table(["DATE", "STATE", "FROM", "SUBJECT"], emails.iter().map(row), "");
    format!("{}\nMade by: {}\n\n{}\n\n{list}", summary(plan), plan.made_by, super::senders(senders)).trim_end().into()
}

/// Returns when the mail has moved. If it is interrupted, the next sync carries on.
pub async fn decide(session: &Session, id: String, decision: Decision) -> Result<()> {
    let outline = || session.call(OutlinePlan { plan: id.clone() });
    let before = outline().await?;
    if decision == Decision::Approve && before.plan.is_undecided() {
        before.plan.check_approvable()?;
        if session.will_ask() {
            output::write(&details(&session.call(ShowPlan { plan: id.clone(), limit: SAMPLE, skip: 0 }).await?))?;
            session.hint(&format!("`mailtag cleanup show {}` lists all its emails.", before.plan.id));
        }
        let undo = if before.plan.action == Action::Unsubscribe { "That can't be undone." } else { "You can undo it." };
        session.confirm(&format!("This will {}. {undo}", intent(&before.plan)))?;
    }
    if session.call(Decide { plan: id.clone(), decision }).await?.state == PlanState::Running {
        for name in before.mailboxes {
            session.call(SyncMailbox { name, progress: None }).await?;
        }
    }
    let after = outline().await?.plan;
    session.print(&after, summary)?;
    if after.progress.purged > 0 {
        session
            .hint(&format!("`mailtag cleanup show {}` lists first the emails that could not be put back.", after.id));
    }
    Ok(())
}

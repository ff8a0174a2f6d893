//! `mailtag cleanup`'s commands on plans, and how a plan is worded.

use mailtag_app::owner::cleanup::plans::{
    Decide, Decision, ListPlans, OutlinePlan, PlanDetails, PlanOutline, PlannedEmail, Prepare, ShowPlan,
};
use mailtag_app::owner::mailboxes::SyncMailbox;
use mailtag_model::{Code, Error, Plan, PlanState, Result, one_line, word};

use crate::cli::output::{count, cut, size, table, time};
use crate::cli::{Session, output};

/// How many emails are shown before asking for approval.
const SAMPLE: usize = 20;

fn intent(plan: &Plan) -> String {
    let bytes = plan.action.destination().map(|_| format!(" ({})", size(plan.bytes))).unwrap_or_default();
    plan.action.describe(&(count(plan.count, plan.action.unit()) + &bytes))
}

fn progress(plan: &Plan) -> String {
    let has_ended_early = matches!(plan.state, PlanState::Stopped | PlanState::Failed) && plan.left() > 0;
    let left = has_ended_early.then(|| (plan.left(), "left where they were"));
    let parts = plan.progress.outcomes(plan.action).chain(left).map(|(number, what)| format!("{number} {what}"));
    parts.collect::<Vec<_>>().join(", ")
}

/// The state's own name, unless that would claim more than has happened.
fn status(plan: &Plan) -> String {
    if plan.falls_short() { plan.status().to_lowercase() } else { word(&plan.state) }
}

fn summary(plan: &Plan) -> String {
    format!("Plan {} to {}: {}. {}", plan.id, intent(plan), status(plan).replace('_', " "), progress(plan))
        .trim_end()
        .into()
}

fn staleness(plan: &Plan, stale: u64) -> Option<String> {
    let all = count(plan.count, plan.action.unit());
    (stale > 0).then(|| {
        format!("The draft is stale: {stale} of its {all} have changed since it was drawn up, and will be skipped.")
    })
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
            status(plan),
            progress(plan),
        ]
    };
    let header = ["ID", "MADE", "BY", "ACTION", "COUNT", "STATE", "PROGRESS"];
    session.print(&history.plans, |plans| table(header, plans.iter().map(row), "No plans yet."))?;
    for (plan, problem) in history.plans.iter().filter_map(|plan| Some((plan, plan.problem.as_ref()?))) {
        session.hint(&format!("{}: {problem}", plan.id));
    }
    session.hint(&format!(
        "In all, {} cleaned and {} put back.",
        count(history.totals.cleaned, "email"),
        history.totals.undone
    ));
    Ok(())
}

pub fn details(PlanDetails { plan, senders, emails, stale, .. }: &PlanDetails) -> String {
    let row = |PlannedEmail { email, state }: &PlannedEmail| {
        [
            time(email.date),
            word(state),
            cut(email.sender.address.as_deref().unwrap_or_default(), 32),
            email.subject.clone(),
        ]
    };
    let list = table(["DATE", "STATE", "FROM", "SUBJECT"], emails.iter().map(row), "");
    let notes = staleness(plan, *stale).into_iter().chain(plan.problem.iter().map(|problem| one_line(&problem.detail)));
    let notes: String = notes.map(|note| format!("\n{note}")).collect();
    format!("{}{notes}\nMade by: {}\n\n{}\n\n{list}", summary(plan), plan.made_by, super::senders(senders))
        .trim_end()
        .into()
}

async fn confirm_approval(session: &Session, PlanOutline { plan, stale, .. }: &PlanOutline) -> Result<()> {
    plan.check_approvable()?;
    if session.will_ask() {
        output::write(&details(&session.call(ShowPlan { plan: plan.id.to_string(), limit: SAMPLE, skip: 0 }).await?))?;
        session.hint(&format!("`mailtag cleanup show {}` lists all its emails.", plan.id));
    }
    staleness(plan, *stale).inspect(|note| output::note(note));
    let undo = if plan.action.can_undo() { "You can undo it." } else { "That can't be undone." };
    session.confirm(&format!("This will {}. {undo}", intent(plan)))
}

/// Returns when the mail has moved, and fails unless it did. If it is interrupted, the next sync carries on.
pub async fn decide(session: &Session, id: String, decision: Decision) -> Result<()> {
    let outline = || session.call(OutlinePlan { plan: id.clone() });
    let before = outline().await?;
    if decision == Decision::Approve && before.plan.is_undecided() {
        confirm_approval(session, &before).await?;
    }
    let mut sync_failure = None;
    if session.call(Decide { plan: id.clone(), decision }).await?.state == PlanState::Running {
        for name in before.mailboxes {
            sync_failure = sync_failure.or(session.call(SyncMailbox { name, progress: None }).await.err());
        }
    }
    let after = outline().await?.plan;
    session.print(&after, summary)?;
    match decision {
        Decision::Reject if before.plan.state == PlanState::AwaitingApproval => {
            session.hint(
                "Its senders' mail is now suggested with less confidence, and no longer after four such rejections.",
            );
        }
        Decision::Stop if before.plan.is_rules_run() && !before.plan.undoing => session.hint("Its rule is paused."),
        Decision::Reject | Decision::Stop => {}
        Decision::Approve | Decision::Undo => return check_outcome(session, after, sync_failure),
    }
    Ok(())
}

fn check_outcome(session: &Session, plan: Plan, sync_failure: Option<Error>) -> Result<()> {
    let (progress, id) = (plan.progress, plan.id);
    let failed = |detail: &str| Error::new(Code::NotAllowed, detail);
    let see_list = format!("`mailtag cleanup show {id}` lists first those that it concerns.");
    let error = match plan.state {
        PlanState::Running => {
            let cause = plan.problem.or(sync_failure).unwrap_or_else(|| failed("The plan has not finished."));
            let remedy = cause.remedy.clone().unwrap_or_default();
            cause.remedy(
                format!("{remedy} It goes on at the next sync; `mailtag cleanup stop {id}` ends it.").trim_start(),
            )
        }
        PlanState::Stopped => failed("The plan was stopped before its end."),
        PlanState::Failed => plan.problem.unwrap_or_else(|| failed("The plan has failed.")),
        PlanState::Undone if progress.purged > 0 => {
            let cause = plan
                .problem
                .unwrap_or_else(|| failed("Some emails were not found, as when the trash has been emptied."));
            cause.remedy(format!("{see_list} Undo can be run again."))
        }
        PlanState::Applied if progress.failed > 0 => {
            plan.problem.unwrap_or_else(|| failed("Some of it failed.")).remedy(see_list)
        }
        PlanState::Applied if progress.done == 0 => {
            failed("All its mail had changed since it was drawn up.").remedy("Prepare a new plan.")
        }
        PlanState::Applied if progress.skipped > 0 => {
            session
                .hint("Mail that was moved, starred, answered, relabelled or protected after the draft was skipped.");
            return Ok(());
        }
        _ => return Ok(()),
    };
    Err(error)
}

//! One-click unsubscribing (RFC 8058). The link is not stored, so the email is read again for it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use mailtag_analysis::message::READ_CAP;
use mailtag_model::{EmailId, Error, ItemState, Plan, Result};
use mailtag_provider::Provider;
use mailtag_store::Location;
use reqwest::Method;
use url::Url;

use super::eligibility::still_eligible;
use crate::compute;
use crate::sync::context::Context;
use crate::sync::digest;
use crate::sync::list_changes::{Scan, at};
use crate::sync::verify::verify;

const TIMEOUT: Duration = Duration::from_secs(15);

/// No sender is asked twice: a request that a crash left in doubt counts as failed.
pub async fn run(
    context: &Context,
    provider: &mut dyn Provider,
    scans: &[Scan],
    plan: &Plan,
    deadline: Instant,
) -> Result<()> {
    let store = &context.store;
    let items = async |state| store.plan_items((plan.id, context.mailbox.id), state, None, usize::MAX).await;
    for item in items(ItemState::Moving).await? {
        finish(context, plan, item.email, ItemState::Failed).await?;
    }
    for item in items(ItemState::Pending).await? {
        let link = link_of(context, provider, scans, item.email).await;
        // One transaction, since another mailbox's plan may be about to ask the same sender.
        let tx = context.begin().await?;
        if !tx.is_still_running(plan).await? {
            break;
        }
        let is_eligible = !still_eligible(&tx, plan, std::slice::from_ref(&item), &HashMap::new()).await?.is_empty();
        let link = link?.filter(|_| is_eligible);
        tx.set_items(plan.id, &[item.email], ItemState::Moving).await?;
        tx.commit().await?;
        let state = match link {
            Some(link) => post(context, &link).await,
            None => ItemState::Skipped,
        };
        finish(context, plan, item.email, state).await?;
        if Instant::now() > deadline {
            break;
        }
    }
    Ok(())
}

async fn finish(context: &Context, plan: &Plan, email: EmailId, state: ItemState) -> Result<()> {
    let tx = context.store.begin().await?;
    if state == ItemState::Failed {
        let problem = Error::provider("A sender did not take the request, or its link leads where MailTag may not go.");
        tx.set_plan_problem(plan.id, Some(&problem)).await?;
    }
    tx.set_items(plan.id, &[email], state).await?;
    tx.settle_plan(plan.id).await?;
    tx.commit().await
}

/// `None` if the email is gone or can't be read.
async fn link_of(
    context: &Context,
    provider: &mut dyn Provider,
    scans: &[Scan],
    email: EmailId,
) -> Result<Option<Url>> {
    let locations = context.store.locations_of(&[email]).await?.into_iter().filter(Location::is_live);
    let mut located =
        locations.filter_map(|hint| Some((&scans.iter().find(|scan| scan.folder.id == hint.folder)?.folder, hint)));
    let Some((folder, hint)) = located.next() else { return Ok(None) };
    let Some((_, location)) = verify(context, provider, folder, vec![(email, hint)]).await?.pop() else {
        return Ok(None);
    };
    let raws = provider.read(at(folder), &[location.key], READ_CAP).await?;
    compute(move || Url::parse(&digest::parse(raws.first()?).one_click_unsubscribe?).ok()).await
}

/// A stranger wrote the link, so it must be https on a public address, and no redirect is followed.
async fn post(context: &Context, link: &Url) -> ItemState {
    let request =
        context.engine.net.only_public().request(Method::POST, link).ok().filter(|_| link.scheme() == "https");
    let Some(request) = request else { return ItemState::Failed };
    match request.form(&[("List-Unsubscribe", "One-Click")]).timeout(TIMEOUT).send().await {
        Ok(reply) if reply.status().is_success() => ItemState::Done,
        _ => ItemState::Failed,
    }
}

//! One-click unsubscribing (RFC 8058). The link is not stored, so the email is read again for it.

use std::time::{Duration, Instant};

use mailtag_analysis::message::READ_CAP;
use mailtag_model::{Condition, ItemState, Level, Plan, Result};
use mailtag_provider::Provider;
use mailtag_store::Location;
use mailtag_store::cleanup::Item;
use reqwest::Method;
use url::Url;

use crate::compute;
use crate::sync::context::Context;
use crate::sync::digest;
use crate::sync::list_changes::{Scan, at};

const TIMEOUT: Duration = Duration::from_secs(15);

/// After a crash one request may be made twice, which unsubscribes no further.
pub async fn run(
    context: &Context,
    provider: &mut dyn Provider,
    scans: &[Scan],
    plan: &Plan,
    deadline: Instant,
) -> Result<()> {
    for item in context.store.open_items(plan, context.mailbox.id).await? {
        let state = match link_of(context, provider, scans, &item).await? {
            Some(link) => post(context, &link).await,
            None => ItemState::Skipped,
        };
        let tx = context.store.begin().await?;
        tx.set_items(plan.id, &[item.email], state).await?;
        tx.settle_plan(plan.id).await?;
        tx.commit().await?;
        if Instant::now() > deadline {
            break;
        }
    }
    Ok(())
}

/// `None` if the email is gone, or its sender has been protected or flagged, even where the plan's author couldn't see it.
async fn link_of(context: &Context, provider: &mut dyn Provider, scans: &[Scan], item: &Item) -> Result<Option<Url>> {
    let store = &context.store;
    let senders: Vec<String> =
        store.assessable_by_id(&[item.email]).await?.into_iter().filter_map(|email| email.sender).collect();
    let is_protected = store.habits(&senders).await?.values().any(|habits| habits.protected);
    let flagged = Condition::All(vec![
        Condition::SenderAddress(senders),
        Condition::Level(vec![Level::Doubtful, Level::Dangerous]),
    ]);
    let locations = store.locations_of(&[item.email]).await?;
    let located =
        |location: Location| Some((&scans.iter().find(|scan| scan.folder.id == location.folder)?.folder, location.key));
    let Some((folder, key)) = locations.into_iter().filter(Location::is_live).find_map(located) else {
        return Ok(None);
    };
    if is_protected || store.count_emails(&flagged).await? > 0 {
        return Ok(None);
    }
    let (raws, now) = (provider.read(at(folder), &[key], READ_CAP).await?, store.now());
    compute(move || Url::parse(&digest::parse(raws.first()?, now).message.one_click_unsubscribe?).ok()).await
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

//! Puts a batch of examined mail into the index, in one transaction.

use std::collections::{HashMap, HashSet};

use jiff::SignedDuration;
use mailtag_model::{Catalog, Category, EmailId, FolderRole, Named, RECORD_AGE, Result, whole_seconds};
use mailtag_store::{KnownEmail, Location, NewEmail, StoredFolder, Tx, Work};

use super::context::Context;
use super::digest::count_servers;
use super::examine::Examined;
use super::marks::{shown_at, take_correction};

/// While a mailbox is first scanned, only mail this fresh is news to a webhook.
const FRESH: SignedDuration = SignedDuration::from_hours(1);

/// Returns how many emails were new.
pub async fn ingest(context: &Context, folder: &StoredFolder, mut batch: Vec<Examined>) -> Result<usize> {
    // A key is listed again if its flags change while it waits.
    let keys: Vec<&str> = batch.iter().map(|one| one.location.key.as_str()).collect();
    let mut stored: HashSet<String> =
        context.store.locations_at(folder.id, &keys).await?.into_iter().map(|location| location.key).collect();
    batch.retain(|one| stored.insert(one.location.key.clone()));
    if !folder.is_shown() {
        return keep_out(context, folder, &batch).await.map(|()| 0);
    }
    let catalog = context.store.catalog().await?;
    let Recognised { known, hidden, mut new } = recognise(context, folder, &catalog, batch).await?;
    let servers = count_servers(new.iter_mut().filter_map(|one| one.server.take()));

    let tx = context.store.begin().await?;
    tx.save_locations(&hidden).await?;
    add_locations_of_known(&tx, context, folder, known).await?;
    tx.count_receiving_servers(folder.mailbox, &servers).await?;
    let added = add_new(&tx, context, folder, new).await?;
    tx.commit().await?;
    Ok(added)
}

/// Of a folder that isn't shown, only fingerprints are kept, and from sent mail whom the owner writes to.
async fn keep_out(context: &Context, folder: &StoredFolder, batch: &[Examined]) -> Result<()> {
    let locations: Vec<Location> = batch.iter().map(|one| one.location.clone()).collect();
    let recipients = batch.iter().flat_map(|one| &one.recipients).filter(|to| to.domain.is_some());
    let mut names: HashMap<&str, &str> = HashMap::new();
    for to in recipients {
        let name = names.entry(&to.address).or_default();
        *name = if name.is_empty() { to.name.as_str() } else { name };
    }
    let tx = context.store.begin().await?;
    tx.save_locations(&locations).await?;
    tx.locations_changed(folder.mailbox, &locations).await?;
    tx.add_correspondents(folder.mailbox, &names).await?;
    tx.note_answered(folder.mailbox, &batch.iter().flat_map(|one| &one.answered).copied().collect::<Vec<_>>()).await?;
    tx.commit().await?;
    if !names.is_empty() {
        context.forget_correspondents().await;
    }
    Ok(())
}

#[derive(Default)]
struct Recognised {
    known: Vec<Location>,
    /// In an all-mail folder, and also in one that isn't shown.
    hidden: Vec<Location>,
    new: Vec<Examined>,
}

/// The same bytes in another folder are the same email, moved or copied. Twice in one folder, they are two.
async fn recognise(
    context: &Context,
    folder: &StoredFolder,
    catalog: &Catalog,
    batch: Vec<Examined>,
) -> Result<Recognised> {
    let fingerprints: Vec<i64> = batch.iter().map(|one| one.location.fingerprint).collect();
    let emails = context.store.known_by_fingerprint(folder.mailbox, &fingerprints).await?;
    let (mut here, mut located) = (HashSet::new(), HashSet::new());
    for emails in emails.chunks(500) {
        let ids: Vec<EmailId> = emails.iter().map(|email| email.id).collect();
        for location in context.store.locations_of(&ids).await?.into_iter().filter(Location::is_live) {
            located.extend(location.email);
            here.extend(location.email.filter(|_| location.folder == folder.id));
        }
    }
    let kept_out =
        if folder.role == FolderRole::All { context.store.kept_out(&fingerprints).await? } else { Vec::new() };

    let mut recognised = Recognised::default();
    let mut twins: HashMap<i64, Vec<&KnownEmail>> = HashMap::new();
    emails.iter().for_each(|email| twins.entry(email.fingerprint).or_default().push(email));
    for mut one in batch {
        let location = &mut one.location;
        let shown = shown_at(location, folder, context.mailbox.options.label_with, catalog);
        let fit = |email: &&KnownEmail| {
            (!located.contains(&email.id), shown.iter().any(|(mark, _)| email.marks.contains(mark)))
        };
        let twins = twins.get(&location.fingerprint).into_iter().flatten().copied();
        match twins.filter(|email| !location.is_live() || !here.contains(&email.id)).max_by_key(fit) {
            Some(email) => {
                location.email = Some(email.id);
                here.extend(location.email.filter(|_| location.is_live()));
                recognised.known.push(one.location);
            }
            None if kept_out.contains(&location.fingerprint) => recognised.hidden.push(one.location),
            None => recognised.new.push(one),
        }
    }
    Ok(recognised)
}

async fn add_locations_of_known(
    tx: &Tx,
    context: &Context,
    folder: &StoredFolder,
    locations: Vec<Location>,
) -> Result<()> {
    if locations.is_empty() {
        return Ok(());
    }
    let ids: Vec<EmailId> = locations.iter().filter_map(|location| location.email).collect();
    let (catalog, emails) = (tx.catalog().await?, tx.known_by_id(&ids).await?);
    tx.save_locations(&locations).await?;
    tx.locations_changed(folder.mailbox, &locations).await?;
    tx.resume_tasks(&ids).await?;
    for location in &locations {
        let Some(email) = emails.iter().find(|email| Some(email.id) == location.email) else { continue };
        let shown = shown_at(location, folder, context.mailbox.options.label_with, &catalog);
        // A copy that was made just before MailTag changed the label still has the old one.
        let outdated =
            context.labels_with_keywords() && shown.iter().any(|(_, category)| Some(category.id) != email.category);
        if !take_correction(tx, email, &shown, &email.marks).await? && outdated {
            tx.queue_for(Work::Label, &[email.id]).await?;
        }
    }
    Ok(())
}

async fn add_new(tx: &Tx, context: &Context, folder: &StoredFolder, batch: Vec<Examined>) -> Result<usize> {
    let catalog = tx.catalog().await?;
    let news_since = tx.now() - if context.mailbox.scan_complete { RECORD_AGE } else { FRESH };
    let located = |one: Examined| one.email.map(|new| (Location { email: Some(new.email.id), ..one.location }, new));
    let (locations, mut emails): (Vec<Location>, Vec<NewEmail>) = batch.into_iter().filter_map(located).unzip();
    let recent = tx.now() - RECORD_AGE;
    let (mut to_label, mut to_check, mut to_announce) = (Vec::new(), Vec::new(), Vec::new());
    for (location, new) in locations.iter().zip(&mut emails) {
        let email = &mut new.email;
        // A label that is there already, as when the index is rebuilt, is kept. Nobody knows whose it is,
        // so it teaches nothing.
        let shown = shown_at(location, folder, context.mailbox.options.label_with, &catalog);
        let sorted = email.category.and_then(|id| Category::by_id(&catalog.categories, id));
        let category = shown.first().map(|(_, category)| *category).or(sorted);
        email.category = category.map(|category| category.id);
        new.in_inbox = folder.role == FolderRole::Inbox && new.shown;
        to_label.extend((shown.len() > 1 || shown.is_empty() && email.date >= recent).then_some(email.id));
        to_check.extend((catalog.settings.safety_check && email.verdict.is_none()).then_some(email.id));
        let webhook = category.and_then(|category| category.webhook.as_ref()).filter(|_| new.shown);
        to_announce
            .extend(webhook.filter(|hook| email.date >= whole_seconds(hook.since).max(news_since)).map(|_| email.id));
        new.marks = shown.into_iter().map(|(mark, _)| mark).collect();
    }
    tx.add_emails(&emails).await?;
    tx.save_locations(&locations).await?;
    let answered = emails.iter().filter(|new| new.email.answered).filter_map(|new| Some((new.facts.root?, false)));
    tx.note_answered(folder.mailbox, &answered.collect::<Vec<_>>()).await?;
    tx.queue_for(Work::Label, &to_label).await?;
    tx.queue_for(Work::Check, &to_check).await?;
    tx.queue_for(Work::Webhook, &to_announce).await?;
    Ok(emails.iter().filter(|new| new.shown).count())
}

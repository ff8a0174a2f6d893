//! Puts a batch of freshly read mail into the index, in one transaction.

use std::collections::{HashMap, HashSet};

use jiff::SignedDuration;

use super::cleanup::{answered_by, clues_of};
use super::compute;
use super::context::Context;
use super::digest::{self, Parsed};
use super::fetch::{Fetched, fingerprint};
use super::marks::{shown_at, take_correction};
use crate::model::{Catalog, Category, Email, EmailId, FolderRole, Named, RECORD_AGE, Result, whole_seconds};
use crate::provider::{Entry, RawMessage};
use crate::store::{KnownEmail, NewEmail, Place, StoredFolder, Tx, Work};

/// While a mailbox is first scanned, only mail this fresh is news to a webhook.
const FRESH: SignedDuration = SignedDuration::from_hours(1);

/// Returns how many emails were new.
pub async fn ingest(
    context: &Context,
    folder: &StoredFolder,
    entries: Vec<Entry>,
    raws: Vec<RawMessage>,
) -> Result<usize> {
    let batch = fingerprint(context, folder, entries, raws).await?;
    if !folder.is_shown() {
        return keep_out(context, folder, batch).await.map(|()| 0);
    }
    let catalog = context.store.catalog().await?;
    let Recognised { known, hidden, new } = recognise(context, folder, &catalog, batch).await?;
    let (new, servers) = examine(context, &catalog, new).await?;

    let tx = context.store.begin().await?;
    tx.save_places(&hidden).await?;
    add_places_of_known(&tx, context, folder, known).await?;
    tx.count_receiving_servers(folder.mailbox, &servers).await?;
    let added = add_new(&tx, context, folder, new).await?;
    tx.commit().await?;
    Ok(added)
}

/// Of a folder that isn't shown, only fingerprints are kept, and from sent mail whom the owner writes to.
async fn keep_out(context: &Context, folder: &StoredFolder, batch: Vec<Fetched>) -> Result<()> {
    let (places, raws): (Vec<Place>, Vec<RawMessage>) = batch.into_iter().map(|one| (one.place, one.raw)).unzip();
    let (is_sent, now) = (folder.is_sent(), context.store.now());
    let sent: Vec<Parsed> =
        compute(move || raws.iter().filter(|_| is_sent).map(|raw| digest::parse(raw, now)).collect()).await?;
    let recipients = sent.iter().flat_map(|parsed| &parsed.message.recipients).filter(|to| to.domain.is_some());
    let mut names: HashMap<&str, &str> = HashMap::new();
    for to in recipients {
        let name = names.entry(&to.address).or_default();
        *name = if name.is_empty() { to.name.as_str() } else { name };
    }
    let tx = context.store.begin().await?;
    tx.save_places(&places).await?;
    tx.places_changed(folder.mailbox, &places).await?;
    tx.add_correspondents(folder.mailbox, &names).await?;
    tx.note_answered(folder.mailbox, &sent.iter().flat_map(|parsed| answered_by(&parsed.message)).collect::<Vec<_>>())
        .await?;
    tx.commit().await?;
    if !names.is_empty() {
        context.forget_correspondents().await;
    }
    Ok(())
}

#[derive(Default)]
struct Recognised {
    known: Vec<Place>,
    /// In an all-mail folder, and also in one that isn't shown.
    hidden: Vec<Place>,
    new: Vec<Fetched>,
}

/// The same bytes in another folder are the same email, moved or copied. Twice in one folder, they are two.
async fn recognise(
    context: &Context,
    folder: &StoredFolder,
    catalog: &Catalog,
    batch: Vec<Fetched>,
) -> Result<Recognised> {
    let fingerprints: Vec<i64> = batch.iter().map(|one| one.place.fingerprint).collect();
    let emails = context.store.known_by_fingerprint(folder.mailbox, &fingerprints).await?;
    let (mut here, mut placed) = (HashSet::new(), HashSet::new());
    for emails in emails.chunks(500) {
        let ids: Vec<EmailId> = emails.iter().map(|email| email.id).collect();
        for place in context.store.places_of(&ids).await?.into_iter().filter(Place::is_live) {
            placed.extend(place.email);
            here.extend(place.email.filter(|_| place.folder == folder.id));
        }
    }
    let kept_out =
        if folder.role == FolderRole::All { context.store.kept_out(&fingerprints).await? } else { Vec::new() };

    let mut recognised = Recognised::default();
    for Fetched { mut place, raw } in batch {
        let shown = shown_at(&place, folder, context.mailbox.options.label_with, catalog);
        let fit = |email: &&KnownEmail| {
            (!placed.contains(&email.id), shown.iter().any(|(mark, _)| email.marks.contains(mark)))
        };
        let twins = emails.iter().filter(|email| email.fingerprint == place.fingerprint);
        match twins.filter(|email| !place.is_live() || !here.contains(&email.id)).max_by_key(fit) {
            Some(email) => {
                place.email = Some(email.id);
                here.extend(place.email.filter(|_| place.is_live()));
                recognised.known.push(place);
            }
            None if kept_out.contains(&place.fingerprint) => recognised.hidden.push(place),
            None => recognised.new.push(Fetched { place, raw }),
        }
    }
    Ok(recognised)
}

/// Parses, sorts and checks. Also returns how many of the emails name each receiving server.
async fn examine(
    context: &Context,
    catalog: &Catalog,
    new: Vec<Fetched>,
) -> Result<(Vec<(Place, NewEmail)>, HashMap<String, u64>)> {
    if new.is_empty() {
        return Ok(Default::default());
    }
    let (now, mailbox) = (context.store.now(), context.mailbox.id);
    let parse = move |one: Fetched| ((one.place, one.raw.size), digest::parse(&one.raw, now));
    let (places, parsed): (Vec<_>, Vec<Parsed>) = compute(move || new.into_iter().map(parse).unzip()).await?;

    let counted = context.store.receiving_servers(mailbox).await?;
    let servers = digest::count_servers(&parsed, &counted, now);
    let usual_server = digest::usual_server(&counted, &servers);
    let evidence = match catalog.settings.safety_check {
        true => Some(context.evidence(usual_server.clone(), Some(&parsed)).await?),
        false => None,
    };
    let sorters = context.engine.sorters(&context.store).await?;
    let examined = move |((place, size), parsed): ((Place, u64), Parsed)| {
        let clues = clues_of(&parsed.message, parsed.date, usual_server.as_deref());
        let (email, features) = digest::digest(parsed, mailbox, &sorters, evidence.as_ref());
        let new = NewEmail {
            fingerprint: place.fingerprint,
            size,
            starred: place.flags.starred,
            in_inbox: false,
            shown: place.is_live(),
            marks: Vec::new(),
            features,
            clues,
            email: Email { read: place.flags.read, answered: place.flags.answered, ..email },
        };
        (Place { email: Some(new.email.id), ..place }, new)
    };
    Ok((compute(move || places.into_iter().zip(parsed).map(examined).collect()).await?, servers))
}

async fn add_places_of_known(tx: &Tx, context: &Context, folder: &StoredFolder, places: Vec<Place>) -> Result<()> {
    if places.is_empty() {
        return Ok(());
    }
    let ids: Vec<EmailId> = places.iter().filter_map(|place| place.email).collect();
    let (catalog, emails) = (tx.catalog().await?, tx.known_by_id(&ids).await?);
    tx.save_places(&places).await?;
    tx.places_changed(folder.mailbox, &places).await?;
    tx.resume_tasks(&ids).await?;
    for place in &places {
        let Some(email) = emails.iter().find(|email| Some(email.id) == place.email) else { continue };
        let shown = shown_at(place, folder, context.mailbox.options.label_with, &catalog);
        // A copy that was made just before MailTag changed the label still has the old one.
        let outdated =
            context.labels_with_keywords() && shown.iter().any(|(_, category)| Some(category.id) != email.category);
        if !take_correction(tx, email, &shown, &email.marks).await? && outdated {
            tx.queue_for(Work::Label, &[email.id]).await?;
        }
    }
    Ok(())
}

async fn add_new(tx: &Tx, context: &Context, folder: &StoredFolder, batch: Vec<(Place, NewEmail)>) -> Result<usize> {
    let catalog = tx.catalog().await?;
    let news_since = tx.now() - if context.mailbox.scan_complete { RECORD_AGE } else { FRESH };
    let (places, mut emails): (Vec<Place>, Vec<NewEmail>) = batch.into_iter().unzip();
    let (mut to_label, mut to_check, mut to_announce) = (Vec::new(), Vec::new(), Vec::new());
    for (place, new) in places.iter().zip(&mut emails) {
        let email = &mut new.email;
        // A label that is there already, as when the index is rebuilt, is kept. Nobody knows whose it is,
        // so it teaches nothing.
        let shown = shown_at(place, folder, context.mailbox.options.label_with, &catalog);
        let sorted = email.category.and_then(|id| Category::by_id(&catalog.categories, id));
        let category = shown.first().map(|(_, category)| *category).or(sorted);
        email.category = category.map(|category| category.id);
        new.in_inbox = folder.role == FolderRole::Inbox && new.shown;
        to_label.extend((shown.len() != 1).then_some(email.id));
        to_check.extend((catalog.settings.safety_check && email.verdict.is_none()).then_some(email.id));
        let webhook = category.and_then(|category| category.webhook.as_ref()).filter(|_| new.shown);
        to_announce
            .extend(webhook.filter(|hook| email.date >= whole_seconds(hook.since).max(news_since)).map(|_| email.id));
        new.marks = shown.into_iter().map(|(mark, _)| mark).collect();
    }
    tx.add_emails(&emails).await?;
    tx.save_places(&places).await?;
    let answered = emails.iter().filter(|new| new.email.answered).filter_map(|new| Some((new.clues.thread[2]?, false)));
    tx.note_answered(folder.mailbox, &answered.collect::<Vec<_>>()).await?;
    tx.queue_for(Work::Label, &to_label).await?;
    tx.queue_for(Work::Check, &to_check).await?;
    tx.queue_for(Work::Webhook, &to_announce).await?;
    Ok(emails.iter().filter(|new| new.shown).count())
}

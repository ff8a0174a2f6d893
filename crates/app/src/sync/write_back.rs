//! Makes the mailbox show each email's category. A task names only the email, and is done by comparing
//! what should be with what is, so doing it twice is harmless.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Instant;

use jiff::SignedDuration;
use mailtag_model::{Catalog, Category, Code, EmailId, Error, FolderRole, LabelWith, Named, Result};
use mailtag_provider::Provider;
use mailtag_store::{KnownEmail, Location, StoredFolder, Task, Tx, Work};

use super::connection::Connection;
use super::context::Context;
use super::file_in_folders::file_in_folders;
use super::list_changes::{Scan, at};
use super::marks::{keyword, keyword_mark, with_mark};

#[derive(Default)]
pub struct Written {
    pub emails: usize,
    pub needs_another_round: bool,
}

/// A task, with its email and where that is now.
pub struct Pending<'a> {
    pub task: &'a Task,
    pub email: KnownEmail,
    pub locations: Vec<(&'a StoredFolder, Location)>,
}

/// Tasks whose email is in no folder wait until it turns up again, as it does after a move.
pub async fn locate<'a>(context: &Context, tasks: &'a [Task], scans: &'a [Scan]) -> Result<Vec<Pending<'a>>> {
    let ids: Vec<EmailId> = tasks.iter().map(|task| task.email).collect();
    let mut emails: HashMap<_, _> =
        context.store.known_by_id(&ids).await?.into_iter().map(|email| (email.id, email)).collect();
    let folders: HashMap<_, _> =
        scans.iter().filter(|scan| !scan.failed).map(|scan| (scan.folder.id, &scan.folder)).collect();
    let mut locations: HashMap<EmailId, Vec<_>> = HashMap::new();
    for location in context.store.locations_of(&ids).await?.into_iter().filter(Location::is_live) {
        if let (Some(email), Some(folder)) = (location.email, folders.get(&location.folder)) {
            locations.entry(email).or_default().push((*folder, location));
        }
    }
    let (mut found, mut waiting) = (Vec::new(), Vec::new());
    for task in tasks {
        match (emails.remove(&task.email), locations.remove(&task.email)) {
            (Some(email), Some(locations)) => found.push(Pending { task, email, locations }),
            _ => waiting.push(task),
        }
    }
    if !waiting.is_empty() {
        let tx = context.store.begin().await?;
        try_later(&tx, &waiting).await?;
        tx.commit().await?;
    }
    Ok(found)
}

pub async fn try_later(tx: &Tx, tasks: &[&Task]) -> Result<()> {
    let attempts = tasks.iter().map(|task| task.attempts).min().unwrap_or(0);
    tx.postpone_tasks(tasks, SignedDuration::from_secs(5 << attempts.min(14))).await
}

pub async fn drain(
    context: &Context,
    connection: &mut Connection,
    scans: &[Scan],
    deadline: Instant,
) -> Result<Written> {
    let mailbox = &context.mailbox;
    let mut written = Written::default();
    let mut handled = HashSet::new();
    loop {
        let tasks = context.store.due_tasks(mailbox.id, Work::Label, usize::MAX).await?;
        if tasks.is_empty() {
            return Ok(written);
        }
        // An email that was just written to must be surveyed before it is written to again.
        if Instant::now() > deadline || !tasks.iter().all(|task| handled.insert(task.email)) {
            return Ok(Written { needs_another_round: true, ..written });
        }
        context.lease.check().await?;
        let catalog = context.store.catalog().await?;
        let provider = connection.to(&context.engine, mailbox).await?;
        let result = match mailbox.options.label_with {
            LabelWith::Keywords => {
                set_keywords(context, provider, &catalog, locate(context, &tasks, scans).await?).await
            }
            LabelWith::Folders => {
                // An unread copy in a target could be from a move that was cut short. Moving again would double it.
                let may_be_target =
                    |scan: &&Scan| scan.folder.category.is_some() || scan.folder.role == FolderRole::Inbox;
                let unsure = |scan: &Scan| scan.failed || (scan.folder.category.is_some() && !scan.unread.is_empty());
                if scans.iter().filter(may_be_target).any(unsure) {
                    return Ok(written);
                }
                file_in_folders(context, provider, &catalog, scans, locate(context, &tasks, scans).await?).await
            }
            LabelWith::None => give_up(context, &tasks, None).await,
        };
        let step = match result {
            Err(error) if error.code == Code::NotAllowed => {
                connection.close();
                give_up(context, &tasks, Some(error)).await?
            }
            other => other?,
        };
        written.emails += step.emails;
        written.needs_another_round |= step.needs_another_round;
    }
}

async fn give_up(context: &Context, tasks: &[Task], problem: Option<Error>) -> Result<Written> {
    let tx = context.store.begin().await?;
    tx.finish_tasks(&tasks.iter().collect::<Vec<_>>()).await?;
    tx.set_write_problem(context.mailbox.id, problem.as_ref()).await?;
    tx.commit().await.map(|()| Written::default())
}

/// The same change to many emails in one folder.
struct Relabel<'a> {
    folder: &'a StoredFolder,
    add: Option<String>,
    remove: Vec<String>,
    locations: Vec<Location>,
}

async fn set_keywords(
    context: &Context,
    provider: &mut dyn Provider,
    catalog: &Catalog,
    pending: Vec<Pending<'_>>,
) -> Result<Written> {
    let changes = plan_keywords(catalog, &pending);
    note_intent(context, catalog, &pending, &changes).await?;

    let (mut confirmed, mut missed, mut refusal) = (Vec::new(), HashSet::new(), None);
    for Relabel { folder, add, remove, locations } in changes {
        let keys: Vec<String> = locations.iter().map(|location| location.key.clone()).collect();
        // One folder or keyword that is refused must not cost the others their labels.
        match provider.relabel(at(folder), &keys, add.as_deref(), &remove).await {
            Err(error) if error.code == Code::NotAllowed => {
                refusal = Some(error);
                continue;
            }
            other => other?,
        }
        // A provider passes silently over mail that another program has just moved.
        let entries = provider.entries(at(folder), &keys).await?;
        let there: HashSet<&str> =
            entries.iter().filter(|entry| !entry.flags.deleted).map(|entry| entry.key.as_str()).collect();
        for mut location in locations {
            if there.contains(location.key.as_str()) {
                location.labels.retain(|label| !remove.contains(label));
                confirmed.push(location);
            } else {
                missed.extend(location.email);
            }
        }
    }
    let (again, done): (Vec<&Task>, Vec<&Task>) =
        pending.iter().map(|one| one.task).partition(|task| missed.contains(&task.email));
    let tx = context.store.begin().await?;
    tx.save_locations(&confirmed).await?;
    tx.finish_tasks(&done).await?;
    try_later(&tx, &again).await?;
    tx.set_write_problem(context.mailbox.id, refusal.as_ref()).await?;
    tx.commit().await?;
    let emails = confirmed.iter().map(|location| location.email).collect::<HashSet<_>>().len();
    Ok(Written { emails, needs_another_round: !again.is_empty() })
}

fn wanted_keyword(catalog: &Catalog, email: &KnownEmail) -> Option<String> {
    Category::by_id(&catalog.categories, email.category?).map(keyword)
}

/// Each place comes back with the wanted keyword among its labels.
fn plan_keywords<'a>(catalog: &Catalog, pending: &[Pending<'a>]) -> Vec<Relabel<'a>> {
    let current: HashSet<String> = catalog.categories.iter().map(|category| keyword_mark(&keyword(category))).collect();
    let mut changes = BTreeMap::new();
    for Pending { email, locations, .. } in pending {
        let add = wanted_keyword(catalog, email);
        let is_wanted = |label: &str| add.as_ref().is_some_and(|add| add.eq_ignore_ascii_case(label));
        let is_ours =
            |label: &str| current.contains(&keyword_mark(label)) || email.marks.contains(&keyword_mark(label));
        for (folder, location) in locations {
            let remove: Vec<String> =
                location.labels.iter().filter(|label| is_ours(label) && !is_wanted(label)).cloned().collect();
            if add.is_none() && remove.is_empty() {
                continue;
            }
            let mut location = location.clone();
            if !location.labels.iter().any(|label| is_wanted(label)) {
                location.labels.extend(add.clone());
            }
            let change = || Relabel { folder, add: add.clone(), remove: remove.clone(), locations: Vec::new() };
            changes
                .entry((folder.id.number(), add.clone(), remove.clone()))
                .or_insert_with(change)
                .locations
                .push(location);
        }
    }
    changes.into_values().collect()
}

/// Recorded before the write, so that after a crash MailTag's own keyword is not taken for the owner's.
async fn note_intent(
    context: &Context,
    catalog: &Catalog,
    pending: &[Pending<'_>],
    changes: &[Relabel<'_>],
) -> Result<()> {
    let marks = pending.iter().filter_map(|Pending { email, .. }| {
        Some((email.id, with_mark(&email.marks, keyword_mark(&wanted_keyword(catalog, email)?))))
    });
    let tx = context.store.begin().await?;
    tx.set_marks(marks.collect()).await?;
    for change in changes {
        tx.save_locations(&change.locations).await?;
    }
    tx.commit().await
}

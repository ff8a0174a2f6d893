//! Write-back for `--label-with folders`: mail moves from the inbox into `MailTag/<category>`.
//!
//! A task ends only when a survey has seen its email in the right folder and in no other of MailTag's.

use std::collections::HashMap;

use mailtag_model::{Catalog, Category, CategoryId, Code, Error, FolderId, FolderRole, Named, RECORD_AGE, Result};
use mailtag_provider::Provider;
use mailtag_store::{Location, StoredFolder, Task};

use super::context::Context;
use super::folders::{PARENT_FOLDER, as_stored, name_in_ours};
use super::list_changes::{Scan, at};
use super::marks::{folder_mark, with_mark};
use super::write_back::{Pending, Written, try_later};

/// From one folder to another: keys to move, and keys whose copy is in the target already.
struct Route<'a> {
    from: &'a StoredFolder,
    to: &'a StoredFolder,
    moves: Vec<String>,
    copied: Vec<(String, String)>,
}

/// While a move is under way, the email has a mark like this for each folder that it was in at the start.
const STARTED_IN: &str = "started-in:";

fn started_in(folder: &StoredFolder) -> String {
    format!("{STARTED_IN}{}", folder.id)
}

pub async fn file_in_folders<'a>(
    context: &Context,
    provider: &mut dyn Provider,
    catalog: &Catalog,
    scans: &'a [Scan],
    pending: Vec<Pending<'a>>,
) -> Result<Written> {
    let folders = || scans.iter().map(|scan| &scan.folder);
    // The mail of a deleted category goes back to the inbox.
    let target = |category: Option<CategoryId>| match category {
        Some(_) => folders().find(|folder| folder.category == category && folder.is_shown()),
        None => folders().find(|folder| folder.role == FolderRole::Inbox),
    };
    let recent = context.store.now() - RECORD_AGE;
    let mut routes: HashMap<(FolderId, FolderId), Route> = HashMap::new();
    let (mut marks, mut done, mut moving) = (Vec::new(), Vec::new(), Vec::new());
    let mut homeless: HashMap<CategoryId, Vec<&Task>> = HashMap::new();

    for Pending { task, email, locations } in &pending {
        let to = target(email.category);
        let is_target = |folder: &StoredFolder| to.is_some_and(|to| to.id == folder.id);
        let may_leave = |folder: &StoredFolder| {
            name_in_ours(folder).is_some() || (folder.role == FolderRole::Inbox && email.date >= recent)
        };
        let sources: Vec<&(&StoredFolder, Location)> =
            locations.iter().filter(|(folder, _)| may_leave(folder) && !is_target(folder)).collect();
        let arrived = locations.iter().find(|(folder, _)| is_target(folder));
        let mut route = |from: &'a StoredFolder, to: &'a StoredFolder, key: &str, copy: Option<&Location>| {
            let route =
                routes.entry((from.id, to.id)).or_insert(Route { from, to, moves: Vec::new(), copied: Vec::new() });
            match copy {
                Some(copy) => route.copied.push((key.to_owned(), copy.key.clone())),
                None => route.moves.push(key.to_owned()),
            }
        };
        let is_under_way = email.marks.iter().any(|mark| mark.starts_with(STARTED_IN));
        let filed_meanwhile = locations.iter().find(|(folder, _)| {
            let is_owners =
                matches!(folder.role, FolderRole::Archive | FolderRole::Other) && name_in_ours(folder).is_none();
            is_under_way && is_owners && !email.marks.contains(&started_in(folder))
        });
        let in_ours: Vec<_> = locations.iter().filter(|(folder, _)| name_in_ours(folder).is_some()).collect();
        match (to, email.category, filed_meanwhile) {
            // The owner filed it between the two halves of a move. Their choice stands, and MailTag's copy goes.
            (.., Some((theirs, kept))) if !in_ours.is_empty() => {
                in_ours.iter().for_each(|(ours, spare)| route(ours, theirs, &spare.key, Some(kept)));
                moving.push(*task);
            }
            (None, Some(category), _) if !sources.is_empty() => homeless.entry(category).or_default().push(task),
            (Some(to), ..) if !sources.is_empty() => {
                let start = locations.iter().filter(|_| !is_under_way).map(|(folder, _)| started_in(folder));
                let noted = start.chain(email.category.map(folder_mark));
                marks.push((email.id, noted.fold(email.marks.clone(), |marks, mark| with_mark(&marks, mark))));
                moving.push(*task);
                // One place moves. Any other is then a spare copy, for the next round.
                for (from, location) in sources.iter().take(if arrived.is_some() { usize::MAX } else { 1 }) {
                    route(from, to, &location.key, arrived.map(|(_, copy)| copy));
                }
            }
            _ => {
                marks.push((email.id, arrived.and(email.category).map(folder_mark).into_iter().collect()));
                done.push(*task);
            }
        }
    }

    // Recorded before the moves, so that after a crash they are not taken for the owner's.
    let tx = context.store.begin().await?;
    tx.set_marks(marks).await?;
    tx.finish_tasks(&done).await?;
    tx.commit().await?;

    let mut written = Written { emails: 0, needs_another_round: !routes.is_empty() || !homeless.is_empty() };
    for Route { from, to, moves, copied } in routes.into_values() {
        if !moves.is_empty() {
            written.emails += provider.move_to(at(from), &moves, &to.key).await?.len();
        }
        if !copied.is_empty() {
            provider.finish_move(at(from), at(to), &copied).await?;
        }
    }
    let tx = context.store.begin().await?;
    try_later(&tx, &moving).await?;
    tx.commit().await?;

    for (category, tasks) in homeless {
        if let Some(category) = Category::by_id(&catalog.categories, category) {
            make_folder(context, provider, category, &tasks).await?;
        }
    }
    Ok(written)
}

/// The tasks stay due, and move their mail once the new folder has been surveyed.
async fn make_folder(
    context: &Context,
    provider: &mut dyn Provider,
    category: &Category,
    tasks: &[&Task],
) -> Result<()> {
    let stored = context.store.folders(context.mailbox.id).await?;
    // The plain label serves where the server refuses the name, or spells it like another category's.
    for name in [&category.name, &category.label] {
        let folder = match provider.ensure_folder(&[PARENT_FOLDER, name]).await {
            Err(error) if matches!(error.code, Code::InvalidArgument | Code::NotAllowed) => continue,
            other => other?,
        };
        let known = stored.iter().find(|known| known.key == folder.key).cloned();
        let folder = known.unwrap_or_else(|| as_stored(folder, &context.mailbox));
        if folder.category.is_none_or(|other| other == category.id) && folder.is_shown() {
            let tx = context.store.begin().await?;
            tx.save_folder(&folder).await?;
            tx.assign_folder(folder.id, category.id).await?;
            return tx.commit().await;
        }
    }
    let problem =
        Error::new(Code::NotAllowed, format!("The mailbox has no room for a folder for \"{}\".", category.name))
            .remedy("Rename the category, or use --label-with keywords.");
    let tx = context.store.begin().await?;
    tx.finish_tasks(tasks).await?;
    tx.set_write_problem(context.mailbox.id, Some(&problem)).await?;
    tx.commit().await
}

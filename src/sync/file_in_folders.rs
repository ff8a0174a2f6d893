//! Write-back for `--label-with folders`: mail moves from the inbox into `MailTag/<category>`.
//!
//! A task ends only when a survey has seen its email in the right folder and in no other of MailTag's.

use std::collections::HashMap;

use super::folders::{PARENT_FOLDER, as_stored, name_in_ours};
use super::marks::{folder_mark, with_mark};
use super::pass::Context;
use super::survey::{Scan, at};
use super::write_back::{Pending, Written, try_later};
use crate::model::{Catalog, Category, CategoryId, Code, Error, FolderId, FolderRole, Named, RECORD_AGE, Result};
use crate::provider::Provider;
use crate::store::{Place, StoredFolder, Task};

/// From one folder to another: keys to move, and keys whose copy is in the target already.
struct Route<'a> {
    from: &'a StoredFolder,
    to: &'a StoredFolder,
    moves: Vec<String>,
    copied: Vec<(String, String)>,
}

pub async fn file_in_folders(
    context: &Context,
    provider: &mut dyn Provider,
    catalog: &Catalog,
    scans: &[Scan],
    pending: Vec<Pending<'_>>,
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

    for Pending { task, email, places } in &pending {
        let to = target(email.category);
        let is_target = |folder: &StoredFolder| to.is_some_and(|to| to.id == folder.id);
        let may_leave = |folder: &StoredFolder| {
            name_in_ours(folder).is_some() || (folder.role == FolderRole::Inbox && email.date >= recent)
        };
        let sources: Vec<&(&StoredFolder, Place)> =
            places.iter().filter(|(folder, _)| may_leave(folder) && !is_target(folder)).collect();
        let arrived = places.iter().find(|(folder, _)| is_target(folder));
        match (to, email.category) {
            (None, Some(category)) if !sources.is_empty() => homeless.entry(category).or_default().push(task),
            (Some(to), _) if !sources.is_empty() => {
                marks.extend(email.category.map(|category| (email.id, with_mark(&email.marks, folder_mark(category)))));
                moving.push(*task);
                // One place moves. Any other is then a spare copy, for the next round.
                for (from, place) in sources.iter().take(if arrived.is_some() { usize::MAX } else { 1 }) {
                    let route = routes.entry((from.id, to.id)).or_insert(Route {
                        from,
                        to,
                        moves: Vec::new(),
                        copied: Vec::new(),
                    });
                    match arrived {
                        Some((_, copy)) => route.copied.push((place.key.clone(), copy.key.clone())),
                        None => route.moves.push(place.key.clone()),
                    }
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

//! Clean-up's background work: giving mail its track, and carrying out approved plans.

mod assess;
mod facts;
mod transfer;
mod unsubscribe;

use std::time::Instant;

use mailtag_model::{Action, Code, Error, FolderRole, Mailbox, Plan, Result};
use mailtag_provider::Provider;
use mailtag_store::{OwnerStore, StoredFolder};

pub use self::assess::assess;
pub use self::facts::{answered_by, cleanup_facts};
use crate::sync::context::Context;
use crate::sync::list_changes::Scan;

/// The running plans that have work in this mailbox.
pub async fn plans_to_run(context: &Context) -> Result<Vec<Plan>> {
    let mut plans = Vec::new();
    for plan in context.store.running_plans().await? {
        if context.store.open_items(&plan, context.mailbox.id).await?.is_empty() {
            // Its last emails may have gone with a mailbox that was removed.
            let tx = context.store.begin().await?;
            tx.settle_plan(plan.id).await?;
            tx.commit().await?;
        } else {
            plans.push(plan);
        }
    }
    Ok(plans)
}

/// Works on one plan at a time, since each must see what the one before it has moved.
pub async fn run_plan(
    context: &Context,
    provider: &mut dyn Provider,
    scans: &[Scan],
    plan: &Plan,
    deadline: Instant,
) -> Result<()> {
    match plan.action {
        Action::Archive | Action::Trash => transfer::run(context, provider, scans, plan, deadline).await,
        Action::Unsubscribe => unsubscribe::run(context, provider, scans, plan, deadline).await,
    }
}

fn target_of<'a>(
    action: Action,
    mailbox: &Mailbox,
    folders: impl Iterator<Item = &'a StoredFolder>,
) -> Option<&'a StoredFolder> {
    let role = if action == Action::Trash { FolderRole::Trash } else { FolderRole::Archive };
    let is_named = |folder: &StoredFolder| mailbox.options.roles.contains(&(role, folder.name.clone()));
    folders.filter(|folder| folder.role == role).min_by_key(|folder| (!is_named(folder), folder.rank))
}

/// A server's trash is not MailTag's to invent: mail in a folder of that name might never be emptied, or found.
pub async fn check_target(store: &OwnerStore, action: Action, mailbox: &Mailbox) -> Result<()> {
    if action != Action::Trash
        || mailbox.source.is_on_disk()
        || mailbox.options.roles.iter().any(|(role, _)| *role == FolderRole::Trash)
        || target_of(action, mailbox, store.folders(mailbox.id).await?.iter()).is_some()
    {
        return Ok(());
    }
    Err(unknown_trash(mailbox))
}

fn unknown_trash(mailbox: &Mailbox) -> Error {
    Error::new(Code::NotAllowed, format!("MailTag can't tell which folder of \"{}\" is the trash.", mailbox.name))
        .remedy(format!("Name it with `mailtag mailboxes update \"{}\" --trash-folder FOLDER`.", mailbox.name))
}

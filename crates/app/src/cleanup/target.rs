//! The folder that a plan's mail goes to.

use mailtag_model::{Action, Code, Destination, Error, Mailbox, Result, word};
use mailtag_provider::Provider;
use mailtag_store::{OwnerStore, StoredFolder};

use crate::sync::context::Context;
use crate::sync::folders::{add_folder, as_stored};

/// Of several with the role, the one that the owner named, or else the first that the provider lists.
pub fn target_of<'a>(
    to: Destination,
    mailbox: &Mailbox,
    folders: impl Iterator<Item = &'a StoredFolder>,
) -> Option<&'a StoredFolder> {
    let is_named = |folder: &StoredFolder| mailbox.options.roles.contains(&(to.role, folder.name.clone()));
    folders.filter(|folder| folder.role == to.role).min_by_key(|folder| (!is_named(folder), folder.rank))
}

/// Refuses an action for which the mailbox has no folder, and can be given none.
pub async fn check_target(store: &OwnerStore, action: Action, mailbox: &Mailbox) -> Result<()> {
    let Some(to) = action.destination() else { return Ok(()) };
    let is_named = mailbox.options.roles.iter().any(|(role, _)| *role == to.role);
    if may_create(to, mailbox)
        || is_named
        || target_of(to, mailbox, store.folders_with_missing(mailbox.id).await?.iter()).is_some()
    {
        return Ok(());
    }
    Err(unknown_target(Code::NotAllowed, to, mailbox))
}

/// Makes the folder. Where MailTag may not, the plan waits for one.
pub async fn make_target(context: &Context, provider: &mut dyn Provider, to: Destination) -> Result<()> {
    let Context { store, mailbox, .. } = context;
    let known = store.folders_with_missing(mailbox.id).await?;
    if !may_create(to, mailbox) {
        return Err(unknown_target(Code::NotFound, to, mailbox));
    }
    let folder = as_stored(provider.ensure_folder(&[to.name]).await?, mailbox.id, &mailbox.options);
    match known.iter().find(|known| known.key == folder.key) {
        Some(known) if known.role == to.role => Ok(()),
        None if folder.role == to.role => {
            let tx = context.begin().await?;
            add_folder(&tx, &folder).await?;
            tx.commit().await
        }
        _ => Err(unknown_target(Code::NotFound, to, mailbox)),
    }
}

fn may_create(to: Destination, mailbox: &Mailbox) -> bool {
    to.may_create_on_server || mailbox.source.is_on_disk()
}

fn unknown_target(code: Code, to: Destination, mailbox: &Mailbox) -> Error {
    let (role, name) = (word(&to.track), &mailbox.name);
    Error::new(code, format!("MailTag can't tell which folder of \"{name}\" is the {role}."))
        .remedy(format!("Name it with `mailtag mailboxes update \"{name}\" --{role}-folder FOLDER`."))
}

//! Reads indexed mail again, since the index keeps no text: for a check that was off, or to explain a sorting.

use std::collections::HashMap;
use std::time::Instant;

use mailtag_analysis::message::{Message, READ_CAP};
use mailtag_model::{Email, Result};
use mailtag_provider::Provider;
use mailtag_store::{Location, OwnerStore, Task, Work};

use super::context::Context;
use super::digest::{parse, usual_server};
use super::list_changes::{Scan, at};
use super::pass::current;
use super::verify::verify;
use super::write_back::{locate, try_later};
use crate::{Engine, compute};

const BATCH: usize = 100;

/// Returns whether none are left.
pub async fn check_missing(
    context: &Context,
    provider: &mut dyn Provider,
    scans: &[Scan],
    deadline: Instant,
) -> Result<bool> {
    let store = &context.store;
    while Instant::now() < deadline {
        let tasks = store.due_tasks(context.mailbox.id, Work::Check, BATCH).await?;
        if tasks.is_empty() {
            return Ok(true);
        }
        if !store.catalog().await?.settings.safety_check {
            let tx = store.begin().await?;
            tx.finish_tasks(&tasks.iter().collect::<Vec<_>>()).await?;
            tx.commit().await?;
            continue;
        }
        let pending = locate(context, &tasks, scans).await?;
        let mut raws = Vec::new();
        for scan in scans {
            let here = pending.iter().filter(|one| one.locations[0].0.id == scan.folder.id);
            let hints = here.map(|one| (one.email.id, one.locations[0].1.clone())).collect();
            let verified = verify(context, provider, &scan.folder, hints).await?;
            let emails: HashMap<String, _> =
                verified.into_iter().map(|(email, location)| (location.key, email)).collect();
            if !emails.is_empty() {
                let keys: Vec<String> = emails.keys().cloned().collect();
                let read = provider
                    .read(at(&scan.folder), &keys, READ_CAP)
                    .await?
                    .into_iter()
                    .filter(|raw| !raw.bytes.is_empty());
                raws.extend(read.filter_map(|raw| Some((*emails.get(&raw.key)?, raw))));
            }
        }
        let usual = usual_server(&store.receiving_servers(context.mailbox.id).await?, &HashMap::new());
        let evidence = context.evidence(usual, None).await?;
        let verdicts: HashMap<_, _> =
            compute(move || raws.iter().map(|(id, raw)| (*id, evidence.check(&parse(raw)))).collect()).await?;

        let (done, again): (Vec<&Task>, Vec<&Task>) =
            pending.iter().map(|one| one.task).partition(|task| verdicts.contains_key(&task.email));
        let tx = store.begin().await?;
        tx.set_verdicts(&verdicts).await?;
        tx.finish_tasks(&done).await?;
        try_later(&tx, &again).await?;
        tx.commit().await?;
    }
    Ok(false)
}

impl Engine {
    /// `None` if it is no longer where the index has it.
    pub async fn reread(&self, store: &OwnerStore, email: &Email) -> Result<Option<Message>> {
        let Some(location) = store.locations_of(&[email.id]).await?.into_iter().find(Location::is_live) else {
            return Ok(None);
        };
        let folders = store.folders(email.mailbox).await?;
        let Some(folder) = folders.iter().find(|folder| folder.id == location.folder) else { return Ok(None) };
        let mut provider = self.connect(&current(store, email.mailbox).await?).await?;
        let raws = provider.read(at(folder), &[location.key], READ_CAP).await?;
        let message = compute(move || raws.first().map(parse)).await?;
        Ok(message.filter(|message| (&message.message_id, &message.subject) == (&email.message_id, &email.subject)))
    }
}

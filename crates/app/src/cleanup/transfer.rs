//! Moves a plan's mail, and moves it back.
//!
//! Each move is noted before it is made. If it is cut short, the next survey shows which half happened: the
//! email is known by its bytes, so no server has to say where it went.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use mailtag_analysis::suggest::{Candidate, may_clear};
use mailtag_model::{Action, EmailId, Error, FolderRole, ItemState, Plan, Result, Track};
use mailtag_provider::{Moved, Provider};
use mailtag_store::cleanup::Item;
use mailtag_store::{Location, StoredFolder};

use super::target_of;
use crate::sync::context::Context;
use crate::sync::list_changes::{Scan, at};

struct Transfer<'a> {
    context: &'a Context,
    provider: &'a mut dyn Provider,
    scans: &'a [Scan],
    plan: &'a Plan,
}

/// Where a batch's emails are, and any that have the same bytes.
struct Twins(HashMap<i64, Vec<Location>>);

impl Twins {
    fn within<'a>(&'a self, item: &Item, folder: &StoredFolder) -> impl Iterator<Item = &'a Location> + use<'a> {
        let folder = folder.id;
        self.0
            .get(&item.fingerprint)
            .into_iter()
            .flatten()
            .filter(move |location| location.folder == folder && location.is_live())
    }

    /// The place of this very email, as far as identical ones can be told apart.
    fn own<'a>(&'a self, item: &Item, folder: &StoredFolder) -> Option<&'a Location> {
        self.within(item, folder).find(|location| location.email.is_none_or(|email| email == item.email))
    }

    /// A place that the last move may have made.
    fn arrived<'a>(&'a self, item: &Item, folder: &StoredFolder) -> Option<&'a Location> {
        self.within(item, folder).find(|location| !item.twins_before.contains(&location.key))
    }
}

pub async fn run(
    context: &Context,
    provider: &mut dyn Provider,
    scans: &[Scan],
    plan: &Plan,
    deadline: Instant,
) -> Result<()> {
    let mut transfer = Transfer { context, provider, scans, plan };
    // What an earlier batch did to an email, or to an identical one, shows only after the next survey.
    let mut touched = HashSet::new();
    while Instant::now() < deadline {
        let mut items = context.store.open_items(plan, context.mailbox.id).await?;
        items.retain(|item| touched.insert(item.fingerprint));
        let Some(first) = items.first() else { break };
        let Some((from, to)) = transfer.route(first).await? else { break };
        context.lease.check().await?;
        let fingerprints: Vec<i64> = items.iter().map(|item| item.fingerprint).collect();
        let mut twins = Twins(HashMap::new());
        for location in context.store.locations_with(&fingerprints).await? {
            twins.0.entry(location.fingerprint).or_default().push(location);
        }
        let (folders, is_in_doubt) =
            (first.folders.clone(), matches!(first.state, ItemState::Moving | ItemState::Returning));
        items.retain(|item| item.folders == folders || item.state == ItemState::Pending);
        if is_in_doubt {
            return transfer.resolve(items, &twins, from, to).await;
        }
        transfer.start(items, &twins, from, to).await?;
    }
    Ok(())
}

impl<'a> Transfer<'a> {
    /// The folders that `item` goes from and to, once both are known in full. The first may have been deleted.
    async fn route(&mut self, item: &Item) -> Result<Option<(Option<&'a StoredFolder>, &'a StoredFolder)>> {
        let folders = || self.scans.iter().map(|scan| &scan.folder);
        let by_key = |key: &str| folders().find(|folder| folder.key == key);
        let inbox = folders().find(|folder| folder.role == FolderRole::Inbox);
        let target = || target_of(self.plan.action, &self.context.mailbox, folders());
        let (from, to) = match &item.folders {
            Some((origin, destination)) if self.plan.undoing => (by_key(destination), by_key(origin).or(inbox)),
            Some((origin, destination)) if item.state == ItemState::Moving => {
                (by_key(origin), by_key(destination).or_else(target))
            }
            _ => (inbox, target()),
        };
        let Some(to) = to else { return self.make_target().await.map(|()| None) };
        for scan in self
            .scans
            .iter()
            .filter(|scan| scan.folder.id == to.id || from.is_some_and(|from| from.id == scan.folder.id))
        {
            if scan.failed {
                return Err(Error::provider(format!(
                    "The plan waits, since the folder \"{}\" can't be read.",
                    scan.folder.name
                )));
            }
            if !scan.unread.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some((from, to)))
    }

    async fn make_target(&mut self) -> Result<()> {
        let Context { store, mailbox, .. } = self.context;
        if self.plan.action == Action::Trash && !mailbox.source.is_on_disk() {
            return Err(super::unknown_trash(mailbox));
        }
        let folder =
            self.provider.ensure_folder(&[if self.plan.action == Action::Trash { "Trash" } else { "Archive" }]).await?;
        if store.folders(mailbox.id).await?.iter().any(|known| known.key == folder.key) {
            return Err(Error::provider(format!("The plan waits, since \"{}\" can't take its mail.", folder.name))
                .remedy("Name a folder for it with `mailtag mailboxes update`."));
        }
        Ok(())
    }

    /// The states of an email that is waiting, on its way, there, and gone.
    fn states(&self) -> [ItemState; 4] {
        match self.plan.undoing {
            false => [ItemState::Pending, ItemState::Moving, ItemState::Done, ItemState::Skipped],
            true => [ItemState::Done, ItemState::Returning, ItemState::Restored, ItemState::Purged],
        }
    }

    async fn start(
        &mut self,
        items: Vec<Item>,
        twins: &Twins,
        from: Option<&StoredFolder>,
        to: &StoredFolder,
    ) -> Result<()> {
        let [_, on_its_way, there, gone] = self.states();
        let source = |item: &Item| match self.plan.undoing {
            true => twins.arrived(item, from?).or_else(|| twins.own(item, from?)),
            false => twins.own(item, from?),
        };
        let mut sources: HashMap<EmailId, &Location> =
            items.iter().filter_map(|item| Some((item.email, source(item)?))).collect();
        if let (Some(from), false) = (from, self.plan.undoing) {
            self.drop_those_now_protected(&items, &mut sources, from).await?;
        }
        let noted = |item: Item| match (sources.contains_key(&item.email), from) {
            (true, Some(from)) => Item {
                state: on_its_way,
                twins_before: twins.within(&item, to).map(|location| location.key.clone()).collect(),
                folders: item
                    .folders
                    .clone()
                    .filter(|_| self.plan.undoing)
                    .or_else(|| Some((from.key.clone(), to.key.clone()))),
                ..item
            },
            // The owner has put it back already.
            _ if self.plan.undoing && twins.own(&item, to).is_some() => Item { state: there, ..item },
            _ => Item { state: gone, ..item },
        };
        let mut items: Vec<Item> = items.into_iter().map(noted).collect();
        items.sort_by_key(|item| item.state == on_its_way);
        let tx = self.context.store.begin().await?;
        tx.save_items(self.plan.id, &items).await?;
        tx.settle_plan(self.plan.id).await?;
        tx.commit().await?;

        let Some(from) = from.filter(|_| !sources.is_empty()) else { return Ok(()) };
        let keys: Vec<String> = sources.values().map(|location| location.key.clone()).collect();
        let moved = self.provider.move_to(at(from), &keys, &to.key).await?;
        self.note_moved(&sources, moved, from, to).await
    }

    /// Checks each email again, by the flags that the server has at this moment.
    async fn drop_those_now_protected(
        &mut self,
        items: &[Item],
        sources: &mut HashMap<EmailId, &Location>,
        inbox: &StoredFolder,
    ) -> Result<()> {
        let store = &self.context.store;
        let emails = store.assessable_by_id(&sources.keys().copied().collect::<Vec<_>>()).await?;
        let senders: Vec<String> =
            emails.iter().filter_map(|email| email.sender.clone()).collect::<HashSet<_>>().into_iter().collect();
        let (habits, catalog) = (store.habits(&senders).await?, store.catalog().await?);
        let keys: Vec<String> = sources.values().map(|location| location.key.clone()).collect();
        let entries = self.provider.entries(at(inbox), &keys).await?;
        let flags: HashMap<&str, _> = entries.iter().map(|entry| (entry.key.as_str(), entry.flags)).collect();
        let answered_before: HashSet<EmailId> =
            items.iter().filter(|item| item.was_answered).map(|item| item.email).collect();
        let track = self.plan.action.track().unwrap_or(Track::Trash);
        let still_clearable = emails.iter().filter_map(|email| {
            let (flags, habits) = (flags.get(sources[&email.id].key.as_str())?, habits.get(email.sender.as_ref()?)?);
            let stored = email.candidate(&catalog);
            let now = Candidate {
                starred: stored.starred || flags.starred,
                answered: stored.answered || flags.answered,
                ..stored
            };
            let answered_since = (now.answered || now.replied_to) && !answered_before.contains(&email.id);
            (!flags.deleted && !answered_since && may_clear(&now, habits, track, store.now())).then_some(email.id)
        });
        let still_clearable: HashSet<EmailId> = still_clearable.collect();
        sources.retain(|email, _| still_clearable.contains(email));
        Ok(())
    }

    /// Where the server tells the new key, the email need not be downloaded again. Any that it passed over
    /// stay in doubt.
    async fn note_moved(
        &mut self,
        sources: &HashMap<EmailId, &Location>,
        moved: Vec<Moved>,
        from: &StoredFolder,
        to: &StoredFolder,
    ) -> Result<()> {
        let by_key: HashMap<&str, (EmailId, &Location)> =
            sources.iter().map(|(email, location)| (location.key.as_str(), (*email, *location))).collect();
        let (mut emails, mut left, mut arrived) = (Vec::new(), Vec::new(), Vec::new());
        for Moved { from: old_key, to: new } in moved {
            let Some(&(email, location)) = by_key.get(old_key.as_str()) else { continue };
            if let Some((_, key)) = new.filter(|(epoch, _)| Some(epoch) == to.epoch.as_ref()) {
                arrived.push(Location {
                    folder: to.id,
                    key,
                    email: to.is_shown().then_some(email),
                    ..location.clone()
                });
            }
            emails.push(email);
            left.push(old_key);
        }
        let tx = self.context.store.begin().await?;
        tx.remove_locations(from, Some(&left)).await?;
        tx.save_locations(&arrived).await?;
        tx.locations_changed(to.mailbox, &arrived).await?;
        tx.set_items(self.plan.id, &emails, self.states()[2]).await?;
        tx.settle_plan(self.plan.id).await?;
        tx.commit().await
    }

    /// Settles moves that were cut short, by what the two folders hold now.
    async fn resolve(
        &mut self,
        items: Vec<Item>,
        twins: &Twins,
        from: Option<&StoredFolder>,
        to: &StoredFolder,
    ) -> Result<()> {
        let [waiting, _, there, gone] = self.states();
        let source = |item: &Item| twins.own(item, from?);
        let halves =
            items.iter().filter_map(|item| Some((source(item)?.key.clone(), twins.arrived(item, to)?.key.clone())));
        let halves: Vec<(String, String)> = halves.collect();
        if let Some(from) = from.filter(|_| !halves.is_empty()) {
            self.provider.finish_move(at(from), at(to), &halves).await?;
        }
        let tx = self.context.store.begin().await?;
        for state in [waiting, there, gone] {
            let outcome = |item: &&Item| match (twins.arrived(item, to), source(item)) {
                (Some(_), _) => there,
                (None, Some(_)) => waiting,
                (None, None) => gone,
            };
            let emails: Vec<EmailId> =
                items.iter().filter(|item| outcome(item) == state).map(|item| item.email).collect();
            tx.set_items(self.plan.id, &emails, state).await?;
        }
        tx.settle_plan(self.plan.id).await?;
        tx.commit().await
    }
}

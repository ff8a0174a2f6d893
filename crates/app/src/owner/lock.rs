//! Tells which changes would let an agent see or do more. Whatever can't be told counts as one that would.

use std::sync::Arc;

use jiff::Timestamp;
use mailtag_model::{Agent, Catalog, Emails, Grant, Named, Result, View, Window};

use super::Owner;
use super::agents::UpdateAgent;
use super::categories::UpdateCategory;
use super::mailboxes::UpdateMailbox;
use super::views::UpdateView;

/// What the owner shares now.
pub struct Sharing {
    agents: Vec<Agent>,
    catalog: Arc<Catalog>,
    now: Timestamp,
}

impl Owner {
    pub async fn sharing(&self) -> Result<Sharing> {
        Ok(Sharing { agents: self.store.agents().await?, catalog: self.catalog().await?, now: self.store.now() })
    }
}

impl Sharing {
    pub(super) fn any(&self, holds: impl Fn(&Grant) -> bool) -> bool {
        self.agents.iter().any(|agent| holds(&agent.grant))
    }

    /// Whether mail that moves to another category could come into an agent's sight.
    pub(super) fn goes_by_sorting(&self) -> bool {
        let categories = &self.catalog.categories;
        self.any(|grant| categories.iter().any(|category| grant.depends_on_category(category.id, &self.catalog)))
    }
}

pub(super) fn always<C>(_: &C, _: &Sharing) -> bool {
    true
}

pub(super) fn never<C>(_: &C, _: &Sharing) -> bool {
    false
}

pub(super) fn widens_grant(update: &UpdateAgent, sharing: &Sharing) -> bool {
    let Ok(Agent { grant: old, .. }) = Agent::find(&sharing.agents, &update.name) else { return true };
    !update.grant.resolve(Some(old), &sharing.catalog, sharing.now).is_ok_and(|new| is_within(&new, old))
}

fn is_within(new: &Grant, old: &Grant) -> bool {
    fn among<T: PartialEq>(some: &[T], all: &[T]) -> bool {
        some.iter().all(|one| all.contains(one))
    }
    let emails = match (&new.emails, &old.emails) {
        (_, Emails::All) => true,
        (Emails::Categories(new), Emails::Categories(old)) => among(new, old),
        (Emails::Views(new), Emails::Views(old)) => among(new, old),
        _ => false,
    };
    let switches = |grant: &Grant| [grant.subject, grant.message_id, grant.read_state, grant.cleanup];
    emails
        && old.mailboxes.listed().is_none_or(|old| new.mailboxes.listed().is_some_and(|new| among(new, old)))
        && (new.window == old.window
            || matches!((new.window, old.window), (_, Window::Month) | (Window::Today, Window::Week)))
        && new.flagged as u8 >= old.flagged as u8
        && new.sender as u8 <= old.sender as u8
        && switches(new).into_iter().zip(switches(old)).all(|(new, old)| old || !new)
        && among(&new.changes, &old.changes)
        && old.expires.is_none_or(|old| new.expires.is_some_and(|new| new <= old))
}

pub(super) fn widens_category(update: &UpdateCategory, sharing: &Sharing) -> bool {
    let details = &update.details;
    let sorts_anew = update.new_name.is_some() || details.description.is_some() || !details.learn_from.is_empty();
    details.webhook.is_some() || (sorts_anew && sharing.goes_by_sorting())
}

/// Naming another folder as the trash, say, shows the one that had that role.
pub(super) fn uncovers_folders(update: &UpdateMailbox, _: &Sharing) -> bool {
    let choices = &update.choices;
    let roles = [&choices.trash_folder, &choices.junk_folder, &choices.sent_folder, &choices.archive_folder];
    !update.include_folders.is_empty() || roles.iter().any(|folder| folder.is_some())
}

pub(super) fn changes_shared_view(update: &UpdateView, sharing: &Sharing) -> bool {
    View::find(&sharing.catalog.views, &update.name)
        .map_or(true, |view| sharing.any(|grant| grant.depends_on_view(view.id)))
}

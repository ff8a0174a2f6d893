//! A folder's changes, by delta query. The cursor is the link that ends a round.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use mailtag_model::{Error, FolderRole, Result};

use super::message::{FIELDS, Message};
use super::{EPOCH, Graph, Page};
use crate::service::{MAX_PAGES, Request, endless_listing};
use crate::{Changes, Removed};

/// Each email that a round names. `None` where the round alone doesn't settle its state.
type Named = BTreeMap<String, Option<Message>>;

impl Graph {
    pub(super) async fn folder_changes(&mut self, folder: &str, cursor: Option<&str>) -> Result<Changes> {
        let resumed = match cursor.and_then(|link| self.api.follow(link).ok()) {
            Some(request) => self.round(request).await?,
            None => None,
        };
        let is_whole = resumed.is_none();
        let (named, cursor) = match resumed {
            Some(round) => round,
            None => {
                // No filter: with one, Graph stops at 5,000 emails.
                let start = self.api.get(&["mailFolders", folder, "messages", "delta"], &[("$select", FIELDS)])?;
                self.round(start).await?.ok_or_else(|| Error::provider("Microsoft broke off a folder's listing."))?
            }
        };
        let unsettled: Vec<String> = named.iter().filter(|(_, one)| one.is_none()).map(|(id, _)| id.clone()).collect();
        let mut present = self.messages_in(folder, &unsettled).await?;
        let mut gone: Vec<String> = named.keys().cloned().collect();
        present.extend(named.into_values().flatten().filter(|message| message.removed.is_none()));
        present.sort_by_key(|message| Reverse(message.received_date_time));

        let arrivals: HashMap<_, _> = present.iter().map(|one| (one.id.clone(), one.received_date_time)).collect();
        gone.retain(|id| !arrivals.contains_key(id));
        let listed = self.listed.entry(folder.into()).or_default();
        if is_whole {
            listed.clear();
        }
        gone.iter().for_each(|id| _ = listed.remove(id));
        listed.extend(arrivals);
        if self.roles.get(folder) == Some(&Some(FolderRole::Inbox)) {
            self.inbox_seen = Some(cursor.clone());
        }
        let removed = if is_whole { Removed::AllUnlisted } else { Removed::Keys(gone) };
        Ok(Changes { epoch: EPOCH.into(), cursor, entries: present.iter().map(Message::entry).collect(), removed })
    }

    /// `None` if Graph has forgotten where it was.
    async fn page(request: Request<'_>) -> Result<Option<Page<Message>>> {
        match request.json().await? {
            Err(refusal) if refusal.status == 410 || refusal.reason.to_lowercase().contains("syncstate") => Ok(None),
            answer => Ok(Some(answer?)),
        }
    }

    async fn round<'a>(&'a self, mut request: Request<'a>) -> Result<Option<(Named, String)>> {
        let mut named = Named::new();
        for _ in 0..MAX_PAGES {
            let Some(page) = Self::page(request).await? else { return Ok(None) };
            for message in page.value {
                // Graph may tell only what changed, and may name an email twice in any order.
                let settles = !named.contains_key(&message.id) && (message.removed.is_some() || message.is_whole());
                named.insert(message.id.clone(), settles.then_some(message));
            }
            match (page.next, page.end) {
                (Some(next), _) => request = self.api.follow(&next)?,
                (None, Some(end)) => return Ok(Some((named, end))),
                (None, None) => break,
            }
        }
        Err(endless_listing())
    }

    pub(super) async fn has_news(&self) -> Result<bool> {
        let Some(link) = &self.inbox_seen else { return Ok(false) };
        Ok(Self::page(self.api.follow(link)?).await?.is_none_or(|page| !page.value.is_empty() || page.next.is_some()))
    }
}

//! What a folder holds, from lists of ids, and what changed, from the history. Neither reads any email.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use futures_util::future::try_join_all;
use mailtag_model::{Error, Result};
use serde::Deserialize;

use super::labels::{ARCHIVE, INBOX};
use super::{EPOCH, Gmail, Message};
use crate::service::{MAX_PAGES, endless_listing, no_such_folder, unless_missing};
use crate::{Changes, Removed};

/// With more changed emails than this, listing all again takes fewer requests than asking about each.
const MAX_TOUCHED: usize = 500;

/// Gmail's history is the whole mailbox's, so the folders of one sync share what the first of them learnt.
#[derive(Default)]
pub struct Round {
    served: BTreeSet<String>,
    /// By the history id that they start at. `None` if all must be listed again.
    news: HashMap<String, Option<News>>,
    census: Option<Census>,
}

struct News {
    until: String,
    touched: Vec<String>,
    /// Those of them that still exist, newest first.
    messages: Vec<Message>,
}

struct Census {
    /// From before the lists were made, so that the history repairs whatever changed meanwhile.
    until: String,
    /// Each telling label's emails, with their places in its list.
    members: HashMap<String, HashMap<String, usize>>,
}

#[derive(Deserialize)]
struct Named {
    id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct IdPage {
    messages: Option<Vec<Named>>,
    next_page_token: Option<String>,
    result_size_estimate: Option<u64>,
}

/// The profile has the same `historyId`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct HistoryPage {
    #[serde(default)]
    history: Vec<Record>,
    history_id: String,
    next_page_token: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record {
    messages_added: Vec<Event>,
    messages_deleted: Vec<Event>,
    labels_added: Vec<Event>,
    labels_removed: Vec<Event>,
}

#[derive(Deserialize)]
struct Event {
    message: Named,
}

impl Gmail {
    pub(super) async fn folder_changes(&mut self, folder: &str, cursor: Option<&str>) -> Result<Changes> {
        if !self.round.served.insert(folder.into()) {
            self.round = Round { served: [folder.into()].into(), ..Round::default() };
        }
        self.expect_folder(folder).await?;
        let since = cursor.and_then(|cursor| cursor.split_once(' '));
        if let Some((since, _)) = since.filter(|(since, _)| !self.round.news.contains_key(*since)) {
            let news = self.news(since).await?;
            self.round.news.insert(since.into(), news);
        }
        let since = since.filter(|(_, edition)| *edition == self.labels.edition());
        let changes = match since.and_then(|(since, _)| self.round.news.get(since)?.as_ref()) {
            Some(news) => self.changes_in(folder, news),
            None => self.all_in(folder).await?,
        };
        if folder == INBOX {
            self.inbox_seen = changes.cursor.split(' ').next().map(Into::into);
        }
        Ok(changes)
    }

    fn cursor(&self, until: &str) -> String {
        format!("{until} {}", self.labels.edition())
    }

    fn changes_in(&self, folder: &str, news: &News) -> Changes {
        let here = news.messages.iter().filter(|message| self.labels.lists(folder, &message.label_ids));
        let entries: Vec<_> = here.map(|message| self.labels.entry(&message.id, &message.label_ids)).collect();
        let gone = news.touched.iter().filter(|id| entries.iter().all(|entry| entry.key != **id)).cloned().collect();
        Changes { epoch: EPOCH.into(), cursor: self.cursor(&news.until), entries, removed: Removed::Keys(gone) }
    }

    async fn news(&mut self, since: &str) -> Result<Option<News>> {
        let (mut touched, mut token) = (BTreeSet::new(), None);
        for _ in 0..MAX_PAGES {
            let Some(page) = self.history(since, "500", token.as_deref()).await? else { return Ok(None) };
            for Record { messages_added, messages_deleted, labels_added, labels_removed } in page.history {
                let events = [messages_added, messages_deleted, labels_added, labels_removed].into_iter().flatten();
                touched.extend(events.map(|event| event.message.id));
            }
            if touched.len() > MAX_TOUCHED {
                return Ok(None);
            }
            token = page.next_page_token;
            if token.is_none() {
                let touched = Vec::from_iter(touched);
                let mut messages = self.states(&touched).await?;
                messages.sort_by_key(|message| Reverse(message.arrival()));
                return Ok(Some(News { until: page.history_id, touched, messages }));
            }
        }
        Err(endless_listing())
    }

    /// `None` if the history no longer reaches back that far.
    async fn history(&self, since: &str, most: &str, token: Option<&str>) -> Result<Option<HistoryPage>> {
        let mut query = vec![("startHistoryId", since), ("maxResults", most)];
        query.extend(token.map(|token| ("pageToken", token)));
        unless_missing(self.api.get(&["history"], &query)?.json().await?)
    }

    pub(super) async fn has_news(&self) -> Result<bool> {
        let Some(since) = &self.inbox_seen else { return Ok(false) };
        let page = self.history(since, "1", None).await?;
        Ok(page.is_none_or(|page| !page.history.is_empty() || page.next_page_token.is_some()))
    }

    async fn all_in(&mut self, folder: &str) -> Result<Changes> {
        let census = match self.round.census.take() {
            Some(census) => census,
            None => self.census().await?,
        };
        self.labels.folder(folder).ok_or_else(no_such_folder)?;
        let ids = match census.members.get(folder) {
            Some(members) => members.clone(),
            None => self.ids(Some(folder).filter(|folder| *folder != ARCHIVE)).await?,
        };
        let mut ids = Vec::from_iter(ids);
        ids.sort_unstable_by_key(|(_, place)| *place);
        let entry = |(id, _): (String, usize)| {
            let telling =
                census.members.iter().filter(|(label, members)| *label != folder && members.contains_key(&id));
            let on: Vec<String> = telling.map(|(label, _)| label.clone()).chain([folder.into()]).collect();
            self.labels.lists(folder, &on).then(|| self.labels.entry(&id, &on))
        };
        let (entries, cursor) = (ids.into_iter().filter_map(entry).collect(), self.cursor(&census.until));
        self.round.census = Some(census);
        Ok(Changes { epoch: EPOCH.into(), cursor, entries, removed: Removed::AllUnlisted })
    }

    async fn census(&mut self) -> Result<Census> {
        let profile: HistoryPage = self.api.get(&["profile"], &[])?.json().await??;
        self.load_labels().await?;
        let telling: Vec<String> = self.labels.telling().cloned().collect();
        let lists = try_join_all(telling.iter().map(|label| self.ids(Some(label)))).await?;
        Ok(Census { until: profile.history_id, members: telling.into_iter().zip(lists).collect() })
    }

    /// The emails with a label, or all, numbered from the newest.
    async fn ids(&self, label: Option<&str>) -> Result<HashMap<String, usize>> {
        let (mut ids, mut token) = (HashMap::new(), None::<String>);
        for _ in 0..MAX_PAGES {
            let mut query = vec![("maxResults", "500"), ("includeSpamTrash", "true")];
            query.extend(label.map(|label| ("labelIds", label)));
            query.extend(token.as_deref().map(|token| ("pageToken", token)));
            let page: IdPage = self.api.get(&["messages"], &query)?.json().await??;
            if page.messages.is_none() && page.next_page_token.is_none() && page.result_size_estimate.is_none() {
                return Err(Error::provider("Google's reply was no list of mail."));
            }
            for message in page.messages.into_iter().flatten() {
                let place = ids.len();
                ids.entry(message.id).or_insert(place);
            }
            token = page.next_page_token;
            if token.is_none() {
                return Ok(ids);
            }
        }
        Err(endless_listing())
    }
}

//! Writes the marker by which other installations tell that a program, not the owner, changed an email's label.

use std::collections::BTreeMap;

use mailtag_model::{Catalog, Category, Code, LabelledBy, Named, Result};
use mailtag_provider::{MARKER_PREFIX, Provider};
use mailtag_store::{KnownEmail, Location, StoredFolder};

use super::context::Context;
use super::list_changes::at;
use super::marks::{has_label, marker};

/// A Maildir folder has 26 keywords in all. With more categories than this, markers could crowd out labels.
const MOST_CATEGORIES_ON_DISK: usize = 11;

/// The folder's id, the marker to add and those to remove.
type Change = (i64, Option<String>, Vec<String>);

/// The changes to markers that go with a batch of labels or moves.
#[derive(Default)]
pub struct Markers<'a>(BTreeMap<Change, (&'a StoredFolder, Vec<String>)>);

impl<'a> Markers<'a> {
    /// `replaces` tells whether the email shows another category now. A first label needs no marker, since nobody
    /// takes it for a correction.
    pub fn plan(
        &mut self,
        catalog: &Catalog,
        email: &KnownEmail,
        (folder, location): (&'a StoredFolder, &Location),
        replaces: bool,
    ) {
        let own = email.category.and_then(|id| Category::by_id(&catalog.categories, id)).map(marker);
        let wanted = own.filter(|own| match email.labelled_by {
            LabelledBy::Owner => false,
            LabelledBy::Agent | LabelledBy::Rule => true,
            LabelledBy::Sorter | LabelledBy::Mailbox => replaces || has_label(location, own),
        });
        let is_stale = |label: &&String| {
            label.get(..MARKER_PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(MARKER_PREFIX))
                && !wanted.as_ref().is_some_and(|wanted| wanted.eq_ignore_ascii_case(label))
        };
        let remove: Vec<String> = location.labels.iter().filter(is_stale).cloned().collect();
        let add = wanted.filter(|wanted| !has_label(location, wanted));
        if add.is_some() || !remove.is_empty() {
            self.0
                .entry((folder.id.number(), add, remove))
                .or_insert((folder, Vec::new()))
                .1
                .push(location.key.clone());
        }
    }

    /// Call it before the labels are changed. A server that keeps no keywords gets no markers.
    pub async fn write(self, context: &Context, provider: &mut dyn Provider, catalog: &Catalog) -> Result<()> {
        let has_room = !context.mailbox.source.is_on_disk() || catalog.categories.len() <= MOST_CATEGORIES_ON_DISK;
        for ((_, add, remove), (folder, keys)) in self.0 {
            match provider.relabel(at(folder), &keys, add.as_deref().filter(|_| has_room), &remove).await {
                Err(error) if error.code == Code::NotAllowed => {}
                other => other?,
            }
        }
        Ok(())
    }
}

//! Outlook's folder tree. Roles come from well-known names, which are the same in every language.

use std::collections::HashMap;

use futures_util::future::try_join_all;
use mailtag_model::{Error, FolderRole, Result};
use serde::Deserialize;
use serde_json::json;

use super::{Graph, Page};
use crate::Folder;
use crate::names::{Listed, not_allowed, safe_levels, with_roles};
use crate::service::{MAX_PAGES, endless_listing, unless_missing};

const ROOT: &str = "msgfolderroot";
const MAX_DEPTH: usize = 64;

/// Those without a role hold no mail of the owner's, and are left out with all below them.
const WELL_KNOWN: [(&str, Option<FolderRole>); 9] = [
    ("inbox", Some(FolderRole::Inbox)),
    ("archive", Some(FolderRole::Archive)),
    ("sentitems", Some(FolderRole::Sent)),
    ("drafts", Some(FolderRole::Drafts)),
    ("junkemail", Some(FolderRole::Junk)),
    ("deleteditems", Some(FolderRole::Trash)),
    ("outbox", None),
    ("syncissues", None),
    ("conversationhistory", None),
];

/// By folder id.
pub type Roles = HashMap<String, Option<FolderRole>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MailFolder {
    id: String,
    display_name: Option<String>,
    child_folder_count: Option<u32>,
    #[serde(rename = "@odata.type")]
    kind: Option<String>,
}

impl Graph {
    pub(super) async fn list_folders(&mut self) -> Result<Vec<Folder>> {
        let (mut found, mut parents) = (Vec::new(), vec![(ROOT.to_owned(), Vec::new())]);
        while let Some((parent, above)) = parents.pop() {
            for folder in self.children(&parent).await? {
                let levels = [above.clone(), vec![folder.display_name.unwrap_or_default()]].concat();
                if levels.len() > MAX_DEPTH {
                    return Err(Error::provider(format!("The folders are nested more than {MAX_DEPTH} deep.")));
                }
                if folder.child_folder_count != Some(0) {
                    parents.push((folder.id.clone(), levels.clone()));
                }
                found.push((folder.id, levels));
            }
        }
        // Outlook makes some of its own folders only when they are first used.
        if found.iter().any(|(id, _)| !self.roles.contains_key(id)) || found.is_empty() {
            let mut roles: Roles = found.iter().map(|(id, _)| (id.clone(), Some(FolderRole::Other))).collect();
            roles.extend(self.well_known().await?);
            self.roles = roles;
        }
        let role = |id: &String| self.roles.get(id).copied().flatten();
        let left_out: Vec<_> = found.iter().filter(|(id, _)| role(id).is_none()).map(|(_, levels)| levels).collect();
        let kept = found.iter().filter(|(_, levels)| !left_out.iter().any(|above| levels.starts_with(above)));
        let listed = kept.map(|(id, levels)| Listed {
            key: Some(id.clone()),
            levels: levels.clone(),
            role: role(id).filter(|role| *role != FolderRole::Other),
        });
        let folders = with_roles(listed.collect());
        if folders.first().is_none_or(|first| first.role != FolderRole::Inbox) {
            return Err(Error::provider("Microsoft listed no inbox."));
        }
        Ok(folders)
    }

    async fn well_known(&self) -> Result<Roles> {
        let id = async |name| -> Result<Option<MailFolder>> {
            unless_missing(self.api.get(&["mailFolders", name], &[("$select", "id")])?.json().await?)
        };
        let folders = try_join_all(WELL_KNOWN.map(|(name, _)| id(name))).await?;
        Ok(folders.into_iter().zip(WELL_KNOWN).filter_map(|(folder, (_, role))| Some((folder?.id, role))).collect())
    }

    /// Without search folders, which show mail that lies elsewhere.
    async fn children(&self, parent: &str) -> Result<Vec<MailFolder>> {
        let query = [("$select", "id,displayName,childFolderCount"), ("$top", "250")];
        let (mut request, mut all) = (self.api.get(&["mailFolders", parent, "childFolders"], &query)?, Vec::new());
        for _ in 0..MAX_PAGES {
            let page: Page<MailFolder> = request.json().await??;
            let is_search =
                |folder: &MailFolder| folder.kind.as_ref().is_some_and(|kind| kind.ends_with("SearchFolder"));
            all.extend(page.value.into_iter().filter(|folder| !is_search(folder)));
            let Some(next) = page.next else { return Ok(all) };
            request = self.api.follow(&next)?;
        }
        Err(endless_listing())
    }

    pub(super) async fn make_folder(&mut self, levels: &[&str]) -> Result<Folder> {
        let mut id = ROOT.to_owned();
        for level in safe_levels(levels, &[])? {
            id = match self.child_named(&id, &level).await? {
                Some(child) => child,
                None => {
                    let make = self.api.post(&["mailFolders", &id, "childFolders"], json!({ "displayName": level }))?;
                    match make.json::<MailFolder>().await? {
                        Ok(made) => made.id,
                        Err(refusal) => self.child_named(&id, &level).await?.ok_or(refusal)?,
                    }
                }
            };
        }
        let folder = self.list_folders().await?.into_iter().find(|folder| folder.key == id);
        folder.ok_or_else(|| not_allowed("Outlook keeps that name for itself."))
    }

    async fn child_named(&self, parent: &str, name: &str) -> Result<Option<String>> {
        let is_it =
            |child: &MailFolder| child.display_name.as_deref().map(str::to_lowercase) == Some(name.to_lowercase());
        Ok(self.children(parent).await?.into_iter().find(is_it).map(|child| child.id))
    }
}

//! The owner's own folders and labels, offered as categories.

use std::collections::BTreeMap;

use async_trait::async_trait;
use mailtag_model::{Category, FolderRole, Named, Result, checked_name, first_chars};
use serde::{Deserialize, Serialize};

use super::categories::{CategoryDetails, CreateCategory, SavedCategory, UpdateCategory};
use super::{Command, Owner};

/// Fewer emails teach too little.
const FEWEST_EMAILS: u64 = 5;
const MOST_OFFERS: usize = 30;
const NAME_CHARS: usize = 64;

/// A folder that the sorter could learn from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FolderOffer {
    /// With `/` between levels.
    pub folder: String,
    /// The category that it would teach, which is made if there is none of that name.
    pub category: String,
    /// Those that the owner hasn't labelled yet.
    pub emails: u64,
}

/// Lists the folders that the owner files mail in, the fullest first.
#[derive(Serialize, Deserialize)]
pub struct ListFolderOffers;

#[async_trait]
impl Command for ListFolderOffers {
    type Output = Vec<FolderOffer>;

    async fn run(self, owner: &Owner) -> Result<Vec<FolderOffer>> {
        let (mut all, untaught) = (BTreeMap::<String, (u64, u64)>::new(), owner.store.untaught_by_folder().await?);
        for folder in owner.shown_folders().await? {
            if let Some((emails, total)) = untaught.get(&folder.id)
                && folder.role == FolderRole::Other
                && folder.category.is_none()
            {
                let counts = all.entry(folder.name).or_default();
                *counts = (counts.0 + emails, counts.1 + total);
            }
        }
        let offer = |(folder, (emails, total)): (String, (u64, u64))| {
            let category = checked_name(Category::KIND, first_chars(folder.rsplit('/').next()?, NAME_CHARS)).ok()?;
            (emails >= FEWEST_EMAILS && emails * 2 > total).then_some(FolderOffer { folder, category, emails })
        };
        let mut offers: Vec<FolderOffer> = all.into_iter().filter_map(offer).collect();
        offers.sort_by_key(|offer| std::cmp::Reverse(offer.emails));
        offers.truncate(MOST_OFFERS);
        Ok(offers)
    }
}

/// Teaches a category from a folder, and makes the category if need be.
#[derive(Serialize, Deserialize)]
pub struct LearnFolder {
    /// The folder's whole name.
    pub folder: String,
    /// The category's name.
    pub category: String,
}

#[async_trait]
impl Command for LearnFolder {
    type Output = SavedCategory;

    async fn run(self, owner: &Owner) -> Result<SavedCategory> {
        let (name, details) = (self.category, CategoryDetails { learn_from: vec![self.folder], ..Default::default() });
        match Category::find(&owner.catalog().await?.categories, &name) {
            Ok(_) => UpdateCategory { name, new_name: None, details, no_webhook: false }.run(owner).await,
            Err(_) => CreateCategory { name, details }.run(owner).await,
        }
    }
}

//! The signs by which a mailbox shows a category, and telling the owner's changes to them from MailTag's own.

use mailtag_model::{Actor, Catalog, Category, CategoryId, LabelWith, Result};
use mailtag_provider::LABEL_PREFIX;
use mailtag_store::{KnownEmail, Location, StoredFolder, Tx};

use super::folders::name_in_ours;

pub fn keyword(category: &Category) -> String {
    format!("{LABEL_PREFIX}{}", category.label)
}

/// Servers may change a keyword's letter case.
pub fn keyword_mark(keyword: &str) -> String {
    keyword.to_ascii_lowercase()
}

pub fn folder_mark(category: CategoryId) -> String {
    format!("folder:{category}")
}

/// The categories that `location` shows, each with its mark.
pub fn shown_at<'a>(
    location: &Location,
    folder: &StoredFolder,
    label_with: LabelWith,
    catalog: &'a Catalog,
) -> Vec<(String, &'a Category)> {
    let categories = catalog.categories.iter();
    match label_with {
        _ if !location.is_live() => Vec::new(),
        LabelWith::Keywords if !location.labels.is_empty() => categories
            .map(|category| (keyword_mark(&keyword(category)), category))
            .filter(|(mark, _)| location.labels.iter().any(|label| label.eq_ignore_ascii_case(mark)))
            .collect(),
        LabelWith::Folders => categories
            .filter(|category| folder.category == Some(category.id) && name_in_ours(folder).is_some())
            .map(|category| (folder_mark(category.id), category))
            .collect(),
        LabelWith::Keywords | LabelWith::None => Vec::new(),
    }
}

pub fn with_mark(marks: &[String], mark: String) -> Vec<String> {
    let mut marks = marks.to_vec();
    if !marks.contains(&mark) {
        marks.push(mark);
    }
    marks
}

/// Takes a mark that is not among `expected` as the owner's correction. Returns whether there was one.
pub async fn take_correction(
    tx: &Tx,
    email: &KnownEmail,
    shown: &[(String, &Category)],
    expected: &[String],
) -> Result<bool> {
    let is_correction =
        |(mark, category): &&(String, &Category)| !expected.contains(mark) && email.category != Some(category.id);
    let Some((mark, category)) = shown.iter().find(is_correction) else { return Ok(false) };
    tx.set_marks(vec![(email.id, with_mark(&email.marks, mark.clone()))]).await?;
    tx.relabel(&[email.id], category, Actor::OwnerInMailProgram).await?;
    Ok(true)
}

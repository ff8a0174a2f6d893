//! Categories, with the rules for their names, descriptions and mailbox labels.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::name::named;
use super::{CategoryId, Error, Mark, Marks, Named, Result, one_line};

const MAX_CATEGORIES: usize = 100;
const MAX_DESCRIPTION_CHARS: usize = 500;
const MAX_LABEL_CHARS: usize = 36;

/// A kind of mail. An email is in at most one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Category {
    /// What emails, views and grants know it by, whatever it is renamed to.
    pub id: CategoryId,
    /// Unique among the owner's categories, whatever the letter case.
    pub name: String,
    /// What belongs in it, which the sorter reads.
    pub description: String,
    /// The name in the few characters that a mail keyword allows. No other category has it.
    pub label: String,
    /// The default category that it began as.
    pub starter: Option<String>,
    /// Set while its wording is an agent's.
    pub agent_edit: Option<AgentEdit>,
    /// Where its new mail is announced.
    pub webhook: Option<Webhook>,
    /// Whether its mail is marked `manual`.
    pub is_private: bool,
}

named!(Category, "category");

/// The note that an agent worded a category. Such wording sorts only later mail, so that it can't be used to probe what
/// earlier mail says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AgentEdit {
    /// When the agent last changed it.
    pub at: Timestamp,
    /// The owner's name and description, which go on sorting earlier mail. `None` if an agent made the category.
    pub before: Option<(String, String)>,
}

/// A URL that is told of each new email in a category.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Webhook {
    /// The URL and the signing secret, encrypted: such URLs are often secrets themselves.
    pub sealed: String,
    /// The URL's host, for showing where it goes.
    pub host: String,
    /// When it was set. Mail that arrived earlier is not announced.
    pub since: Timestamp,
}

impl Category {
    /// A category to add to `others`, if there is room and the name is free.
    pub fn new(others: &[Self], name: &str, description: &str) -> Result<Self> {
        if others.len() >= MAX_CATEGORIES {
            return Err(Error::invalid(format!("There are already {MAX_CATEGORIES} categories, the most allowed.")));
        }
        let mut category = Self {
            id: CategoryId::random(),
            name: String::new(),
            description: String::new(),
            label: String::new(),
            starter: None,
            agent_edit: None,
            webhook: None,
            is_private: false,
        };
        category.reword(others, Some(name), Some(description))?;
        Ok(category)
    }

    /// Sets whichever of the name and description is given. A new name brings a label that none of `all` has.
    pub fn reword(&mut self, all: &[Self], name: Option<&str>, description: Option<&str>) -> Result<()> {
        if let Some(description) = description.map(one_line) {
            if description.chars().count() > MAX_DESCRIPTION_CHARS {
                return Err(Error::invalid(format!(
                    "The description is longer than {MAX_DESCRIPTION_CHARS} characters."
                )));
            }
            self.description = description;
        }
        if let Some(name) = name {
            self.name = Self::free_name(all, self.id, name)?;
            self.label = self.free_label(all);
        }
        Ok(())
    }

    /// The mark that a grant on this category allows by itself, since such mail is what the category is for.
    pub fn implied_marks(&self) -> Marks {
        match self.starter.as_deref() {
            Some("Finance") => Mark::Money.into(),
            Some("Security") => Mark::Access.into(),
            _ => Marks::NONE,
        }
    }

    fn free_label(&self, all: &[Self]) -> String {
        let unaccented: String =
            self.name.nfkd().filter(|c| !unicode_normalization::char::is_combining_mark(*c)).collect();
        let words: Vec<&str> =
            unaccented.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let mut stem = if words.is_empty() { "Category".to_owned() } else { words.join("-") };
        stem.truncate(MAX_LABEL_CHARS);
        let taken =
            |label: &str| all.iter().any(|other| other.id != self.id && other.label.eq_ignore_ascii_case(label));
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        std::iter::once(stem.clone()).chain(numbered).find(|label| !taken(label)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_plain_and_distinct() {
        let mut all = Vec::new();
        for name in ["R&D \"Büro\" / 2027.x", "r d buro 2027 x", "旅行", "仕事"] {
            all.push(Category::new(&all, name, "").unwrap());
        }
        let labels: Vec<&str> = all.iter().map(|category| category.label.as_str()).collect();
        assert_eq!(labels, ["R-D-Buro-2027-x", "r-d-buro-2027-x-2", "Category", "Category-2"]);
    }
}

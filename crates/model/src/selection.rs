//! A choice between all things of a kind and a list of them.

use serde::{Deserialize, Serialize};

/// Everything, or only what is listed. An empty list selects nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selection<T> {
    /// Everything, including what is added later.
    #[default]
    All,
    /// Just these.
    Only(Vec<T>),
}

impl<T: PartialEq> Selection<T> {
    /// Whether `item` is selected, by name or as one of all.
    pub fn contains(&self, item: &T) -> bool {
        self.listed().is_none_or(|items| items.contains(item))
    }

    /// Whether `item` is selected by name, not merely as one of all.
    pub(crate) fn names(&self, item: &T) -> bool {
        self.listed().is_some_and(|items| items.contains(item))
    }

    /// Whether everything that `other` lists is selected here.
    pub(crate) fn covers_names_in(&self, other: &Self) -> bool {
        other.listed().unwrap_or_default().iter().all(|item| self.contains(item))
    }

    /// The list, or `None` for all.
    pub fn listed(&self) -> Option<&[T]> {
        match self {
            Self::All => None,
            Self::Only(items) => Some(items),
        }
    }

    /// Whether there is no list, as against a list that happens to name everything.
    pub fn is_all(&self) -> bool {
        matches!(self, Self::All)
    }
}

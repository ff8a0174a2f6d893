//! Private marks, which withhold an email from agents whatever its category.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way in which an email is private. Each number is that mark's stored bit, so it must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// Doctors, pharmacies, labs, claims, therapy and support groups.
    Health = 0,
    /// Lawyers, courts, police and immigration.
    Legal = 1,
    /// Dating, sexuality, faith, party or union.
    Intimate = 2,
    /// Pay, balances, debts, tax, transfers and investments.
    Money = 3,
    /// One-time codes, sign-in links, resets and new passwords.
    Access = 4,
    /// Whatever the owner marks.
    Manual = 5,
}

impl Mark {
    /// Every mark, in the order of its bit.
    pub const ALL: [Self; 6] = [Self::Health, Self::Legal, Self::Intimate, Self::Money, Self::Access, Self::Manual];

    /// Its spelling in commands, forms and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Health => "health",
            Self::Legal => "legal",
            Self::Intimate => "intimate",
            Self::Money => "money",
            Self::Access => "access",
            Self::Manual => "manual",
        }
    }

    /// Its heading on a page.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Health => "Health",
            Self::Legal => "Legal",
            Self::Intimate => "Intimate",
            Self::Money => "Money",
            Self::Access => "Account access",
            Self::Manual => "Marked by you",
        }
    }

    /// One sentence that tells the owner which mail has it.
    pub const fn explanation(self) -> &'static str {
        match self {
            Self::Health => "Mail about care: doctors, pharmacies, labs, claims, therapy and support groups.",
            Self::Legal => "Mail from or about lawyers, courts, the police and immigration.",
            Self::Intimate => "Mail about dating, sexuality, faith, a party or a union.",
            Self::Money => "Mail about pay, balances, debts, tax, transfers and investments, but not a shop's receipt.",
            Self::Access => "Mail with one-time codes, sign-in links, resets and new passwords.",
            Self::Manual => "Mail that you marked private, by itself or by its sender or category.",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of marks. In JSON it is a list of their names.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Mark>", into = "Vec<Mark>")]
pub struct Marks(u8);

impl Marks {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Every mark, [`Mark::Manual`] included.
    pub const ALL: Self = Self((1 << Mark::ALL.len()) - 1);

    /// The stored form, from 0 to 63.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Reads the stored form, without the bits that are no mark's.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// Whether it holds no mark.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `mark` is one of these.
    pub const fn contains(self, mark: Mark) -> bool {
        Self::NONE.with(mark).is_subset(self)
    }

    /// Whether `other` holds every one of these.
    pub const fn is_subset(self, other: Self) -> bool {
        self.difference(other).is_empty()
    }

    /// These and `mark`.
    pub const fn with(self, mark: Mark) -> Self {
        Self(self.0 | 1 << mark as u8)
    }

    /// These, less `mark`.
    pub const fn without(self, mark: Mark) -> Self {
        self.difference(Self::NONE.with(mark))
    }

    /// The marks in either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The marks in both sets.
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// These, less those of `other`.
    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Its marks, in the order of [`Mark::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Mark> {
        Mark::ALL.into_iter().filter(move |mark| self.contains(*mark))
    }
}

impl From<Mark> for Marks {
    fn from(mark: Mark) -> Self {
        Self::NONE.with(mark)
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        marks.into_iter().fold(Self::NONE, Self::with)
    }
}

impl From<Vec<Mark>> for Marks {
    fn from(marks: Vec<Mark>) -> Self {
        Self::from_iter(marks)
    }
}

impl From<Marks> for Vec<Mark> {
    fn from(marks: Marks) -> Self {
        marks.iter().collect()
    }
}

impl fmt::Debug for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

//! Names and words as people type them.

use clap::ValueEnum;
use unicode_normalization::UnicodeNormalization;

use super::{Code, Error, Id, Result, Selection, one_line};

const MAX_NAME_CHARS: usize = 64;

/// The form in which two texts are compared: letter case, spacing and Unicode spelling make no difference.
pub fn fold(text: &str) -> String {
    let line = one_line(text);
    if line.is_ascii() { line.to_ascii_lowercase() } else { line.nfkc().flat_map(char::to_lowercase).collect() }
}

/// `typed` as the name of a `kind` of thing, without stray spaces.
pub fn checked_name(kind: &str, typed: &str) -> Result<String> {
    if typed.trim().contains(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')) {
        return Err(Error::invalid(format!("The {kind}'s name has a line break or control character."))
            .remedy("Use a name that fits on one line."));
    }
    let name: String = one_line(typed).nfc().collect();
    match name.chars().count() {
        0 => Err(Error::invalid(format!("The {kind}'s name is empty."))),
        1..=MAX_NAME_CHARS => Ok(name),
        _ => Err(Error::invalid(format!("The {kind}'s name is longer than {MAX_NAME_CHARS} characters."))),
    }
}

/// The value of `T` that `typed` spells.
pub fn choice<T: ValueEnum>(what: &str, typed: &str) -> Result<T> {
    T::from_str(typed.trim(), true).map_err(|_| {
        let words: Vec<String> = T::value_variants().iter().map(word).collect();
        Error::invalid(format!("{what} must be one of: {}.", words.join(", ")))
    })
}

/// How `value` is typed.
pub fn word<T: ValueEnum>(value: &T) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// A domain in lower-case ASCII, from `Example.org`, `@example.org` or `bücher.example`.
pub fn domain_as_typed(typed: &str) -> Result<String> {
    let bare = typed.trim().trim_start_matches(['@', '*', '.']).trim_end_matches('.');
    idna::domain_to_ascii(bare)
        .ok()
        .filter(|domain| (1..=253).contains(&domain.len()))
        .filter(|domain| domain.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte)))
        .ok_or_else(|| Error::invalid("A sender domain must look like example.org, with no user name or path."))
}

/// Something that its owner names, uniquely whatever the letter case.
pub trait Named: Sized {
    /// What errors call it, such as "category".
    const KIND: &'static str;

    /// Its identity, which outlives a rename.
    fn id(&self) -> Id<Self>;

    /// Its name as the owner spelled it.
    fn name(&self) -> &str;

    /// The one called `name`. The error repeats nothing that was asked for, so a hidden name and an unknown one get the
    /// same bytes.
    fn find<'a>(among: &'a [Self], name: &str) -> Result<&'a Self> {
        let wanted = fold(name);
        among.iter().find(|item| fold(item.name()) == wanted).ok_or_else(|| {
            let names: Vec<&str> = among.iter().map(Self::name).collect();
            let error = Error::not_found(format!("There is no {} of that name.", Self::KIND));
            if names.is_empty() { error } else { error.remedy(format!("Use one of: {}.", names.join(", "))) }
        })
    }

    /// The one with that id, unless it was removed.
    fn by_id(among: &[Self], id: Id<Self>) -> Option<&Self> {
        among.iter().find(|item| item.id() == id)
    }

    /// The ids of `names`, each once. An unknown name is an error.
    fn select(among: &[Self], names: &[String]) -> Result<Vec<Id<Self>>> {
        let mut ids = Vec::new();
        for name in names {
            let id = Self::find(among, name)?.id();
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        Ok(ids)
    }

    /// The names of the listed ones that still exist, or `None` for all.
    fn names(among: &[Self], selection: &Selection<Id<Self>>) -> Option<Vec<String>> {
        let ids = selection.listed()?;
        Some(ids.iter().filter_map(|id| Self::by_id(among, *id)).map(|item| item.name().to_owned()).collect())
    }

    /// `typed` as a name for `id` that no other one has.
    fn free_name(among: &[Self], id: Id<Self>, typed: &str) -> Result<String> {
        let name = checked_name(Self::KIND, typed)?;
        match Self::find(among, &name) {
            Ok(other) if other.id() != id => {
                Err(Error::new(Code::NameTaken, format!("The {} \"{}\" already exists.", Self::KIND, other.name()))
                    .remedy("Choose another name, or change the existing one."))
            }
            _ => Ok(name),
        }
    }
}

/// Implements [`Named`] for a type with `id` and `name` fields.
macro_rules! named {
    ($type:ty, $kind:literal) => {
        impl super::Named for $type {
            const KIND: &'static str = $kind;

            fn id(&self) -> super::Id<Self> {
                self.id
            }

            fn name(&self) -> &str {
                &self.name
            }
        }
    };
}
pub(super) use named;

//! Sets of fields: those that a grant reveals, and those that the owner asks to reveal or hide.

use std::fmt;

use super::control::Control;
use super::field::Field;

/// The fields that a grant reveals. With a step of a scale, it always has the steps below.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FieldSet(u64);

impl FieldSet {
    /// The set that reveals nothing.
    pub const NONE: Self = Self(0);

    /// What a new grant reveals unless the owner says otherwise.
    pub(super) fn defaults() -> Self {
        Field::all().filter(|field| field.info().is_default).collect()
    }

    /// Whether `field` is revealed.
    pub fn contains(self, field: Field) -> bool {
        Self::NONE.with(field).is_subset(self)
    }

    /// Whether it has any kind of fact that can lie ahead.
    pub fn has_upcoming(self) -> bool {
        [Field::Amounts, Field::Dates, Field::Parcels].into_iter().any(|field| self.contains(field))
    }

    /// Whether `other` reveals all that this does.
    pub fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// The revealed fields, in the order of declaration.
    pub fn iter(self) -> impl Iterator<Item = Field> {
        Field::all().filter(move |field| self.contains(*field))
    }

    /// The names for a summary, in which a scale's highest step stands for those below.
    pub fn names(self) -> Vec<&'static str> {
        let chosen = Control::all().iter().flat_map(|control| control.chosen(self)).filter_map(|choice| choice.field);
        chosen.map(|field| field.info().name).collect()
    }

    pub(super) fn with(self, field: Field) -> Self {
        Self(self.0 | 1 << field as u32)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Field> for FieldSet {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        let fields: Vec<Field> = fields.into_iter().collect();
        let choices = Control::all().iter().flat_map(|control| &control.choices);
        let named = choices.filter(|choice| choice.field.is_some_and(|field| fields.contains(&field)));
        named.fold(Self::NONE, |all, choice| all.union(choice.reveals))
    }
}

impl fmt::Debug for FieldSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// What the owner said about fields. A field that they didn't mention stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldSpec {
    mentioned: FieldSet,
    revealed: FieldSet,
}

impl Default for FieldSpec {
    fn default() -> Self {
        Self { mentioned: FieldSet::NONE, revealed: FieldSet::NONE }
    }
}

impl FieldSpec {
    /// The same as giving the flag of each of `fields`.
    pub fn revealing(fields: &[Field]) -> Self {
        let revealed: FieldSet = fields.iter().copied().collect();
        let named =
            Control::all().iter().filter(|control| fields.iter().any(|field| control.fields().contains(*field)));
        Self { mentioned: named.fold(FieldSet::NONE, |all, control| all.union(control.fields())), revealed }
    }

    /// Whether the owner asked for `field`, or against it. `None` if they didn't mention it.
    pub(super) fn asks_for(self, field: Field) -> Option<bool> {
        self.mentioned.contains(field).then(|| self.revealed.contains(field))
    }

    /// This, with the default for each field that it doesn't mention.
    pub(super) fn or_defaults(self) -> Self {
        Self { mentioned: Field::all().collect(), revealed: self.over(FieldSet::defaults()) }
    }

    /// The fields of a grant that had `present`.
    pub(super) fn over(self, present: FieldSet) -> FieldSet {
        present.without(self.mentioned).union(self.revealed)
    }

    /// Notes that of the fields of `control`, just `revealed` are wanted.
    pub(super) fn set(&mut self, control: &Control, revealed: FieldSet) {
        self.mentioned = self.mentioned.union(control.fields());
        self.revealed = self.revealed.without(control.fields()).union(revealed);
    }

    /// The revealed fields, if the owner mentioned those of `control`.
    pub(super) fn get(self, control: &Control) -> Option<FieldSet> {
        control.fields().is_subset(self.mentioned).then_some(self.revealed)
    }
}

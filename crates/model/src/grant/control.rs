//! How fields are spelled on the command line, in forms and in JSON.
//!
//! Only this file knows the kinds of flag. Everything else iterates over [`Control::all`].

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, IgnoredAny};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::field::{Field, FieldInfo, Flag, List, Scale};
use super::field_set::{FieldSet, FieldSpec};
use crate::{Error, Result};

/// What a ticked box sends.
const TICKED: &str = "on";

static CONTROLS: LazyLock<Vec<Control>> = LazyLock::new(|| {
    let mut controls: Vec<Control> = Vec::new();
    for field in Field::all() {
        let FieldInfo { flag, label, explanation, .. } = field.info();
        let (control, word) = match flag {
            Flag::Switch { name, show, hide } => (Control::switch(name, show, hide), TICKED),
            Flag::Step { scale, word } => (Control::scale(scale), word),
            Flag::Member { list, word } => (Control::list(list), word),
        };
        let position = controls.iter().position(|other| other.flag == control.flag).unwrap_or_else(|| {
            controls.push(control);
            controls.len() - 1
        });
        let below = if matches!(flag, Flag::Step { .. }) { controls[position].fields() } else { FieldSet::NONE };
        let reveals = below.with(field);
        controls[position].choices.push(Choice { word, label, explanation, field: Some(field), reveals });
    }
    controls
});

/// One flag of a grant, which is also one key in its JSON and one input or group of inputs in its form.
pub struct Control {
    /// The flag's name, without its dashes.
    pub flag: &'static str,
    /// Its name in JSON and in forms.
    pub key: String,
    /// What a form offers, from the least revealing.
    pub choices: Vec<Choice>,
    kind: Kind,
}

enum Kind {
    Switch { no_flag: String, no_key: String, show: &'static str, hide: &'static str },
    Scale { scale: Scale, value_name: String },
    List { help: &'static str },
}

/// A box or radio button of a [`Control`].
pub struct Choice {
    /// The value that the form sends for it.
    pub word: &'static str,
    /// The text beside it.
    pub label: &'static str,
    /// The small print under it, which may be empty.
    pub explanation: &'static str,
    pub(super) field: Option<Field>,
    pub(super) reveals: FieldSet,
}

impl Control {
    /// The controls that between them set every field.
    pub fn all() -> &'static [Self] {
        &CONTROLS
    }

    fn switch(flag: &'static str, show: &'static str, hide: &'static str) -> Self {
        let key = flag.replace('-', "_");
        let kind = Kind::Switch { no_flag: format!("no-{flag}"), no_key: format!("no_{key}"), show, hide };
        Self { flag, key, choices: Vec::new(), kind }
    }

    fn scale(scale: Scale) -> Self {
        let (key, (word, label)) = (scale.name.replace('-', "_"), scale.nothing);
        let nothing = Choice { word, label, explanation: "", field: None, reveals: FieldSet::NONE };
        let kind = Kind::Scale { scale, value_name: key.to_uppercase() };
        Self { flag: scale.name, key, choices: vec![nothing], kind }
    }

    fn list(List { name, help }: List) -> Self {
        Self { flag: name, key: name.replace('-', "_"), choices: Vec::new(), kind: Kind::List { help } }
    }

    /// The title of its radio buttons, or `None` if its choices are boxes.
    pub fn radio_group(&self) -> Option<&'static str> {
        match &self.kind {
            Kind::Switch { .. } | Kind::List { .. } => None,
            Kind::Scale { scale, .. } => Some(scale.title),
        }
    }

    /// The choices that are ticked for a grant with `fields`. Only a list can have several.
    pub fn chosen(&self, fields: FieldSet) -> Vec<&Choice> {
        let met = self.choices.iter().filter(|choice| choice.reveals.is_subset(fields));
        if matches!(self.kind, Kind::List { .. }) { met.collect() } else { met.rev().take(1).collect() }
    }

    fn chosen_words(&self, fields: FieldSet) -> Vec<&'static str> {
        self.chosen(fields).iter().map(|choice| choice.word).collect()
    }

    pub(super) fn fields(&self) -> FieldSet {
        self.choices.iter().fold(FieldSet::NONE, |all, choice| all.union(choice.reveals))
    }

    fn words(&self) -> Vec<&'static str> {
        self.choices.iter().map(|choice| choice.word).collect()
    }

    fn parse(&self, typed: &str) -> Result<FieldSet> {
        let choice = self.choices.iter().find(|choice| choice.word.eq_ignore_ascii_case(typed.trim()));
        let unknown = || Error::invalid(format!("{} must be one of: {}.", self.key, self.words().join(", ")));
        choice.map(|choice| choice.reveals).ok_or_else(unknown)
    }

    fn parse_list(&self, typed: &[String]) -> Result<FieldSet> {
        typed.iter().try_fold(FieldSet::NONE, |all, word| match word.trim().to_lowercase().as_str() {
            "none" if typed.len() == 1 => Ok(FieldSet::NONE),
            "all" => Ok(self.fields()),
            word => Ok(all.union(self.parse(word).map_err(|error| error.remedy("Or give just all, or none."))?)),
        })
    }

    fn add_flags(&'static self, command: Command) -> Command {
        let flag = Arg::new(self.key.as_str()).long(self.flag);
        match &self.kind {
            Kind::Switch { no_flag, no_key, show, hide } => {
                let opposite = Arg::new(no_key.as_str()).long(no_flag.as_str()).conflicts_with(self.key.as_str());
                command.args([flag.help(*show), opposite.help(*hide)].map(|flag| flag.action(ArgAction::SetTrue)))
            }
            Kind::Scale { scale, value_name } => {
                let words = PossibleValuesParser::new(self.words());
                command.arg(flag.help(scale.help).value_name(value_name.as_str()).value_parser(words).ignore_case(true))
            }
            Kind::List { help } => {
                let words = PossibleValuesParser::new([self.words(), vec!["all", "none"]].concat());
                let flag = flag.help(*help).value_name("KINDS").value_parser(words).hide_possible_values(true);
                command.arg(flag.ignore_case(true).value_delimiter(',').action(ArgAction::Append))
            }
        }
    }
}

/// Where a [`FieldSpec`] is read from, by key.
trait Input {
    fn is_on(&self, key: &str) -> Result<bool>;

    fn word(&self, key: &str) -> Result<Option<&str>>;

    fn words(&self, key: &str) -> Result<Option<Vec<String>>>;
}

impl Input for ArgMatches {
    fn is_on(&self, key: &str) -> Result<bool> {
        Ok(self.get_flag(key))
    }

    fn word(&self, key: &str) -> Result<Option<&str>> {
        Ok(self.get_one::<String>(key).map(String::as_str))
    }

    fn words(&self, key: &str) -> Result<Option<Vec<String>>> {
        Ok(self.get_many::<String>(key).map(|words| words.cloned().collect()))
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
enum JsonValue {
    Switch(bool),
    Word(String),
    Words(Vec<String>),
    Other(IgnoredAny),
}

type JsonObject = BTreeMap<String, Option<JsonValue>>;

impl Input for JsonObject {
    fn is_on(&self, key: &str) -> Result<bool> {
        match self.get(key) {
            None => Ok(false),
            Some(Some(JsonValue::Switch(is_on))) => Ok(*is_on),
            Some(_) => Err(Error::invalid(format!("{key} must be true or false."))),
        }
    }

    fn word(&self, key: &str) -> Result<Option<&str>> {
        match self.get(key) {
            None | Some(None) => Ok(None),
            Some(Some(JsonValue::Word(word))) => Ok(Some(word)),
            Some(_) => Err(Error::invalid(format!("{key} must be a string."))),
        }
    }

    fn words(&self, key: &str) -> Result<Option<Vec<String>>> {
        match self.get(key) {
            None | Some(None) => Ok(None),
            Some(Some(JsonValue::Words(words))) => Ok(Some(words.clone())),
            Some(_) => Err(Error::invalid(format!("{key} must be a list of strings."))),
        }
    }
}

impl FieldSpec {
    fn read(input: &dyn Input) -> Result<Self> {
        let mut spec = Self::default();
        for control in Control::all() {
            let revealed = match &control.kind {
                Kind::Switch { no_key, .. } if input.is_on(no_key)? => Some(FieldSet::NONE),
                Kind::Switch { .. } => input.is_on(&control.key)?.then(|| control.fields()),
                Kind::Scale { .. } => input.word(&control.key)?.map(|word| control.parse(word)).transpose()?,
                Kind::List { .. } => input.words(&control.key)?.map(|words| control.parse_list(&words)).transpose()?,
            };
            if let Some(revealed) = revealed {
                spec.set(control, revealed);
            }
        }
        Ok(spec)
    }

    /// Reads a posted form, whose values for a key `sent` gives. A box that is not ticked hides its field.
    pub fn from_form(sent: impl Fn(&str) -> Vec<String>) -> Result<Self> {
        let mut spec = Self::default();
        for control in Control::all() {
            let words = sent(&control.key);
            match (&control.kind, words.first()) {
                (Kind::Switch { .. }, _) if words.iter().any(|word| word == TICKED) => {
                    spec.set(control, control.fields())
                }
                (Kind::Switch { .. }, _) => spec.set(control, FieldSet::NONE),
                (Kind::Scale { .. }, Some(word)) if !word.trim().is_empty() => spec.set(control, control.parse(word)?),
                (Kind::Scale { .. }, _) => {}
                (Kind::List { .. }, _) => spec.set(control, control.parse_list(&words)?),
            }
        }
        Ok(spec)
    }
}

impl clap::Args for FieldSpec {
    fn augment_args(command: Command) -> Command {
        Control::all().iter().fold(command, |command, control| control.add_flags(command))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for FieldSpec {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Self::read(matches).map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let later = Self::from_arg_matches(matches)?;
        for control in Control::all() {
            if let Some(revealed) = later.get(control) {
                self.set(control, revealed.without(revealed.without(control.fields())));
            }
        }
        Ok(())
    }
}

/// A key for each flag, as the command line sends them to a server.
impl Serialize for FieldSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for control in Control::all() {
            let said = self.get(control).map(|revealed| control.chosen_words(revealed));
            match &control.kind {
                Kind::Switch { no_key, .. } => {
                    map.serialize_entry(&control.key, &matches!(said.as_deref(), Some([_])))?;
                    map.serialize_entry(no_key, &matches!(said.as_deref(), Some([])))?;
                }
                Kind::Scale { .. } => map.serialize_entry(&control.key, &said.unwrap_or_default().first())?,
                Kind::List { .. } => map.serialize_entry(&control.key, &said)?,
            }
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for FieldSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&JsonObject::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A key for each control, as grants are stored and shown.
impl Serialize for FieldSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for control in Control::all() {
            let chosen = control.chosen_words(*self);
            match &control.kind {
                Kind::Switch { .. } => map.serialize_entry(&control.key, &!chosen.is_empty())?,
                Kind::Scale { .. } => map.serialize_entry(&control.key, &chosen.first())?,
                Kind::List { .. } => map.serialize_entry(&control.key, &chosen)?,
            }
        }
        map.end()
    }
}

/// A field whose key is absent is hidden, so a grant never gains a field that is newer than it.
impl<'de> Deserialize<'de> for FieldSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(FieldSpec::deserialize(deserializer)?.over(Self::NONE))
    }
}

impl JsonSchema for FieldSet {
    fn schema_name() -> Cow<'static, str> {
        "FieldSet".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let property = |control: &'static Control| match &control.kind {
            Kind::Switch { .. } => (&control.key, json_schema!({"type": "boolean"})),
            Kind::Scale { .. } => (&control.key, json_schema!({"type": "string", "enum": control.words()})),
            Kind::List { .. } => {
                (&control.key, json_schema!({"type": "array", "items": {"type": "string", "enum": control.words()}}))
            }
        };
        let mut properties = Schema::default();
        for (key, schema) in Control::all().iter().map(property) {
            properties.insert(key.clone(), schema.into());
        }
        json_schema!({"type": "object", "properties": properties})
    }
}

//! What the tools that give pages share: their size, and the choice of fields.

use mailtag_model::{AgentEmail, Code, Error, Field, Grant, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

const DEFAULT_LIMIT: usize = 50;
pub const MAX_LIMIT: usize = 200;

pub fn page_size(limit: Option<i64>) -> Result<usize> {
    match limit {
        None => Ok(DEFAULT_LIMIT),
        Some(1..) => {
            Ok(limit.and_then(|limit| usize::try_from(limit).ok()).map_or(MAX_LIMIT, |limit| limit.min(MAX_LIMIT)))
        }
        Some(_) => Err(Error::invalid(format!("limit must be from 1 to {MAX_LIMIT}."))),
    }
}

/// An email's record, or the part of it that was asked for.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(with = "AgentEmail")]
pub enum Record {
    Whole(Box<AgentEmail>),
    Part(Map<String, Value>),
}

/// The keys that records are cut down to. Without any, they stay whole.
pub struct Keys(Vec<&'static str>);

impl Keys {
    /// Reads the argument `fields`.
    pub fn new(typed: Option<Vec<String>>, grant: &Grant) -> Result<Self> {
        let keys_of = |field: Field| field.info().keys;
        let mut allowed: Vec<&str> =
            AgentEmail::BASIC_KEYS.iter().chain(grant.fields.iter().flat_map(keys_of)).copied().collect();
        allowed.dedup();
        let key = |typed: &str| {
            let is_it = |key: &&'static str| key.eq_ignore_ascii_case(typed.trim());
            allowed.iter().copied().find(is_it).ok_or_else(|| {
                let error = match Field::all().flat_map(keys_of).any(is_it) {
                    true => Error::new(Code::NotAllowed, "fields names one that this agent may not read."),
                    false => Error::invalid("fields names one that no record has."),
                };
                error.remedy(format!("Use any of: {}.", allowed.join(", ")))
            })
        };
        typed.iter().flatten().flat_map(|names| names.split(',')).map(key).collect::<Result<_>>().map(Self)
    }

    pub fn cut(&self, email: AgentEmail) -> Record {
        match (!self.0.is_empty()).then(|| json!(email)) {
            Some(Value::Object(mut record)) => {
                record.retain(|key, _| self.0.contains(&key.as_str()));
                Record::Part(record)
            }
            _ => Record::Whole(Box::new(email)),
        }
    }
}

//! Collects schema.org items while HTML is read. Microdata is brought to the shape of JSON-LD.

use serde_json::{Map, Value};

use super::headers::utf8;

const MAX_ITEMS: usize = 32;
const MAX_TYPES: usize = 16;
const MAX_NESTING: usize = 16;
/// No name, code, price or time is longer.
const MAX_VALUE: usize = 200;

#[derive(Default)]
pub(super) struct Markup {
    items: Vec<Value>,
    /// What the attributes of the start tag have said so far.
    tag: Tag,
    open: Vec<Open>,
}

#[derive(Default)]
struct Tag {
    property: Option<String>,
    item_type: Option<String>,
    /// The `content` or `datetime` attribute, or a link to a schema.org value.
    value: Option<String>,
    is_json: bool,
}

/// An element that is an item, a property or a script.
struct Open {
    depth: usize,
    property: Option<String>,
    content: Content,
}

enum Content {
    Item(Map<String, Value>),
    Given(String),
    Text(String),
    Json(String),
}

impl Markup {
    pub fn attribute(&mut self, name: &[u8], value: &[u8]) {
        let short = || (value.len() <= MAX_VALUE).then(|| utf8(value.trim_ascii()).into_owned());
        match name {
            b"itemprop" => self.tag.property = short(),
            b"itemtype" => self.tag.item_type = short(),
            b"content" | b"datetime" => self.tag.value = short(),
            b"href" if !self.open.is_empty() => self.tag.value = short().filter(|link| link.contains("schema.org/")),
            b"type" => self.tag.is_json = value.trim_ascii().eq_ignore_ascii_case(b"application/ld+json"),
            _ => {}
        }
    }

    /// Ends a start tag that has `depth` elements around it.
    pub fn enter(&mut self, depth: usize) {
        let Tag { property, item_type, value, is_json } = std::mem::take(&mut self.tag);
        let content = match (item_type, &property, value) {
            _ if is_json => Content::Json(String::new()),
            (Some(name), ..) => Content::Item(Map::from_iter([("@type".to_owned(), name.into())])),
            (None, Some(_), Some(value)) => Content::Given(value),
            (None, Some(_), None) => Content::Text(String::new()),
            (None, None, _) => return,
        };
        if self.open.len() < MAX_NESTING {
            self.open.push(Open { depth, property, content });
        }
    }

    pub fn text(&mut self, text: &str) {
        match self.open.last_mut().map(|open| &mut open.content) {
            Some(Content::Json(json)) => json.push_str(text),
            Some(Content::Text(value)) if value.len() + text.len() <= MAX_VALUE => value.push_str(text),
            _ => {}
        }
    }

    /// Ends every element that has `depth` or more around it.
    pub fn close_from(&mut self, depth: usize) {
        while let Some(Open { property, content, .. }) = self.open.pop_if(|open| open.depth >= depth) {
            let value = match content {
                Content::Item(item) => Value::Object(item),
                Content::Given(text) | Content::Text(text) => text.trim().into(),
                // Templates often break a line inside a string, which JSON forbids.
                Content::Json(json) => serde_json::from_str(&json.replace(['\r', '\n', '\t'], " ")).unwrap_or_default(),
            };
            let parent = self.open.iter_mut().rev().find_map(|open| match &mut open.content {
                Content::Item(item) => Some(item),
                _ => None,
            });
            match (parent, property) {
                (Some(parent), Some(property)) => add(parent.entry(property).or_insert(Value::Null), value),
                _ if (value.is_object() || value.is_array()) && self.items.len() < MAX_ITEMS => self.items.push(value),
                _ => {}
            }
        }
    }

    pub fn finish(&mut self) -> Vec<Value> {
        self.close_from(0);
        std::mem::take(&mut self.items)
    }
}

/// A property that is given twice becomes a list.
fn add(property: &mut Value, value: Value) {
    match property {
        Value::Null => *property = value,
        Value::Array(values) => values.push(value),
        _ => *property = Value::Array(vec![property.take(), value]),
    }
}

/// The distinct types in `items`, outer ones first, without the `https://schema.org/` before them.
pub(super) fn types(items: &[Value]) -> Vec<String> {
    let mut types: Vec<String> = Vec::new();
    let mut waiting = std::collections::VecDeque::from_iter(items);
    while let Some(value) = waiting.pop_front().filter(|_| types.len() < MAX_TYPES) {
        waiting.extend(value.as_array().into_iter().flatten());
        waiting.extend(value.as_object().into_iter().flat_map(Map::values));
        let name = value["@type"].as_str().and_then(|name| name.rsplit('/').next()).unwrap_or_default();
        let is_name = (1..=40).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_name && !types.iter().any(|known| known == name) {
            types.push(name.to_owned());
        }
    }
    types
}

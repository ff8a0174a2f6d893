//! Edits JSON with comments, and leaves the rest of the text as it is.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use serde_json::{Map, Value};

/// What editors accept. Anything looser is a mistake that the owner should see.
const JSON_WITH_COMMENTS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

fn parse(text: &str) -> Result<CstRootNode, String> {
    CstRootNode::parse(text, &JSON_WITH_COMMENTS).map_err(|error| error.to_string())
}

pub fn read(text: &str) -> Result<Value, String> {
    Ok(parse(text)?.to_serde_value().unwrap_or_default())
}

pub fn with_entry(text: &str, [section, name]: [&str; 2], entry: &Map<String, Value>) -> Result<String, String> {
    let root = parse(text)?;
    update(&root.object_value_or_set().object_value_or_set(section).object_value_or_set(name), entry);
    Ok(root.to_string())
}

fn update(object: &CstObject, wanted: &Map<String, Value>) {
    for property in object.properties() {
        if property.decoded_name().is_some_and(|name| !wanted.contains_key(&name)) {
            property.remove();
        }
    }
    for (name, value) in wanted {
        match (object.get(name), value) {
            (Some(present), _) if present.value().and_then(|node| node.to_serde_value()).as_ref() == Some(value) => {}
            (_, Value::Object(inner)) => update(&object.object_value_or_set(name), inner),
            (Some(present), _) => present.set_value(input(value)),
            (None, _) => _ = object.append(name, input(value)),
        }
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(name, value)| (name.clone(), input(value))).collect())
        }
    }
}

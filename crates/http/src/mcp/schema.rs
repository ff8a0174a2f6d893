//! JSON schemas in the plain dialect that every client takes: no `$ref`, no number formats, no lists of types.

use mailtag_app::agent::Declaration;
use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Value, json};

pub fn input(tool: &Declaration) -> JsonObject {
    let mut schema = generate(tool.input_schema, SchemaSettings::draft2020_12(), drop_null);
    schema.entry("properties").or_insert(json!({}));
    schema
}

/// The envelope around the tool's data. Agents pay for every word, so it gives the types of the data's own keys, and
/// below those only what is untrusted. It requires none, since a blocked call has empty data.
pub fn output(tool: &Declaration) -> JsonObject {
    let mut data = generate(tool.data_schema, SchemaSettings::draft2020_12().for_serialize(), shape_only);
    for key in data.get_mut("properties").and_then(Value::as_object_mut).into_iter().flat_map(|keys| keys.values_mut())
    {
        keep_untrusted(key);
    }
    let properties = json!({
        "outcome": {"type": "string"},
        "data": data,
        "issue": {"type": "object"},
    });
    rmcp::model::object(json!({"type": "object", "properties": properties, "required": ["outcome", "data"]}))
}

/// Leaves of `schema` its type and the paths to untrusted text, and tells whether it has any.
fn keep_untrusted(schema: &mut Value) -> bool {
    let Some(schema) = schema.as_object_mut() else { return false };
    let is_untrusted = schema.contains_key("description");
    let mut has_untrusted = is_untrusted;
    schema.retain(|keyword, value| {
        let leads_to_some = match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) if !is_untrusted => {
                properties.retain(|_, property| keep_untrusted(property));
                !properties.is_empty()
            }
            ("items", items) => keep_untrusted(items),
            ("anyOf", Value::Array(choices)) => {
                choices.iter_mut().fold(false, |any, choice| any | keep_untrusted(choice))
            }
            _ => false,
        };
        has_untrusted |= leads_to_some;
        leads_to_some || matches!(keyword.as_str(), "type" | "description" | "anyOf")
    });
    has_untrusted
}

fn generate(make: fn(SchemaGenerator) -> Schema, settings: SchemaSettings, trim: fn(&mut Schema)) -> JsonObject {
    let settings = settings.with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None));
    let plain = move |schema: &mut Schema| {
        for keyword in ["title", "format", "minimum", "maximum"] {
            schema.remove(keyword);
        }
        trim(schema);
        list_choices(schema);
    };
    let mut schema = make(settings.with_transform(RecursiveTransform(plain)).into_generator());
    schema.remove("description");
    rmcp::model::object(schema.to_value())
}

/// A choice of constants, which is how an enum with comments comes out, becomes a plain list.
fn list_choices(schema: &mut Schema) {
    let constants =
        |choices: &Vec<Value>| choices.iter().map(|choice| choice.get("const").cloned()).collect::<Option<Vec<_>>>();
    if let Some(values) = schema.get("oneOf").and_then(Value::as_array).and_then(constants) {
        *schema = schemars::json_schema!({"type": "string", "enum": values});
    }
}

/// Leaves "T or null" as T, and tells whether it was that.
fn take_null(schema: &mut Schema) -> bool {
    if let Some([Value::Object(other), null]) = schema.get("anyOf").and_then(Value::as_array).cloned().as_deref()
        && null["type"] == "null"
    {
        schema.remove("anyOf");
        schema.ensure_object().extend(other.clone());
        return true;
    }
    let Some(Value::Array(types)) = schema.get("type") else { return false };
    let Some(other) = types.iter().find(|name| *name != "null").cloned() else { return false };
    schema.insert("type".into(), other);
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    true
}

/// An argument is left out rather than null.
fn drop_null(schema: &mut Schema) {
    take_null(schema);
}

fn shape_only(schema: &mut Schema) {
    schema.remove("required");
    if !schema.get("description").and_then(Value::as_str).is_some_and(|text| text.starts_with("Untrusted")) {
        schema.remove("description");
    }
    if take_null(schema) {
        *schema = schemars::json_schema!({"anyOf": [schema, {"type": "null"}]});
    }
}

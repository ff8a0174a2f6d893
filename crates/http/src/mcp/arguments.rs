//! Reads a tool's arguments as models really send them.

use rmcp::model::JsonObject;
use serde_json::Value;

pub fn tidied(arguments: Option<JsonObject>, schema: &JsonObject) -> Value {
    let mut arguments = arguments.unwrap_or_default();
    tidy(&mut arguments, schema);
    Value::Object(arguments)
}

/// Models fill unused arguments with null or "", quote numbers and objects, and give one value for a list.
fn tidy(arguments: &mut JsonObject, schema: &JsonObject) {
    let is_required =
        |name: &str| schema.get("required").and_then(Value::as_array).is_some_and(|all| all.contains(&name.into()));
    arguments.retain(|name, value| match value {
        // An empty description clears one.
        Value::String(text) => !text.trim().is_empty() || name == "description" || is_required(name),
        other => !other.is_null(),
    });
    for (name, value) in arguments {
        let Some(property) = schema.get("properties").and_then(|all| all.get(name)?.as_object()) else { continue };
        let wanted = property.get("type").and_then(Value::as_str);
        if let (Some("integer" | "boolean" | "object" | "array"), Some(text)) = (wanted, value.as_str()) {
            let as_list = || (wanted == Some("array")).then(|| Value::from(vec![text]));
            let fits = |parsed: &Value| wanted != Some("array") || parsed.is_array();
            *value = serde_json::from_str(text).ok().filter(fits).or_else(as_list).unwrap_or_else(|| text.into());
        }
        match value {
            Value::Object(nested) => tidy(nested, property),
            Value::Number(number) if number.is_f64() => {
                let whole = number.as_f64().filter(|number| number.fract() == 0.0);
                *value = whole.map_or_else(|| value.clone(), |number| (number as i64).into());
            }
            _ => {}
        }
    }
}

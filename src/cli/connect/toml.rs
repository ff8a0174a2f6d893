//! Edits TOML, and leaves the rest of the text as it is.

use serde_json::{Map, Value};
use toml_edit::{DocumentMut, Item, Table};

pub fn read(text: &str) -> Result<Value, String> {
    // The parser's own message quotes the line, which may hold another server's secret.
    toml::from_str(text).map_err(|error| {
        let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
        format!("{} on line {line}", error.message().trim())
    })
}

pub fn with_entry(text: &str, [section, name]: [&str; 2], entry: &Map<String, Value>) -> Result<String, String> {
    let present = read(text)?;
    let mut document = text.parse::<DocumentMut>().map_err(|error| error.message().to_owned())?;
    if !document.contains_key(section) {
        let mut unheaded = Table::new();
        unheaded.set_implicit(true);
        document[section] = Item::Table(unheaded);
    }
    let servers = &mut document[section];
    if servers.is_table() {
        servers[name].or_insert(toml_edit::table());
    }
    update(&mut servers[name], &present[section][name], entry)?;
    let edited = document.to_string();
    Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}

fn update(item: &mut Item, present: &Value, wanted: &Map<String, Value>) -> Result<(), String> {
    if !item.is_table_like() {
        *item = toml_edit::value(toml_edit::InlineTable::new());
    }
    if let (Some(table), Some(present)) = (item.as_table_like_mut(), present.as_object()) {
        present.keys().filter(|name| !wanted.contains_key(*name)).for_each(|name| _ = table.remove(name));
    }
    for (name, value) in wanted.iter().filter(|(name, value)| present[name.as_str()] != **value) {
        match value {
            Value::Object(inner) => update(&mut item[name], &present[name], inner)?,
            _ => {
                let text = toml::Value::try_from(value).map_err(|error| error.to_string())?.to_string();
                item[name] = Item::Value(text.parse().map_err(|error: toml_edit::TomlError| error.to_string())?);
            }
        }
    }
    Ok(())
}

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

use crate::support::project_file;

const LAYERS: [&[&str]; 8] = [
    &["model"],
    &["message", "sort", "safety", "suggest"],
    &["config", "net", "secrets"],
    &["store", "provider"],
    &["sync"],
    &["agent", "owner", "auth"],
    &["mcp", "oauth", "web", "api"],
    &["daemon", "proxy", "cli", "demo", "bin"],
];

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => fs::read_to_string(path).unwrap(),
        Err(_) => String::new(),
    }
}

#[test]
fn a_module_uses_only_its_own_layer_and_those_above_with_no_cycles() {
    let layer = |module: &str| {
        LAYERS.iter().position(|layer| layer.contains(&module)).unwrap_or_else(|| panic!("{module} has no layer"))
    };
    let (path, group) = (Regex::new(r"crate::(\w+)").unwrap(), Regex::new(r"crate::\{([\w, ]+)\}").unwrap());
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for folder in
        fs::read_dir(project_file("src")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
    {
        let (module, text) = (folder.file_name().unwrap().to_str().unwrap().to_owned(), source(&folder));
        let found =
            path.captures_iter(&text).chain(group.captures_iter(&text)).map(|found| found.get(1).unwrap().as_str());
        let used: BTreeSet<String> =
            found.flat_map(|names| names.split(", ")).filter(|name| *name != module).map(str::to_owned).collect();
        for other in &used {
            assert!(layer(other) <= layer(&module), "{module} uses {other}, from a later layer");
        }
        assert!(module == "store" || !(text.contains("sqlx") || text.contains("rusqlite")), "{module} has SQL");
        uses.insert(module, used);
    }
    while let Some(leaf) =
        uses.iter().find(|(_, used)| used.iter().all(|other| !uses.contains_key(other))).map(|(name, _)| name.clone())
    {
        uses.remove(&leaf);
    }
    assert!(uses.is_empty(), "a cycle among {:?}", uses.keys());
}
